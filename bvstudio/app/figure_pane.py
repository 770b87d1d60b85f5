"""A live figure, with its pages and tools above and its timeline below."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from bvstudio.app.commands import Commands, modifier_name
from bvstudio.app.player import Player
from bvstudio.app.timeline_bar import TimelineBar
from bvstudio.app.tools.bar import ToolRow
from bvstudio.app.tools.ink import Ink
from bvstudio.app.tools.overlay import InkOverlay
from bvstudio.app.widgets import STRETCH, button, column, discard, label, row, shrinkable
from bvstudio.demos.core.demo import Action
from bvstudio.figures.canvas import Canvas
from bvstudio.text import tr


class ButtonRow(QWidget):
    """Buttons of which one is chosen: in a row, or in `columns` of equal width."""

    def __init__(self, kind: str, chosen: Callable[[str], object], columns: int = 0) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self._kind, self._chosen, self._columns = kind, chosen, columns
        self._titles: Mapping[str, str] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def offer(self, titles: Mapping[str, str], current: str) -> None:
        if titles != self._titles:
            self._titles = titles
            for old in self.buttons.values():
                self._grid.removeWidget(old)
                discard(old)
            self.buttons = {
                key: button(tr(title), partial(self._press, key), self._kind)
                for key, title in titles.items()
            }
            across = self._columns if self._columns and len(titles) > 3 else len(titles)
            for index, made in enumerate(self.buttons.values()):
                made.setCheckable(True)
                self._grid.addWidget(made, *divmod(index, across))
        for key, made in self.buttons.items():
            made.setChecked(key == current)

    def _press(self, key: str) -> None:
        self.buttons[key].setChecked(True)
        self._chosen(key)


class CanvasHolder(QWidget):
    """A canvas under its ink. Given the stage's shape, it lays a figure out as the stage does,
    so that a stroke made on the laptop meets the same marks there.
    """

    resized = Signal()

    def __init__(self, ink: Ink) -> None:
        super().__init__()
        self.setMinimumSize(320, 200)
        self.canvas = Canvas(parent=self)
        self.overlay = InkOverlay(ink, self.canvas)
        self._shape: QSize | None = None

    def take_shape(self, shape: QSize | None) -> None:
        self._shape = shape
        place = QRect(self.rect())
        if shape:
            place.setSize(shape.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(self.rect().center())
        self.canvas.setGeometry(place)
        self.overlay.resize(place.size())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.take_shape(self._shape)
        self.resized.emit()


class FigurePane(QWidget):
    """When `bare`, only the figure shows. While `resting`, it draws nothing.

    One that is `public` is seen by the class, and leaves out the notes about the data.
    """

    def __init__(self, player: Player, commands: Commands, ink: Ink) -> None:
        super().__init__()
        self.store = store = player.store
        self.bare = self.resting = self.public = False
        self.notes = label(kind="muted", wrap=True)
        self.notes.setContentsMargins(16, 2, 16, 4)
        self.notes.hide()
        self.holder = CanvasHolder(ink)
        self.canvas = self.holder.canvas
        self.tools = ToolRow(commands)
        self._tool_room: int | None = None
        self.pages = ButtonRow("plain", self._turn_page)
        self.timeline = TimelineBar(player, commands)
        pages = row(self.pages, STRETCH, self.tools)
        self.pages.setContentsMargins(12, 6, 12, 0)
        self.pages.setMinimumWidth(1)
        self.tools.setContentsMargins(0, 6, 8, 0)
        self.tools.setMinimumWidth(1)
        layout = column(pages, self.holder, shrinkable(self.notes), self.timeline, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.canvas.edited.connect(self._edit)
        self.canvas.acted.connect(self._act)
        self.canvas.dragging.connect(store.gesture)
        self.canvas.scrolled.connect(self._tell_zooming)
        store.drawn.connect(self.draw)

    def showEvent(self, event: QShowEvent) -> None:
        self.draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tools()

    def _fit_tools(self) -> None:
        buttons = () if self.pages.isHidden() else self.pages.buttons.values()
        room = self.width() - 30 - sum(made.sizeHint().width() + 4 for made in buttons)
        if room != self._tool_room:
            self._tool_room = room
            self.tools.fit(room)

    def draw(self) -> None:
        if self.resting or not self.isVisible():
            return
        shown, before = self.store.shown, self.canvas.outcome
        outcome = shown.outcome
        if before and (not outcome or before.scene.inputs[:2] != outcome.scene.inputs[:2]):
            self.canvas.let_go()
        timeline = outcome and outcome.timeline(shown.view)
        pages = (
            {key: page.title for key, page in outcome.scene.pages.items() if key} if outcome else {}
        )
        self.pages.setVisible(len(pages) > 1 and not self.bare)
        self.timeline.setVisible(timeline is not None and not self.bare)
        if outcome is None:
            self._fit_tools()
            self.notes.hide()
            self.canvas.show_card(shown.words, shown.slide)
            return
        view = outcome.settle(shown.view)
        self.pages.offer(pages, view.page)
        self._fit_tools()
        if timeline:
            self.timeline.follow(timeline, view.frame)
        self.canvas.show_outcome(outcome, view, shown.words, shown.slide)
        self.notes.setText("" if self.public else self.canvas.notes)
        self.notes.setVisible(bool(self.notes.text()))

    def _tell_zooming(self) -> None:
        text = tr("To zoom, hold {key} and turn the wheel, or press Z.", key=modifier_name())
        self.store.said.emit(text)

    def _is_current(self) -> bool:
        """Whether the picture is of the open demo and data, and not one about to be replaced."""
        outcome, work = self.canvas.outcome, self.store.work
        return bool(
            outcome and not work.on_card and outcome.scene.inputs[:2] == work.scene.inputs[:2]
        )

    def _edit(self, changes: dict[str, Any]) -> None:
        if self._is_current():
            self.store.edit(changes)

    def _act(self, action: Action[Any, Any]) -> None:
        if self._is_current():
            self.store.act(action)

    def _turn_page(self, page: str) -> None:
        self._edit({"page": page})
