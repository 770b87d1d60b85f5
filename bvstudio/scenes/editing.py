"""Making a lesson. Each function gives the work after one edit at its current place."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import Timeline
from bvstudio.notices import UserError
from bvstudio.scenes.card_picture import MAX_PICTURE_MEGABYTES, card_picture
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
    steps, index = list(work.lesson.steps), work.place[0]
    section = steps.pop(index).section
    if section and index < len(steps) and not steps[index].section:
        steps[index] = replace(steps[index], section=section)
    return _with_steps(work, steps).at((index, 0))


def move_step(work: Work, to: int) -> Work:
    steps = list(work.lesson.steps)
    to = min(max(to, 0), len(steps) - 1)
    index = work.place[0]
    first, second = sorted((index, to))
    if second == first + 1 and len(work.lesson.section_of(index)) > 1:
        if section := steps[second].section:
            # The step passes the section's heading, and keeps its number.
            start = first if to > index else second + 1
            steps[second] = replace(steps[second], section=None)
            steps[start] = replace(steps[start], section=section)
            return _with_steps(work, steps)
        steps[second] = replace(steps[second], section=steps[first].section)
        steps[first] = replace(steps[first], section=None)
    steps.insert(to, steps.pop(index))
    return replace(_with_steps(work, steps), place=(to, work.place[1]))


def change_step(work: Work, **changes: Any) -> Work:
    steps, step = list(work.lesson.steps), replace(current_step(work), **changes)
    if step.question and step.question.stop >= len(step.stops):
        # A question always has a stop after it, to reveal its answer.
        question = replace(step.question, stop=len(step.stops))
        step = replace(step, question=question, stops=(*step.stops, Stop({})))
    if len(step.stops) > MAX_STOPS:
        raise UserError(tr("A step holds at most {most} stops.", most=MAX_STOPS))
    steps[work.place[0]] = step
    return _with_steps(work, steps)


def set_picture(work: Work, path: Path) -> Work:
    """Put a picture on the card. The clicker may have left that while the file was chosen."""
    if not work.on_card:
        raise UserError(tr("Only a card can hold a picture."))
    try:
        with path.open("rb") as file:
            content = file.read(MAX_PICTURE_MEGABYTES * 10**6 + 1)
    except OSError as error:
        message = tr("Could not read {file}: {cause}.", file=path, cause=error.strerror)
        raise UserError(message) from error
    return change_step(work, picture=card_picture(content))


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
        changes = difference(step.scenes[stop - 1], work.scene)
        return _with_stop(work, replace(step.stops[stop - 1], changes=changes)).at(work.place)
    if step.scene and step.scene.demo_id != work.demo_id:
        question = step.question and replace(step.question, variants=())
        work = change_step(work, stops=(), controls=None, question=question)
    return change_step(work, scene=work.scene).at(work.place)


def add_stop(work: Work) -> Work:
    """The open scene as a stop after this one. On a card, the stop will add lines."""
    step, stop = current_step(work), work.place[1]
    new = Stop(difference(step.scenes[stop], work.scene) if step.scene else {})
    return _with_new_stops(work, [new], stop + 1)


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
    return _with_new_stops(work, new, stop)


def add_reveal(work: Work, layer: str) -> Work:
    """Hide a layer from the step's start, and show it at a new last stop."""
    step = current_step(work)
    kept = [stop.changes.keys() != {layer} or bool(stop.caption) for stop in step.stops]
    if question := step.question:
        # The new stop takes the place of a last one that only revealed the answer.
        kept[-1] &= step.stops[question.stop :] != (Stop({}),)
        question = replace(question, stop=sum(kept[: question.stop]))
    stops = [
        replace(
            stop, changes={name: value for name, value in stop.changes.items() if name != layer}
        )
        for stop in compress(step.stops, kept)
    ]
    work = change_step(work, scene=step.scenes[0].with_values({layer: False}), question=question)
    return _with_stops(work, [*stops, Stop({layer: True})], len(stops) + 1)


def delete_stop(work: Work) -> Work:
    stops, stop = current_step(work).stops, work.place[1]
    if (question := current_step(work).question) and stop <= question.stop:
        work = change_step(work, question=replace(question, stop=question.stop - 1))
    return _with_stops(work, [*stops[: stop - 1], *stops[stop:]], stop - 1)


def difference(before: Scene, after: Scene) -> Changes:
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


def _with_new_stops(work: Work, new: list[Stop], show: int) -> Work:
    """After this stop. The question stays with its own, and an empty reveal gives way."""
    step, stop = current_step(work), work.place[1]
    question, later = step.question, step.stops[stop:]
    if question and stop < question.stop:
        question = replace(question, stop=question.stop + len(new))
    elif question and stop == question.stop and later == (Stop({}),) and new:
        later = ()
    stops = (*step.stops[:stop], *new, *later)
    return change_step(work, stops=stops, question=question).at((work.place[0], show))


def _with_stops(work: Work, stops: list[Stop], show: int) -> Work:
    return change_step(work, stops=tuple(stops)).at((work.place[0], show))
