"""Choosing a setting, and the values of it to show side by side."""

from bisect import bisect_left

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from bvstudio.app.store import Store
from bvstudio.app.tools.form import SceneDialog
from bvstudio.app.widgets import CheckList, Combo, label
from bvstudio.demos.core.demo import table_of
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import Setting
from bvstudio.scenes.comparison import comparable, compared_scenes, split_values, value_text
from bvstudio.scenes.controls import controls_of, notches
from bvstudio.scenes.scene import Scene
from bvstudio.text import tr


class CompareDialog(SceneDialog):
    def __init__(self, store: Store, panels: list[tuple[str, str]], parent: QWidget) -> None:
        super().__init__(tr("Compare"), store, parent)
        scene, usable = store.scene, comparable(store.scene)
        offered = [s for s in controls_of(scene.demo_id) if s.name in usable]
        self._settings = sorted(offered, key=lambda s: (not s.main, s.control != "number"))
        compared = scene.view.compared[0] if scene.view.compared else ""
        self.setting, self.panel = Combo(tr("Setting")), Combo(tr("Part"))
        self.setting.offer(
            ((s.name, tr(s.label)) for s in self._settings),
            compared if compared in usable else self._settings[0].name,
        )
        parts, chosen = dict([("", tr("The main plot")), *panels]), scene.view.compared_panel
        self.panel.offer(parts.items(), chosen if chosen in parts else "")
        self.typed, self.ticked = QLineEdit(), CheckList(tr("Values"), 6)
        self.typed.setAccessibleName(tr("Values"))
        self._ticks: list[str] = []
        self.ticked.picked.connect(self._tick)
        self._hint = label(kind="muted", wrap=True)
        self._form = form = QFormLayout()
        form.addRow(tr("Setting"), self.setting)
        form.addRow(tr("Values"), self.typed)
        form.addRow(tr("Values"), self.ticked)
        form.addRow("", self._hint)
        form.addRow(tr("Part"), self.panel)
        form.setRowVisible(self.panel, len(panels) > 1)
        self.lay_out(form, self._changes)
        if compared:
            self.offer_undoing(tr("Stop comparing"), lambda: {"compared": (), "compared_panel": ""})
        self.setting.activated.connect(self._offer_values)
        self._offer_values()

    def _offer_values(self) -> None:
        scene, setting = self.store.scene, self._settings[self.setting.currentIndex()]
        options, compared = _options(scene, setting), scene.view.compared
        values = list(compared[1:]) if compared[:1] == (setting.name,) else []
        self._ticks = values or options[:3]
        self.ticked.offer(
            [(key, value_text(scene, setting.name, setting.read(key))) for key in options],
            self._ticks,
        )
        listed = setting.control != "number"
        self.typed.setText(("; " if listed else ", ").join(values or _suggested(scene, setting)))
        self._form.setRowVisible(self.ticked, bool(options))
        self._form.setRowVisible(self.typed, not options)
        if options:
            self._hint.setText(tr("Tick two to six."))
        elif listed:
            self._hint.setText(tr("Two to six, with semicolons between them."))
        else:
            self._hint.setText(tr("Two to six, with commas between them."))
        self.trouble.hide()
        self.typed.selectAll()
        (self.setting if options else self.typed).setFocus()

    def _tick(self, keys: list[str]) -> None:
        self._ticks = keys

    def _changes(self) -> Changes:
        name = self._settings[self.setting.currentIndex()].name
        values = self._ticks if self.ticked.entries else split_values(self.typed.text())
        panel = self.panel.entries[self.panel.currentIndex()][0]
        changes = {"compared": (name, *values), "compared_panel": panel}
        compared_scenes(self.store.scene.edited(changes))
        return changes


def _options(scene: Scene, setting: Setting) -> list[str]:
    """The values to tick, for a setting that has only a few."""
    if setting.type is bool:
        return ["off", "on"]
    if setting.control == "column" and (table := table_of(scene.data)):
        taken = {scene.values[name] for name in setting.apart}
        names = (name for name in table.names(*setting.kinds) if name not in taken)
        return [*[""] * setting.optional, *names]
    return list(setting.choices) if setting.control == "choice" else []


def _suggested(scene: Scene, setting: Setting) -> list[str]:
    """Values to start from: the present one, and others from along its slider or examples."""
    now = scene.values[setting.name]
    if setting.control != "number":
        text = ", ".join(map(str, now)) if isinstance(now, tuple) else str(now)
        return list(dict.fromkeys(filter(None, (text, *setting.choices))))[:3]
    others = [now + 1, now + 2]
    if setting.slider and setting.name != "seed":
        steps = notches(setting)
        here, stride = bisect_left(steps, now), max(len(steps) // 5, 1)
        places = (here + way * stride for way in (1, -1, 2, -2))
        others = [steps[place] for place in places if 0 <= place < len(steps)][:2]
    return [f"{value:.9g}" for value in sorted({now, *others}) if setting.within(value)]
