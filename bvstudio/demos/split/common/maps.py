"""Maps of what trees answer, over one or two number features."""

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.engine.basics import Floats

# A map reaches past the rows by this share of their range, as an axis does.
_MARGIN = 0.06
_LINE = 800


def map_range(rows: LabelledRows, feature: int) -> tuple[float, float]:
    low, high = rows.features[feature].low, rows.features[feature].high
    margin = _MARGIN * (high - low) or max(abs(low) * _MARGIN, 0.5)
    return low - margin, high + margin


def map_places(rows: LabelledRows, side: int) -> Floats:
    """(features, places): the middles of a square of cells, row by row, or places along a line."""
    if not rows.plane:
        return np.linspace(*map_range(rows, 0), _LINE)[None]
    middles = (np.linspace(*map_range(rows, f), 2 * side + 1)[1::2] for f in (0, 1))
    return np.reshape(np.meshgrid(*middles), (2, -1))
