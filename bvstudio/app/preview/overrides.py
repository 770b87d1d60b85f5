"""The controls that overrule the reader's guesses."""

import re
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from bvstudio.data.reader.limits import MAX_LINES
from bvstudio.data.reader.options import NO_SEPARATOR, SPACES, ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.text.decoding import ENCODINGS
from bvstudio.text import N_, shorten, shorten_among, tr

_LABELS = {
    "sheet": N_("Sheet"),
    "encoding": N_("Encoding"),
    "delimiter": N_("Separator"),
    "header_row": N_("Header row"),
    "last_row": N_("Last row"),
    "decimal": N_("Decimal mark"),
    "date_order": N_("Date order"),
}
# The second row of controls.
_CELL_LABELS = {
    "column": N_("Column"),
    "kind": N_("Read as"),
    "missing": N_("Also missing"),
    "not_missing": N_("Not missing"),
}
# These change which columns there are.
_LAYOUT = ("sheet", "encoding", "delimiter")
_KINDS = {"number": N_("number"), "date": N_("date"), "text": N_("text")}
_CHOICES = {
    "delimiter": {
        ",": N_("Comma"),
        ";": N_("Semicolon"),
        "\t": N_("Tab character"),
        SPACES: N_("Spaces"),
        "|": N_("Vertical bar"),
        NO_SEPARATOR: N_("One column"),
    },
    "decimal": {".": N_("Point (1.5)"), ",": N_("Comma (1,5)")},
    "date_order": {"dmy": N_("Day first"), "mdy": N_("Month first"), "ymd": N_("Year first")},
}


class _LineBox(QSpinBox):
    """Its least value is Auto, and its arrows step from the line that Auto has found."""

    found = 0

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        return super().stepEnabled() | QSpinBox.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        self.interpretText()
        self.setValue((self.found if self.value() == self.minimum() else self.value()) + steps)


class Overrides(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = {name: QComboBox() for name in _LABELS if not name.endswith("_row")}
        self.header_row, self.last_row = _LineBox(), _LineBox()
        self.column, self.kind = QComboBox(), QComboBox()
        self.missing, self.not_missing = QLineEdit(), QLineEdit()
        self._fields: dict[str, QWidget] = {}
        # By column name: the user's choices, and what was read without one.
        self._kinds: dict[str, str] = {}
        self._found: dict[str, str] = {}
        self._lay_out()
        self.header_row.valueChanged.connect(self._change_columns)
        self.last_row.valueChanged.connect(self.changed)
        self.choices["sheet"].currentIndexChanged.connect(self._forget_rows)
        for name, box in self.choices.items():
            box.currentIndexChanged.connect(
                self._change_columns if name in _LAYOUT else self.changed
            )
        self.column.currentIndexChanged.connect(self._show_kind)
        self.kind.currentIndexChanged.connect(self._change_kind)
        for edit in (self.missing, self.not_missing):
            edit.editingFinished.connect(lambda edit=edit: self._change_cells(edit))

    def options(self) -> ReadOptions:
        return ReadOptions(
            **self._chosen(),
            kind=tuple(f"{name}={kind}" for name, kind in self._kinds.items()),
            missing=_entries(self.missing),
            not_missing=_entries(self.not_missing),
        )

    def show_found(self, report: Report, *, refused: bool) -> None:
        """Show the controls that matter for this table, and what Auto stands for in each."""
        sheets = self.choices["sheet"]
        if sheets.count() == 1:
            for sheet in report.sheets:
                sheets.addItem(shorten(sheet, 31), sheet)
        for name, chosen in self._chosen().items():
            found = getattr(report, name)
            if name == "sheet":
                applies = len(report.sheets) > 1
            else:
                applies = found is not None or chosen is not None
            # After a refusal the user needs the controls that led to it.
            self._fields[name].setVisible(applies or (refused and self._fields[name].isVisible()))
            if chosen is not None:
                continue
            words = _CHOICES.get(name, {})
            text = tr(words[found]) if found in words else shorten(str(found), 20)
            if found == 0:
                text = tr("no header")
            auto = tr("Auto") if found in (None, "") else tr("Auto: {found}", found=text)
            if name in self.choices:
                self.choices[name].setItemText(0, auto)
            else:
                getattr(self, name).setSpecialValueText(auto)
                getattr(self, name).found = found or 0
        if report.kinds:
            self._show_columns(report.kinds)

    def _show_columns(self, kinds: dict[str, str]) -> None:
        if list(kinds) != list(self._found):
            self._found = dict.fromkeys(kinds, "")
            with QSignalBlocker(self.column):
                self.column.clear()
                for name in kinds:
                    self.column.addItem(shorten_among(name, tuple(kinds), 28), name)
        self._found |= {name: kind for name, kind in kinds.items() if name not in self._kinds}
        self._show_kind()
        for name in _CELL_LABELS:
            self._fields[name].show()

    def _show_kind(self) -> None:
        name = self.column.currentData()
        found = self._found.get(name)
        auto = tr("Auto: {found}", found=tr(_KINDS[found])) if found else tr("Auto")
        self.kind.setItemText(0, auto)
        with QSignalBlocker(self.kind):
            self.kind.setCurrentIndex(max(self.kind.findData(self._kinds.get(name)), 0))

    def _lay_out(self) -> None:
        for name, box in self.choices.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.addItem(tr("Auto"), None)
            for value, text in _CHOICES.get(name, {}).items():
                box.addItem(tr(text), value)
        for value, text in ENCODINGS.items():
            self.choices["encoding"].addItem(text, value)
        for box in (self.column, self.kind):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kind.addItem(tr("Auto"), None)
        for value, text in _KINDS.items():
            self.kind.addItem(tr(text), value)
        for spin, auto in ((self.header_row, -1), (self.last_row, 0)):
            spin.setRange(auto, MAX_LINES)
            spin.setValue(auto)
            spin.setSpecialValueText(tr("Auto"))
            spin.setKeyboardTracking(False)
            spin.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 18))
        self.header_row.setToolTip(tr("The line that names the columns, or 0 if none does"))
        self.last_row.setToolTip(tr("The line on which the table ends"))
        for edit, example in ((self.missing, "-999, age=0"), (self.not_missing, "NA")):
            edit.setPlaceholderText(tr("such as {example}", example=example))
            edit.setToolTip(tr("Cells, with commas between them. COLUMN=CELL is for one column"))

        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        for labels in (_LABELS, _CELL_LABELS):
            fields = QHBoxLayout()
            for name, text in labels.items():
                fields.addWidget(self._field(name, tr(text)))
            fields.addStretch()
            rows.addLayout(fields)

    def _field(self, name: str, text: str) -> QWidget:
        control = self.choices[name] if name in self.choices else getattr(self, name)
        label = QLabel(text)
        label.setBuddy(control)
        control.setAccessibleName(text)
        self._fields[name] = field = QWidget()
        column = QVBoxLayout(field)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(label)
        column.addWidget(control)
        field.hide()
        return field

    def _forget_rows(self) -> None:
        """Rows chosen for one sheet mean nothing on another."""
        for spin in (self.header_row, self.last_row):
            with QSignalBlocker(spin):
                spin.setValue(spin.minimum())

    def _change_columns(self) -> None:
        self._kinds.clear()
        self.changed.emit()

    def _change_kind(self) -> None:
        name, kind = self.column.currentData(), self.kind.currentData()
        self._kinds.pop(name, None)
        if kind:
            self._kinds[name] = kind
        self.changed.emit()

    def _change_cells(self, edit: QLineEdit) -> None:
        if edit.isModified():
            edit.setModified(False)
            self.changed.emit()

    def _chosen(self) -> dict[str, Any]:
        line = self.header_row.value()
        chosen = {name: box.currentData() for name, box in self.choices.items()}
        rows = {"header_row": None if line < 0 else line, "last_row": self.last_row.value() or None}
        return chosen | rows


def _entries(edit: QLineEdit) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,，]", edit.text()))))
