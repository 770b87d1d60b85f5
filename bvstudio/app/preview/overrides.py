"""The controls that overrule the reader's guesses."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QSpinBox, QVBoxLayout, QWidget

from bvstudio.data.reader.limits import MAX_LINES
from bvstudio.data.reader.options import NO_SEPARATOR, SPACES, ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.text.decoding import ENCODINGS
from bvstudio.text import N_, shorten, tr

_LABELS = {
    "sheet": N_("Sheet"),
    "encoding": N_("Encoding"),
    "delimiter": N_("Separator"),
    "header_row": N_("Header row"),
    "decimal": N_("Decimal mark"),
    "date_order": N_("Date order"),
}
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


class Overrides(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = {name: QComboBox() for name in _LABELS if name != "header_row"}
        self.header_row = QSpinBox()
        self._fields: dict[str, QWidget] = {}
        self._lay_out()
        self.header_row.valueChanged.connect(self.changed)
        for name, box in self.choices.items():
            box.currentIndexChanged.connect(self._change_sheet if name == "sheet" else self.changed)

    def options(self) -> ReadOptions:
        return ReadOptions(**self._chosen())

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
            if name == "header_row":
                self.header_row.setSpecialValueText(auto)
            else:
                self.choices[name].setItemText(0, auto)

    def _lay_out(self) -> None:
        for name, box in self.choices.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.addItem(tr("Auto"), None)
            for value, text in _CHOICES.get(name, {}).items():
                box.addItem(tr(text), value)
        for value, text in ENCODINGS.items():
            self.choices["encoding"].addItem(text, value)
        self.header_row.setRange(-1, MAX_LINES)
        self.header_row.setValue(-1)
        self.header_row.setSpecialValueText(tr("Auto"))
        self.header_row.setKeyboardTracking(False)
        self.header_row.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 18))
        self.header_row.setToolTip(tr("The line that names the columns, or 0 if none does"))

        fields = QHBoxLayout(self)
        fields.setContentsMargins(0, 0, 0, 0)
        for name, text in _LABELS.items():
            control = self.choices.get(name, self.header_row)
            label = QLabel(tr(text))
            label.setBuddy(control)
            control.setAccessibleName(tr(text))
            self._fields[name] = field = QWidget()
            column = QVBoxLayout(field)
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(2)
            column.addWidget(label)
            column.addWidget(control)
            fields.addWidget(field)
            field.hide()
        fields.addStretch()

    def _change_sheet(self) -> None:
        """A header row chosen for one sheet means nothing on another."""
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(-1)
        self.changed.emit()

    def _chosen(self) -> dict[str, Any]:
        line = self.header_row.value()
        chosen = {name: box.currentData() for name, box in self.choices.items()}
        return chosen | {"header_row": None if line < 0 else line}
