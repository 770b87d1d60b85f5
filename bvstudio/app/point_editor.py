"""A table of the training points. Its edits go through the store, so they can be undone."""

from datetime import datetime, timedelta

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLabel,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from bvstudio.app.store import Store
from bvstudio.data.table import EPOCH, date_text
from bvstudio.demos.common.sample import (
    MAX_VALUE,
    Sample,
    add_point,
    delete_points,
    load_sample,
    move_point,
)
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


def _read_number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = np.nan
    if not abs(value) <= MAX_VALUE:
        message = tr("“{text}” is not a number such as 12.5, within ±1e100.", text=shorten(text))
        raise UserError(message)
    return value


def _read_date(text: str) -> float:
    try:
        return (datetime.fromisoformat(text.strip()) - EPOCH) / timedelta(days=1)
    except (ValueError, TypeError) as error:
        message = tr("“{text}” is not a date such as 2024-03-01.", text=shorten(text))
        raise UserError(message) from error


class _Points(QAbstractTableModel):
    """Columns x and y. Rows carry the table's own numbers, and edited ones are bold."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.sample: Sample | None = None
        self.settings = SampleSettings()

    def load(self, sample: Sample | None, settings: SampleSettings) -> None:
        self.settings = settings
        if sample and self.sample and np.array_equal(sample.train.rows, self.sample.train.rows):
            # A reset would lose the place of someone who is typing down a column.
            self.sample = sample
            self.dataChanged.emit(self.index(0, 0), self.index(len(sample.train) - 1, 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, 1)
        else:
            self.beginResetModel()
            self.sample = sample
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.sample.train) if self.sample and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2 if self.sample and not parent.isValid() else 0

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if role != Role.DisplayRole or self.sample is None:
            return None
        if side == Qt.Orientation.Horizontal:
            return (self.sample.x_label, self.sample.y_label)[section]
        return str(self.sample.train.rows[section])

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if self.sample is None:
            return None
        train = self.sample.train
        if role in (Role.DisplayRole, Role.EditRole):
            value = float((train.x, train.y)[index.column()][index.row()]) + 0.0
            if index.column() == 0 and self.sample.x_dates and -719_000 < value < 2_932_000:
                return date_text(value)
            return f"{value:.12g}"
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.FontRole:
            font = QFont()
            font.setBold(any(point[0] == train.rows[index.row()] for point in self.settings.moved))
            return font
        return None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if self.sample is None or value == self.data(index):
            return False
        train, at = self.sample.train, index.row()
        point = [float(train.x[at]), float(train.y[at])]
        read = _read_date if index.column() == 0 and self.sample.x_dates else _read_number
        try:
            point[index.column()] = read(str(value))
        except UserError as error:
            self._store.refuse(error)
            return False
        return self._store.edit(move_point(self.settings, int(train.rows[at]), *point))


class PointEditor(QDialog):
    """Follows the open scene. It is empty while that has no points to edit."""

    def __init__(self, store: Store, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Training points"))
        self.resize(460, 540)
        if parent:
            # The points are in the figure's left plot, which should stay in sight.
            corner = parent.geometry()
            self.move(corner.right() - self.width() - 12, corner.top() + 24)
        self._store, self._model = store, _Points(store, self)
        self._inputs: object = None
        self.table = QTableView()
        self.table.setAccessibleName(tr("Training points"))
        self.table.setModel(self._model)
        self.table.setAlternatingRowColors(True)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.message = QLabel()
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self.message.setWordWrap(True)

        self.add = QPushButton(tr("Add a point"))
        self.delete = QPushButton(tr("Delete"))
        self.restore = QPushButton(tr("Restore the points"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        deeds = {self.add: self._add, self.delete: self._delete, self.restore: self._restore}
        for button, deed in deeds.items():
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
            button.clicked.connect(deed)
        for each in buttons.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter ends the typing in a cell, and does nothing more.
        keys = QKeySequence.StandardKey
        for key, act in {
            keys.Delete: self._delete,
            keys.Undo: store.undo,
            keys.Redo: store.redo,
        }.items():
            QShortcut(key, self).activated.connect(act)

        layout = QVBoxLayout(self)
        for widget in (self.table, self.message, buttons):
            layout.addWidget(widget)
        store.changed.connect(self._follow)
        store.refused.connect(self._complain)
        self._follow()

    def _follow(self) -> None:
        scene = self._store.scene
        inputs = () if self._store.work.on_card else scene.inputs
        if inputs == self._inputs:
            return
        self._inputs, sample, settings = inputs, None, SampleSettings()
        self.message.setText(tr("This screen has no points to edit."))
        if inputs and isinstance(scene.settings, SampleSettings):
            try:
                sample, settings = load_sample(scene.data, scene.settings), scene.settings
                self.message.setText(
                    tr("Type in a cell to move its point. The file is not changed.")
                )
            except UserError as error:
                self.message.setText(str(error))
        self._model.load(sample, settings)
        self._enable()

    def _complain(self, message: str) -> None:
        self.message.setText(message)

    def _enable(self) -> None:
        settings = self._model.settings
        self.add.setEnabled(self._model.sample is not None)
        self.delete.setEnabled(self.table.selectionModel().hasSelection())
        self.restore.setEnabled(bool(settings.moved or settings.deleted))

    def _add(self) -> None:
        sample = self._model.sample
        assert sample
        x, y = (float(np.median(values)) for values in (sample.train.x, sample.train.y))
        if self._store.edit(add_point(sample, self._model.settings, x, y)):
            cell = self._model.index(self._model.rowCount() - 1, 0)
            self.table.setCurrentIndex(cell)
            self.table.edit(cell)

    def _delete(self) -> None:
        sample, selection = self._model.sample, self.table.selectionModel().selection()
        if sample is None or selection.isEmpty():
            return
        blocks = (selection.at(i) for i in range(selection.count()))
        rows = {r for b in blocks for r in sample.train.rows[b.top() : b.bottom() + 1].tolist()}
        if len(rows) == len(sample.train):
            self.message.setText(tr("At least one point must stay."))
        else:
            self._store.edit(delete_points(self._model.settings, rows))

    def _restore(self) -> None:
        self._store.edit({"moved": (), "deleted": ()})
