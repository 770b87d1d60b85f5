"""How much of the data, and of a curve, is drawn."""

from collections.abc import Collection

import numpy as np

from bvstudio.engine.basics import Floats, Ints, stream
from bvstudio.engine.models.model import Model
from bvstudio.notices import Notice
from bvstudio.text import N_

# More markers than this slow a frame down and add nothing to it.
MOST_DRAWN = 1_000


def drawn_among(rows: Ints, always: Collection[int] = ()) -> Ints:
    """Where the rows to draw stand among `rows`: all of them, or a fixed sample of too many."""
    if len(rows) <= MOST_DRAWN:
        return np.arange(len(rows))
    # Each row has its own ticket, so an edit to one row does not reshuffle the others.
    tickets = stream(0, "drawn rows").random_sample(10_007)[rows % 10_007]
    tickets[np.isin(rows, list(always))] = -1
    return np.sort(np.argpartition(tickets, MOST_DRAWN)[:MOST_DRAWN])


def drawn_sample(rows: Ints) -> Ints:
    return rows[drawn_among(rows)]


def thinning_notices(rows: int) -> list[Notice]:
    template = N_("The plot draws {drawn} of the {rows} rows. The numbers use them all.")
    notice = Notice("sample_drawn", template, drawn=f"{MOST_DRAWN:,}", rows=f"{rows:,}")
    return [notice] * (rows > MOST_DRAWN)


def curve_grid(model: Model, low: float, high: float, count: int = 161) -> Floats:
    """The x to draw a fit through. Steps need more than a polynomial, to stand upright."""
    return np.linspace(low, high, 3 * count if model.curve_degree is None else count)
