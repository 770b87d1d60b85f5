"""Running a scene, and reading what came out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bvstudio.data.table import Table
from bvstudio.demos.core.demo import Result, View
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import declared
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.basics import Tick, no_tick, part_of
from bvstudio.notices import UserError
from bvstudio.scenes.comparison import compared_scenes, side_title, value_text
from bvstudio.scenes.scene import Scene, declarations
from bvstudio.text import listing, tr

# What all sides of a comparison have in common, whatever their values imply.
_SHARED = declared(View).keys()


@dataclass(frozen=True, eq=False)
class Outcome:
    """A scene's result and picture. It serves any view of the same inputs."""

    scene: Scene
    result: Result
    picture: Any
    # In a comparison, each value's outcome and the view values that it has of its own.
    sides: tuple[tuple["Outcome", Changes], ...] = ()

    def comparing(self, view: View) -> bool:
        """A comparison rests while its setting has no effect, as under another model."""
        if not self.sides:
            return False
        setting = declarations(self.scene.demo_id)[self.scene.view.compared[0]]
        return replace(self.scene, view=view).applies(setting)

    def shown_sides(self, view: View) -> list["ShownSide"]:
        """Each side at the view's position, or at its end if it is shorter."""
        return [
            ShownSide(side_title(side.scene, self.scene.view.compared[0]), side, side._follow(own))
            for side, own in self._side_views(view)
        ]

    def timeline(self, view: View) -> Timeline | None:
        """In a comparison, the longest of its sides'."""
        if not self.comparing(view):
            return self._own_timeline(view)
        timelines = filter(None, (side.timeline(own) for side, own in self._side_views(view)))
        return max(timelines, key=lambda timeline: timeline.last, default=None)

    def settle(self, view: View) -> View:
        """The view with a real page, and its position clamped to the timeline."""
        return self._clamped(view, self.timeline(view))

    def describe(self, view: View) -> Description:
        if not self.comparing(view):
            return self.scene.page(view).describe(self.picture, self.settle(view))
        name, timeline = self.scene.view.compared[0], self.timeline(view)
        values = (value_text(side.scene, name, side.scene.values[name]) for side, _ in self.sides)
        label = tr(declarations(self.scene.demo_id)[name].label)
        caption = tr("Comparing “{name}”: {values}.", name=label, values=listing(values))
        if timeline:
            caption += "\n" + timeline.label(self.settle(view).frame)
        words = self.scene.page(view).describe(self.picture, self._follow(view))
        return replace(words, caption=caption)

    def _side_views(self, view: View) -> list[tuple["Outcome", View]]:
        sides = self.sides if self.comparing(view) else ()
        return [(side, replace(view, **own)) for side, own in sides]

    def _own_timeline(self, view: View) -> Timeline | None:
        timeline = self.scene.page(view).timeline
        return timeline(self.picture, self._paged(view)) if timeline else None

    def _follow(self, view: View) -> View:
        """A position of a longer timeline, on this one."""
        timeline = self._own_timeline(view)
        ended = timeline and view.frame > timeline.last
        return self._clamped(replace(view, phase=END) if ended else view, timeline)

    def _clamped(self, view: View, timeline: Timeline | None) -> View:
        if timeline is None:
            return self._paged(view)
        frame, phase = timeline.clamp(view.frame, view.phase)
        return replace(self._paged(view), frame=frame, phase=phase)

    def _paged(self, view: View) -> View:
        return (
            view if view.page in self.scene.pages else replace(view, page=self.scene.page(view).key)
        )


@dataclass(frozen=True)
class ShownSide:
    title: str
    outcome: Outcome
    view: View


def run(scene: Scene, tick: Tick = no_tick) -> Outcome:
    if scene.view.compared:
        return _run_comparison(scene, tick)
    result = scene.demo.compute(scene.data, scene.settings, part_of(tick, 0, 0.8))
    prepare = scene.demo.prepare
    return Outcome(scene, result, prepare(result, part_of(tick, 0.8, 1)) if prepare else result)


def _run_comparison(scene: Scene, tick: Tick) -> Outcome:
    name, sides = scene.view.compared[0], compared_scenes(scene)
    alone = scene.with_values({"compared": ()})
    distinct = {each.settings: each for each in (*sides, alone)}
    outcomes = {}
    for index, (settings, each) in enumerate(distinct.items()):
        share = part_of(tick, index / len(distinct), (index + 1) / len(distinct))
        share(0)
        try:
            outcomes[settings] = run(each, share)
        except UserError as error:
            message = tr("{setting}: {value}", setting=side_title(each, name), value=error)
            raise UserError(message, error.setting) from error

    def own_view(side: Scene) -> Changes:
        return {
            key: value
            for key, value in vars(side.view).items()
            if key not in _SHARED and (key == name or value != getattr(scene.view, key))
        }

    pairs = ((replace(outcomes[side.settings], scene=side), own_view(side)) for side in sides)
    return replace(outcomes[scene.settings], scene=scene, sides=tuple(pairs))


def report(scene: Scene, result: Result | None = None) -> dict[str, Any]:
    """What `bvstudio compute` prints."""
    result = result or scene.demo.compute(scene.data, scene.settings, no_tick)
    reading = scene.data.notices if isinstance(scene.data, Table) else ()
    return {
        "demo": scene.demo_id,
        "settings": plain(vars(scene.settings)),
        "result": plain(result.numbers()),
        "notices": [notice.plain() for notice in (*reading, *result.notices)],
    }


def plain(value: object) -> Any:
    """Strict JSON values: lists for arrays, None for undefined numbers, and no −0."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f":
            cells: Any = np.asarray(value, dtype=np.float64) + 0.0
            finite = np.isfinite(cells)
            return (cells if finite.all() else np.where(finite, cells, np.array(None))).tolist()
        return value.tolist()
    if isinstance(value, float):
        return value + 0.0 if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value
