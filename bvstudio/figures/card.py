"""A card: a lesson step of text and formulas.

The first line is its title. A line may start with "- " for a point, and $…$ holds LaTeX.
Nothing else is markup.
"""

import re

from bvstudio.demos.description import Line, Part, Typeset, Words
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.lines import fit_lines
from bvstudio.figures.kit.shapes import Rule

# As in Pandoc, a formula hugs its dollars, so "$5 and $10" stays text.
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?=\S)([^$]*[^$\s])\$(?!\d)")
_MAX_FORMULAS = 24


def card_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    formulas = 0
    for row in text.splitlines()[:40]:
        parts: list[Part] = []
        if row.startswith("- "):
            parts, row = [Words("•  ", "fit", bold=True)], row[2:]
        end = 0
        for match in _FORMULA.finditer(row):
            if (formulas := formulas + 1) <= _MAX_FORMULAS:
                indent = "      " if match[1] and match[0] == row else ""
                parts += [Words(indent + row[end : match.start()]), Typeset(match[1] or match[2])]
                end = match.end()
        lines.append([*parts, Words(row[end:])])
    return lines


def draw_card(figure: Figure, text: str) -> None:
    title, _, body = text.strip().partition("\n")
    if not title:
        return
    figure.place(card=(0.05, 0.05, 0.9, 0.93))
    board, theme = figure.board("card"), figure.theme
    room = board.inner
    head = room.adjusted(0, 0, 0, 112 - room.height())
    heading = fit_lines([[Words(title, bold=True)]], head, (44, 38, 32, 26, 20), theme, 0, 0)
    under = room.adjusted(0, heading.height + 48, 0, 0)
    block = fit_lines(
        card_lines(body.strip()), under, (32, 30, 28, 26, 24, 21, 18), theme, 0.75, 0.9
    )
    # A short card sits a little above the middle.
    drop = max(under.height() - block.height, 0) * 0.35
    rule = head.top() + heading.height + 14 + drop
    shapes = [
        *heading.shapes(head.translated(0, drop)),
        Rule(room.left() + 2, rule, room.left() + 110, rule, theme.colour("fit"), 5),
        *block.shapes(under.adjusted(0, drop, 0, 0)),
    ]
    board.sketch("card", shapes)
