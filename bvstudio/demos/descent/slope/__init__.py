"""Gradient descent with one weight, on a curve that is typed."""

from collections.abc import Mapping

import numpy as np

from bvstudio.data.formula import read_formula
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Action, Demo, Page
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.descent.common.rates import limit_mark, rate_actions, rates_around
from bvstudio.demos.descent.common.starts import start_actions
from bvstudio.demos.descent.common.stepping import step_timeline
from bvstudio.demos.descent.slope.compute import compute
from bvstudio.demos.descent.slope.picture import SlopePicture, prepare
from bvstudio.demos.descent.slope.settings import (
    LANDSCAPES,
    SlopeSettings,
    SlopeValues,
    SlopeView,
)
from bvstudio.demos.descent.slope.words import describe
from bvstudio.text import N_


def _try_rate(picture: SlopePicture, kind: str) -> Changes:
    rate = picture.rate_for(kind)
    if kind != "diverging":
        return {"rate": rate}
    return {"rate": rate, "ranges": [("curve", *picture.frame_for(rate))]}


def _spread_starts(now: SlopeValues, picture: SlopePicture) -> Changes:
    starts = np.linspace(*picture.result.stretch, 11)[1::2]
    starts = np.array([float(f"{start:.3g}") for start in starts])
    defined = starts[np.isfinite(picture.result.function(starts))]
    return {"starts": defined.tolist(), "page": "compare", "frame": END}


def _usable_start(text: str, start: float) -> float:
    """`start`, or a round number if the function has no value there, as ln w has none below 0."""
    starts = np.array([start, 3, 0.5, -3, -0.5, 20, -20])
    return float(starts[np.isfinite(read_formula(text, "w")(starts)).argmax()])


def _timeline(picture: SlopePicture, view: SlopeView) -> Timeline:
    runs = picture.result.runs if view.page == "compare" else picture.result.runs[:1]
    return step_timeline(max(run.last for run in runs), view)


def _defaults_for(data: Data, given: Changes) -> Changes:
    text = given.get("function", SlopeSettings.function)
    if landscape := LANDSCAPES.get(text):
        return {"start": landscape.start, "rate": landscape.rate}
    return {"start": _usable_start(text, SlopeSettings.start)}


def _implied_changes(now: SlopeValues, changes: Changes) -> Changes:
    text = changes.get("function", now.function)
    if text == now.function:
        return {}
    if landscape := LANDSCAPES.get(text):
        return {**_defaults_for(None, changes), "starts": landscape.starts, "ranges": ()}
    starts = tuple(start for start in now.starts if _usable_start(text, start) == start)
    return {"start": _usable_start(text, now.start), "starts": starts, "ranges": ()}


def _slider_ranges(picture: SlopePicture) -> Mapping[str, tuple[float, float]]:
    return {"rate": rates_around(picture.rate_limit)} if picture.rate_limit else {}


def _slider_marks(picture: SlopePicture) -> Mapping[str, tuple[float, str]]:
    return limit_mark(picture.rate_limit, 3)


ACTIONS: tuple[Action[SlopeValues, SlopePicture], ...] = (
    *rate_actions(_try_rate),
    *start_actions(lambda now: now.start, _spread_starts),
)

DEMO = Demo(
    settings=SlopeSettings,
    view=SlopeView,
    values=SlopeValues,
    order=("function", "rate", "start", "steps"),
    actions=ACTIONS,
    compute=compute,
    prepare=prepare,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    slider_ranges=_slider_ranges,
    slider_marks=_slider_marks,
    pages=(
        Page("update", N_("Update"), describe, _timeline),
        Page("compare", N_("Compare starts"), describe, _timeline),
    ),
)
