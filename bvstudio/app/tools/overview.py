"""All of a lesson's steps as small pictures, to jump to one."""

from contextlib import suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from bvstudio.app.exporting.runner import ExportRunner
from bvstudio.app.store import Store
from bvstudio.app.widgets import column, tip
from bvstudio.export.jobs import Job
from bvstudio.export.look import Look, Size
from bvstudio.export.pages import each_page
from bvstudio.export.renderer import easel_for, ground_of
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.figures.kit.theme import THEMES
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr

_PICTURE = QSize(208, 117)
# Drawn larger and scaled down, thin lines and small text stay recognisable.
_DRAWN = Size(624, 351)


class Overview(QDialog):
    """It opens at once, and the pictures follow. They show each step before any reveal."""

    def __init__(
        self, store: Store, theme: str, pictures: dict[int, QIcon], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.store, self._look, self._pictures = store, Look(_DRAWN, theme), pictures
        self.setWindowTitle(tr("Overview of the steps"))
        self.steps = steps = QListWidget()
        steps.setAccessibleName(tr("Steps"))
        steps.setViewMode(QListWidget.ViewMode.IconMode)
        steps.setMovement(QListWidget.Movement.Static)
        steps.setResizeMode(QListWidget.ResizeMode.Adjust)
        steps.setWordWrap(True)
        steps.setIconSize(_PICTURE)
        cell = _PICTURE + QSize(14, 2 * self.fontMetrics().lineSpacing() + 16)
        steps.setGridSize(cell + QSize(4, 4))
        blank = QPixmap(_DRAWN.width, _DRAWN.height)
        blank.fill(ground_of(self._look))
        waiting = self._framed(blank)
        for index, step in enumerate(store.work.lesson.steps):
            title = f"{index + 1}. {shorten(step.heading, 80)}"
            item = QListWidgetItem(pictures.get(index, waiting), title, steps)
            item.setToolTip(tip(step.heading))
            item.setSizeHint(cell)
        steps.setCurrentRow(store.work.place[0])
        steps.itemClicked.connect(self._jump)
        steps.itemActivated.connect(self._jump)
        self.setLayout(column(steps, margin=8))
        self.resize(parent.size() * 0.92)
        self.runner = ExportRunner(self)
        self.finished.connect(self.runner.cancel)
        self.runner.start(self._draw_all())

    def accept(self) -> None:
        super().accept()
        self.store.go_to((self.steps.currentRow(), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # On macOS, Enter does not activate an item.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._jump()
        else:
            super().keyPressEvent(event)

    def _jump(self) -> None:
        if self.isVisible():
            self.accept()

    def _draw_all(self) -> Job[None]:
        here, steps = self.store.work.place[0], self.store.work.lesson.steps
        for index in sorted(range(len(steps)), key=lambda index: abs(index - here)):
            if index not in self._pictures:
                # A step that cannot be computed stays blank, and says why when it is opened.
                with suppress(UserError):
                    yield from each_page([LessonPage(index + 1, steps[index], 0)], self._draw)

    def _draw(self, page: LessonPage, subject: Subject) -> Job[None]:
        yield 0.5
        with easel_for(self._look) as renderer:
            renderer.show(subject)
            picture = self._framed(QPixmap.fromImage(renderer.image()))
        self._pictures[page.number - 1] = picture
        self.steps.item(page.number - 1).setIcon(picture)

    def _framed(self, drawn: QPixmap) -> QIcon:
        smooth, free = Qt.TransformationMode.SmoothTransformation, Qt.AspectRatioMode
        small = drawn.scaled(_PICTURE * self.devicePixelRatioF(), free.IgnoreAspectRatio, smooth)
        with QPainter(small) as painter:
            painter.setPen(QColor(THEMES[self._look.theme].colour("faint")))
            painter.drawRect(small.rect().adjusted(0, 0, -1, -1))
        return QIcon(small)
