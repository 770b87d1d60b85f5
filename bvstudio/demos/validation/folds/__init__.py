"""Folds: K-fold cross-validation, one fold at a time."""

from bvstudio.demos.common.families import penalty_of
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.common.sweep import sweep_changes
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.demos.validation.folds.compute import cross_validate
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsSettings, FoldsValues, FoldsView
from bvstudio.demos.validation.folds.words import describe_errors, describe_folds, describe_holdout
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


def _implied_changes(now: FoldsValues, changes: Changes) -> Changes:
    further = {**forget_edits(now, changes), **sweep_changes(now, changes)}
    further |= {"candidates": ()} if now.changed(changes, "model") else {}
    return further | ({"ranges": ()} if now.changed(changes, "metric") else {})


def _model_shown(now: FoldsValues, picture: FoldsPicture) -> Model:
    return picture.sweep.models[picture.result.best if now.show_winner else picture.shown(now)]


def _showing(model: Model, given: Changes) -> Changes:
    degree, penalty, usual = given.get("degree", 0), penalty_of(model), FoldsSettings()
    if given.get("sweep") != "penalty":
        return {"max_degree": max(degree, usual.max_degree), "shown_degree": degree}
    return {
        "max_degree": degree,
        "penalties": (*usual.penalties, penalty),
        "shown_penalty": penalty,
    }


ACTIONS: tuple[Action[FoldsValues, FoldsPicture], ...] = (
    Action(N_("Leave one out"), N_("Make every training row a fold."), _leave_one_out),
    example(
        N_("Sorted rows"),
        N_("Without shuffling, the first and last folds lie beyond the rows fitted."),
        shuffle=False,
        max_degree=5,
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
    Action(
        N_("Open the winner in Fit"),
        N_("Look at the chosen model on the same rows."),
        demo="fit.curve",
        heading=GO_ON,
        when=lambda now: now.show_winner,
    ),
    Action(
        N_("Which K?"),
        N_("Measure what K does to the estimate, over many universes."),
        data="formula",
        demo="validation.choose_k",
        heading=GO_ON,
    ),
)

DEMO = Demo(
    settings=FoldsSettings,
    view=FoldsView,
    values=FoldsValues,
    uses=("formula", "regression"),
    opens_on="formula",
    order=("folds", "shuffle", "model", "sweep", "max_degree", "shown_degree"),
    actions=ACTIONS,
    compute=cross_validate,
    prepare=FoldsPicture,
    defaults_for=default_columns,
    model_shown=_model_shown,
    showing=_showing,
    implied_changes=_implied_changes,
    pages=(
        Page("folds", N_("Fold by fold"), describe_folds, _timeline),
        Page("errors", N_("Error curve"), describe_errors),
        Page("holdout", N_("One hold-out"), describe_holdout, _timeline),
    ),
)
