"""Type: its faces, sizes and widths."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from bvstudio.text import shorten_among

# The smallest text that the back row can read: 18 pixels at 1280 × 720.
SMALL = 18
BODY = 20
LARGE = 25

# The Latin faces share their metrics, so a figure breaks its lines alike on every system.
# Unless Simplified faces are named, Qt falls back on the Japanese forms of Chinese characters.
FAMILIES = (
    *("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"),
    *("Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC"),
    "WenQuanYi Micro Hei",
)


@cache
def families() -> list[str]:
    """The installed ones. A bare machine gets the DejaVu Sans that comes with ziafont."""
    spec = find_spec("ziafont")
    if not QFontDatabase.hasFamily("DejaVu Sans") and spec and spec.origin:
        for path in Path(spec.origin).parent.glob("fonts/DejaVuSans*.ttf"):
            QFontDatabase.addApplicationFont(str(path))
    return [family for family in FAMILIES if QFontDatabase.hasFamily(family)]


def has_chinese_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese))


@cache
def font(size: int, bold: bool = False) -> QFont:
    made = QFont()
    made.setFamilies(families())
    made.setPixelSize(size)
    made.setBold(bold)
    # Hinted widths would not scale with the figure.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


@cache
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=8192)
def text_width(text: str, size: int = SMALL, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


def elide(text: str, width: float, size: int = SMALL, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width + 0.5:
        return text
    return _metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, width)


def elide_apart(
    texts: Sequence[str], width: float, size: int = SMALL, bold: bool = False
) -> list[str]:
    """`elide` for names that stand side by side, and so must still differ."""
    cut = [elide(text, width, size, bold) for text in texts]
    if len(set(cut)) == len(set(texts)):
        return cut
    short = _elided_apart(tuple(dict.fromkeys(texts)), width, size, bold)
    return [short[text] for text in texts]


@lru_cache(maxsize=32)
def _elided_apart(names: tuple[str, ...], width: float, size: int, bold: bool) -> dict[str, str]:
    longest = max(len(elide(name, width, size, bold)) for name in names)
    for most in range(longest, 3, -1):
        short = [elide(shorten_among(name, names, most), width, size, bold) for name in names]
        if len(set(short)) == len(names):
            break
    else:
        short = [elide(f"{n}: {name}", width, size, bold) for n, name in enumerate(names, 1)]
    return dict(zip(names, short, strict=True))
