"""The threshold among the rows' probabilities, and its point on the ROC curve."""

from functools import partial

import numpy as np

from bvstudio.demos.fit.boundary.picture import BoundaryPicture
from bvstudio.demos.fit.boundary.words import scored_name, sides
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.plane import point_size, row_words, sample_title
from bvstudio.figures.fit.boundary.regions import set_threshold, threshold_name
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import fixed, tr


def draw_scores(figure: Figure, picture: BoundaryPicture) -> None:
    """Each row at its probability, in the lane of its true class."""
    result, drawn = picture.result, picture.drawn_scored
    rows, at, names = result.rows, result.settings.threshold, sides(result, 24)
    x = Axis(-0.03, 1.03, tr("probability of {name}", name=names[1]))
    y = Axis(1.5, -0.8, tr("true class"), ticks=list(enumerate(names)))
    plot = figure.plot("scores", x, y, title=sample_title(len(drawn), len(result.scored)))
    plot.boxes("called", at, 1.5, 1.03, -0.8, class_role(result.positive), alpha=0.08)
    for k in range(len(rows.classes)):
        members = drawn[rows.everyone.y[drawn] == k]
        scatter = ((0.618034 * rows.numbers[members]) % 1 - 0.5) * 0.7
        plot.points(
            f"class {k}",
            result.beliefs.shares[members, result.positive],
            (k == result.positive) + scatter,
            # The other classes are one side here, so they have one mark.
            class_role(k) if k == result.positive or len(rows.classes) == 2 else "muted",
            point_size(len(drawn)),
            hollow=bool(len(rows.tests)),
            hover=partial(row_words, rows, (), members),
        )
    plot.vertical("threshold", at, "hand", 3, dash="solid")
    name = threshold_name(at)
    plot.text("name", name, at, -0.8, "hand", "se" if at < 0.6 else "sw", bold=True, gap=6)

    def move(x: float, y: float) -> None:
        set_threshold(figure, x)

    plot.respond(click=move, drag=move)


def _between(levels: Floats, point: int) -> float:
    """The roundest threshold that gives a point of the curve. `levels` fall, from 1 to 0."""
    high, low = float(levels[point]), float(levels[point + 1])
    tries = (round((high + low) / 2, digits) for digits in range(1, 16))
    return next((value for value in tries if low < value < high), low)


def draw_roc(figure: Figure, picture: BoundaryPicture) -> None:
    result, roc = picture.result, picture.result.roc
    x, y = Axis(-0.03, 1.03, tr("false positive rate")), Axis(-0.03, 1.03, tr("true positive rate"))
    plot = figure.plot("roc", x, y, title=tr("ROC curve of the {rows}", rows=scored_name(result)))
    if roc is None:
        return
    false, true = roc.false_positive, roc.true_positive
    # A thousand points are finer than a pixel.
    kept = np.unique(np.linspace(0, len(false) - 1, 1000).round().astype(np.intp))
    plot.area("area", np.append(false[kept], 1), np.append(true[kept], 0), "fit", alpha=0.1)
    plot.curve("chance", [0, 1], [0, 1], "ghost", 2)
    plot.curve("roc", false[kept], true[kept], "fit")
    plot.points("point", result.rates[0], result.rates[1], "hand", 18, symbol="o")
    plot.text("auc", f"AUC = {fixed(roc.area)}", 0.97, 0.06, "fit", "w", size=24, bold=True)
    name = threshold_name(result.settings.threshold)
    plot.label("name", name, result.rates[0], result.rates[1], "hand", "se", bold=True, gap=12)
    plot.label_curve("chance", tr("guessing"), along=0.45)

    def move(x: float, y: float) -> None:
        passed = result.beliefs.shares[result.scored[roc.passed], result.positive]
        point = int(np.hypot(false - x, true - y).argmin())
        figure.edit(threshold=_between(np.concatenate([[1], passed, [0]]), point))

    plot.respond(click=move, drag=move)
