"""The confusion matrix as shaded cells."""

import numpy as np

from bvstudio.demos.common.labelled.positive import sorted_classes
from bvstudio.demos.fit.boundary.compute import BoundaryResult
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.text import N_, tr

# Among more classes than this, the empty cells stay blank.
_FEW = 4
# By whether the true and the predicted class are positive.
_OUTCOMES = (
    (N_("true negative"), N_("false positive")),
    (N_("false negative"), N_("true positive")),
)


def draw_matrix(figure: Figure, result: BoundaryResult, title: str) -> None:
    order = sorted_classes(result.rows)
    size, counts = len(order), result.confusion[order][:, order]
    ticks = [
        (float(at), result.rows.class_word(k, max(48 // size, 4))) for at, k in enumerate(order)
    ]
    x = Axis(-0.5, size - 0.5, tr("predicted class"), ticks=ticks)
    y = Axis(size - 0.5, -0.5, tr("true class"), ticks=ticks)
    plot = figure.plot("confusion", x, y, title=title)
    for (i, j), count in np.ndenumerate(counts):
        if size > _FEW and not count and i != j:
            continue
        depth, role = 0.04 + 0.22 * count / counts.max(), "train" if i == j else "warning"
        corners = j - 0.48, i - 0.48, j + 0.48, i + 0.48
        plot.boxes(f"cell {i} {j}", *corners, role if count else "train", alpha=float(depth))
        big = 32 if size <= 3 else 20
        plot.text(f"count {i} {j}", f"{count:,}", j, i - 0.1 * (size == 2), size=big, bold=i == j)
        if size == 2:
            name = _OUTCOMES[order[i] == result.positive][order[j] == result.positive]
            plot.text(f"name {i} {j}", tr(name), j, i + 0.22)
