"""A tree's rules, as a list to click."""

from functools import partial

from bvstudio.demos.description import Working
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL
from bvstudio.figures.kit.lines import Block, set_lines
from bvstudio.figures.kit.panel import Region
from bvstudio.figures.kit.shapes import Box, Shape


def draw_rules(figure: Figure, rules: Working, current: int) -> None:
    """As many rules as fit about the current one. A click picks one."""
    board = figure.board("rules", title=rules.title)
    room = board.inner.adjusted(8, 4, -4, 0)
    blocks: dict[int, Block] = {}
    spare = room.height()
    nearby = range(max(current - 25, 0), min(current + 25, len(rules.lines)))
    for i in sorted(nearby, key=lambda i: abs(i - current)):
        block = set_lines([rules.lines[i]], room.width(), SMALL, figure.theme)
        spare -= block.height + 10
        if spare < 0 and blocks:
            break
        blocks[i] = block

    def pick(rule: int, x: float, y: float) -> None:
        figure.edit(frame=rule)

    shapes: list[Shape] = []
    for i in sorted(blocks):
        place = room.adjusted(-8, 0, 4, 0)
        place.setHeight(min(blocks[i].height + 10, room.height()))
        if i == current:
            shapes.append(Box(place, figure.theme.colour("shade"), radius=4))
        shapes += blocks[i].shapes(room.adjusted(0, 5, 0, 0))
        board.targets.append(Region(place, click=partial(pick, i)))
        room.setTop(place.bottom())
    board.sketch("rules", shapes, bounds=board.rect)
