"""A live figure, with its row of pages above and its timeline below."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.player import Player
from bvstudio.app.timeline_bar import TimelineBar
from bvstudio.app.widgets import STRETCH, button, column, discard, row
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


class FigurePane(QWidget):
    """When `bare`, only the figure shows. While `resting`, it draws nothing."""

    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self.store = store = player.store
        self.bare = self.resting = False
        self.canvas = Canvas()
        self.canvas.setMinimumSize(320, 200)
        self.pages = ButtonRow("plain", self._turn_page)
        self.timeline = TimelineBar(player, commands)
        pages = row(self.pages, STRETCH)
        self.pages.setContentsMargins(12, 6, 12, 0)
        self.pages.setMinimumWidth(1)
        layout = column(pages, self.canvas, self.timeline, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.canvas.edited.connect(self._edit)
        self.canvas.acted.connect(self._act)
        self.canvas.dragging.connect(store.gesture)
        store.drawn.connect(self.draw)

    def showEvent(self, event: QShowEvent) -> None:
        self.draw()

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
            self.canvas.show_card(shown.words)
            return
        view = outcome.settle(shown.view)
        self.pages.offer(pages, view.page)
        if timeline:
            self.timeline.follow(timeline, view.frame)
        self.canvas.show_outcome(outcome, view, shown.words)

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
