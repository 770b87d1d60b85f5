"""Setting lines of words, mathematics and fractions in a box."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtSvg import QSvgRenderer

from bvstudio.demos.core.description import Fraction, Line, Math, Part, Typeset, Words
from bvstudio.figures.kit.fonts import elide, text_width
from bvstudio.figures.kit.shapes import BASELINE, Formula, Rule, Shape, Text
from bvstudio.figures.kit.theme import Theme
from bvstudio.figures.kit.typeset import typeset

# A word with its spaces, or one Chinese character with the punctuation that must stay by it.
# "λ = 0.1" counts as a word.
_CHINESE = "\u3000-\u9fff\uff00-\uffef"
_WORD = rf"[^ {_CHINESE}]+"
_TOKEN = re.compile(rf"[（“《]*(?:{_WORD}(?: [=±] {_WORD})?|[^ ])[，。、；：？！）”》]* *| +")
# In sizes of type: a last row shorter than the first is lonely under rows longer than the second.
_LONELY, _LONG = 4, 24

Piece = Words | Math | Fraction | Typeset


@dataclass
class _Row:
    """`above` and `below` are measured from the middle of the text."""

    above: float
    below: float
    indent: float = 0.0
    width: float = 0.0
    pieces: list[tuple[Piece, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Block:
    """Lines broken into rows, ready to be placed."""

    rows: Sequence[_Row]
    size: int
    theme: Theme

    @property
    def height(self) -> float:
        return sum(row.above + row.below for row in self.rows)

    @property
    def width(self) -> float:
        return max((row.indent + row.width for row in self.rows), default=0.0)

    def shapes(self, box: QRectF, centred: bool = False) -> list[Shape]:
        """The rows from the box's top. Rows that do not fit give way to an ellipsis."""
        shapes: list[Shape] = []
        y = box.top()
        spare = 0 if self.height <= box.height() + 1 else self.size
        for row in self.rows:
            if y + row.above + row.below + spare > box.bottom() + 1:
                colour = self.theme.colour("muted")
                return [*shapes, Text("…", box.left(), y + self.size / 2, colour, self.size)]
            y += row.above
            x = box.left() + ((box.width() - row.width) / 2 if centred else row.indent)
            for piece, width in row.pieces:
                shapes += self._piece(piece, x, y, width, box.right() - x)
                x += width
            y += row.below
        return shapes

    def _piece(self, piece: Piece, x: float, y: float, width: float, room: float) -> list[Shape]:
        size, colour = self.size, self.theme.colour(piece.role)
        if isinstance(piece, Fraction):
            return [
                Rule(x + 2, y, x + width - 2, y, colour, size / 16),
                *(
                    Text(
                        text, x + (width - text_width(text, size)) / 2, y + dy * size, colour, size
                    )
                    for text, dy in ((piece.top, -0.62), (piece.bottom, 0.66))
                ),
            ]
        if isinstance(piece, Typeset):
            renderer = _typeset(piece, size, self.theme)
            assert renderer
            view = renderer.viewBoxF()
            top = y + BASELINE * size + view.top()
            return [Formula(QRectF(x, top, view.width(), view.height()), renderer)]
        # SVG viewers drop leading spaces, so they become distance.
        text = piece.text.lstrip(" ")
        lead = text_width(" ", size, piece.bold) * (len(piece.text) - len(text))
        text = text.rstrip(" ")
        # Punctuation may hang in the margin.
        text = elide(text, room - lead, size, piece.bold) if _may_lead(piece) else text
        return [Text(text, x + lead, y, colour, size, piece.bold)] if text else []


def set_lines(
    lines: Sequence[Line],
    width: float,
    size: int,
    theme: Theme,
    gap: float = 0.25,
    hang: float = 1.2,
    leading: float = 1.24,
) -> Block:
    """Break lines to `width`.

    In sizes of type, `gap` parts lines and `leading` spaces rows. `hang` indents the further rows
    of a line that is not plain prose.
    """
    half = leading * size / 2
    rows: list[_Row] = []
    for line in lines:
        indent = 0 if all(isinstance(part, Words) for part in line) else hang * size
        broken = _rows(line, width, indent, half, size, theme)
        lonely = len(broken) > 1 and broken[-1].width < _LONELY * size
        if lonely and not indent and width > _LONG * size:
            narrower = _rows(line, width - _LONELY * size, 0, half, size, theme)
            broken = narrower if len(narrower) == len(broken) else broken
        broken[0].above = max(broken[0].above, half + (gap * size if rows else 0))
        rows += broken
    return Block(rows, size, theme)


def _rows(
    line: Line, width: float, indent: float, half: float, size: int, theme: Theme
) -> list[_Row]:
    rows = [row := _Row(half, half)]
    for part in line:
        for piece in _pieces(part, width - row.indent - row.width, width - indent, size, theme):
            advance, ink, above, below = _measure(piece, size, theme)
            if row.pieces and row.indent + row.width + ink > width and _may_lead(piece):
                rows.append(row := _Row(half, half, indent))
            _append(row, piece, advance)
            row.above, row.below = max(row.above, above), max(row.below, below)
    return rows


def fit_lines(
    lines: Sequence[Line],
    box: QRectF,
    sizes: Sequence[int],
    theme: Theme,
    gap: float = 0.25,
    hang: float = 1.2,
) -> Block:
    """The lines at the first of `sizes` at which they fit in the box, or else at the last."""
    # No box holds more rows than this, and a long list of rules need not be measured.
    lines = lines[: int(box.height() / sizes[-1]) + 2]
    for size in sizes:
        block = set_lines(lines, box.width(), size, theme, gap, hang)
        if block.height <= box.height() + 1 and block.width <= box.width() + size / 2:
            break
    return block


def two_rows(text: str, width: float, size: int) -> list[str]:
    """Plain text on one row or two. What is left over gives way to an ellipsis."""
    first = ""
    for token in tokens(text):
        if text_width((first + token).rstrip(), size) > width:
            break
        first += token
    rows = first.rstrip(), elide(text[len(first) :], width, size)
    return [row for row in rows if row]


def _pieces(part: Part, spare: float, width: float, size: int, theme: Theme) -> list[Piece]:
    """Words stay whole if the row has `spare` for them, and mathematics if any row has."""
    piece = Math(part) if isinstance(part, str) else part
    if isinstance(piece, Typeset) and not _typeset(piece, size, theme):
        piece = Math(piece.latex, piece.role)
    if isinstance(piece, Fraction | Typeset):
        return [piece]
    if text_width(piece.text, size, piece.bold) <= (width if isinstance(piece, Math) else spare):
        return [piece] if piece.text else []
    return [type(piece)(token, piece.role, piece.bold) for token in tokens(piece.text)]


def _typeset(piece: Typeset, size: int, theme: Theme) -> QSvgRenderer | None:
    return typeset(piece.latex, size, "#" + theme.colour(piece.role)[3:], piece.inline)


def _may_lead(piece: Piece) -> bool:
    """The space or punctuation after a formula never starts a row."""
    return not isinstance(piece, Words) or bool(piece.text.strip(" ,.;:?!)，。、；：？！）”》"))


def _measure(piece: Piece, size: int, theme: Theme) -> tuple[float, float, float, float]:
    """Advance, width without trailing spaces, and the reach above and below the middle."""
    if isinstance(piece, Fraction):
        width = max(text_width(piece.top, size), text_width(piece.bottom, size)) + 8
        return width, width, 1.25 * size, 1.25 * size
    if isinstance(piece, Typeset):
        renderer = _typeset(piece, size, theme)
        assert renderer
        view = renderer.viewBoxF()
        drop, pad = BASELINE * size, 0 if piece.inline else 3
        return view.width(), view.width(), pad - view.top() - drop, pad + view.bottom() + drop
    ink = text_width(piece.text.rstrip(" "), size, piece.bold)
    return text_width(piece.text, size, piece.bold), ink, 0, 0


def _append(row: _Row, piece: Piece, advance: float) -> None:
    """Join neighbours of one style, so that an exported sentence is one piece of text."""
    if row.pieces and isinstance(piece, Words | Math):
        last, last_width = row.pieces[-1]
        if isinstance(last, Words | Math) and (last.role, last.bold) == (piece.role, piece.bold):
            joined = type(last)(last.text + piece.text, last.role, last.bold)
            row.pieces[-1] = joined, last_width + advance
            row.width += advance
            return
    row.pieces.append((piece, advance))
    row.width += advance


def tokens(text: str) -> list[str]:
    """The pieces of text between which a line may break."""
    return _TOKEN.findall(text)
