"""What can move on a web page: a step's timeline and its chief slider."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import Setting
from bvstudio.demos.core.timeline import END
from bvstudio.export.animation_plan import plan_animation
from bvstudio.scenes.comparison import value_text
from bvstudio.scenes.controls import controls_of, notches
from bvstudio.scenes.lesson import Step
from bvstudio.scenes.outcome import Outcome
from bvstudio.scenes.scene import Scene
from bvstudio.text import tr

T = TypeVar("T")
_MOST_PICTURES = 25
# Each of a setting's values is computed anew.
_MOST_VALUES = 16


@dataclass(frozen=True)
class SliderPlan:
    name: str
    # Each position's label, and its changes to the stop's scene.
    positions: Sequence[tuple[str, Changes]]
    # The position that the stop itself shows.
    home: int
    plays: bool = False


def chief_setting(step: Step, stop: int) -> Setting | None:
    """Of the sliders that a student has, one that the step itself moves, or else the first."""
    scene = step.scenes[stop]
    moved = {name for each in step.stops for name in each.changes}
    sliders = [
        setting
        for setting in controls_of(scene.demo_id)
        if setting.slider and setting.name not in ("seed", *scene.view.compared[:1])
        if (setting.main if step.controls is None else setting.name in step.controls)
        if scene.applies(setting)
    ]
    listed = step.controls or ()
    return min(
        sliders,
        key=lambda s: (s.name not in moved, listed.index(s.name) if listed else 0),
        default=None,
    )


def movers(step: Step, stop: int) -> list[Setting | None]:
    """The settings that move at this stop, with None for the timeline.

    Each moves at the last stop that has it, and where a student must look for an answer.
    """
    if not step.scene:
        return []
    question = step.question
    asks = question and question.stop == stop and question.kind != "choose"
    later = range(0) if asks else range(stop + 1, len(step.scenes))

    def timed(index: int) -> bool:
        scene = step.scenes[index]
        return scene.page(scene.view).timeline is not None

    found: list[Setting | None] = [None] if timed(stop) and not any(map(timed, later)) else []
    chief = chief_setting(step, stop)
    if chief and not any(chief_setting(step, index) for index in later):
        found.append(chief)
    return found


def plan_timeline(scene: Scene, outcome: Outcome) -> SliderPlan | None:
    timeline = outcome.timeline(scene.view)
    if timeline is None:
        return None
    phases = (timeline.last - timeline.first) * (timeline.phases + 1) < _MOST_PICTURES
    own = timeline.clamp(scene.view.frame, scene.view.phase)
    every = plan_animation(timeline, speed=1, phases=phases).positions
    places = sorted(
        {*_thinned(every, _MOST_PICTURES - 1), own}, key=lambda p: (p[0], p[1] == END, p)
    )
    positions = [
        (timeline.label(frame), {"frame": frame, "phase": phase}) for frame, phase in places
    ]
    return SliderPlan(tr("Timeline"), positions, places.index(own), plays=True)


def plan_setting(scene: Scene, outcome: Outcome, setting: Setting) -> SliderPlan:
    own = scene.values[setting.name]
    ends = scene.demo.slider_ranges(outcome.picture).get(setting.name) or setting.slider
    values = sorted({*_thinned(notches(replace(setting, slider=ends)), _MOST_VALUES), own})
    positions = [(value_text(scene, setting.name, v), {setting.name: v}) for v in values]
    return SliderPlan(tr(setting.label), positions, values.index(own))


def _thinned(items: Sequence[T], most: int) -> list[T]:
    count = min(len(items), most)
    return [items[round(i * (len(items) - 1) / max(count - 1, 1))] for i in range(count)]


def coarse_to_fine(count: int, home: int) -> list[int]:
    """The other positions, each as far as can be from those before it, so any start is even."""
    order, rest = [home], [index for index in range(count) if index != home]
    while rest:
        order.append(max(rest, key=lambda i: (i in (0, count - 1), min(abs(i - j) for j in order))))
        rest.remove(order[-1])
    return order[1:]
