"""Typing the labels and ranges of a figure's axes."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from bvstudio.app.store import Store
from bvstudio.app.tools.form import SceneDialog
from bvstudio.app.widgets import label
from bvstudio.data.table import EPOCH
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import Setting
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import MAX_LABEL, Figure, label_key, own_name, same_label
from bvstudio.figures.kit.zooming import Ends, with_range
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr


class AxisBoxes:
    """One axis's label and ends. An end that is left alone keeps all its digits."""

    def __init__(self, name: str, key: str, usual: str, axis: Axis) -> None:
        self.key, self._axis = key, axis
        self._label = "" if axis.label == usual else axis.label
        self._ends = sorted((axis.low, axis.high))
        self._texts = [_end_text(axis, end) for end in self._ends]
        self.label = QLineEdit(self._label, placeholderText=usual, maxLength=MAX_LABEL)
        self.label.setMinimumWidth(self.label.fontMetrics().horizontalAdvance("0" * 32))
        self.low, self.high = (QLineEdit(text) for text in self._texts)
        for box, part in zip(self.boxes, _headings(), strict=True):
            box.setAccessibleName(f"{name} {part}")

    @property
    def boxes(self) -> tuple[QLineEdit, ...]:
        return self.label, self.low, self.high

    @property
    def renamed(self) -> bool:
        return self.label.text() != self._label

    @property
    def moved(self) -> bool:
        return [self.low.text(), self.high.text()] != self._texts

    def ends(self) -> Ends:
        low, high = (
            end if box.text() == text else self._read(box)
            for box, text, end in zip((self.low, self.high), self._texts, self._ends, strict=True)
        )
        if low >= high:
            raise UserError(tr("An axis must end at a greater value than it starts."))
        if self._axis.log and low <= 0:
            raise UserError(tr("A log axis must start above 0."))
        return low, high

    def _read(self, box: QLineEdit) -> float:
        box.setFocus()
        if not self._axis.dates:
            number = Setting("number", "", "", name=box.accessibleName(), type=float)
            return float(number.read(box.text()))
        try:
            return (datetime.fromisoformat(box.text().strip()) - EPOCH) / timedelta(days=1)
        except (ValueError, TypeError) as error:
            message = tr("Type a date such as 2024-03-31, not “{text}”.", text=shorten(box.text()))
            raise UserError(message) from error


def _headings() -> tuple[str, ...]:
    return tr("Label"), tr("From"), tr("To")


def _end_text(axis: Axis, end: float) -> str:
    if axis.dates:
        return axis.text(round(end) if abs(axis.high - axis.low) > 30 else end)
    return f"{end:.4g}" if axis.log else f"{axis.rounded(end):.15g}"


class AxesDialog(SceneDialog):
    def __init__(self, store: Store, figure: Figure, parent: QWidget) -> None:
        super().__init__(tr("Axes"), store, parent)
        self.plots: dict[str, list[AxisBoxes]] = {}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for index, text in enumerate(_headings(), 1):
            grid.addWidget(label(text, "muted"), 0, index)
        plots = figure.plots().items()
        for key, plot in sorted(plots, key=lambda p: (p[1].rect.left(), p[1].rect.top())):
            if not plot.zoomable or own_name(key) in self.plots:
                continue
            asked, boxes = figure.requests[key], self.plots.setdefault(own_name(key), [])
            title = asked.title or tr("Panel {n}", n=len(self.plots))
            grid.addWidget(label(shorten(title, 60), "heading"), grid.rowCount(), 0, 1, 4)
            for way, name, usual, axis in (
                ("x", tr("Horizontal axis"), asked.x.label, plot.x),
                ("y", tr("Vertical axis"), asked.y.label, plot.y),
            ):
                axis = replace(axis, label=figure.axis_label(key, way, usual))
                boxes.append(AxisBoxes(name, label_key(key, way, usual), usual, axis))
                line = grid.rowCount()
                for index, widget in enumerate((label(name), *boxes[-1].boxes)):
                    grid.addWidget(widget, line, index)
        self.lay_out(grid, self._changes)
        self.offer_undoing(tr("Usual axes"), partial(dict, ranges=(), axis_labels=()))

    def _changes(self) -> Changes:
        view = self.store.scene.view
        ranges, labels = view.ranges, list(view.axis_labels)
        for name, (x, y) in self.plots.items():
            if x.moved or y.moved:
                ranges = with_range(ranges, name, x.ends(), y.ends())
            for axis in (x, y):
                if axis.renamed:
                    labels = [pair for pair in labels if not same_label(pair[0], axis.key)]
                    labels += [(axis.key, text)] if (text := axis.label.text().strip()) else []
        return {"ranges": ranges, "axis_labels": labels}
