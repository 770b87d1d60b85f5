"""Presenting: the figure alone, full screen, on a chosen display."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QGuiApplication,
    QResizeEvent,
    QScreen,
    QSinglePointEvent,
    QWindow,
)
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from bvstudio.app.awake import WakeLock
from bvstudio.app.bars import StatusBar
from bvstudio.app.commands import Commands, add_choice
from bvstudio.app.controls.panel import ControlPanel
from bvstudio.app.figure_pane import FigurePane
from bvstudio.app.player import Player
from bvstudio.app.preferences import Preferences
from bvstudio.app.tools.bar import ToolRow
from bvstudio.app.tools.ink import Ink
from bvstudio.app.widgets import ActionButton, column, discard, label, row
from bvstudio.app.workspace import SIDE_WIDTH, framed
from bvstudio.text import tr

_POINTER_REST_MS = 2500
_MOVES = QEvent.Type.MouseMove, QEvent.Type.TabletMove


class AudienceWindow(QWidget):
    """The window that the class sees."""

    closed = Signal()

    def __init__(self, player: Player, commands: Commands, ink: Ink, zoom: float) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.FramelessWindowHint)
        self.setWindowTitle(tr("bvstudio: presenting"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.addActions(list(commands.actions.values()))
        self.pane = FigurePane(player, commands, ink)
        self.pane.tools.hide()
        self.pane.public = True
        self.controls = ControlPanel(player.store, commands)
        self.side = framed("side", column(self.controls))
        self.side.setFixedWidth(round(SIDE_WIDTH * zoom))
        self.status = StatusBar(player.store)
        self.setLayout(column(row(self.side, self.pane, spacing=0), self.status, spacing=0))
        # Moving the mouse brings up the tools, the way to the controls and the way out.
        self.handles = framed(
            "banner",
            row(
                ToolRow(commands),
                ActionButton(commands["overview"], tr("Steps")),
                ActionButton(commands["controls"], tr("Controls")),
                ActionButton(commands["leave"], tr("Leave")),
                margin=4,
            ),
        )
        self.handles.setParent(self)
        self.handles.hide()
        self._rest = QTimer(self, singleShot=True, interval=_POINTER_REST_MS)
        self._rest.timeout.connect(self._hide_handles)
        self.pane.canvas.viewport().installEventFilter(self)
        self.pane.holder.overlay.installEventFilter(self)
        self._prompt = label()
        self._prompt_frame = framed("banner", row(self._prompt, margin=8))
        self._prompt_frame.setParent(self)
        self._prompt_frame.hide()
        self.curtain = QWidget(self)
        self.curtain.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.curtain.setStyleSheet("background: black;")
        self.curtain.hide()
        self.show_controls(False)

    def show_controls(self, shown: bool) -> None:
        if shown:
            self.controls.follow()
        self.side.setVisible(shown)
        self.status.setVisible(shown)
        self.pane.bare = not shown
        self.pane.draw()
        self.pane.canvas.setFocus()

    def prompt(self, text: str) -> None:
        """A line in the corner, for a lecturer who has no other display."""
        self._prompt.setText(text)
        frame = self._prompt_frame
        frame.setVisible(bool(text))
        frame.adjustSize()
        frame.move(0, self.height() - frame.height())
        frame.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES and self.curtain.isHidden():
            assert isinstance(event, QSinglePointEvent)
            self.handles.adjustSize()
            corner = self.pane.canvas.mapTo(self, self.pane.canvas.rect().bottomRight())
            self.handles.move(corner - self.handles.rect().bottomRight())
            # Pointing and drawing must not keep them in front of the class.
            near = self.handles.geometry().contains(
                self.pane.canvas.mapTo(self, event.position().toPoint())
            )
            if not event.buttons() and (near or watched is not self.pane.holder.overlay):
                self.handles.show()
                self._rest.start()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.curtain.setGeometry(self.rect())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _hide_handles(self) -> None:
        if self.handles.underMouse():
            self._rest.start()
        else:
            self.handles.hide()
            self.pane.canvas.viewport().setCursor(Qt.CursorShape.BlankCursor)


class Presenter(QObject):
    changed = Signal()
    reshaped = Signal()

    def __init__(
        self, window: QWidget, player: Player, commands: Commands, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.window, self.player, self.commands, self.preferences = (
            window,
            player,
            commands,
            preferences,
        )
        self.stage: AudienceWindow | None = None
        self.ink = Ink(player.store, self)
        self._awake = WakeLock()
        self._keys: list[QAction] = []
        # Whether the stage hides the window, as it does with one display.
        self.covering = False
        commands.bind(
            present=self.start, leave=self.leave, blank=self._blank, controls=self._controls
        )
        commands.fillers["displays"] = self._fill_displays
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        # Qt finishes its own moving of windows first.
        for signal in (application.screenAdded, application.screenRemoved):
            signal.connect(self._screens_changed)
        application.focusWindowChanged.connect(self._focus_moved)
        self._in_dialog = False
        self._replace = QTimer(self, singleShot=True, interval=0)
        self._replace.timeout.connect(self._place)
        self._enable()

    @property
    def shape(self) -> QSize | None:
        """The size of the presented figure, while the window shows beside it."""
        return self.stage.pane.holder.size() if self.stage and not self.covering else None

    def add_keys(self, actions: Sequence[QAction]) -> None:
        """Keys that are in no menu, for the window and the stage."""
        self._keys += actions
        self.window.addActions(actions)

    def start(self) -> None:
        if self.stage is None:
            now = self.preferences.now
            self.stage = AudienceWindow(self.player, self.commands, self.ink, now.zoom)
            self.stage.addActions(self._keys)
            self.stage.pane.holder.resized.connect(self.reshaped)
            self.stage.pane.canvas.set_look(now.theme, now.zoom)
            self.stage.closed.connect(self.leave)
            self._place()

    def leave(self) -> None:
        if stage := self.stage:
            self.stage, self.covering = None, False
            _take_down(stage)
            self.ink.take("")
            self._enable()
            self.window.activateWindow()

    def restart(self) -> None:
        """Make the stage again, for another language or size."""
        if old := self.stage:
            self.stage = None
            self.start()
            assert self.stage
            self.stage.show_controls(not old.side.isHidden())
            _take_down(old)

    def unblank(self) -> bool:
        """Lift the curtain. True if it was down."""
        blank = self.stage is not None and not self.stage.curtain.isHidden()
        if self.stage:
            self.stage.curtain.hide()
        return blank

    def _focus_moved(self, focused: QWindow | None) -> None:
        if focused is None:
            return
        from_dialog, self._in_dialog = self._in_dialog, focused.type() == Qt.WindowType.Dialog
        if self.stage and self.covering:
            # A dialog brings its window up over the stage, where the class would go on seeing it.
            if from_dialog and focused is self.window.windowHandle():
                self.stage.raise_()
                self.stage.activateWindow()
            self.changed.emit()

    def _screens_changed(self) -> None:
        self._replace.start()

    def _place(self) -> None:
        screens = QGuiApplication.screens()
        keep_on_screen(self.window)
        if self.stage is None or not screens:
            return
        home = self.window.screen()
        chosen = next(
            (screen for screen in screens if screen.name() == self.preferences.now.display), None
        )
        target = chosen or next((screen for screen in screens if screen is not home), home)
        others = [screen for screen in screens if screen.geometry() != target.geometry()]
        if others and home is target:
            _move_to(self.window, others[0])
        self.covering = not others
        self.stage.hide()
        self.stage.setScreen(target)
        self.stage.setGeometry(target.geometry())
        self.stage.showFullScreen()
        (self.stage if self.covering else self.window).activateWindow()
        self._enable()

    def _enable(self) -> None:
        self.commands.enable(leave=self.stage, blank=self.stage, controls=self.stage)
        self._awake.hold(self.stage is not None)
        # While presenting, the clicker works whichever of our windows has the focus.
        context = (
            Qt.ShortcutContext.ApplicationShortcut
            if self.stage
            else Qt.ShortcutContext.WindowShortcut
        )
        for name in ("next", "previous"):
            self.commands[name].setShortcutContext(context)
        self.changed.emit()

    def _blank(self) -> None:
        if self.stage and not self.unblank():
            self.stage.curtain.show()
            self.stage.curtain.raise_()

    def _controls(self) -> None:
        if self.stage:
            self.stage.show_controls(self.stage.side.isHidden())

    def _fill_displays(self, menu: QMenu) -> None:
        names = [screen.name() for screen in QGuiApplication.screens()]
        chosen = self.preferences.now.display
        add_choice(
            menu,
            tr("The other display, if there is one"),
            partial(self._choose, ""),
            chosen not in names or not chosen,
        )
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            text = f"{number}. {screen.name()} ({screen.size().width()} × {screen.size().height()})"
            add_choice(
                menu,
                text,
                partial(self._choose, screen.name()),
                bool(chosen) and screen.name() == chosen,
            )

    def _choose(self, name: str) -> None:
        self.preferences.update(display=name)
        self._place()


def _take_down(stage: AudienceWindow) -> None:
    stage.pane.canvas.let_go()
    for dialog in stage.findChildren(QDialog):
        dialog.reject()
    discard(stage)


def keep_on_screen(window: QWidget) -> None:
    """Bring back a window whose middle lies on no display."""
    if (
        QGuiApplication.screens()
        and QGuiApplication.screenAt(window.frameGeometry().center()) is None
    ):
        _move_to(window, QGuiApplication.primaryScreen())


def _move_to(window: QWidget, screen: QScreen) -> None:
    room = screen.availableGeometry()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(window.size().boundedTo(room.size()))
    window.move(room.center() - window.rect().center())
