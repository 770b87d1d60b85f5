"""ziamath's layout, with the letters and digits of the figures' own typeface.

So a typeset formula and the worked line under it, which changes too fast to typeset, look alike.
"""

import xml.etree.ElementTree as ET
from functools import cache
from typing import Any

from PySide6.QtGui import QPainterPath, QTransform
from ziafont.fonttypes import BBox
from ziafont.glyph import SimpleGlyph
from ziamath.mathfont import MathFont
from ziamath.styles import MathVariant
from ziamath.zmath import loadedfonts

from bvstudio.figures.kit.fonts import font, text_width

# The text's own hat does not stretch over its letter.
_HATS = "^\u0302ˆ"
_SIGNS = "∂∑∏=+−×<>≤≥≈±,.%" + _HATS
# Large operators, as the capitals that worked lines write, and how much larger they are.
_OPERATORS, _ENLARGED = {"∑": "Σ", "∏": "Π"}, 1.3
# Beyond the ids that a font file can hold, so that none of its tables speaks of these glyphs.
_FIRST_ID = 1 << 16


class _TextGlyph(SimpleGlyph):
    def __init__(self, index: int, char: str, bold: bool, owner: MathFont) -> None:
        size, scale = owner.info.layout.unitsperem, _ENLARGED if char in _OPERATORS else 1
        char, outline = "ˆ" if char in _HATS else _OPERATORS.get(char, char), QPainterPath()
        outline.addText(0, 0.3 * size * (scale - 1), font(size, bold), char)
        self._outline = QTransform.fromScale(scale, scale).map(outline)
        self._advance = round(scale * text_width(char, size, bold))
        ink = self._outline.boundingRect()
        # The advance stands for the right edge, which keeps the typeface's own spacing.
        box = BBox(0, self._advance, round(-ink.bottom()), round(-ink.top()))
        super().__init__(index, [], box, owner)

    def advance(self, nextchr: SimpleGlyph | None = None) -> int:
        return self._advance

    def svgpath(self, x0: float = 0, y0: float = 0, scale_factor: float = 1) -> ET.Element:
        scale, outline = self.funits_to_points(1, scale_factor), self._outline
        steps: list[Any] = [outline.elementAt(i) for i in range(outline.elementCount())]
        path = " ".join(
            "M" * step.isMoveTo()
            + "L" * step.isLineTo()
            + "C" * step.isCurveTo()
            + f"{x0 + scale * step.x:.3f} {y0 + scale * step.y:.3f}"
            for step in steps
        )
        return ET.Element("path", d=path)


class _TextMathFont(MathFont):
    def __init__(self) -> None:
        self._own: dict[int, SimpleGlyph] = {}
        super().__init__(loadedfonts["default"].info.filename)

    def findglyph(self, char: str, variant: MathVariant) -> SimpleGlyph:
        # Script and double-struck letters say something by their shape, and so keep it.
        shaped = variant.style not in ("serif", "sans") or "\u2100" <= char <= "\u214f"
        if shaped or char > "\uffff" or not (char in _SIGNS or char.isalnum()):
            return super().findglyph(char, variant)
        index = _FIRST_ID + 2 * ord(char) + variant.bold
        if index not in self._own:
            self._own[index] = _TextGlyph(index, char, variant.bold, self)
        return self._own[index]

    def glyph_fromid(self, glyphid: int) -> SimpleGlyph:
        return self._own.get(glyphid) or super().glyph_fromid(glyphid)


@cache
def math_font() -> str:
    """The name under which ziamath knows the font."""
    loadedfonts["bvstudio"] = _TextMathFont()
    return "bvstudio"
