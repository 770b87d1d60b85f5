"""Folds: K-fold cross-validation, one fold at a time."""

from collections.abc import Mapping
from typing import ClassVar

from bvstudio.data.world import Data
from bvstudio.demos.common.examples import example
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Changes, Demo
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.validation.common.notices import GO_ON, forget_zoom
from bvstudio.demos.validation.folds import words as folds_words
from bvstudio.demos.validation.folds.compute import FoldsResult, cross_validate
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsSettings, FoldsView
from bvstudio.engine.basics import Tick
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


def _leave_one_out(now: SceneValues, picture: FoldsPicture) -> Changes:
    return {"folds": len(picture.sample.train)}


def _winner(now: SceneValues, picture: FoldsPicture) -> Changes:
    return picture.result.models[picture.result.best]._asdict()


class Folds(Demo[FoldsSettings, FoldsView, FoldsResult, FoldsPicture]):
    settings = FoldsSettings
    view = FoldsView
    uses = ("formula", "regression")
    opens_on = "formula"
    pages: ClassVar[Mapping[str, str]] = {
        "folds": N_("Fold by fold"),
        "errors": N_("Error curve"),
        "holdout": N_("One hold-out"),
    }
    order = ("folds", "shuffle", "sweep", "max_degree", "shown_degree")
    actions = (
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
            _winner,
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

    def compute(self, data: Data, settings: FoldsSettings, tick: Tick) -> FoldsResult:
        return cross_validate(data, settings, tick)

    def prepare(self, result: FoldsResult, tick: Tick) -> FoldsPicture:
        return FoldsPicture(result, tick)

    def describe(self, picture: FoldsPicture, view: FoldsView) -> Description:
        return folds_words.describe(picture, view)

    def timeline(self, picture: FoldsPicture, view: FoldsView) -> Timeline | None:
        if view.page == "errors":
            return None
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

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        return {**super().defaults_for(data, given), **default_columns(data, given)}

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        return {**forget_edits(now, changes), **forget_zoom(now, changes, "sweep", "metric")}


DEMO = Folds()
