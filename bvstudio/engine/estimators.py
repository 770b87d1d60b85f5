"""Estimating a distribution from N draws: m = Σx / N and s² = Σ(x − m)² / N.

E[m] = μ and Var[m] = σ² / N. But E[s²] = (N − 1)σ² / N, as the draws lie closer to m than to μ.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Tick, blocks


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
