"""Type: its faces, sizes and widths."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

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
