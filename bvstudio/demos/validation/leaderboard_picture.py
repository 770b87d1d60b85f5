"""The view of the Leaderboard demo, and what its figure needs."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.demo import View
from bvstudio.demos.regression import on_formula
from bvstudio.demos.settings import layer
from bvstudio.demos.validation.leaderboard_model import LeaderboardResult
from bvstudio.demos.validation.shared import GRID_POINTS, error_range, rounded
from bvstudio.text import N_


@dataclass(frozen=True, kw_only=True)
class LeaderboardView(View):
    show_private: bool = layer(
        True, N_("Private scores"), N_("The errors on the private rows."), answer=True
    )
    show_honest: bool = layer(
        True,
        N_("The honest way"),
        N_("Choose on the validation rows, refit, and test once."),
    )
    show_chosen: bool = layer(
        True,
        N_("Chosen models"),
        N_("The model that each way of choosing ends with, and its errors."),
        when=lambda now: now.page == "sets",
    )
    show_truth: bool = layer(
        False,
        N_("Truth and noise floor"),
        N_("The function that made the data, and σ², which no model beats in the long run."),
        answer=True,
        when=on_formula,
    )


class LeaderboardPicture:
    """Frames 1 to M are the peeks, and frame M + 1 opens the private rows."""

    def __init__(self, result: LeaderboardResult) -> None:
        self.result, self.models = result, result.settings.models
        x, y = (np.concatenate(values) for values in zip(*result.sets, strict=True))
        self.x_ends, self.y_ends = ((float(v.min()), float(v.max())) for v in (x, y))
        self.grid = np.linspace(*self.x_ends, GRID_POINTS)
        truth = result.sample.truth
        self.truth = truth(self.grid) if truth else None
        self.noise_floor = result.settings.noise**2 if truth else None
        self.winner_curve = result.entries.fits(result.leaders[-1], result.shown).predict(
            self.grid
        )[0]
        self.honest = int(result.honest.model[result.shown])
        self.honest_curve = result.refit.predict(self.grid)[0]

        flat, typical = float(y.var()), float(np.median(result.honest.public))
        self.error_ends = error_range(
            1.5 * max(typical, float(np.median(result.public))), result.public
        )
        self.universe_ends = error_range(
            flat, np.sort(result.winner.public)[len(result.winner.public) // 25 :]
        )
        self.mean_ends = (
            0.0,
            min(max(0.8 * flat, 2 * typical), rounded(6 * typical, up=True)) or 1.0,
        )

    def peeks(self, view: LeaderboardView) -> int:
        return self.models if view.page != "board" else min(view.frame, self.models)

    def leader(self, view: LeaderboardView) -> int:
        return int(self.result.leaders[self.peeks(view) - 1])

    def revealed(self, view: LeaderboardView) -> bool:
        return view.show_private and (view.page != "board" or view.frame > self.models)
