"""A tree's rules, as a list to click."""

from functools import partial

from bvstudio.demos.core.description import Working
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.lines import Block, set_lines
from bvstudio.figures.kit.panel import Region
from bvstudio.figures.kit.shapes import Box, Shape, Text
from bvstudio.text import tr

_PAD, _MOST_PAD = 5, 16
# A short list is set in the first of these sizes at which it all fits.
_SIZES = (22, 20)
_NEARBY = 25


def draw_rules(figure: Figure, rules: Working, current: int) -> None:
    """As many rules as fit about the current one. A click picks one."""
    board, total = figure.board("rules", title=rules.title), len(rules.lines)
    room = board.inner.adjusted(8, 4, -4, 0)
    nearby = range(max(current - _NEARBY, 0), min(current + _NEARBY, total))
    order = sorted(nearby, key=lambda i: abs(i - current))

    def fitting(size: int, height: float) -> dict[int, Block]:
        blocks: dict[int, Block] = {}
        for i in order:
            block = set_lines([rules.lines[i]], room.width(), size, figure.theme)
            height -= block.height + 2 * _PAD
            if height < 0 and blocks:
                break
            blocks[i] = block
        return blocks

    sizes = [size for size in (*_SIZES, SMALL) if total * size < room.height()]
    whole = (fitting(size, room.height()) for size in sizes)
    blocks = next((b for b in whole if len(b) == total), None) or fitting(SMALL, room.height() - 24)

    def pick(rule: int, x: float, y: float) -> None:
        figure.edit(frame=rule)

    shapes: list[Shape] = []
    if len(blocks) < total:
        first, last = f"{min(blocks) + 1:,}", f"{max(blocks) + 1:,}"
        note = tr("Rules {first}–{last} of {count}", first=first, last=last, count=f"{total:,}")
        left = room.right() - text_width(note)
        shapes.append(Text(note, left, room.bottom() - 10, figure.theme.colour("muted")))
        room.adjust(0, 0, 0, -24)
    spare = room.height() - sum(block.height for block in blocks.values())
    pad = max(min(spare / len(blocks) / 2, _MOST_PAD), _PAD)
    for i in sorted(blocks):
        place = room.adjusted(-8, 0, 4, 0)
        place.setHeight(min(blocks[i].height + 2 * pad, room.height()))
        if i == current:
            shapes.append(Box(place, figure.theme.colour("shade"), radius=4))
        shapes += blocks[i].shapes(room.adjusted(0, pad, 0, 0))
        board.targets.append(Region(place, click=partial(pick, i)))
        room.setTop(place.bottom())
    board.sketch("rules", shapes)
