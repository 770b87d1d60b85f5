"""A dialog that changes a table's roles, columns and rows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from bvstudio.app.preview.roles import RolesView
from bvstudio.app.widgets import STRETCH, Combo, button, column, label, row, tip
from bvstudio.data.column_formula import written
from bvstudio.data.roles import number_target
from bvstudio.data.shaping import renamed, rows_where, sampled, with_formula
from bvstudio.data.table import MAX_ROWS, Table
from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.notices import UserError
from bvstudio.text import exact, shorten, tr, trn


class ShapingDialog(QDialog):
    """OK gives the result to `use`, which may refuse it with a UserError."""

    def __init__(self, table: Table, use: Callable[[Table], object], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Shape {name}", name=shorten(table.name, 60)))
        self.resize(900, 620)
        self._use = use
        self._tables = [table]
        self._undone: list[Table] = []
        self.roles = RolesView()
        self.roles.chosen.connect(lambda table: self._push(table))
        self.old_name = Combo(tr("Column to rename"))
        self.new_name = _box(tr("New name"))
        self.name = _box(tr("Name (optional)"))
        self.formula = _box(tr("Formula"))
        self.formula.setToolTip(tip(tr("A condition, such as x > 3, gives 1 or 0.")))
        self.condition = _box(tr("Condition"))
        self.condition.setToolTip(
            tip(tr("Such as: age > 30 and (kind = a or kind = b), or: age is not missing."))
        )
        self.count = _spin(tr("Rows"), 1, MAX_ROWS, min(max(table.rows // 2, 1), 100))
        self.seed = _spin(tr("Seed"), 0, MAX_SEED, 1)
        self.message = label(wrap=True)
        self.status = label()
        self.undo_button = button(tr("Undo"), self._undo)
        self.redo_button = button(tr("Redo"), self._redo)
        buttons = QDialogButtonBox()
        self.ok = buttons.addButton(QDialogButtonBox.StandardButton.Ok)
        buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        # The boxes of each row, and what Enter in them does.
        self._deeds: dict[QWidget, Callable[[], bool]] = {}
        form = QGridLayout()
        form.setColumnStretch(1, 1)
        form.setColumnStretch(2, 2)
        sample = row(label(tr("rows, with the seed")), self.seed, STRETCH)
        for line, (title, boxes, verb, deed) in enumerate(
            (
                (tr("Rename a column"), (self.old_name, self.new_name), tr("Rename"), self._rename),
                (tr("Add a column"), (self.name, self.formula), tr("Add"), self._add),
                (tr("Keep rows where"), (self.condition,), tr("Keep"), self._keep),
                (tr("Keep a random"), (self.count,), tr("Sample"), self._sample),
            )
        ):
            attempt = partial(self._attempt, deed)
            form.addWidget(label(title), line, 0)
            for place, box in enumerate(boxes, 1):
                form.addWidget(box, line, place, 1, 2 if box is self.condition else 1)
                self._deeds[box] = attempt
            if self.count in boxes:
                form.addLayout(sample, line, 2)
                self._deeds[self.seed] = attempt
            form.addWidget(button(verb, attempt), line, 3)
        foot = row(self.undo_button, self.redo_button, self.status, STRETCH, buttons)
        layout = column(form, self.message, self.roles, foot, margin=11, spacing=8)
        layout.setStretchFactor(self.roles, 1)
        self.setLayout(layout)
        self.ok.setDefault(True)
        self.formula.setFocus()
        self._follow()

    @property
    def table(self) -> Table:
        return self._tables[-1]

    def accept(self) -> None:
        # What is typed and not yet applied is meant too.
        for box in (self.new_name, self.formula, self.condition):
            if box.text().strip() and not self._deeds[box]():
                return
        if self._attempt(lambda: self._use(self._tables[-1])):
            super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and focus in self._deeds:
            self._deeds[focus]()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self._undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self._redo()
        else:
            super().keyPressEvent(event)

    def _attempt(self, deed: Callable[[], object]) -> bool:
        try:
            deed()
        except UserError as error:
            self._say(str(error), "trouble")
            return False
        return True

    def _rename(self) -> None:
        index = self.old_name.currentIndex()
        table = renamed(self.table, self.table.columns[index].name, self.new_name.text())
        self._push(table, self.new_name)

    def _add(self) -> None:
        table = with_formula(self.table, self.name.text(), self.formula.text())
        self._push(table, self.name, self.formula)
        bar = self.roles.grid.horizontalScrollBar()
        self.roles.grid.updateGeometries()
        bar.setValue(bar.maximum())

    def _keep(self) -> None:
        self._push(rows_where(self.table, self.condition.text()), self.condition)

    def _sample(self) -> None:
        self._push(sampled(self.table, self.count.value(), self.seed.value()))

    def _push(self, table: Table, *used: QLineEdit) -> None:
        told = self.table.notices
        if table != self.table:
            self._tables.append(table)
            self._undone.clear()
        for box in used:
            box.setText("")
        if used:
            # A box would take Ctrl+Z for its own text.
            self.ok.setFocus()
        self._follow()
        self._say(" ".join(notice.message for notice in table.notices[len(told) :]))

    def _undo(self) -> None:
        if len(self._tables) > 1:
            self._undone.append(self._tables.pop())
            self._follow()

    def _redo(self) -> None:
        if self._undone:
            self._tables.append(self._undone.pop())
            self._follow()

    def _follow(self) -> None:
        table, first = self.table, self._tables[0]
        self.roles.follow(table)
        names = table.names()
        chosen = names[min(max(self.old_name.currentIndex(), 0), len(names) - 1)]
        self.old_name.offer([(name, table.word(name)) for name in names], chosen)
        self.undo_button.setEnabled(len(self._tables) > 1)
        self.redo_button.setEnabled(bool(self._undone))
        rows = trn("{n} row", "{n} rows", table.rows)
        if table.rows < first.rows:
            rows = tr("{kept:,} of {count:,} rows", kept=table.rows, count=first.rows)
        self.status.setText(f"{rows} × {trn('{n} column', '{n} columns', len(names))}")
        if example := number_target(table):
            name = written(example.name)
            value = exact(next((v for v in example.values[:100].tolist() if v == v), 0), 2)
            self.formula.setPlaceholderText(tr("Such as {example}", example=f"log({name})"))
            self.condition.setPlaceholderText(tr("Such as {example}", example=f"{name} > {value}"))
        self._say("")

    def _say(self, text: str, kind: str = "") -> None:
        self.message.setText(text)
        self.message.setProperty("kind", kind)
        self.message.style().polish(self.message)
        self.message.setVisible(bool(text))


def _box(name: str) -> QLineEdit:
    box = QLineEdit(placeholderText=name)
    box.setAccessibleName(name)
    return box


def _spin(name: str, low: int, high: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high)
    box.setValue(value)
    box.setAccessibleName(name)
    return box
