"""LaTeX to vector outlines."""

import threading
from functools import lru_cache

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

MAX_LATEX = 600
_loading = threading.Lock()


def _font() -> str:
    with _loading:
        from bvstudio.figures.kit.math_font import math_font

        return math_font()


def load_typesetter() -> threading.Thread:
    """Load it on a thread, or the first formula would stop the window for 0.2 s."""
    thread = threading.Thread(target=_font)
    thread.start()
    return thread


@lru_cache(maxsize=256)
def typeset(latex: str, size: float, colour: str, inline: bool = False) -> QSvgRenderer | None:
    """The formula, whose view box has its baseline at y = 0; None if it cannot be typeset.

    `colour` is #RRGGBB.
    """
    font = _font()
    from ziamath.config import config
    from ziamath.zmath import Latex

    config.svg2 = False
    if len(latex) > MAX_LATEX:
        return None
    try:
        svg = Latex(latex, size=size, font=font, color=colour, inline=inline).svg()
    except Exception:  # ziamath has no error type of its own, and teachers type the LaTeX.
        return None
    # Otherwise Qt outlines every glyph in black when it paints into an SVG or a PDF.
    svg = svg.replace("<svg ", '<svg stroke-width="0" ', 1)
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    return renderer if renderer.isValid() else None
