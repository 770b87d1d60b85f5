"""A PDF that is painted in memory, so that writing it can fail with a proper message."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from bvstudio.export.renderer import painting

# The radicals of simplified characters, which Unicode does not normalise.
_SIMPLIFIED = str.maketrans(
    "⺠⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⼾㬵",
    "民见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙户胶",
)


class Pdf:
    def __init__(self, points: tuple[int, int], title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setTitle(title)
        self._writer.setCreator("bvstudio")
        self._writer.setResolution(720)
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        self._writer.setPageSize(QPageSize(QSize(*points), "", exactly))
        self._writer.setPageMargins(QMarginsF())
        self.rect = QRectF(0, 0, 10 * points[0], 10 * points[1])
        self.pages = 0

    @contextmanager
    def painting(self) -> Iterator[QPainter]:
        with painting(QPainter(self._writer)) as painter:
            yield painter

    def begin_page(self) -> None:
        if self.pages:
            self._writer.newPage()
        self.pages += 1

    def content(self) -> bytes:
        """The file, once painting has ended."""
        return re.sub(rb"(?s)beginbfrange.*?endbfrange", _searchable, self._buffer.data().data())


def _searchable(table: re.Match[bytes]) -> bytes:
    """Qt names a glyph by its lowest code, so that 天气 would be copied with the radical ⽓."""

    def character(code: re.Match[bytes]) -> bytes:
        radical = chr(int(code[1], 16))
        return b"<%04X>" % ord(unicodedata.normalize("NFKC", radical.translate(_SIMPLIFIED)))

    # The length stays the same, and with it every offset in the file.
    return re.sub(rb"<(2[EF][0-9A-F]{2}|3B35)>", character, table[0])
