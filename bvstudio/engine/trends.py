"""A least-squares line for each group, and how much of y those lines explain."""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.selection.chance import extra_terms_p


@dataclass(frozen=True, eq=False)
class Trends:
    """`ends` (groups, 2) is each group's least and greatest x, and `heights` its line there.

    `share` is the adjusted R² = 1 − (Σe² / (N − p)) / (Σ(y − ȳ)² / (N − 1)) of the lines'
    p parameters, and never below 0. Unadjusted, many small groups would always look telling.
    `p` is how often chance alone explains so much, by the F-test: of one line against a level
    one, or of several against one line, since a slope that they share says nothing of the groups.
    """

    ends: Floats
    heights: Floats
    share: float
    p: float

    @staticmethod
    def of(x: Floats, y: Floats, groups: Ints) -> "Trends":
        """All of shape (N,). Groups count from 0, and each has a row."""
        counts = np.bincount(groups)
        ends = np.tile([np.inf, -np.inf], (len(counts), 1))
        np.minimum.at(ends[:, 0], groups, x)
        np.maximum.at(ends[:, 1], groups, x)
        x_means, y_means = (np.bincount(groups, values) / counts for values in (x, y))
        dx, dy = x - x_means[groups], y - y_means[groups]
        spreads = np.bincount(groups, dx * dx)
        sloped = (ends[:, 1] > ends[:, 0]) & (spreads > 0)
        slopes = np.bincount(groups, dx * dy) / np.where(sloped, spreads, np.inf)
        heights = y_means[:, None] + slopes[:, None] * (ends - x_means[:, None])

        left, total = ((dy - slopes[groups] * dx) ** 2).sum(), ((y - y.mean()) ** 2).sum()
        spare = len(y) - len(counts) - sloped.sum()
        share = 1 - left / total * (len(y) - 1) / spare if total and spare > 0 else 0.0
        extra, across = len(y) - 1 - spare, x - x.mean()
        if len(counts) > 1 and np.ptp(x) and across @ across:
            misses = y - y.mean() - across * (across @ y / (across @ across))
            total, extra = misses @ misses, extra - 1
        # Lines that part by rounding alone are one line.
        parted = total - left > 1e-20 * (y @ y)
        p = extra_terms_p(float(total), float(left), float(extra), float(spare)) if parted else 1.0
        return Trends(ends, heights, max(float(share), 0.0), p)
