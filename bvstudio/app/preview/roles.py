"""A table's cells under their roles, with the controls that change those."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QTableView, QWidget

from bvstudio.app.preview.cells import ROLES, TableModel
from bvstudio.app.widgets import Combo, column, label, row, shrinkable, tip, unmarked
from bvstudio.data.roles import columns_in, roles_of, with_roles
from bvstudio.data.table import Role, Table
from bvstudio.text import listing, tr


class RolesView(QWidget):
    # The table with the roles that the user has just chosen, and that choice by column name.
    chosen = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._table = Table("", ())
        self.target = Combo(tr("Target column"))
        self.target.setMinimumContentsLength(22)
        self.target.setToolTip(tip(tr("The column that the demos predict.")))
        self.target.activated.connect(self._target_chosen)
        self.ignored = QPushButton()
        self.ignored.setAutoDefault(False)
        self.ignored.setAccessibleName(tr("Ignored columns"))
        self.ignored.setToolTip(tip(tr("No demo takes these columns by itself.")))
        self.ignored.setMenu(QMenu(self.ignored))
        self.ignored.menu().aboutToShow.connect(self._fill_ignored)
        self.ignored.menu().setStyleSheet("QMenu { menu-scrollable: 1; }")

        self._cells = TableModel(self)
        self.grid = QTableView()
        self.grid.setModel(self._cells)
        self.grid.setAccessibleName(tr("The table as read"))
        self.grid.setAlternatingRowColors(True)
        self.grid.setTabKeyNavigation(False)
        self.grid.setWordWrap(False)
        self.grid.horizontalHeader().setHighlightSections(False)
        self.grid.horizontalHeader().setResizeContentsPrecision(20)
        self.grid.horizontalHeader().sectionClicked.connect(self._offer_roles)
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

        bar = row(
            label(tr("Target column")),
            self.target,
            label(tr("Ignored columns")),
            shrinkable(self.ignored),
        )
        bar.insertSpacing(2, 12)
        bar.setStretchFactor(self.target, 1)
        bar.setStretchFactor(self.ignored, 1)
        self.setLayout(column(bar, self.grid))

    def follow(self, table: Table) -> None:
        self._table = table
        across = self.grid.horizontalScrollBar().value()
        self._cells.show(table)
        # Measuring hundreds of columns would stall the window.
        for index in range(min(len(table.columns), 40)):
            self.grid.resizeColumnToContents(index)
            self.grid.setColumnWidth(index, self.grid.columnWidth(index) + 12)
        self.grid.horizontalScrollBar().setValue(across)
        target = next((c.name for c in columns_in(table, "target")), None)
        self.target.offer([(name, table.word(name)) for name in table.names()], target)
        ignored = [f"“{table.word(c.name, 16)}”" for c in columns_in(table, "ignored")]
        self.ignored.setText(unmarked(listing(ignored, 3) if ignored else tr("No column")))

    def _choose(self, name: str, role: Role) -> None:
        self.chosen.emit(with_roles(self._table, {name: role}), {name: role})

    def _target_chosen(self, index: int) -> None:
        self._choose(self._table.columns[index].name, "target")

    def _fill_ignored(self) -> None:
        menu = self.ignored.menu()
        menu.clear()
        for name, role in roles_of(self._table).items():
            other: Role = "input" if role == "ignored" else "ignored"
            self._add(menu, self._table.word(name), role == "ignored", name, other)

    def _offer_roles(self, index: int) -> None:
        name, header = self._table.columns[index].name, self.grid.horizontalHeader()
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for role, word in ROLES.items():
            self._add(menu, tr(word), roles_of(self._table)[name] == role, name, role)
        corner = QPoint(max(header.sectionViewportPosition(index), 0), header.height())
        menu.popup(header.mapToGlobal(corner))

    def _add(self, menu: QMenu, text: str, ticked: bool, name: str, role: Role) -> None:
        action = menu.addAction(unmarked(text), partial(self._choose, name, role))
        action.setCheckable(True)
        action.setChecked(ticked)
