"""Every command of the window: its name, keys and place in the menus."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from bvstudio.text import N_, tr

Standard = QKeySequence.StandardKey
MenuRole = QAction.MenuRole
MAC = sys.platform == "darwin"


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    keys: tuple[str | Standard, ...] = ()
    # Whether holding the key repeats it.
    repeats: bool = False
    checkable: bool = False
    # Keys that come first on macOS, where Qt's Ctrl is ⌘ and its Meta is the Control key.
    mac: tuple[str, ...] = ()
    # Left to guess from the text, Qt on macOS would take 退出放映 for Quit.
    role: QAction.MenuRole = MenuRole.NoRole

    @property
    def own_keys(self) -> tuple[str | Standard, ...]:
        """The keys on this platform. On macOS, ⌘Tab belongs to the system."""
        if not MAC:
            return self.keys
        return (*self.mac, *(key for key in self.keys if not str(key).endswith("+Tab")))


@dataclass(frozen=True)
class Submenu:
    """A menu that is filled each time it opens."""

    name: str
    text: str


MENUS: Mapping[str, tuple[Command | Submenu | None, ...]] = {
    N_("&File"): (
        Command("new", N_("New"), (Standard.New,)),
        Command("open", N_("Open a table or lesson…"), (Standard.Open,)),
        Submenu("recent", N_("Open recent")),
        None,
        Command("save", N_("Save"), (Standard.Save,)),
        Command("save_as", N_("Save as…"), (Standard.SaveAs, "Ctrl+Shift+S")),
        None,
        Command("export", N_("Export…"), ("Ctrl+E",)),
        Command("code", N_("Show the code…"), ("Ctrl+Shift+E",)),
        Command("worksheets", N_("Make worksheets…")),
        None,
        Command("quit", N_("Quit"), (Standard.Quit, "Ctrl+Q"), role=MenuRole.QuitRole),
    ),
    N_("&Edit"): (
        Command("undo", N_("Undo"), (Standard.Undo,), repeats=True),
        Command("redo", N_("Redo"), (Standard.Redo,), repeats=True),
        None,
        Command("copy", N_("Copy the figure"), (Standard.Copy,)),
        Command("paste", N_("Paste cells as a table"), (Standard.Paste,)),
        Command("shape", N_("Shape the table…")),
        Command("everywhere", N_("Use this table wherever it fits")),
        Command("edit_points", N_("Edit points…")),
        None,
        Command("resample", N_("Resample"), ("Ctrl+R",)),
        Command("reset", N_("Reset this demo"), ("Ctrl+Shift+R",)),
    ),
    N_("&View"): (
        Command("present", N_("Present"), ("F5", "Shift+F5"), mac=("Ctrl+Return",)),
        Command("leave", N_("Leave presenting"), ("Esc",)),
        Submenu("displays", N_("Present on")),
        Command("blank", N_("Blank the screen"), ("B", ".")),
        Command("controls", N_("Show the controls while presenting"), ("C",)),
        None,
        Command("zoom_in", N_("Larger text and marks"), (Standard.ZoomIn, "Ctrl+=")),
        Command("zoom_out", N_("Smaller text and marks"), (Standard.ZoomOut,)),
        Command("zoom_reset", N_("Usual size"), ("Ctrl+0",)),
        None,
        Submenu("themes", N_("Theme")),
        Submenu("languages", "Language / 语言"),
    ),
    N_("&Tools"): (
        Command("pen", N_("Pen"), ("D",), checkable=True),
        Command("highlighter", N_("Highlighter"), ("M",), checkable=True),
        Command("laser", N_("Laser pointer"), ("L",), checkable=True),
        Command("erase", N_("Clear the drawing"), ("E",)),
        Command("put_down", N_("Put the tool down"), ("Esc",)),
        None,
        Command("zoom", N_("Zoom by a box or the wheel"), ("Z",), checkable=True),
        Command("pan", N_("Pan"), ("X",), checkable=True),
        Command("refit", N_("Refit the axes"), ("F",)),
        Command("axes", N_("Axis labels and ranges…"), ("A",)),
        None,
        Command("compare", N_("Compare values side by side…"), ("V",)),
    ),
    N_("&Go"): (
        Command("next", N_("Next stop"), ("PgDown", "Right", "Down", "Space")),
        Command("previous", N_("Previous stop"), ("PgUp", "Left", "Up")),
        Command("overview", N_("Overview of the steps"), ("O",)),
        Command("restore", N_("Restore the lesson's step"), ("R",)),
        Command("answers", N_("Hide or reveal the answers"), ("H",)),
        None,
        Command("play", N_("Play or pause"), ("P",)),
        Command("step", N_("Step forwards"), ("Shift+Right", "]"), repeats=True),
        Command("step_back", N_("Step back"), ("Shift+Left", "["), repeats=True),
        Command("to_start", N_("Go to the start"), ("Home",), mac=("Ctrl+Left",)),
        Command("to_end", N_("Go to the end"), ("End",), mac=("Ctrl+Right",)),
        None,
        Command("next_page", N_("Next page of the figure"), ("G",)),
        Command("next_demo", N_("Next demo"), ("Ctrl+Tab",), mac=("Ctrl+]", "Meta+Tab")),
        Command(
            "previous_demo",
            N_("Previous demo"),
            ("Ctrl+Shift+Tab",),
            mac=("Ctrl+[", "Meta+Shift+Tab"),
        ),
    ),
    N_("&Lesson"): (
        Submenu("lessons", N_("Open a built-in lesson")),
        Command("study", N_("Study the lesson"), checkable=True),
        Command("start_again", N_("Forget my progress in this lesson")),
        None,
        Command("edit_lesson", N_("Edit the lesson"), ("Ctrl+Shift+L",), checkable=True),
        Command("add_step", N_("Add this scene as a step"), ("Ctrl+L",)),
        Command("add_card", N_("Add a card of text")),
        None,
        Command("close_lesson", N_("Close the lesson")),
    ),
    N_("&Help"): (
        Command("help", N_("Help for this demo"), ("F1",), mac=("Ctrl+/",)),
        Command("glossary", N_("Glossary")),
        Command("keys", N_("Keys"), ("?",)),
        Command("about", N_("About bvstudio"), role=MenuRole.AboutRole),
    ),
}


def all_commands() -> Iterator[Command]:
    return (entry for entries in MENUS.values() for entry in entries if isinstance(entry, Command))


def key_sequences(command: Command) -> list[QKeySequence]:
    """The command's keys on this platform, each once."""
    found: list[QKeySequence] = []
    for key in command.own_keys:
        sequences = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        found += [sequence for sequence in sequences if sequence not in found]
    return found


def modifier_name() -> str:
    return "⌘" if MAC else "Ctrl"


class Commands(QObject):
    """The window's actions by name. They outlive the menus, which a change of language rebuilds."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.actions: dict[str, QAction] = {}
        self.fillers: dict[str, Callable[[QMenu], None]] = {}
        for command in all_commands():
            action = self.actions[command.name] = QAction(self)
            action.setObjectName(command.name)
            action.setShortcuts(key_sequences(command))
            action.setAutoRepeat(command.repeats)
            action.setCheckable(command.checkable)
            action.setMenuRole(command.role)

    def __getitem__(self, name: str) -> QAction:
        return self.actions[name]

    def bind(self, **handlers: Callable[[], object]) -> None:
        for name, handler in handlers.items():
            self[name].triggered.connect(lambda checked=False, call=handler: call())

    def enable(self, **states: object) -> None:
        for name, state in states.items():
            self[name].setEnabled(bool(state))

    def fill(self, bar: QMenuBar) -> None:
        bar.clear()
        for old in bar.findChildren(QMenu, "menu"):
            old.deleteLater()
        for title, entries in MENUS.items():
            menu = QMenu(tr(title), bar)
            menu.setObjectName("menu")
            bar.addMenu(menu).setMenuRole(MenuRole.NoRole)
            for entry in entries:
                if isinstance(entry, Command):
                    self[entry.name].setText(tr(entry.text))
                    menu.addAction(self._menu_item(entry, menu))
                elif entry:
                    submenu = QMenu(tr(entry.text), menu)
                    submenu.setObjectName(entry.name)
                    submenu.aboutToShow.connect(self._fill_submenu)
                    menu.addMenu(submenu).setMenuRole(MenuRole.NoRole)
                else:
                    menu.addSeparator().setMenuRole(MenuRole.NoRole)

    def _menu_item(self, command: Command, menu: QMenu) -> QAction:
        """macOS's menus take their keys before Qt does, and repeat them while they are held.

        So there an item only names a plain key, and the window's own action answers to it.
        """
        action, keys = self[command.name], key_sequences(command)
        if not MAC or not keys or "Ctrl+" in keys[0].toString():
            return action
        named = keys[0].toString(QKeySequence.SequenceFormat.NativeText)
        item = QAction(f"{action.text()}  ({named})", menu)
        item.setObjectName(command.name)
        item.setMenuRole(command.role)
        item.setCheckable(command.checkable)
        item.setChecked(action.isChecked())
        item.setEnabled(action.isEnabled())
        action.enabledChanged.connect(item.setEnabled)
        action.toggled.connect(item.setChecked)
        item.triggered.connect(action.trigger)
        return item

    def _fill_submenu(self) -> None:
        menu = self.sender()
        assert isinstance(menu, QMenu)
        menu.clear()
        self.fillers[menu.objectName()](menu)
        for action in menu.actions():
            action.setMenuRole(MenuRole.NoRole)


def add_choice(
    menu: QMenu, text: str, chosen: Callable[[], object], ticked: bool | None = None
) -> None:
    action = menu.addAction(text.replace("&", "&&"))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.triggered.connect(lambda: chosen())
