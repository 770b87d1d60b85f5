"""The result of bias.estimators, and the bins of its piles."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.core.demo import Result
from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.estimators import DISTRIBUTIONS, Distribution

BINS = 60
# Up to this many universes are shown one by one, as a pile of so few has no shape.
FEW = 20


@dataclass(frozen=True, eq=False)
class SampleStatistics:
    """m and s² (divisor N) of one sample of `points` draws in each universe.

    `first` holds the draws themselves, for the first FEW universes.
    """

    points: int
    means: Floats
    spreads: Floats
    first: Floats

    def factor(self, corrected: bool) -> float:
        """What turns s² into the estimate with the chosen divisor. One draw has no N − 1."""
        if not corrected:
            return 1.0
        return self.points / (self.points - 1) if self.points > 1 else math.nan

    def numbers(self, variance: float) -> dict[str, object]:
        return {
            "mean_of_means": self.means.mean(),
            "variance_of_means": self.means.var(),
            "mean_of_s2": self.spreads.mean(),
            "mean_of_corrected_s2": self.spreads.mean() * self.factor(True),
            "expected_variance_of_means": variance / self.points,
            "expected_s2": variance * (self.points - 1) / self.points,
        }


@dataclass(frozen=True, eq=False)
class Resamples:
    """One sample, rising; each resample's mean and share left out; and the first FEW's picks."""

    sample: Floats
    means: Floats
    left_out: Floats
    picks: Ints

    def standard_error(self, count: int) -> float:
        """The standard deviation of the first `count` means, with the divisor count − 1."""
        return float(np.std(self.means[:count] - self.means[0], ddof=1)) if count > 1 else math.nan

    def interval(self, count: int) -> Floats:
        """The middle 95% of the first `count` means."""
        return np.quantile(self.means[:count], [0.025, 0.975])

    @property
    def expected_left_out(self) -> float:
        return float((1 - 1 / len(self.sample)) ** len(self.sample))

    def numbers(self, variance: float) -> dict[str, object]:
        return {
            "sample": self.sample,
            "mean": self.sample.mean(),
            "standard_error": self.standard_error(len(self.means)),
            "true_standard_error": math.sqrt(variance / len(self.sample)),
            "interval": self.interval(len(self.means)),
            "left_out": self.left_out.mean(),
            "expected_left_out": self.expected_left_out,
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class Estimates(Result):
    """`draws` holds one single draw a universe, and `running` the average of those so far."""

    name: str
    draws: Floats
    running: Floats
    samples: tuple[SampleStatistics, SampleStatistics]
    resamples: Resamples

    @property
    def distribution(self) -> Distribution:
        return DISTRIBUTIONS[self.name]

    def numbers(self) -> Mapping[str, object]:
        first, other = (samples.numbers(self.distribution.variance) for samples in self.samples)
        return first | {
            "true_mean": self.distribution.mean,
            "true_variance": self.distribution.variance,
            "mean_of_draws": self.running[-1],
            "other": other,
            "bootstrap": self.resamples.numbers(self.distribution.variance),
        }

    def mean_edges(self, points: int) -> Floats:
        """Bins for means of `points` draws, narrow enough to show the shape of their pile."""
        low, high = self.distribution.reach
        width = min((high - low) / BINS, math.sqrt(self.distribution.variance / points) / 2.5)
        width = max(width, (high - low) / 300)
        if self.distribution.whole:
            # Such means are multiples of 1/N, and every bin must hold equally many of them.
            low, width = 1 - 0.5 / points, max(round(width * points), 1) / points
        return low + width * np.arange(math.ceil((high - low) / width) + 1)

    @property
    def spread_edges(self) -> Floats:
        # The small shift keeps a die's values, which repeat exactly, off the edges.
        return np.linspace(0, 3 * self.distribution.variance, 31) - 1e-9


def densities(values: Floats, edges: Floats) -> Floats:
    """Heights of evenly spaced bars, whose areas are shares of all the values."""
    counts = np.histogram(values, len(edges) - 1, (edges[0], edges[-1]))[0]
    return np.asarray(counts / (len(values) * np.diff(edges)))
