"""A simulated world with twenty features, of which three matter.

Each feature is standard normal, and has correlation 0.5 with the next. y = Σ WEIGHTS · x + noise.
"""

import numpy as np

from bvstudio.data.table import Table
from bvstudio.data.world import World

NAMES = tuple(f"x{number}" for number in range(1, 21))
WEIGHTS = np.array([{"x1": 3.0, "x6": -2.0, "x12": 1.5}.get(name, 0.0) for name in NAMES])


def _draw(random: np.random.RandomState, rows: int, noise: float) -> Table:
    # One call, row by row, so that asking for more rows keeps the first ones.
    error, *x = random.standard_normal((rows, len(NAMES) + 1)).T
    for place in range(1, len(x)):
        x[place] = 0.5 * x[place - 1] + 0.75**0.5 * x[place]
    rounded = np.round(x, 2) + 0.0
    y = np.round(WEIGHTS @ rounded + noise * error, 2)
    return Table.of("sparse", {**dict(zip(NAMES, rounded, strict=True)), "y": y}, builtin=True)


SPARSE = World("sparse", {"points": 40, "noise": 2.0, "features": NAMES[1:]}, _draw)
