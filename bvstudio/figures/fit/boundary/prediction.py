"""The last step of one row's prediction: from log odds to a probability, or the vote."""

from bvstudio.demos.core.description import Grid, Working
from bvstudio.demos.fit.boundary.picture import BoundaryPicture, logistic_curve
from bvstudio.figures.fit.boundary.regions import FEW_COLOURS
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import num, tr


def draw_sigmoid(figure: Figure, picture: BoundaryPicture, working: Working) -> None:
    result = picture.result
    z = float(result.beliefs.scores(result.positive)[picture.traced])
    p = float(result.beliefs.shares[picture.traced, result.positive])
    reach = min(max(6, 1.1 * abs(z)), 1e100)
    x = Axis(-reach, reach, tr("z = sum of the products = {value}", value=num(z)))
    y = Axis(-0.05, 1.6, "p", ticks=[(0, "0"), (0.5, "0.5"), (1, "1")])
    plot, (grid, heights) = figure.plot("sigmoid", x, y), logistic_curve(reach)
    plot.curve("sigmoid", grid, heights, "ink", 2.5)
    plot.segments("guides", [z, -reach], [y.low, p], [z, z], [p, p], "chosen", dash="dash")
    plot.points("row", z, p, "chosen", 14, symbol="o")
    plot.text("working", working.lines[0], -reach, y.high, side="se", size=20, gap=8)


def draw_vote(figure: Figure, picture: BoundaryPicture, grid: Grid) -> None:
    """A bar for each row of the `grid`, which holds a class's name and its worked share."""
    shares = picture.result.beliefs.shares[picture.traced]
    ticks = [(float(k), str(row[0])) for k, row in enumerate(grid.rows)]
    x = Axis(0, 1.7, tr("share"), ticks=[(0, "0"), (0.5, "0.5"), (1, "1")])
    plot = figure.plot("vote", x, Axis(len(shares) - 0.4, -0.6, ticks=ticks), title=grid.title)
    half = min(0.09 * len(shares), 0.35)
    for k, share in enumerate(shares.tolist()):
        if not share and len(shares) > FEW_COLOURS:
            continue
        plot.boxes(f"bar {k}", 0, k - half, share, k + half, class_role(k))
        text, won = str(grid.rows[k][1]), k == grid.current
        plot.text(f"share {k}", text, share, k, side="e", bold=won, gap=8)
