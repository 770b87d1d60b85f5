"""Estimating a distribution from N draws: m = Σx / N and s² = Σ(x − m)² / N.

E[m] = μ and Var[m] = σ² / N. But E[s²] = (N − 1)σ² / N, as the draws lie closer to m than to μ.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, blocks


@dataclass(frozen=True)
class Distribution:
    """`density` is a probability where the values are whole numbers. `reach` holds nearly all."""

    mean: float
    variance: float
    draw: Callable[[np.random.RandomState, tuple[int, ...]], Floats]
    density: Callable[[Floats], Floats]
    reach: tuple[float, float]
    whole: bool = False

    def bell(self, x: Floats, points: int) -> Floats:
        """The normal density that the means of `points` draws approach."""
        return normal_density(x, self.mean, self.variance / points)


def normal_density(x: Floats, mean: float = 0.0, variance: float = 1.0) -> Floats:
    return np.asarray(np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance))


DISTRIBUTIONS = {
    "die": Distribution(
        7 / 2,
        35 / 12,
        lambda random, shape: np.floor(1 + 6 * random.random_sample(shape)),
        lambda x: np.full(len(x), 1 / 6),
        (0.5, 6.5),
        whole=True,
    ),
    "normal": Distribution(
        0.0, 1.0, lambda random, shape: random.standard_normal(shape), normal_density, (-3.5, 3.5)
    ),
    "skewed": Distribution(
        1.0,
        1.0,
        lambda random, shape: random.standard_exponential(shape),
        lambda x: np.exp(-x),
        (0, 5),
    ),
}


def estimate(
    distribution: Distribution,
    random: np.random.RandomState,
    universes: int,
    points: int,
    tick: Tick,
    keep: int,
) -> tuple[Floats, Floats, Floats]:
    """m and s² in each universe, and the samples of the first `keep` universes."""
    means, spreads = np.empty((2, universes))
    first = np.empty((min(keep, universes), points))
    for part in blocks(universes, points, 200_000):
        tick(part.start / universes)
        samples = distribution.draw(random, (part.stop - part.start, points))
        means[part], spreads[part] = samples.mean(axis=1), samples.var(axis=1)
        first[part] = samples[: len(first[part])]
    return means, spreads, first


def bootstrap(
    sample: Floats, random: np.random.RandomState, resamples: int, tick: Tick, keep: int
) -> tuple[Floats, Floats, Ints]:
    """Each resample's mean and the share that it leaves out; and how often the first `keep` pick
    each value. A resample is as many draws from the sample, with replacement.
    """
    means, left_out = np.empty((2, resamples))
    first = np.empty((min(keep, resamples), len(sample)), dtype=np.intp)
    for part in blocks(resamples, len(sample), 200_000):
        tick(part.start / resamples)
        picks = random.randint(len(sample), size=(part.stop - part.start, len(sample)))
        cells = picks + len(sample) * np.arange(len(picks))[:, None]
        counts = np.bincount(cells.ravel(), minlength=picks.size).reshape(picks.shape)
        means[part], left_out[part] = sample[picks].mean(axis=1), (counts == 0).mean(axis=1)
        first[part] = counts[: len(first[part])]
    return means, left_out, first
