"""Choosing a demo's data."""

from collections import Counter

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.store import Store
from bvstudio.app.widgets import (
    STRETCH,
    Combo,
    boxed,
    button,
    column,
    label,
    name_label,
    open_dialog,
    row,
    shrinkable,
)
from bvstudio.data.builtin import BUILTINS, builtin
from bvstudio.data.table import Table
from bvstudio.data.world import World
from bvstudio.scenes.columns import on_data
from bvstudio.scenes.scene import Scene, accepts
from bvstudio.text import shorten, tr, trn

_OPEN = object()


class DataBox(QWidget):
    def __init__(self, store: Store, commands: Commands) -> None:
        super().__init__()
        self.store, self.commands = store, commands
        self.combo = Combo(tr("Data"))
        self.combo.setObjectName("data")
        self.combo.activated.connect(self._chosen)
        self.rows = label(kind="muted")
        self.notes = button("", self._show_notes, "link", tr("How the table was read"))
        help = tr("Set its roles, rename or add columns, and choose rows.")
        self.shape = button(tr("Shape…"), lambda: commands["shape"].trigger(), "link", help)
        self.reading = boxed(row(self.rows, self.shape, self.notes, STRETCH, spacing=10))
        head = row(name_label(tr("Data")), self.combo)
        head.setStretch(1, 1)
        self.setLayout(column(head, shrinkable(self.reading), spacing=3))

    def follow(self, scene: Scene) -> None:
        demo, data = scene.demo, scene.data
        entries: list[tuple[object, str]] = [
            (name, tr(entry.title))
            for name, entry in BUILTINS.items()
            if set(entry.uses) & set(demo.uses)
        ]
        own = isinstance(data, Table) and not data.builtin
        # A file that is opened again after a change is another table, and steps may use either.
        seen: Counter[str] = Counter()
        for table in self.store.work.tables:
            name = shorten(table.name)
            seen[name] += 1
            if accepts(demo, table):
                entries.append((table, name if seen[name] == 1 else f"{name} ({seen[name]})"))
        if set(demo.uses) - {"formula"}:
            entries.append((_OPEN, tr("Open a table…")))
        self.combo.offer(entries, data if own else data and data.name)
        self.reading.setVisible(own)
        if own and isinstance(data, Table):
            self.rows.setText(trn("{n} row", "{n} rows", data.rows))
            count = len(data.notices)
            self.notes.setText(trn("{n} note", "{n} notes", count))
            self.notes.setVisible(count > 0)

    def _show_notes(self) -> None:
        data = self.store.scene.data
        if isinstance(data, Table):
            notes = QPlainTextEdit("\n\n".join(n.message for n in data.notices), readOnly=True)
            notes.setAccessibleName(tr("How the table was read"))
            dialog = QDialog(self.window())
            dialog.setWindowTitle(notes.accessibleName())
            dialog.setLayout(column(notes))
            dialog.resize(560, 320)
            open_dialog(dialog)

    def _chosen(self, index: int) -> None:
        value, scene = self.combo.entries[index][0], self.store.scene
        self.follow(scene)
        data = builtin(value) if isinstance(value, str) else value
        if value is _OPEN:
            self.commands["open"].trigger()
        elif isinstance(data, Table | World) and data != scene.data:
            self.store.explore(lambda: on_data(self.store.work, scene, data))
