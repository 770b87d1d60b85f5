"""What the figure of the Leaderboard demo needs."""

import numpy as np

from bvstudio.demos.common.ranges import error_range, round_up, rounded
from bvstudio.demos.common.thinning import curve_grid
from bvstudio.demos.validation.leaderboard.compute import LeaderboardResult
from bvstudio.demos.validation.leaderboard.settings import LeaderboardView
from bvstudio.engine.basics import Tick
from bvstudio.engine.models.polynomial import Polynomial


class LeaderboardPicture:
    """Frames 1 to M are the peeks, and frame M + 1 opens the private rows."""

    def __init__(self, result: LeaderboardResult, tick: Tick) -> None:
        self.result, self.models = result, result.settings.models
        x, y = (np.concatenate(values) for values in zip(*result.sets, strict=True))
        self.x_ends, self.y_ends = ((float(v.min()), float(v.max())) for v in (x, y))
        self.grid = curve_grid(Polynomial(1), *self.x_ends)
        truth = result.sample.truth
        self.truth = truth(self.grid) if truth else None
        self.noise_floor = result.settings.noise**2 if truth else None
        self.winner_curve = result.entries.fits(result.leaders[-1], result.shown).predict(
            self.grid
        )[0]
        self.honest = int(result.honest.model[result.shown])
        self.honest_curve = result.refit.predict(self.grid)[0]

        # Taken from sets that the main sliders leave alone, so that the axes hold still.
        flat = float(np.r_[result.sets[0].y, result.sets[3].y].var())
        typical = float(np.median(result.honest.public))
        low, high = error_range(1.5 * max(typical, float(np.median(result.public))), result.public)
        # The leaders' two errors are what the board is about, so they stay in the frame.
        won = np.r_[result.public[result.leaders], result.private[result.leaders]]
        if high / 1e8 < won.min() and won.max() < high * 1e8:
            low, high = (
                min(low, rounded(0.9 * won.min(), False)),
                max(high, rounded(1.1 * won.max(), True)),
            )
        self.error_ends = low, high
        low, high = error_range(
            flat, np.sort(result.winner.public)[len(result.winner.public) // 25 :]
        )
        self.universe_ends = min(low, high / 100), high
        self.mean_ends = 0.0, round_up(min(max(0.8 * flat, 2 * typical), 8 * typical))
        usual = float(np.median(result.honest.private))
        low = min(max(rounded(usual / 2.5, up=False), self.universe_ends[0]), high / 10)
        self.private_ends = low, high
        # Wild fits can take the private means far off that scale, and then it is a log one.
        public, private = result.public_by_peeks.mean(axis=1), result.private_by_peeks.mean(axis=1)
        self.wild = bool(private.max() > 2 * self.mean_ends[1] > 0 and public.min() > 0)
        if self.wild:
            self.mean_ends = rounded(public.min() / 2, up=False), rounded(2 * private.max(), True)

    def peeks(self, view: LeaderboardView) -> int:
        return self.models if view.page != "board" else min(view.frame, self.models)

    def leader(self, view: LeaderboardView) -> int:
        return int(self.result.leaders[self.peeks(view) - 1])

    def revealed(self, view: LeaderboardView) -> bool:
        return view.show_private and (view.page != "board" or view.frame > self.models)
