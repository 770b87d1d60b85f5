"""Finding what lies under the pointer, and what a press or drag there does."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QPointF

from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.panel import Region, Spots

Deed = Literal["hover", "click", "right_click", "double_click", "drag"]
Answer = Callable[..., Any] | None
Ranges = tuple[tuple[str, float, float, float, float], ...]
_REACH = 14


def answer(figure: Figure, at: QPointF, deed: Deed) -> Answer:
    """What to call for a deed at a place. A drag's function takes the pointer's new place."""
    targets = [target for panel in figure.panels.values() for target in panel.targets]
    nearest: tuple[float, Spots, int] | None = None
    for spots in targets:
        if isinstance(spots, Spots) and getattr(spots, deed, None) and len(spots.at):
            distances = np.nan_to_num(np.hypot(*(spots.at - (at.x(), at.y())).T), nan=np.inf)
            index = int(distances.argmin())
            if distances[index] <= (nearest[0] if nearest else _REACH):
                nearest = distances[index], spots, index
    if nearest:
        call = partial(getattr(nearest[1], deed), nearest[2])
        return (lambda to: call(to.x(), to.y())) if deed == "drag" else call
    for region in reversed(targets):
        if isinstance(region, Region) and getattr(region, deed, None) and region.rect.contains(at):
            if deed == "drag" and (drag := region.drag):
                return lambda to: drag(to.x(), to.y(), to.x() - at.x(), to.y() - at.y())
            return partial(getattr(region, deed), at.x(), at.y())
    return None
