"""The settings and view of the Leaderboard demo."""

from dataclasses import dataclass

from bvstudio.demos.common.settings import PenaltySettings, SampleSettings, on_formula
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import inherit, layer, number
from bvstudio.engine.models.model import Scale
from bvstudio.text import N_

If = Predicate["LeaderboardValues"]


@dataclass(frozen=True, kw_only=True)
class LeaderboardSettings(PenaltySettings, SampleSettings):
    models: int = number(
        100,
        N_("Models"),
        N_("How many models are sent in. Each one is a peek at the public rows."),
        (1, 1000),
        log=True,
        main=True,
    )
    public_points: int = number(
        8,
        N_("Public rows"),
        N_("The test rows whose score everyone sees."),
        (1, 10_000),
        slider=(2, 500),
        log=True,
        main=True,
    )
    private_points: int = number(
        200,
        N_("Private rows"),
        N_("The test rows whose score stays secret until the end."),
        (1, 10_000),
        slider=(2, 1000),
        log=True,
    )
    validation_points: int = number(
        8,
        N_("Validation rows"),
        N_("The rows on which the honest way chooses its model."),
        (1, 10_000),
        slider=(2, 500),
        log=True,
        main=True,
        when=If(lambda now: now.page != "board"),
    )
    noise: float = inherit(SampleSettings, "noise", 0.5)
    points: int = inherit(SampleSettings, "points", 20, when=None)
    max_degree: int = number(
        5,
        N_("Highest degree"),
        N_("The models take the degrees from 1 to this in turn."),
        (1, 15),
    )
    row_share: float = number(
        0.6,
        N_("Share of rows a model"),
        N_("Each model is fitted on its own random share of the training rows."),
        (0.1, 1),
    )
    penalty: float = inherit(PenaltySettings, "penalty", 0.1, main=False)
    scale: Scale = inherit(
        PenaltySettings, "scale", "standard", when=If(lambda now: now.penalty > 0)
    )
    universes: int = number(
        100,
        N_("Universes"),
        N_("How many times the whole contest is run, each time on other rows."),
        (2, 2000),
        log=True,
        main=True,
    )
    universe: int = number(
        1,
        N_("Universe shown"),
        N_("The universe whose contest is shown in full."),
        (1, 2000),
        slider=(1, 100),
        when=If(lambda now: now.page != "universes"),
    )


@dataclass(frozen=True, kw_only=True)
class LeaderboardView(View):
    show_private: bool = layer(
        True, N_("Private scores"), N_("The errors on the private rows."), answer=True
    )
    show_honest: bool = layer(
        True,
        N_("The honest way"),
        N_("Choose on the validation rows, refit, and test once."),
        when=If(lambda now: now.page != "board"),
    )
    show_chosen: bool = layer(
        True,
        N_("Chosen models"),
        N_("The model that each way of choosing ends with, and its errors."),
        when=If(lambda now: now.page == "sets"),
    )
    show_truth: bool = layer(
        False,
        N_("Truth and irreducible error"),
        N_("The function that made the data, and σ², which no model beats in the long run."),
        answer=True,
        when=If(lambda now: on_formula(now) and now.page != "tables"),
    )


class LeaderboardValues(LeaderboardSettings, LeaderboardView, SceneValues): ...
