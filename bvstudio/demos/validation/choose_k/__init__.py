"""Choosing K: what the number of folds does to the estimate, measured over many universes."""

from collections.abc import Mapping
from typing import ClassVar

from bvstudio.data.world import Data
from bvstudio.demos.common.examples import example
from bvstudio.demos.core.demo import Action, Demo
from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.choose_k.compute import ChooseKResult, compare
from bvstudio.demos.validation.choose_k.picture import ChooseKPicture, prepare
from bvstudio.demos.validation.choose_k.settings import ChooseKSettings, ChooseKView
from bvstudio.demos.validation.choose_k.words import describe
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.engine.basics import Tick
from bvstudio.text import N_


class ChooseK(Demo[ChooseKSettings, ChooseKView, ChooseKResult, ChooseKPicture]):
    settings = ChooseKSettings
    view = ChooseKView
    uses = ("formula",)
    opens_on = "formula"
    pages: ClassVar[Mapping[str, str]] = {"estimate": N_("The estimate"), "fits": N_("The fits")}
    order = ("degree", "points", "penalty", "universes")
    actions = (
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

    def compute(self, data: Data, settings: ChooseKSettings, tick: Tick) -> ChooseKResult:
        return compare(settings, tick)

    def prepare(self, result: ChooseKResult, tick: Tick) -> ChooseKPicture:
        return prepare(result, tick)

    def describe(self, picture: ChooseKPicture, view: ChooseKView) -> Description:
        return describe(picture, view)


DEMO = ChooseK()
