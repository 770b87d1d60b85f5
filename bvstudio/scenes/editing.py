"""Making a lesson. Each function gives the work after one edit at its current place."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import Timeline
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import MAX_STEPS, MAX_STOPS, Step, Stop
from bvstudio.scenes.scene import Scene, declarations
from bvstudio.scenes.texts import rewritten
from bvstudio.scenes.work import Work
from bvstudio.text import tr

# Adding a demo's stops takes this many at a time, since a descent can have a million.
_DEMO_STOPS = 12


def current_step(work: Work) -> Step:
    return work.lesson.steps[work.place[0]]


def hidden_answers(scene: Scene) -> list[str]:
    """The answers that this demo usually shows, and this scene holds back."""
    return [
        name
        for name, setting in declarations(scene.demo_id).items()
        if setting.answer and setting.default and not scene.values[name] and scene.applies(setting)
    ]


def add_step(work: Work) -> Work:
    """The open scene as a step after this one. Each hidden answer gets a stop that reveals it."""
    stops = tuple(Stop({name: True}) for name in hidden_answers(work.scene))
    return _inserted(work, Step(work.scene, stops=stops))


def add_card(work: Work) -> Work:
    return _inserted(work, Step(None))


def delete_step(work: Work) -> Work:
    steps = list(work.lesson.steps)
    del steps[work.place[0]]
    return _with_steps(work, steps).at((work.place[0], 0))


def move_step(work: Work, to: int) -> Work:
    steps = list(work.lesson.steps)
    to = min(max(to, 0), len(steps) - 1)
    steps.insert(to, steps.pop(work.place[0]))
    return replace(_with_steps(work, steps), place=(to, work.place[1]))


def change_step(work: Work, **changes: Any) -> Work:
    steps = list(work.lesson.steps)
    steps[work.place[0]] = replace(current_step(work), **changes)
    return _with_steps(work, steps)


def set_caption(work: Work, text: str) -> Work:
    step, stop = current_step(work), work.place[1]
    if stop == 0:
        return change_step(work, caption=rewritten(step.caption, text))
    old = step.stops[stop - 1]
    return _with_stop(work, replace(old, caption=rewritten(old.caption, text)))


def keep_scene(work: Work) -> Work:
    """Make the open scene what this stop shows."""
    step, stop = current_step(work), work.place[1]
    if stop:
        changes = _difference(step.scenes[stop - 1], work.scene)
        return _with_stop(work, replace(step.stops[stop - 1], changes=changes)).at(work.place)
    if step.scene and step.scene.demo_id != work.demo_id:
        work = change_step(work, stops=(), controls=None)
    return change_step(work, scene=work.scene).at(work.place)


def add_stop(work: Work) -> Work:
    """The open scene as a stop after this one. On a card, the stop will add lines."""
    step, stop = current_step(work), work.place[1]
    new = Stop(_difference(step.scenes[stop], work.scene) if step.scene else {})
    return _with_stops(work, [*step.stops[:stop], new, *step.stops[stop:]], stop + 1)


def add_demo_stops(work: Work, timeline: Timeline) -> Work:
    """The demo's own next stops, after this one."""
    step, stop = current_step(work), work.place[1]
    view = step.scenes[stop].view
    position = timeline.clamp(view.frame, view.phase)
    if timeline.next_stop(*position) == position and stop == 0:
        # The step shows the end, so its stops lead up to that from the start.
        position = timeline.clamp(timeline.first)
        work = change_step(
            work, scene=step.scenes[0].with_values({"frame": position[0], "phase": position[1]})
        )
    new: list[Stop] = []
    while len(new) < _DEMO_STOPS and timeline.next_stop(*position) != position:
        position = timeline.next_stop(*position)
        new.append(Stop({"frame": position[0], "phase": position[1]}))
    return _with_stops(work, [*step.stops[:stop], *new, *step.stops[stop:]], stop)


def add_reveal(work: Work, layer: str) -> Work:
    """Hide a layer from the step's start, and show it at a new last stop."""
    step = current_step(work)
    stops = [
        replace(
            stop, changes={name: value for name, value in stop.changes.items() if name != layer}
        )
        for stop in step.stops
        if stop.changes.keys() != {layer} or stop.caption
    ]
    work = change_step(work, scene=step.scenes[0].with_values({layer: False}))
    return _with_stops(work, [*stops, Stop({layer: True})], len(stops) + 1)


def delete_stop(work: Work) -> Work:
    stops, stop = current_step(work).stops, work.place[1]
    return _with_stops(work, [*stops[: stop - 1], *stops[stop:]], stop - 1)


def _difference(before: Scene, after: Scene) -> Changes:
    if (before.demo_id, before.data) != (after.demo_id, after.data):
        raise UserError(tr("A stop keeps its step's demo and data. Add this scene as a new step."))
    old = before.values
    return {name: value for name, value in after.values.items() if value != old[name]}


def _inserted(work: Work, step: Step) -> Work:
    steps = list(work.lesson.steps)
    if len(steps) >= MAX_STEPS:
        raise UserError(tr("A lesson holds at most {most} steps.", most=MAX_STEPS))
    index = min(work.place[0] + 1, len(steps))
    steps.insert(index, step)
    return _with_steps(work, steps).at((index, 0))


def _with_steps(work: Work, steps: Iterable[Step]) -> Work:
    return replace(work, lesson=replace(work.lesson, steps=tuple(steps)))


def _with_stop(work: Work, stop: Stop) -> Work:
    stops = list(current_step(work).stops)
    stops[work.place[1] - 1] = stop
    return change_step(work, stops=tuple(stops))


def _with_stops(work: Work, stops: list[Stop], show: int) -> Work:
    if len(stops) > MAX_STOPS:
        raise UserError(tr("A step holds at most {most} stops.", most=MAX_STOPS))
    return change_step(work, stops=tuple(stops)).at((work.place[0], show))
