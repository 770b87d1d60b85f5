"""Gradient descent on a surface that need not be convex."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from bvstudio.data.formula import read_formula
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Demo, Page
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.descent.common.rates import limit_mark
from bvstudio.demos.descent.common.starts import start_actions
from bvstudio.demos.descent.common.stepping import step_timeline
from bvstudio.demos.descent.landscape.compute import compute
from bvstudio.demos.descent.landscape.picture import LandscapePicture, prepare
from bvstudio.demos.descent.landscape.settings import (
    SURFACES,
    LandscapeSettings,
    LandscapeValues,
    LandscapeView,
    Start,
)
from bvstudio.demos.descent.landscape.words import describe
from bvstudio.text import N_


def _defined(text: str, start: Start) -> bool:
    return math.isfinite(read_formula(text, "w", "b").at(*start))


def _usable_start(text: str, start: Start) -> Changes:
    """`start`, or round numbers if the function has no value there."""
    round_numbers = (2.0, 0.5, -2.0, -0.5)
    others = product(round_numbers, round_numbers)
    w, b = next((at for at in (start, *others) if _defined(text, at)), start)
    return {"start_w": w, "start_b": b}


def _spread_starts(now: LandscapeValues, picture: LandscapePicture) -> Changes:
    left, right, bottom, top = picture.window
    starts = (
        (float(f"{left + u * (right - left):.2g}"), float(f"{bottom + v * (top - bottom):.2g}"))
        for u, v in product((0.17, 0.47, 0.83), (0.12, 0.88))
    )
    defined = [start for start in starts if _defined(now.function, start)]
    return {"starts": defined, "page": "starts", "frame": END}


def _timeline(picture: LandscapePicture, view: LandscapeView) -> Timeline:
    runs = picture.result.runs if view.page == "starts" else picture.result.runs[:1]
    in_phases = view.in_phases and view.page == "update"
    return step_timeline(max(run.last for run in runs), replace(view, in_phases=in_phases))


def _defaults_for(data: Data, given: Changes) -> Changes:
    text = given.get("function", LandscapeSettings.function)
    if surface := SURFACES.get(text):
        start = _usable_start(text, surface.start)
        return {**start, "starts": surface.starts, "rate": surface.rate, "steps": surface.steps}
    start = _usable_start(text, (LandscapeSettings.start_w, LandscapeSettings.start_b))
    return {**start, "starts": ()}


def _implied_changes(now: LandscapeValues, changes: Changes) -> Changes:
    text = changes.get("function", now.function)
    if text == now.function:
        return {}
    if text in SURFACES:
        return {**_defaults_for(None, changes), "ranges": ()}
    starts = tuple(start for start in now.starts if _defined(text, start))
    return {**_usable_start(text, (now.start_w, now.start_b)), "starts": starts, "ranges": ()}


def _slider_marks(picture: LandscapePicture) -> Mapping[str, tuple[float, str]]:
    plain = picture.result.settings.optimizer == "plain"
    return limit_mark(picture.rate_limit if plain else None, 3)


DEMO = Demo(
    settings=LandscapeSettings,
    view=LandscapeView,
    values=LandscapeValues,
    order=("function", "rate", "steps", "optimizer", "start_w", "start_b"),
    actions=start_actions(lambda now: (now.start_w, now.start_b), _spread_starts),
    compute=compute,
    prepare=prepare,
    applies=lambda now, name: name != "in_phases" or now.page == "update",
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    slider_marks=_slider_marks,
    pages=(
        Page("starts", N_("Compare starts"), describe, _timeline),
        Page("update", N_("Update"), describe, _timeline),
    ),
)
