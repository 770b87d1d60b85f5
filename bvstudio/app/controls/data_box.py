"""Choosing a demo's data."""

from PySide6.QtWidgets import QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.store import Store
from bvstudio.app.widgets import Combo, column, label, name_label, row, shrinkable, tip
from bvstudio.data.builtin import BUILTINS, builtin
from bvstudio.data.table import Table
from bvstudio.data.world import World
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
        self.reading = label(kind="muted", wrap=True)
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
        entries += [
            (table, shorten(table.name)) for table in self.store.work.tables if accepts(demo, table)
        ]
        if set(demo.uses) - {"formula"}:
            entries.append((_OPEN, tr("Open a table…")))
        self.combo.offer(entries, data if own else data and data.name)
        self.reading.setVisible(own)
        if own and isinstance(data, Table):
            rows = trn("{n} row", "{n} rows", data.rows)
            notes = trn("{n} note on reading it", "{n} notes on reading it", len(data.notices))
            self.reading.setText(f"{rows} · {notes}" if data.notices else rows)
            self.reading.setToolTip("".join(tip(notice.message) for notice in data.notices[:12]))

    def _chosen(self, index: int) -> None:
        value, scene = self.combo.entries[index][0], self.store.scene
        self.follow(scene)
        data = builtin(value) if isinstance(value, str) else value
        if value is _OPEN:
            self.commands["open"].trigger()
        elif isinstance(data, Table | World) and data != scene.data:
            self.store.explore(lambda: scene.on_data(data))
