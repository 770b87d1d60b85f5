"""A simulated world of creatures whose combat power (CP) is multiplied when they evolve.

The species is the hidden factor. HP only follows CP, and weight and height carry nothing.
"""

import numpy as np

from bvstudio.data.table import Column, Table
from bvstudio.data.world import World
from bvstudio.text import N_

POINTS, NOISE = 24, 8.0
SPECIES = (N_("Finchet"), N_("Grubbet"), N_("Mothlet"), N_("Vulpet"))
# The rows take their species in this order, so that even a small sample meets the rare one.
TURNS = (0, 1, 2, 0, 1, 2, 0, 3)
LOWEST_CP = np.array([40, 20, 40, 250])
HIGHEST_CP = np.array([350, 200, 230, 650])
LOWEST_FACTOR = np.array([1.9, 1.1, 1.1, 2.1])
HIGHEST_FACTOR = np.array([1.9, 1.1, 1.1, 2.7])


def _draw(random: np.random.RandomState, rows: int, noise: float) -> Table:
    # One call, row by row, so that asking for more rows keeps the first ones.
    angle, radius, luck, heft, stature, health, level = random.random_sample((rows, 7)).T
    species = np.resize(TURNS, rows)
    cp = np.round(LOWEST_CP[species] + (HIGHEST_CP - LOWEST_CP)[species] * level)
    gift = 0.25 * level + 0.75 * luck
    factor = LOWEST_FACTOR[species] + (HIGHEST_FACTOR - LOWEST_FACTOR)[species] * gift
    normal = np.sqrt(-2 * np.log1p(-radius)) * np.cos(2 * np.pi * angle)  # Box and Muller
    columns = (
        Column.of_numbers(N_("cp"), cp),
        Column.of_numbers(N_("cp_new"), np.round(cp * factor + noise * normal, 1)),
        Column(N_("species"), "text", species.astype(np.float64), SPECIES),
        Column.of_numbers(N_("hp"), np.round(3 * np.sqrt(cp) * (0.9 + 0.2 * health))),
        Column.of_numbers(N_("weight"), np.round(2 * 4**heft, 2)),
        Column.of_numbers(N_("height"), np.round(0.25 + 0.2 * stature, 2)),
    )
    return Table("evolution", columns, builtin=True)


EVOLUTION = World("evolution", {"points": POINTS, "noise": NOISE}, _draw)
