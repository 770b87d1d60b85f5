"""Choosing K: what the number of folds does to the estimate, measured over many universes."""

from bvstudio.demos.common.families import MODEL_CONTROLS
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.validation.choose_k.compute import compute
from bvstudio.demos.validation.choose_k.picture import ChooseKPicture, prepare
from bvstudio.demos.validation.choose_k.settings import ChooseKSettings, ChooseKValues, ChooseKView
from bvstudio.demos.validation.choose_k.words import describe
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.text import N_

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
    uses=("formula",),
    opens_on="formula",
    order=(*MODEL_CONTROLS, "points", "penalty", "universes"),
    actions=ACTIONS,
    compute=compute,
    model_shown=lambda now, picture: now.chosen,
    prepare=prepare,
    pages=(
        Page("estimate", N_("The estimate"), describe),
        Page("fits", N_("The fits"), describe),
    ),
)
