"""Folds: K-fold cross-validation, one fold at a time."""

from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.demos.validation.folds.compute import cross_validate
from bvstudio.demos.validation.folds.defaults import defaults_for, implied_changes, showing
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsSettings, FoldsValues, FoldsView
from bvstudio.demos.validation.folds.words import (
    describe_errors,
    describe_folds,
    describe_holdout,
    describe_scheme,
    describe_working,
)
from bvstudio.engine.models.model import Model
from bvstudio.text import N_, tr

STAGES = {
    FoldsStage.CUT: N_("Cut into folds"),
    FoldsStage.MEANS: N_("Take the means"),
    FoldsStage.WINNER: N_("Pick the winner"),
    FoldsStage.REFIT: N_("Refit on all rows"),
    FoldsStage.TEST: N_("Test once"),
}
# A clicker visits every fold up to this many, and otherwise the first few and the last.
MOST_STOPS = 10


def _leave_one_out(now: FoldsValues, picture: FoldsPicture) -> Changes:
    return {"folds": len(picture.sample.train)}


def _timeline(picture: FoldsPicture, view: FoldsView) -> Timeline:
    folds = picture.folds
    first, last = 0, folds + (FoldsStage.TEST if len(picture.sample.test) else FoldsStage.REFIT)
    if view.page == "holdout":
        first, last = 1, folds

    def label(frame: int) -> str:
        stage = picture.stage_at(frame)
        if stage in STAGES:
            return tr(STAGES[stage])
        return tr("Fold {fold} of {folds}", fold=f"{frame:,}", folds=f"{folds:,}")

    stops = (*range(first, 4), *range(folds, last + 1)) if folds > MOST_STOPS else ()
    return Timeline(first, last, label, stops, pace=min(max(folds / 8, 1), 10))


def _not_plain(settings: FoldsSettings) -> bool:
    return settings.scheme != "plain"


def _model_shown(now: FoldsValues, picture: FoldsPicture) -> Model:
    return picture.sweep.models[picture.result.best if now.show_winner else picture.shown(now)]


ACTIONS: tuple[Action[FoldsValues, FoldsPicture], ...] = (
    Action(
        N_("Leave one out"),
        N_("Make every training row a fold."),
        _leave_one_out,
        when=lambda now: now.scheme in ("plain", "stratified"),
    ),
    example(
        N_("Sorted rows"),
        N_("Without shuffling, the first and last folds lie beyond the rows fitted."),
        shuffle=False,
        max_degree=5,
        page="folds",
    ),
    example(
        N_("Choose a penalty"),
        N_("Eight penalties compete for a polynomial of degree 10."),
        sweep="penalty",
        max_degree=10,
        page="errors",
        shown_penalty=0.01,
    ),
    example(
        N_("Cars, leave-one-out"),
        N_("Miles per gallon against horsepower, with 392 folds."),
        x="horsepower",
        y="mpg",
        test_share=0,
        folds=392,
        max_degree=10,
        page="errors",
        shown_degree=2,
        data="auto",
    ),
    example(
        N_("The lasso"),
        N_("Twenty features, of which three matter."),
        data="sparse",
        sweep="penalty",
        penalty_kind="lasso",
        folds=10,
        points=60,
        show_fold_errors=False,
    ),
    example(
        N_("Classes"),
        N_("How many neighbours should vote?"),
        data="moons",
        noise=1.2,
        folds=10,
        show_fold_errors=False,
    ),
    example(
        N_("A rare class"),
        N_("Plain folds may have none of it."),
        data="screening",
        test_share=0,
        page="scheme",
    ),
    example(
        N_("Repeated patients"),
        N_("With plain folds, a model need only recognise the patient."),
        data="patients",
        model="neighbours",
        group="patient",
        page="scheme",
    ),
    example(
        N_("A forecast"),
        N_("With plain folds, a model sees tomorrow's price."),
        data="prices",
        model="neighbours",
        time="day",
        page="scheme",
    ),
    Action(
        N_("Open the winner in Fit"),
        N_("Look at the chosen model on the same rows."),
        demo="fit.curve",
        heading=GO_ON,
        when=lambda now: now.show_winner and not (now.label or now.features),
    ),
    Action(
        N_("Open the winner in Fit"),
        N_("Look at the chosen model on the same rows."),
        lambda now, picture: {"test_share": now.test_share},
        demo="fit.boundary",
        heading=GO_ON,
        when=lambda now: now.show_winner and now.label,
    ),
    Action(
        N_("Open the winner's weights"),
        N_("Look at the chosen model on the same rows."),
        lambda now, picture: {"features": now.features, "group": ""},
        demo="fit.features",
        heading=GO_ON,
        when=lambda now: now.show_winner and now.features and "penalty_kind" in now.taken,
    ),
    Action(
        N_("Which K?"),
        N_("Measure what K does to the estimate, over many universes."),
        data="formula",
        demo="validation.choose_k",
        heading=GO_ON,
        when=lambda now: not now.label,
    ),
)

DEMO = Demo(
    settings=FoldsSettings,
    view=FoldsView,
    values=FoldsValues,
    uses=("formula", "regression", "labelled"),
    opens_on="formula",
    order=(
        "label",
        "features",
        "folds",
        "model",
        "sweep",
        "shown_degree",
        "scheme",
        "group",
        "time",
        "shuffle",
        "max_degree",
        "penalty_kind",
    ),
    actions=ACTIONS,
    compute=cross_validate,
    prepare=FoldsPicture,
    defaults_for=defaults_for,
    model_shown=_model_shown,
    showing=showing,
    implied_changes=implied_changes,
    pages=(
        Page("errors", N_("Error curve"), describe_errors),
        Page("folds", N_("Fold by fold"), describe_folds, _timeline),
        Page("holdout", N_("One hold-out"), describe_holdout, _timeline),
        Page("working", N_("Table and working"), describe_working),
        Page("scheme", N_("Why these folds?"), describe_scheme, when=_not_plain),
    ),
)
