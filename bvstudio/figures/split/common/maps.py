"""Maps of what a tree answers, large or small, and a sheet of small ones."""

from collections.abc import Sequence

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.split.common.maps import map_range
from bvstudio.demos.split.tree.picture import Tree
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.common.plane import label_axis, label_share
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import Theme, class_role
from bvstudio.figures.split.common.legend import class_board
from bvstudio.text import tr

SMALL_MAPS, _COLUMNS = 6, 3
# With more classes than this, a map is too narrow for their legend, and leaves it to the page.
FEW_CLASSES = 6
_SHADES, _LEGEND = 12, 0.12


def number_axis(rows: LabelledRows, feature: int) -> Axis:
    dates = rows.features[feature].kind == "date"
    return Axis(*map_range(rows, feature), rows.feature_word(feature), dates=dates)


def legend_above(figure: Figure, rows: LabelledRows) -> float:
    """Name many classes across the top. Returns the share of the height that this takes."""
    if len(rows.classes) <= FEW_CLASSES:
        return 0.0
    figure.place(classes=(0, 0, 1, _LEGEND))
    class_board(figure, "classes", rows)
    return _LEGEND


def shading_words(rows: LabelledRows) -> str:
    return tr("high {label}", label=rows.table.word(rows.label))


def map_plot(
    figure: Figure, name: str, rows: LabelledRows, title: str, small: bool = False
) -> Plot:
    """An empty map. A `small` one has a frame in place of its axes."""
    across = number_axis(rows, 0)
    up = number_axis(rows, 1) if rows.plane else label_axis(rows)
    keys = [Key(rows.class_word(k), class_role(k), "point") for k in range(rows.everyone.classes)]
    if rows.plane and not keys:
        keys = [Key(shading_words(rows), "fit", "area", alpha=0.5)]
    legend = () if small or len(keys) > FEW_CLASSES else keys
    plot = figure.plot(name, across, up, title=title, legend=legend, bare=small)
    if small:
        plot.boxes("frame", across.low, up.low, across.high, up.high, "", outline="faint")
    return plot


def mapped(count: int) -> list[int]:
    """Which of so many trees get a small map: the first few, which hold still, and the latest."""
    return [*range(min(count, SMALL_MAPS) - 1), count - 1]


def draw_small_maps(
    figure: Figure,
    rows: LabelledRows,
    trees: Sequence[tuple[str, Tree]],
    room: tuple[float, float, float, float],
) -> list[Plot]:
    """Up to `SMALL_MAPS` titled trees, in a share of the figure: left, top, width and height."""
    left, top, width, height = room
    width, height, plots = width / _COLUMNS, height / (SMALL_MAPS // _COLUMNS), []
    for i, (title, tree) in enumerate(trees):
        place = left + i % _COLUMNS * width, top + i // _COLUMNS * height, width, height
        figure.place(**{f"map {i}": place})
        plots.append(map_plot(figure, f"map {i}", rows, title, small=True))
        draw_answers(plots[-1], rows, tree, 0.4 if rows.classes else 0.2)
    return plots


def draw_answers(plot: Plot, rows: LabelledRows, tree: Tree, alpha: float = 0.16) -> None:
    """A tree's regions, or its staircase."""
    boxes, leaves = boxes_within(plot, tree), leaves_after(tree, len(tree.forks))
    if rows.plane:
        fill_regions(plot, "region", rows, tree, boxes, leaves, alpha)
    else:
        draw_staircase(plot, "staircase", tree, boxes, leaves, earlier=len(leaves) > 40)


def boxes_within(plot: Plot, tree: Tree) -> Floats:
    frame = np.array([[plot.x.low, plot.x.high], [plot.y.low, plot.y.high]])
    boxes: Floats = np.clip(tree.boxes, frame[:, :1], frame[:, 1:])
    return boxes


def leaves_after(tree: Tree, splits: int) -> Ints:
    return np.setdiff1d(np.arange(tree.size_after(splits)), tree.split_order[:splits])


def tint(theme: Theme, k: int) -> float:
    """How strongly a class fills its regions. Pale greys need more than their colour to differ."""
    return (1.4, 0.4, 1.1)[k % 3] if theme.grey else 1


def fill_regions(
    plot: Plot, key: str, rows: LabelledRows, tree: Tree, boxes: Floats, leaves: Ints, alpha: float
) -> None:
    """Each leaf in its class's colour, or the stronger the greater its mean."""
    kinds = tree.answers[leaves]
    if not rows.classes:
        kinds = np.rint(_SHADES * label_share(rows, tree.estimates[leaves, 0])).astype(np.intp)
    for k in np.unique(kinds).tolist():
        (left, right), (bottom, top) = boxes[leaves[kinds == k]].transpose(1, 2, 0)
        role, depth = (
            (class_role(k), tint(plot.theme, k)) if rows.classes else ("fit", 0.1 + 4 * k / _SHADES)
        )
        plot.boxes(f"{key} {k}", left, bottom, right, top, role, alpha=alpha * depth)


def cut_ends(tree: Tree, boxes: Floats, splits: int) -> Floats:
    """The ends of the first cuts: (splits, 4)."""
    lefts = [tree.forks[node].first_child for node in tree.split_order[:splits]]
    # Two children share the cut: it runs from the second's low corner to the first's high one.
    return np.hstack([boxes[[left + 1 for left in lefts], :, 0], boxes[lefts, :, 1]])


def draw_cuts(plot: Plot, cuts: Floats, role: str = "muted") -> None:
    x0, y0, x1, y1 = cuts.T
    plot.segments("cuts", x0, y0, x1, y1, role, 1.5 if len(cuts) < 60 else HAIRLINE)


def draw_staircase(
    plot: Plot, key: str, tree: Tree, boxes: Floats, leaves: Ints, earlier: bool = False
) -> None:
    leaves = leaves[np.lexsort(boxes[leaves, 0].T)]
    x, y = boxes[leaves, 0].ravel(), tree.estimates[leaves, 0].repeat(2)
    thin = earlier or len(leaves) > 200
    plot.curve(key, x, y, "fit", HAIRLINE if thin else 3.5, alpha=0.6 if earlier else 1)
