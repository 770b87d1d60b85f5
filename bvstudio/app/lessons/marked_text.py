"""A label for a lesson's markup: bold, colours and typeset formulas. All else stays text."""

import html

from PySide6.QtCore import QBuffer, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel

from bvstudio.app.help import formula_image
from bvstudio.demos.core.description import Words
from bvstudio.figures.kit.theme import THEMES
from bvstudio.scenes.markup import Span, plain, read_row


class MarkedText(QLabel):
    clicked = Signal()

    def __init__(self, kind: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setProperty("kind", kind)
        self._markup = ""

    @property
    def words(self) -> str:
        return plain(self._markup)

    def say(self, markup: str) -> None:
        """With nothing to say, it takes no room."""
        self.setVisible(bool(markup))
        if markup != self._markup:
            self._markup = markup
            self.ensurePolished()
            rows = ("".join(map(self._html, read_row(row))) for row in markup.splitlines())
            self.setText("<br>".join(rows))
            self.setAccessibleName(self.words)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.pos()):
            self.clicked.emit()

    def _html(self, span: Span) -> str:
        ink = self.palette().windowText().color()
        theme = THEMES["dark" if self.palette().base().color().lightness() < 128 else "light"]
        colour = ink.name() if span.role == "ink" else "#" + theme.colour(span.role)[3:]
        if isinstance(span, Words):
            text = f'<span style="color: {colour}">{html.escape(span.text)}</span>'
            return f"<b>{text}</b>" if span.bold else text
        image = formula_image(span.latex, self.font().pixelSize(), colour, False, self)
        if image is None:
            return html.escape(span.latex)
        png, size = QBuffer(), image.deviceIndependentSize()
        image.save(png, "PNG")  # type: ignore[call-overload]
        source = "data:image/png;base64," + bytes(png.data().toBase64().data()).decode()
        return (
            f'<img src="{source}" width="{size.width():.0f}" height="{size.height():.0f}" '
            'style="vertical-align: middle">'
        )
