"""A PDF that is painted in memory, so that writing it can fail with a proper message."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from bvstudio.export.easel import painting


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
        return bytes(self._buffer.data().data())
