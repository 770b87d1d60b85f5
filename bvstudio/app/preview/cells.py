"""A table as the model of a Qt view."""

import html
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from bvstudio.data.roles import roles_of
from bvstudio.data.table import Role as ColumnRole
from bvstudio.data.table import Table
from bvstudio.text import N_, UNDEFINED, shorten, tr

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
# See-through, so that it suits a light or a dark window.
_MISSING_TINT = QColor(230, 159, 0, 60)
_TARGET_TINT = QColor(0, 114, 178, 45)
_IGNORED_INK = QColor(140, 140, 140)
ROLES: dict[ColumnRole, str] = {
    "target": N_("target"),
    "input": N_("input"),
    "ignored": N_("ignored"),
}
_KINDS = {"number": N_("number"), "date": N_("date"), "text": N_("text")}


class TableModel(QAbstractTableModel):
    """Every row of a table, made into text only when it scrolls into view."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._table = Table("", ())
        self._roles: list[ColumnRole] = []

    def show(self, table: Table) -> None:
        self.beginResetModel()
        self._table, self._roles = table, list(roles_of(table).values())
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._table.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole:
            return _IGNORED_INK if self._roles[index.column()] == "ignored" else None
        if role not in (Role.DisplayRole, Role.TextAlignmentRole, Role.BackgroundRole):
            return None
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        column = self._table.columns[index.column()]
        cell = column.cell(index.row())
        if role == Role.BackgroundRole:
            tint = _TARGET_TINT if self._roles[index.column()] == "target" else None
            return _MISSING_TINT if cell is None else tint
        if cell is None:
            return UNDEFINED
        if isinstance(cell, float):
            # Past 15 digits a computed fraction is rounding noise.
            # No thousands separators here: they are what the user is checking.
            return (
                repr(float(f"{cell:.15g}") if cell % 1 else cell)
                .removesuffix(".0")
                .replace("-", "−")
            )
        return cell.replace("T", " ") if column.kind == "date" else shorten(cell)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        column = self._table.columns[section]
        if role == Role.DisplayRole:
            kind = tr(_KINDS[column.kind])
            if column.missing:
                kind = tr("{kind}, {n} missing", kind=kind, n=format(column.missing, ","))
            return (
                f"{self._table.word(column.name, 28)}\n{kind}\n{tr(ROLES[self._roles[section]])} ▾"
            )
        if role == Role.ToolTipRole:
            # Qt takes a tooltip for HTML if it looks like it.
            return f"<p>{html.escape(shorten(column.name, 300))}</p>"
        return self._alignment(section) if role == Role.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        number = self._table.columns[column].kind == "number"
        side = Qt.AlignmentFlag.AlignRight if number else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter
