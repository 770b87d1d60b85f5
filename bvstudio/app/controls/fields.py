"""One widget for each kind of setting."""

import re
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QWidget

from bvstudio.app.controls.slider import Slider
from bvstudio.app.store import Store
from bvstudio.app.widgets import (
    STRETCH,
    CheckList,
    Combo,
    ValueBox,
    column,
    label,
    name_label,
    row,
    shrinkable,
    tip,
    unmarked,
)
from bvstudio.data.table import Table
from bvstudio.demos.core.demo import table_of
from bvstudio.demos.core.settings import MAX_TEXT, Setting
from bvstudio.scenes.controls import notches
from bvstudio.scenes.scene import Scene
from bvstudio.text import tr

# More columns than this have too many pairs to choose from.
MOST_FACTORS = 25


class Field(QWidget):
    """A setting's control, with room for a message under it."""

    def __init__(self, setting: Setting, store: Store) -> None:
        super().__init__()
        self.setting, self.store, self.title = setting, store, tr(setting.label)
        self.setObjectName(setting.name)
        self.setToolTip(tip(tr(setting.help)))
        self.trouble = label(kind="trouble", wrap=True)
        self.setLayout(column(self.build(), shrinkable(self.trouble), spacing=2))
        self.trouble.hide()

    def build(self) -> QLayout:
        raise NotImplementedError

    def follow(self, scene: Scene) -> None:
        """Show the scene's value."""
        raise NotImplementedError

    def send(self, value: object) -> bool:
        return self.store.edit({self.setting.name: value})

    def value_in(self, scene: Scene) -> Any:
        return getattr(scene.now, self.setting.name)

    def complain(self, message: str) -> None:
        self.trouble.setText(message)
        self.trouble.setVisible(bool(message))


class BoxField(Field):
    """Refused text stays in the box to be mended, until the setting changes."""

    def make_box(self) -> QLineEdit:
        self.box = ValueBox()
        self.box.setAccessibleName(self.title)
        self.box.setMaxLength(MAX_TEXT + 1)
        self.box.textEdited.connect(self._typing)
        self.box.editingFinished.connect(self._typed)
        self.box.returnPressed.connect(self._entered)
        self.box.escaped.connect(self._escaped)
        self._text: str | None = None
        self._meant_for: object = None
        return self.box

    def show_text(self, text: str) -> None:
        if text != self._text or (
            text != self.box.text() and not self.box.hasFocus() and self.trouble.isHidden()
        ):
            self._text = text
            self.box.setText(text)
            self.box.setCursorPosition(0)
            self._meant_for = None

    def typed_text(self) -> str:
        return self.box.text()

    def _entered(self) -> None:
        self._typed()
        if self.trouble.isHidden():
            self.box.finish()

    def _escaped(self) -> None:
        self._meant_for = None
        self.box.setText(self._text or "")
        self.complain("")

    def _whereabouts(self) -> object:
        return self.store.work.demo_id, self.store.work.place

    def _typing(self) -> None:
        self._meant_for = self._whereabouts()

    def _typed(self) -> None:
        meant_for, self._meant_for = self._meant_for, None
        if meant_for == self._whereabouts() and self.box.isVisible():
            if self.send(self.typed_text()):
                self.complain("")
        elif meant_for:
            # A key has opened another scene, which this half-typed value must not change.
            self.box.setText(self._text or "")


def _plain(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_plain, value))
    return (
        f"{value:.9g}".replace("e-0", "e-").replace("e+", "e")
        if isinstance(value, float)
        else str(value)
    )


class NumberField(BoxField):
    def build(self) -> QLayout:
        box = self.make_box()
        box.setAlignment(Qt.AlignmentFlag.AlignRight)
        box.ensurePolished()
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("0" * 9) + 8)
        self.head = row(label(self.title), STRETCH, box)
        self.slider: Slider | None = None
        if not self.setting.slider or self.setting.name == "seed":
            return self.head
        self._ends = self.setting.slider
        self.notches = notches(self.setting)
        self.slider = Slider(self.title)
        self.slider.setMaximum(len(self.notches) - 1)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(self._held)
        self.slider.sliderReleased.connect(self._held)
        self.note = label(kind="muted")
        layout = column(self.head, self.slider, shrinkable(self.note), spacing=0)
        self.note.hide()
        return layout

    def follow(self, scene: Scene) -> None:
        self.show_text(_plain(self.value_in(scene)))
        if self.slider:
            self.slider.follow(round(self._position(self.value_in(scene))))

    def typed_text(self) -> str:
        """A count may be typed as the figures write it: 1,000,000."""
        text = self.box.text()
        grouped = self.setting.type is int and re.fullmatch(r"\s*[1-9]\d{0,2}(,\d{3})+\s*", text)
        return text.replace(",", "") if grouped else text

    def set_range(self, ends: tuple[float, float] | None) -> None:
        """Give the slider these ends, or with None its declared ones."""
        ends = ends or self.setting.slider
        if self.slider and ends and ends != self._ends and not self.slider.isSliderDown():
            self._ends = ends
            self.notches = notches(replace(self.setting, slider=ends))
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(self.notches) - 1)
            self.slider.follow(round(self._position(self.value_in(self.store.scene))))

    def set_mark(self, mark: tuple[float, str] | None) -> None:
        if self.slider:
            inside = mark and self.notches[0] <= mark[0] <= self.notches[-1]
            self.slider.set_mark(self._position(mark[0]) if mark and inside else None)
            self.note.setText(tr(mark[1]) if mark else "")
            self.note.setVisible(bool(mark))

    def _position(self, value: float) -> float:
        return float(np.interp(value, self.notches, range(len(self.notches))))

    def _slid(self, position: int) -> None:
        self.send(self.notches[position])

    def _held(self) -> None:
        self.store.gesture(bool(self.slider and self.slider.isSliderDown()))


class TextField(BoxField):
    def build(self) -> QLayout:
        self.examples = Combo(tr("Examples for {name}", name=self.title))
        self.examples.setPlaceholderText(tr("Your own"))
        self.examples.activated.connect(self._chosen)
        head = row(name_label(self.title), self.examples)
        head.setStretch(1, 1)
        if not self.setting.choices:
            self.examples.hide()
        return column(head, self.make_box(), spacing=3)

    def follow(self, scene: Scene) -> None:
        text = _plain(self.value_in(scene))
        self.show_text(text)
        examples = {key.replace(" ", ""): tr(name) for key, name in self.setting.choices.items()}
        self.examples.offer(examples.items(), text.replace(" ", ""))

    def _chosen(self, index: int) -> None:
        self._text = None
        self.send(list(self.setting.choices)[index])


class ChoiceField(Field):
    def build(self) -> QLayout:
        self.combo = Combo(self.title)
        self.combo.activated.connect(self._chosen)
        layout = row(name_label(self.title), self.combo)
        layout.setStretch(1, 1)
        # A long label and long choices do not fit side by side.
        longest = max((tr(text) for text in self.setting.choices.values()), key=len, default="")
        if (
            self.fontMetrics().horizontalAdvance(self.title + longest)
            > 17 * self.fontMetrics().height() * 0.8
        ):
            layout.setDirection(layout.Direction.TopToBottom)
            layout.setSpacing(2)
        return layout

    def follow(self, scene: Scene) -> None:
        offers, value = self.setting.offers, self.value_in(scene)
        keys = (k for k in self.setting.choices if k == value or not offers or offers(scene.now, k))
        self.combo.offer(((key, tr(self.setting.choices[key])) for key in keys), value)

    def _chosen(self, index: int) -> None:
        self.send(self.combo.entries[index][0])


def _columns(scene: Scene, setting: Setting) -> list[tuple[str, str]]:
    table: Table | None = table_of(scene.data)
    if table is None:
        return []
    taken = {getattr(scene.now, name) for name in setting.apart}
    return [(name, table.word(name)) for name in table.names(*setting.kinds) if name not in taken]


class ColumnField(ChoiceField):
    def follow(self, scene: Scene) -> None:
        none = [("", tr("None"))] if self.setting.optional else []
        self.combo.offer(none + _columns(scene, self.setting), self.value_in(scene))


class ColumnsField(Field):
    """Products head the list, where they are seen, and follow the columns in the value."""

    def build(self) -> QLayout:
        self.list = CheckList(self.title)
        self.list.picked.connect(self._picked)
        self.products = Combo(tr("Add a product"))
        self.products.setPlaceholderText(tr("Add a product"))
        self.products.activated.connect(self._multiplied)
        layout = column(label(self.title), self.list, self.products, spacing=2)
        self._columns: dict[str, str] = {}
        return layout

    def follow(self, scene: Scene) -> None:
        chosen, table = self.value_in(scene), table_of(scene.data)
        self._columns = dict(_columns(scene, self.setting))
        products, pairs = [], []
        if self.setting.products and table:
            products = [name for name in chosen if name not in self._columns]
            factors = [name for name in (scene.values["x"], *chosen) if name not in products]
            known = [sorted(map(str.strip, name.split("*"))) for name in products]
            # A name with a * of its own could not be read back from a product.
            plain = [name for name in factors if "*" not in name][:MOST_FACTORS]
            pairs = ["*".join(pair) for pair in combinations(plain, 2) if sorted(pair) not in known]

        def titled(names: list[str]) -> list[tuple[str, str]]:
            word = table.word if table else str
            return [(name, " × ".join(word(p.strip()) for p in name.split("*"))) for name in names]

        self.list.offer([*titled(products), *self._columns.items()], chosen)
        self.products.offer(titled(pairs), None)
        self.products.setVisible(bool(pairs))

    def _picked(self, names: list[str]) -> None:
        self.send(sorted(names, key=lambda name: name not in self._columns))

    def _multiplied(self, index: int) -> None:
        self.send([*self.value_in(self.store.scene), self.products.entries[index][0]])
        self.products.setCurrentIndex(-1)


class CheckField(Field):
    def build(self) -> QLayout:
        self.check = QCheckBox(unmarked(self.title))
        self.check.setAccessibleName(self.title)
        self.check.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.check.clicked.connect(self._clicked)
        return row(self.check)

    def follow(self, scene: Scene) -> None:
        self.check.setChecked(self.value_in(scene))

    def _clicked(self) -> None:
        self.send(self.check.isChecked())


FIELDS: dict[str, type[Field]] = {
    "number": NumberField,
    "choice": ChoiceField,
    "check": CheckField,
    "layer": CheckField,
    "text": TextField,
    "column": ColumnField,
    "columns": ColumnsField,
}
