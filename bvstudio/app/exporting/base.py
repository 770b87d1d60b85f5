"""What both dialogs have: a form beside a preview, and a job with progress and Cancel."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QColor, QFontDatabase, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from bvstudio.app.exporting.runner import ExportRunner
from bvstudio.app.preferences import Preferences
from bvstudio.app.widgets import STRETCH, Combo, boxed, button, column, label, open_dialog, row
from bvstudio.export.jobs import Job
from bvstudio.export.series import earlier_message
from bvstudio.text import sentences, tr

_CHECK = 8


def chosen(combo: Combo) -> str:
    return str(combo.entries[combo.currentIndex()][0])


def spin_box(name: str, low: int, high: int, value: int) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(low, high)
    box.setValue(value)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return box


class ImagePreview(QWidget):
    """An image as large as fits, on a chequer that shows where it is see-through."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(tr("Preview"))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        ratio, keep = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
        room = self.size() - QSize(2, 2)
        image = self.image.scaled(room * ratio, keep, Qt.TransformationMode.SmoothTransformation)
        width, height = image.width() / ratio, image.height() / ratio
        rect = QRectF((self.width() - width) // 2, (self.height() - height) // 2, width, height)
        chequer = QImage(2, 2, QImage.Format.Format_RGB32)
        chequer.fill(self.palette().base().color())
        for corner in (0, 1):
            chequer.setPixelColor(corner, corner, self.palette().button().color().darker(112))
        with QPainter(self) as painter:
            painter.fillRect(rect.adjusted(-1, -1, 1, 1), QColor(Qt.GlobalColor.gray))
            painter.fillRect(rect, chequer.scaled(2 * _CHECK, 2 * _CHECK))
            painter.drawImage(rect, image)


class JobDialog(QDialog):
    """A subclass fills `form`, calls `lay_out`, and calls `refresh_preview` on each change."""

    # A closing message for the window to show.
    said = Signal(str)
    previewed = Signal()

    def __init__(self, title: str, verb: str, preferences: Preferences, parent: QWidget | None):
        super().__init__(parent)
        self.setWindowTitle(title)
        self.preferences = preferences
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setVerticalSpacing(9)
        self.picture, self.text = (
            ImagePreview(),
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
        )
        self.text.setAccessibleName(tr("Preview"))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.note, self.trouble = label(kind="muted", wrap=True), label(kind="trouble", wrap=True)
        self.progress = QProgressBar()
        self.progress.setAccessibleName(tr("Progress"))
        self.go = button(verb, self.ask_where, "primary")
        self.cancel = button(tr("Cancel"), self.reject)
        self._pages, self._controls = QStackedWidget(), boxed(column(self.form, STRETCH))
        self._extra: Sequence[QPushButton] = ()
        self._message: Callable[[], str] = str

        self.runner, self._previewer = ExportRunner(self), ExportRunner(self)
        self.runner.progressed.connect(self._show_progress)
        self.runner.finished.connect(self._finished)
        self.runner.failed.connect(self._stopped)
        self._previewer.finished.connect(self._show_preview)
        self._previewer.failed.connect(self._no_preview)
        self._pause = QTimer(self, singleShot=True, interval=40)
        self._pause.timeout.connect(self._start_preview)

    @abstractmethod
    def preview_job(self) -> Job[QImage | str]: ...

    @abstractmethod
    def ask_where(self) -> None:
        """Ask for a file or folder, and then call `write`."""

    def lay_out(self, *extra: QPushButton) -> None:
        self._extra = extra
        self._pages.addWidget(self.picture)
        self._pages.addWidget(self.text)
        self._controls.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 44)
        top = row(self._controls, spacing=18)
        top.addWidget(self._pages, 1)
        foot = row(self.progress, STRETCH, *extra, self.cancel, self.go)
        foot.setStretch(0, 4)
        layout = column(top, self.note, self.trouble, foot, margin=14, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize(1000, 560)
        self.go.setDefault(True)
        self._set_running(False)
        self.complain("")

    def complain(self, message: str) -> None:
        self.trouble.setText(message)
        self.trouble.setVisible(bool(message))

    def refresh_preview(self) -> None:
        self._previewer.cancel()
        self._pause.start()

    def open_picker(self, picker: QFileDialog, chosen: Callable[[Path], None]) -> None:
        picker.fileSelected.connect(lambda name: chosen(Path(name)))
        open_dialog(picker)

    def write(self, job: Job[None], unasked: Sequence[Path], message: Callable[[], str]) -> None:
        """Run the job, once the user agrees to lose the `unasked` files."""

        def start() -> None:
            self._message = message
            self.complain("")
            self._set_running(True)
            self.runner.start(job)

        if not unasked:
            start()
            return
        question = tr("Replace it?") if len(unasked) == 1 else tr("Replace the whole set?")
        box = QMessageBox(QMessageBox.Icon.Warning, self.windowTitle(), "", parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(sentences(earlier_message(unasked), question))
        box.addButton(QMessageBox.StandardButton.Yes).clicked.connect(lambda: start())
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.No))
        open_dialog(box)

    def reject(self) -> None:
        """Cancel and Escape end a running export first, and the dialog next."""
        if self.runner.busy:
            self.runner.cancel()
            self._stopped(tr("Cancelled."))
        else:
            super().reject()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._stop()
        super().closeEvent(event)

    def _stop(self) -> None:
        self._pause.stop()
        self._previewer.cancel()
        self.runner.cancel()

    def _set_running(self, running: bool) -> None:
        for widget in (self._controls, self.go, *self._extra):
            widget.setEnabled(not running)
        self.progress.setValue(0)
        self.progress.setVisible(running)

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))

    def _stopped(self, message: str) -> None:
        self._set_running(False)
        self.complain(message)
        # The focus fell to Cancel during the job, where Enter would close the dialog.
        self.go.setFocus()

    def _finished(self) -> None:
        self.said.emit(self._message())
        self.accept()

    def _start_preview(self) -> None:
        self._previewer.start(self.preview_job())

    def _show_preview(self, preview: QImage | str) -> None:
        if isinstance(preview, str):
            self.text.setPlainText(preview)
        else:
            self.picture.image = preview
            self.picture.update()
        self._pages.setCurrentWidget(self.text if isinstance(preview, str) else self.picture)
        self.previewed.emit()

    def _no_preview(self, message: str) -> None:
        self.complain(message)
        self._show_preview(QImage())
