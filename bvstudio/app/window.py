"""The main window. It joins the parts and binds the commands to them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu

from bvstudio.app.bars import Banner, Offer
from bvstudio.app.commands import Commands, add_choice
from bvstudio.app.documents import Documents
from bvstudio.app.errors import log_error
from bvstudio.app.focus import FocusKeys, take_typed
from bvstudio.app.held_keys import HeldKeys
from bvstudio.app.help import HelpWindow, about_page, demo_page, glossary_page, keys_page
from bvstudio.app.language import NO_FONT, speak, system_language
from bvstudio.app.lessons.questions import ask_about_scene
from bvstudio.app.lessons.studying import Student
from bvstudio.app.look import apply_look
from bvstudio.app.player import Player
from bvstudio.app.preferences import ZOOMS, Preferences
from bvstudio.app.presenter import Presenter, keep_on_screen
from bvstudio.app.scene_commands import bind_scene_commands, enable_scene_commands
from bvstudio.app.store import Store
from bvstudio.app.tools.toolbox import Toolbox
from bvstudio.app.widgets import Role, ask, discard, open_dialog
from bvstudio.app.workspace import Workspace
from bvstudio.assets import resource
from bvstudio.data.table import Table
from bvstudio.figures.kit.theme import THEMES
from bvstudio.scenes import editing
from bvstudio.scenes.course import LESSONS
from bvstudio.scenes.work import Work
from bvstudio.text import LANGUAGES, language, tr

_FIRST_SIZE = QSize(1440, 880)


class Window(QMainWindow):
    def __init__(self, work: Work, preferences: Preferences, lang: str | None = None) -> None:
        super().__init__()
        self.preferences = preferences
        self.store = store = Store(work, self)
        store.refresh()  # The worker computes while the widgets are made.
        has_font = speak(lang or preferences.now.language or system_language())
        self.commands = commands = Commands(self)
        # Bound first, so that these commands see the value.
        commands.bind(
            **dict.fromkeys(("save", "save_as", "export", "code", "add_step"), take_typed)
        )
        self.player = Player(store, self)
        self.student = Student(store, preferences, self)
        self.documents = Documents(self, store, commands, preferences)
        self.presenter = Presenter(self, self.player, commands, preferences)
        self.tools = Toolbox(
            self.presenter, commands, lambda: (self.presenter.stage or self.workspace).pane.canvas
        )
        self._focus_keys = FocusKeys(store, self)
        self._held_keys = HeldKeys(self, commands.actions.values())
        self._welcome_banner: Banner | None = None
        self._mode_banner: Banner | None = None
        self._help: HelpWindow | None = None
        self._may_close = False
        self._bind()
        self.addActions(list(commands.actions.values()))
        self.setWindowIcon(QIcon(str(resource("icons", "bvstudio.svg"))))
        self.setAcceptDrops(True)
        self._build()
        if not self.restoreGeometry(QByteArray(preferences.now.geometry)):
            # On a small display, only the window manager knows what room its frame leaves.
            room = self.screen().availableSize() - QSize(40, 80)
            self.resize(_FIRST_SIZE.boundedTo(room))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        keep_on_screen(self)
        store.changed.connect(self._follow)
        store.crashed.connect(self.report_error)
        store.questioned.connect(partial(ask_about_scene, self, store))
        self.documents.said.connect(self.say)
        self.documents.offered.connect(self._offer_recovery)
        self.presenter.changed.connect(self._follow_presenter)
        self.presenter.reshaped.connect(self._follow_stage)
        commands["edit_lesson"].toggled.connect(self._follow_stage)
        self.tools.said.connect(self.say)
        if store.studying:
            self.student.resume()
        table = work.scene.data
        if not has_font:
            self.say(NO_FONT)
        elif isinstance(table, Table) and table in work.tables and not work.lesson.steps:
            # A table from the command line has had no preview to name what was guessed.
            self.documents.announce(table, *(notice.message for notice in table.notices[:8]))

    def say(self, text: str, offer: Offer | None = None) -> None:
        self.workspace.status.say(text, offer)

    def report_error(self, error: BaseException) -> None:
        safe = self.documents.recovery.keep_now()
        line, details = log_error(error, self.preferences.folder, self.store.work.demo_id, safe)
        self.player.pause()
        copy = tr("Copy the details"), partial(QGuiApplication.clipboard().setText, details)
        self.workspace.status.say(line, copy, trouble=True)

    def set_language(self, code: str) -> None:
        take_typed()
        has_font = speak(code)
        self.preferences.update(language=language())
        self._build()
        if not has_font:
            self.say(NO_FONT)

    def set_look(self, **changes: object) -> None:
        take_typed()
        self.preferences.update(**changes)
        self._build()

    def _bind(self) -> None:
        commands = self.commands
        bind_scene_commands(commands, self.player)
        commands.bind(
            quit=self.close,
            next=partial(self._click, True),
            previous=partial(self._click, False),
            export=partial(self._export, "ExportDialog"),
            code=partial(self._export, "CodeDialog"),
            worksheets=partial(self._export, "WorksheetDialog"),
            copy=self._copy,
            edit_points=self._edit_points,
            zoom_in=partial(self._zoom, 1),
            zoom_out=partial(self._zoom, -1),
            zoom_reset=partial(self.set_look, zoom=1.0),
            add_step=partial(self._add, editing.add_step),
            add_card=self._add_card,
            study=lambda: self.student.choose(not self.store.wants_study),
            start_again=self._start_again,
            help=lambda: self._show_help(demo_page(self.store.work.demo_id)),
            glossary=lambda: self._show_help(glossary_page()),
            keys=lambda: self._show_help(keys_page()),
            about=lambda: self._show_help(about_page()),
        )
        commands.fillers.update(themes=self._fill_themes, languages=self._fill_languages)

    def _build(self) -> None:
        """Make all that shows, in the current language, theme and size."""
        now = self.preferences.now
        if old := self.takeCentralWidget():
            old.setParent(self)
            discard(old)
        apply_look(now.theme, now.zoom)
        self.commands.fill(self.menuBar())
        self.workspace = Workspace(
            self, self.player, self.student, self.commands, self.presenter.ink, now.zoom
        )
        self.workspace.pane.canvas.set_look(now.theme, now.zoom)
        self.setCentralWidget(self.workspace)
        self.workspace.show()
        self.workspace.pane.canvas.setFocus()
        self._offer_recovery()
        self._welcome_banner = self._mode_banner = None
        if not now.welcomed and not self.store.work.lesson.steps:
            self._welcome()
        if self._help:
            self._help.close()
        self.presenter.restart()
        self._follow_stage()
        self.store.gesture(False)
        self.store.refresh()
        self._follow()

    def _offer_recovery(self) -> None:
        """An offer stays until its work is restored or discarded, since a restore can fail."""
        for old in self.workspace.findChildren(Banner):
            if old.stays:
                discard(old)
        for index, (text, offers) in enumerate(self.documents.recovery_offers()):
            banner = Banner(text, offers, self.workspace, stays=True)
            self.workspace.banners.insertWidget(index, banner)

    def _welcome(self) -> None:
        def choose(lesson_id: str) -> None:
            self.preferences.update(welcomed=True)
            self._welcome_banner = None
            if lesson_id:
                self.documents.open_lesson(lesson_id)

        offers: list[Offer] = [
            (tr(title), partial(choose, name)) for name, title in LESSONS.items()
        ]
        offers.append((tr("Explore freely"), partial(choose, "")))
        self._welcome_banner = Banner(tr("New here? Take a lesson:"), offers, self.workspace)
        self.workspace.banners.addWidget(self._welcome_banner)

    def _ask_mode(self) -> None:
        store = self.store
        unknown = store.wants_study is None and not (store.editing or store.presenting)
        if unknown and store.work.lesson.steps:
            offers: list[Offer] = [
                (tr("Study it alone"), partial(self.student.choose, True)),
                (tr("Teach it to a class"), partial(self.student.choose, False)),
            ]
            if self._mode_banner is None:
                text = tr("How will you use this lesson?")
                self._mode_banner = Banner(text, offers, self.workspace, apart=False)
                self.workspace.banners.addWidget(self._mode_banner)
        elif self._mode_banner:
            discard(self._mode_banner)
            self._mode_banner = None

    def _start_again(self) -> None:
        text = tr("The lesson will start again, with no question answered.")
        forget = tr("Forget it"), Role.DestructiveRole, self.student.start_again
        ask(self, tr("Forget my progress in this lesson"), text, [forget])

    def _follow(self) -> None:
        enable_scene_commands(self.commands, self.store)
        self.commands["study"].setChecked(bool(self.store.wants_study))
        self.commands.enable(study=not self.store.editing, start_again=self.store.studying)
        self._ask_mode()
        if self._welcome_banner and self.store.work.lesson.steps:
            discard(self._welcome_banner)
            self._welcome_banner = None
        title = self.documents.title.replace("[*]", "")
        self.setWindowTitle(f"{title}[*] – bvstudio" if title else "bvstudio[*]")
        self.setWindowModified(self.store.unsaved)

    def _follow_presenter(self) -> None:
        self.store.set_presenting(self.presenter.stage is not None)
        # A figure that the stage hides need not be drawn.
        self.workspace.pane.resting = self.presenter.covering and not self.isActiveWindow()
        self._follow_stage()
        self.workspace.pane.draw()

    def _follow_stage(self) -> None:
        # Beside the editor, the figure keeps the shape of the slide that it will be.
        slide = QSize(16, 9) if self.commands["edit_lesson"].isChecked() else None
        self.workspace.pane.holder.take_shape(self.presenter.shape or slide)

    def _click(self, forwards: bool) -> None:
        if not self.presenter.unblank():
            before = QApplication.focusWidget()
            self.player.click(forwards)
            # When a step hides the control in use, its neighbour must not get the arrow keys.
            if (after := QApplication.focusWidget()) and after is not before:
                after.clearFocus()

    def _add(self, change: Callable[[Work], Work]) -> None:
        self.commands["edit_lesson"].setChecked(True)
        self.store.change_lesson(change)

    def _add_card(self) -> None:
        self._add(editing.add_card)
        if self.workspace.editor:
            self.workspace.editor.title.setFocus()

    def _zoom(self, way: int) -> None:
        index = (
            min(range(len(ZOOMS)), key=lambda i: abs(ZOOMS[i] - self.preferences.now.zoom)) + way
        )
        if 0 <= index < len(ZOOMS):
            self.set_look(zoom=ZOOMS[index])

    def _export(self, name: str) -> None:
        from bvstudio.app import exporting

        self.player.pause()
        dialog = getattr(exporting, name)(self.store, self.preferences, self)
        dialog.said.connect(self.say)
        open_dialog(dialog)

    def _copy(self) -> None:
        from bvstudio.app.exporting.clipboard import copy_figure

        copy_figure(self.store, self.preferences)
        self.say(tr("Copied."))

    def _edit_points(self) -> None:
        from bvstudio.app.point_editor import PointEditor

        open_dialog(PointEditor(self.store, self))

    def _show_help(self, page: str) -> None:
        self._help = self._help or HelpWindow(self)
        self._help.show_page(page, self.preferences.now.zoom)

    def _fill_themes(self, menu: QMenu) -> None:
        for name, theme in THEMES.items():
            add_choice(
                menu,
                tr(theme.title),
                partial(self.set_look, theme=name),
                name == self.preferences.now.theme,
            )

    def _fill_languages(self, menu: QMenu) -> None:
        for code, name in LANGUAGES.items():
            text = name if code == "en" else f"{name} (Chinese)"
            add_choice(menu, text, partial(self.set_language, code), code == language())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if files := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            self.documents.open(Path(files[0]))

    def closeEvent(self, event: QCloseEvent) -> None:
        take_typed()
        if self.store.unsaved and not self._may_close:
            event.ignore()
            self.presenter.leave()
            self.documents.ask_to_save(self.close_now)
            return
        self.preferences.update(geometry=bytes(self.saveGeometry().data()))
        self.player.pause()
        self.presenter.leave()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.store.stop()
        self.documents.loader.stop()
        self.documents.recovery.close()

    def close_now(self) -> None:
        """Close without asking about unsaved work."""
        self._may_close = True
        self.close()
