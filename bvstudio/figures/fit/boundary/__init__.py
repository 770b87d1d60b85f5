"""The figure of fit.boundary."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.fit.boundary import DEMO
from bvstudio.demos.fit.boundary.picture import BoundaryPicture
from bvstudio.demos.fit.boundary.settings import EVEN, BoundaryView
from bvstudio.demos.fit.boundary.words import threshold_moved
from bvstudio.figures.common.layout import has_long_names, height_share, table_height
from bvstudio.figures.common.plane import point_size
from bvstudio.figures.drawing import draws
from bvstudio.figures.fit.boundary.matrix import draw_matrix
from bvstudio.figures.fit.boundary.prediction import draw_sigmoid, draw_vote
from bvstudio.figures.fit.boundary.regions import FEW_COLOURS, draw_model, places
from bvstudio.figures.fit.boundary.threshold import draw_roc, draw_scores
from bvstudio.figures.fit.common.sweep import error_plot
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.text import exact, tr

# If the classes' names take more letters than this, only a table has room for the matrix.
_MOST_LETTERS = 44


@draws(DEMO, "errors")
def draw_errors(
    figure: Figure, picture: BoundaryPicture, view: BoundaryView, words: Description
) -> None:
    result, errors = picture.result, picture.result.errors
    figure.arrange("data", *["errors"] * view.show_errors, main=0.57)
    draw_model(figure, picture, brush=view.brush, fit=view.show_fit, tests=view.show_test)
    if not view.show_errors:
        return
    tested = view.show_test and bool(len(result.rows.tests))
    highest = max(errors.train.max(), errors.test.max() if tested else 0)
    top = np.ceil(highest * 10 + 0.3) / 10
    title = tr("Errors")
    if threshold_moved(result):
        title = tr("Errors at threshold {value}", value=exact(EVEN))
    # The room under 0 is for the names of the shaded stretches.
    y = Axis(-0.11 * top, top, tr("misclassification rate"))
    error_plot(figure, errors, y, title, test=tested, verdict=view.show_verdict)


@draws(DEMO, "row")
def draw_row(
    figure: Figure, picture: BoundaryPicture, view: BoundaryView, words: Description
) -> None:
    grid = words.tables["row"]
    if words.working:
        upper = min(height_share(figure, table_height(len(grid.rows), has_long_names(grid))), 0.55)
        figure.arrange("data", "row", "sigmoid", main=0.57, upper=upper)
        figure.table("row", grid)
        draw_sigmoid(figure, picture, words.working["sigmoid"])
    else:
        figure.arrange("data", "vote", main=0.57)
        draw_vote(figure, picture, grid)
    plot = draw_model(figure, picture, traces=True)
    x, y = places(picture, np.array([picture.traced]))
    if len(picture.voters):
        plot.segments("voters", x, y, *places(picture, picture.voters[:200]), "chosen", 2)
    plot.points("traced", x, y, "chosen", 28, symbol="o", hollow=True)
    name = tr("row {row}", row=picture.result.rows.numbers[picture.traced])
    plot.label("traced name", name, x[0], y[0], "chosen", bold=True, gap=16)


@draws(DEMO, "confusion")
def draw_confusion(
    figure: Figure, picture: BoundaryPicture, view: BoundaryView, words: Description
) -> None:
    classes, drawn = len(picture.result.rows.classes), picture.drawn_scored
    letters = classes * max(*map(len, picture.result.rows.classes), 3)
    few = classes <= FEW_COLOURS or letters <= _MOST_LETTERS
    main = 0.57 if letters <= 30 or classes == 2 else 0.48 if few else 0.4
    upper = 0.68 if classes == 2 else 0.87
    if not few:
        upper = min(height_share(figure, table_height(classes) + 24), upper)
    figure.arrange("data", "confusion", "shares", main=main, upper=upper)
    plot = draw_model(figure, picture, trains=not len(picture.drawn_tests))
    wrong = places(picture, drawn[picture.result.wrong[drawn]])
    # Many rings are small and faint, or they would hide the points.
    size, alpha = (
        (22, 1.0)
        if len(wrong[0]) <= 40 and len(drawn) <= 400
        else (point_size(len(drawn)) + 7, 0.5)
    )
    plot.points("wrong", *wrong, "warning", size, symbol="o", alpha=alpha, hollow=True)
    if few:
        draw_matrix(figure, picture.result, words.tables["confusion"].title)
    else:
        figure.table("confusion", words.tables["confusion"])
    figure.working("shares", words.working["shares"], 22)


@draws(DEMO, "threshold")
def draw_threshold(
    figure: Figure, picture: BoundaryPicture, view: BoundaryView, words: Description
) -> None:
    figure.arrange("roc", "scores", "confusion", main=0.52, upper=0.7)
    draw_roc(figure, picture)
    draw_scores(figure, picture)
    figure.table("confusion", words.tables["confusion"])
