"""Choosing K: what the number of folds does to the estimate, measured over many universes."""

from bvstudio.data.labelled import LABEL
from bvstudio.data.world import FORMULA, Data
from bvstudio.demos.common.families import MODEL_CONTROLS
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.validation.choose_k.compute import compute
from bvstudio.demos.validation.choose_k.picture import ChooseKPicture, prepare
from bvstudio.demos.validation.choose_k.settings import ChooseKSettings, ChooseKValues, ChooseKView
from bvstudio.demos.validation.choose_k.words import describe
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.engine.models.tree import DecisionTree
from bvstudio.text import N_


def _has_curves(settings: ChooseKSettings) -> bool:
    return not settings.label


def _defaults_for(data: Data, given: Changes) -> Changes:
    if data is FORMULA:
        return {}
    usual = {"label": LABEL, "model": DecisionTree.key, "max_depth": 1, "degree": 1, "points": 60}
    return usual | _affordable(ChooseKValues.of({**usual, **given}))


def _implied_changes(now: ChooseKValues, changes: Changes) -> Changes:
    after = ChooseKValues.of({**vars(now), **changes})
    return _affordable(after) if now.changed(changes, "model") else {}


def _affordable(settings: ChooseKSettings) -> dict[str, object]:
    """A slower model gets fewer universes, rather than a refusal."""
    return {"universes": min(settings.universes, max(settings.most_universes, 2))}


ACTIONS: tuple[Action[ChooseKValues, ChooseKPicture], ...] = (
    example(
        N_("A line on a sine"),
        N_("A stable learner on 20 points."),
        truth="sin(pi*x)",
        degree=1,
        points=20,
    ),
    example(
        N_("Plenty of data"),
        N_("With 150 points, K hardly matters."),
        points=150,
    ),
    example(
        N_("Against one hold-out"),
        N_("A single validation set gives a far less steady estimate."),
        show_holdout=True,
    ),
    example(
        N_("Coin flips"),
        N_("An unstable learner with nothing to learn: here a larger K does raise the spread."),
        data="coins",
        scheme="plain",
        fold_counts=(2, 5, 10),
    ),
    example(
        N_("A weak signal"),
        N_("With something to learn, the spread rises far less."),
        data="moons",
        noise=1.5,
        scheme="plain",
        fold_counts=(2, 5, 10),
    ),
    Action(
        N_("Walk through the folds"),
        N_("Cross-validate one sample of this world."),
        demo="validation.folds",
        heading=GO_ON,
    ),
)

DEMO = Demo(
    settings=ChooseKSettings,
    view=ChooseKView,
    values=ChooseKValues,
    uses=("formula", "plane"),
    opens_on="formula",
    order=(*MODEL_CONTROLS, "points", "penalty", "universes"),
    actions=ACTIONS,
    compute=compute,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    model_shown=lambda now, picture: now.chosen,
    prepare=prepare,
    pages=(
        Page("estimate", N_("The estimate"), describe),
        Page("fits", N_("The fits"), describe, when=_has_curves),
    ),
)
