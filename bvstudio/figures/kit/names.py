"""Long names on two rows, where one row would cut them short."""

from collections.abc import Sequence

from bvstudio.figures.kit.fonts import SMALL, elide_apart, text_width
from bvstudio.figures.kit.lines import two_rows

# In sizes of type: from one row of a name to the next.
LEADING = 1.1


def wrap_apart(
    names: Sequence[str], width: float, size: int = SMALL, bold: bool = False
) -> list[list[str]]:
    """Each name's rows. They stand side by side, so any that are still cut short must differ."""
    # `two_rows` measures plain type, which is this much narrower.
    room = width * 0.92 if bold else width

    def rows(name: str) -> list[str]:
        return [name] if text_width(name, size, bold) <= width + 0.5 else two_rows(name, room, size)

    for texts in (names, elide_apart(names, 1.6 * room, size)):
        wrapped = [rows(text) for text in texts]
        if len(set(map(tuple, wrapped))) == len(set(names)):
            return wrapped
    return [[text] for text in elide_apart(names, width, size, bold)]


def stacked(rows: Sequence[str], middle: float, size: int = SMALL) -> list[tuple[str, float]]:
    """Each row with its place, about `middle`."""
    return [
        (row, middle + (i - (len(rows) - 1) / 2) * LEADING * size) for i, row in enumerate(rows)
    ]
