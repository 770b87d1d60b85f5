"""The column of controls for the open demo."""

from collections import defaultdict
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.controls.data_box import DataBox
from bvstudio.app.controls.fields import FIELDS, Field, NumberField
from bvstudio.app.store import Store
from bvstudio.app.widgets import (
    STRETCH,
    ActionButton,
    boxed,
    button,
    column,
    discard,
    label,
    row,
    shrinkable,
    tip,
)
from bvstudio.data.world import World
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.demos.core.demo import Action
from bvstudio.demos.core.settings import Setting
from bvstudio.scenes.controls import controls_of
from bvstudio.text import tr


class ControlPanel(QScrollArea):
    """A lesson's step may narrow the controls, until `unlocked` is set.

    It is empty until it first follows, since Qt styles every widget anew with each new ancestor.
    """

    def __init__(self, store: Store, commands: Commands) -> None:
        super().__init__()
        self.store, self.commands = store, commands
        self.unlocked = False
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fields: dict[str, Field] = {}
        self._demo_id = ""
        self._more_open = False
        self._followed: object = None
        store.changed.connect(self.follow)
        store.drawn.connect(self._show_marks)
        store.refused.connect(self._complain)

    def _build(self) -> None:
        scene = self.store.scene
        self._demo_id = scene.demo_id
        self.fields = {s.name: FIELDS[s.control](s, self.store) for s in controls_of(scene.demo_id)}
        groups: dict[str, list[Field]] = defaultdict(list)
        for field in self.fields.values():
            groups[_group(field.setting)].append(field)
        seed = self.fields.get("seed")
        if isinstance(seed, NumberField):
            seed.head.addWidget(ActionButton(self.commands["resample"], tr("Resample")))
        self.data = DataBox(self.store, self.commands)
        self.buttons: list[tuple[Action[Any, Any], QPushButton]] = []
        self._columns = groups["columns"]
        self._columns_box = boxed(column(*self._columns, spacing=6))
        self._more_layout = column(*groups["more"], spacing=8)
        self._data_layout = column(self.data, self._columns_box, *groups["data"], spacing=6)
        self.more = boxed(self._more_layout)
        self.more_button = button("", self._toggle_more, "link", tr("More controls"))
        self.points = ActionButton(self.commands["edit_points"], tr("Edit points…"))
        self._more_layout.addWidget(self.points)
        self.unlock = button(tr("Show all controls"), self._unlock, "link")
        layers = boxed(column(label(tr("Show"), "heading"), *groups["layers"], spacing=2))
        # A section shows while any of its members does.
        self.sections: list[tuple[QWidget, list[QWidget]]] = [
            (layers, [*groups["layers"]]),
            (self._columns_box, [*self._columns]),
        ]
        self._more_members: list[QWidget] = [*groups["more"], self.points]
        content = column(
            self._data_layout,
            *groups["main"],
            self.more_button,
            self.more,
            layers,
            *self._build_actions(scene.demo.actions),
            self.unlock,
            STRETCH,
            margin=12,
            spacing=8,
        )
        if old := self.takeWidget():
            old.setParent(self)
            discard(old)
        self.setWidget(holder := shrinkable(QWidget()))
        holder.setLayout(content)

    def _build_actions(self, actions: tuple[Action[Any, Any], ...]) -> list[QWidget]:
        sections = []
        room = 15.5 * self.fontMetrics().height()
        for heading, members in groupby(actions, lambda action: action.heading):
            lines: list[list[QWidget]] = []
            for action in members:
                text = tr(action.label) + (" →" if action.demo else "")
                made = button(text, partial(self.store.act, action), "link" if action.demo else "")
                made.setToolTip(tip(tr(action.help)))
                made.ensurePolished()
                self.buttons.append((action, made))
                # Buttons share a line while they fit, which keeps the column short.
                if action.demo or not lines or sum(map(_width, [*lines[-1], made])) > room:
                    lines.append([])
                lines[-1].append(made)
            title = [label(tr(heading), "heading")] if heading else []
            sections.append(
                boxed(column(*title, *(row(*line, spacing=4) for line in lines), spacing=4))
            )
            self.sections.append((sections[-1], [made for line in lines for made in line]))
        return sections

    def follow(self) -> None:
        work, scene = self.store.work, self.store.scene
        allowed = work.step.controls if work.step and not self.unlocked else None
        # Playing a timeline changes no control, and should not pay for looking.
        state = (
            scene.with_values({"frame": 0, "phase": 0}),
            allowed,
            work.on_card,
            work.tables,
            self._more_open,
        )
        if state == self._followed and not self.store.busy and not self._troubled():
            self._follow_buttons(allowed)
            return
        edited = not isinstance(self._followed, tuple) or state[0] != self._followed[0]
        self._followed = state
        if scene.demo_id != self._demo_id:
            self._build()
        self.widget().setVisible(not work.on_card)  # type: ignore[union-attr]
        for name, field in self.fields.items():
            shows = scene.applies(field.setting) and (allowed is None or name in allowed)
            # A setting that is compared has its values in the figure.
            shows = shows and (name,) != scene.view.compared[:1]
            if edited:
                field.complain("")
            if shows:
                field.follow(scene)
            field.setVisible(shows)
        self.data.setVisible(bool(scene.demo.uses) and (allowed is None or "data" in allowed))
        self.data.follow(scene)
        # Choosing columns comes first with a table, and is seldom wanted in a world.
        layout, place = (
            (self._more_layout, 0) if isinstance(scene.data, World) else (self._data_layout, 1)
        )
        if layout.indexOf(self._columns_box) < 0:
            layout.insertWidget(place, self._columns_box)
        self.points.setVisible(isinstance(scene.settings, SampleSettings) and allowed is None)
        self.unlock.setVisible(allowed is not None)
        self.more.setVisible(self._more_open or allowed is not None)
        self.more_button.setVisible(allowed is None and _any_shows(self._more_members))
        self.more_button.setText(("▾ " if self._more_open else "▸ ") + tr("More"))
        self._follow_buttons(allowed)
        self._show_marks()

    def _follow_buttons(self, allowed: tuple[str, ...] | None) -> None:
        for action, made in self.buttons:
            made.setVisible(allowed is None and self.store.scene.applies(action))
        for section, members in self.sections:
            section.setVisible(_any_shows(members))

    def _troubled(self) -> bool:
        return any(not field.trouble.isHidden() for field in self.fields.values())

    def _show_marks(self) -> None:
        if outcome := self.store.outcome:
            marks = outcome.scene.demo.slider_marks(outcome.picture)
            ranges = outcome.scene.demo.slider_ranges(outcome.picture)
            for name, field in self.fields.items():
                if isinstance(field, NumberField):
                    field.set_range(ranges.get(name))
                    field.set_mark(marks.get(name))

    def _complain(self, message: str, name: str) -> None:
        if name in self.fields:
            self.fields[name].complain(message)

    def _toggle_more(self) -> None:
        self._more_open = not self._more_open
        self.follow()

    def _unlock(self) -> None:
        self.unlocked = True
        self.follow()


def _group(setting: Setting) -> str:
    if setting.name == "seed":
        return "data"
    if setting.control == "column" and not setting.optional:
        return "columns"
    if setting.control == "layer":
        return "layers"
    return "main" if setting.main else "more"


def _any_shows(widgets: list[QWidget]) -> bool:
    return any(not widget.isHidden() for widget in widgets)


def _width(widget: QWidget) -> int:
    return widget.sizeHint().width()
