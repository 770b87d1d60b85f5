"""Running a scene, and reading what came out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bvstudio.data.table import Table
from bvstudio.demos.core.demo import Result, View
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.timeline import Timeline
from bvstudio.engine.basics import Tick, no_tick, part_of
from bvstudio.scenes.scene import Scene


@dataclass(frozen=True, eq=False)
class Outcome:
    """A scene's result and picture. It serves any view of the same inputs."""

    scene: Scene
    result: Result
    picture: Any

    def timeline(self, view: View) -> Timeline | None:
        timeline = self.scene.page(view).timeline
        return timeline(self.picture, self._paged(view)) if timeline else None

    def settle(self, view: View) -> View:
        """The view with a real page, and its position clamped to the timeline."""
        timeline = self.timeline(view)
        if timeline is None:
            return self._paged(view)
        frame, phase = timeline.clamp(view.frame, view.phase)
        return replace(self._paged(view), frame=frame, phase=phase)

    def describe(self, view: View) -> Description:
        return self.scene.page(view).describe(self.picture, self.settle(view))

    def _paged(self, view: View) -> View:
        return (
            view if view.page in self.scene.pages else replace(view, page=self.scene.page(view).key)
        )


def run(scene: Scene, tick: Tick = no_tick) -> Outcome:
    result = scene.demo.compute(scene.data, scene.settings, part_of(tick, 0, 0.8))
    prepare = scene.demo.prepare
    return Outcome(scene, result, prepare(result, part_of(tick, 0.8, 1)) if prepare else result)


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
