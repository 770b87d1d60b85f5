"""Room for panels, and sizes of marks."""

from collections.abc import Mapping

from bvstudio.demos.core.description import Grid
from bvstudio.figures.kit.figure import Figure


def under_strip(figure: Figure, left: str, right: str, main: float) -> None:
    """A strip of rows, of one height in any figure, over two panels."""
    strip = height_share(figure, 112)
    figure.place(
        strip=(0, 0, 1, strip),
        **{left: (0, strip, main, 1 - strip), right: (main, strip, 1 - main, 1 - strip)},
    )


def over_strip(
    figure: Figure, height: float, above: Mapping[str, float], strip: Mapping[str, float]
) -> None:
    """Panels side by side, each with its share of the width, over a strip `height` units high."""
    share = min(height_share(figure, height), 0.55)
    for panels, top, depth in (above, 0, 1 - share), (strip, 1 - share, share + 0.01):
        left = 0.0
        for name, width in panels.items():
            figure.place(**{name: (left, top, width, depth)})
            left += width


def table_height(rows: int, wrapped: bool = False) -> float:
    """In units: what a table needs, with its title, its header and the gap below."""
    return 84 + (54 if wrapped else 32) * rows


def has_long_names(grid: Grid) -> bool:
    """Whether, in half a figure, the names of its rows may take two lines."""
    return any(len(str(row[0])) > 22 for row in grid.rows)


def marker_size(count: int) -> float:
    """Markers shrink as they crowd."""
    return 12 if count <= 60 else 8 if count <= 300 else 5


def height_share(figure: Figure, units: float) -> float:
    """The share of the room under the caption that is about this high, at any zoom."""
    return units / (figure.rect.height() - 106)


def rows_share(figure: Figure, rows: int) -> float:
    """The share of the height that a table of so many rows fills."""
    return height_share(figure, 34 * rows + 50)
