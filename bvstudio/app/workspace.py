"""The inside of the window: tabs, controls, the figure and the lesson's panels."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QTabBar, QWidget

from bvstudio.app.bars import StatusBar
from bvstudio.app.commands import Commands
from bvstudio.app.controls.panel import ControlPanel
from bvstudio.app.figure_pane import ButtonRow, FigurePane
from bvstudio.app.lessons.editor import LessonEditor
from bvstudio.app.lessons.outline import Notes, Outline
from bvstudio.app.lessons.study_panel import StudyPanel
from bvstudio.app.lessons.studying import Student
from bvstudio.app.player import Player
from bvstudio.app.tools.ink import Ink
from bvstudio.app.widgets import STRETCH, ActionButton, boxed, column, row
from bvstudio.demos import DEMOS, TABS, tab_of
from bvstudio.text import tr

SIDE_WIDTH = 292
# A question needs more room, and so does the editor where the window has it.
STUDY_WIDTH, EDITOR_WIDTH = 340, 400
_LEAST_CONTROLS = 130


def framed(name: str, layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


class Workspace(QWidget):
    """It holds no state of its own, so a change of language or size simply makes a new one."""

    def __init__(
        self,
        window: QWidget,
        player: Player,
        student: Student,
        commands: Commands,
        ink: Ink,
        zoom: float,
    ) -> None:
        super().__init__(window)
        self.store = store = player.store
        self.commands, self._zoom = commands, zoom
        # A click on a control that takes no focus lands here, and so ends any typing.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._last_demo: dict[str, str] = {}

        self.tabs = QTabBar()
        self.tabs.setObjectName("tabs")
        self.tabs.setAccessibleName(tr("Topics"))
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in TABS.values():
            self.tabs.addTab(tr(title))
        self.tabs.currentChanged.connect(self._open_tab)
        self.tabs.tabBarClicked.connect(self._open_tab)
        top = row(
            self.tabs,
            STRETCH,
            ActionButton(commands["reset"], tr("Reset"), "plain"),
            ActionButton(commands["help"], tr("Help"), "plain"),
            ActionButton(commands["export"], tr("Export…")),
            ActionButton(commands["present"], tr("Present"), "primary"),
        )
        top.setContentsMargins(4, 0, 12, 0)

        self.outline = Outline(student, commands)
        self.study = StudyPanel(student)
        self.demos = ButtonRow("choice", self._open_demo, columns=2)
        self.demos.setContentsMargins(12, 10, 12, 0)
        self.controls = ControlPanel(store, commands)
        # The lower half keeps its room on a card, so that Next stays under the pointer.
        lower = column(self.study, self.demos, self.controls, spacing=0)
        lower.addStretch(0)
        lower.setStretch(0, 100)
        lower.setStretch(2, 1)
        left = column(self.outline, boxed(lower), spacing=0)
        left.setStretch(0, 1)
        left.setStretch(1, 1)
        self._side = side = framed("side", left)

        self.pane = FigurePane(player, commands, ink)
        self.notes = Notes(store)
        middle = column(self.pane, self.notes, spacing=0)
        middle.setStretch(0, 1)
        self._body = row(side, middle, spacing=0)
        self._body.setStretch(1, 5)
        self.editor: LessonEditor | None = None
        self.status = StatusBar(store)
        self.banners = column(spacing=1)
        layout = column(framed("bar", top), self.banners, self._body, self.status, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        store.changed.connect(self.follow)
        commands["edit_lesson"].toggled.connect(self._show_editor)
        self._show_editor(commands["edit_lesson"].isChecked())

    def follow(self) -> None:
        work = self.store.work
        tab = tab_of(work.demo_id)
        self._last_demo[tab] = work.demo_id
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(TABS).index(tab))
        self.tabs.blockSignals(False)
        self.demos.offer(
            {name: title for name, title in DEMOS.items() if tab_of(name) == tab}, work.demo_id
        )
        # On a lesson's step the list of steps leads, and the demos would only take its room.
        self.demos.setVisible(not work.on_step or (self.controls.unlocked and not work.on_card))
        self.controls.setVisible(not work.on_card)
        studying = self.store.studying
        self._side.setFixedWidth(round((STUDY_WIDTH if studying else SIDE_WIDTH) * self._zoom))
        narrowed = work.step is not None and work.step.controls == ()
        self.controls.setMinimumHeight(_LEAST_CONTROLS if studying and not narrowed else 40)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.pane.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _open_tab(self, index: int) -> None:
        if index >= 0:
            tab = list(TABS)[index]
            self._open_demo(
                self._last_demo.get(tab) or next(name for name in DEMOS if tab_of(name) == tab)
            )

    def _open_demo(self, demo_id: str) -> None:
        self.store.move(self.store.work.switched(demo_id))

    def _show_editor(self, editing: bool) -> None:
        if editing and self.editor is None:
            self.editor = LessonEditor(self.store, self.commands)
            self._editor_frame = framed("side", column(self.editor))
            self._editor_frame.setMinimumWidth(round(SIDE_WIDTH * self._zoom))
            self._editor_frame.setMaximumWidth(round(EDITOR_WIDTH * self._zoom))
            self._body.addWidget(self._editor_frame, 3)
        if self.editor:
            self._editor_frame.setVisible(editing)
        self.store.set_editing(editing)
        self.controls.unlocked, self.notes.wanted = editing, not editing
        for part in (self.controls, self.notes, self.outline, self.study, self):
            part.follow()
