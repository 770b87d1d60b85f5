"""The help window: a demo's page with its formulas typeset, the glossary, keys and the credits."""

import re

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QKeySequence,
    QPainter,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from bvstudio.app.commands import all_commands, key_sequences, modifier_name
from bvstudio.app.widgets import column
from bvstudio.assets import resource
from bvstudio.figures.kit.typeset import typeset
from bvstudio.scenes.scene import declarations
from bvstudio.text import language, tr

FORMULA = re.compile(r"\$\$(.+?)\$\$|\$([^$\n]+)\$", re.DOTALL)
_SLOT = "\ue000"


def _page(name: str) -> str:
    return resource("help", language(), f"{name}.md").read_text("utf-8")


def demo_page(demo_id: str) -> str:
    """The demos that offer a choice of model share the page on the models."""
    names = [demo_id, *["models"] * ("model" in declarations(demo_id))]
    return "\n".join(map(_page, names))


def glossary_page() -> str:
    return _page("glossary")


def keys_page() -> str:
    rows = [f"# {tr('Keys')}\n", f"| {tr('Key')} | {tr('What it does')} |", "|---|---|"]
    for command in all_commands():
        keys = [
            key.toString(QKeySequence.SequenceFormat.NativeText)
            for key in key_sequences(command)
            # Platforms add keys such as F16 and Undo that few keyboards have.
            if key[0].key() <= Qt.Key.Key_F12  # type: ignore[index]
        ][: len(command.own_keys)]
        if keys:
            rows.append(f"| {' / '.join(f'`{key}`' for key in keys)} | {tr(command.text)} |")
    rows.append(f"| `{modifier_name()}` + {tr('wheel')} | {tr('Zoom a plot')} |")
    rows.append(f"| `1`, `2`… `Enter` | {tr('While presenting, go to that step')} |")
    rows.append(f"| `Esc` | {tr('Leave a text box')} |")
    rows.append(f"| `Tab` | {tr('Move to the next control')} |")
    rows.append(
        "\n"
        + tr(
            "PgDown and PgUp always work, and so do the arrows while presenting. "
            "Other plain keys work where no text is being typed."
        )
    )
    return "\n".join(rows)


def about_page() -> str:
    from importlib.metadata import version

    return f"# bvstudio {version('bvstudio')}\n\n{_page('about')}"


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setFrameShape(QFrame.Shape.NoFrame)
        self.setLayout(column(self.browser))
        self.resize(760, 620)

    def show_page(self, markdown: str, zoom: float) -> None:
        self.setWindowTitle(tr("Help"))
        self.browser.setAccessibleName(tr("Help"))
        size = round(16 * zoom)
        self.browser.setStyleSheet(f"QTextBrowser {{ font-size: {size}px; }}")
        self.browser.ensurePolished()
        document = self.browser.document()
        document.clear()
        document.setDefaultFont(QFont(self.browser.font()))
        document.setMarkdown(FORMULA.sub(_SLOT, markdown))
        document.setDocumentMargin(28)
        _space_out(document, size)
        for index, match in enumerate(FORMULA.finditer(markdown)):
            self._insert(index, match[1] or match[2], bool(match[1]), size)
        self.browser.moveCursor(QTextCursor.MoveOperation.Start)
        self.show()
        self.raise_()

    def _insert(self, index: int, latex: str, display: bool, size: int) -> None:
        document = self.browser.document()
        cursor = document.find(_SLOT)
        colour = self.palette().text().color().name()
        image = formula_image(latex, size, colour, display, self)
        if image is None:
            cursor.insertText(latex)
            return
        name = f"formula:{index}"
        document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), image)
        shape = QTextImageFormat()
        shape.setName(name)
        shape.setWidth(image.deviceIndependentSize().width())
        shape.setHeight(image.deviceIndependentSize().height())
        shape.setVerticalAlignment(QTextImageFormat.VerticalAlignment.AlignMiddle)
        cursor.insertImage(shape)
        if display and cursor.block().length() <= 2:
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            cursor.mergeBlockFormat(centred)


def formula_image(
    latex: str, size: int, colour: str, display: bool, widget: QWidget
) -> QImage | None:
    """A formula to stand in a widget's text of this size, or None if it cannot be typeset."""
    renderer = typeset(latex.strip(), size, colour, not display)
    if renderer is None:
        return None
    # Qt can centre an image on a line but not set it on the baseline, so it is padded evenly.
    view = renderer.viewBoxF()
    middle = -0.27 * size
    half = round(max(middle - view.top(), view.bottom() - middle) + 0.5)
    width, ratio = round(view.width() + 1.5), widget.devicePixelRatioF()
    image = QImage(
        round(width * ratio), round(2 * half * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(
            painter, QRectF(0.5, half - middle + view.top(), view.width(), view.height())
        )
    return image


def _space_out(document: QTextDocument, size: int) -> None:
    """Qt sets Markdown tightly, and boxes every cell of a table."""
    block = document.begin()
    while block.isValid():
        cursor, shape = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            shape.setTopMargin(size * (1.3 if shape.headingLevel() > 1 else 0.3))
            shape.setBottomMargin(size * (0.3 if block.textList() else 0.6))
            cursor.setBlockFormat(shape)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            plain = table.format()
            plain.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
            plain.setBorderCollapse(True)
            plain.setCellPadding(size / 3)
            table.setFormat(plain)
