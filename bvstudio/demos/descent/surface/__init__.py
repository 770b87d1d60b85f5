"""Gradient descent on the loss of a line, L(w, b)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bvstudio.data.world import FORMULA, Data
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Changes, Demo
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues, declared
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.descent.common.stepping import (
    rate_actions,
    rates_around,
    step_timeline,
)
from bvstudio.demos.descent.surface import compute as surface_result
from bvstudio.demos.descent.surface import picture as surface_picture
from bvstudio.demos.descent.surface import words as surface_words
from bvstudio.demos.descent.surface.compute import Problem, SurfaceResult
from bvstudio.demos.descent.surface.picture import SurfacePicture
from bvstudio.demos.descent.surface.rates import good_rate, good_scale, rate_for, top_rate
from bvstudio.demos.descent.surface.settings import (
    ADAPTIVE,
    OPTIMIZERS,
    SurfaceSettings,
    SurfaceView,
    read_racer,
)
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, exact, tr

_LECTURE = {"start_w": -4.0, "start_b": -120.0, "steps": 100_000, "frame": END}
# Close enough to see how far along the valley the run has come.
_VALLEY = {"ranges": [("map", -5.0, 8.0, -205.0, -105.0)]}


def _try_rate(picture: SurfacePicture, kind: str) -> Changes:
    result = picture.result
    changes: dict[str, object] = {"rate": rate_for(kind, result.problem, result.settings)}
    if kind == "diverging":  # Room for the first few swings outwards.
        (w, b), (across, up) = picture.loss.best, picture.reach
        changes["ranges"] = [("map", w - 3 * across, w + 3 * across, b - 3 * up, b + 3 * up)]
    return changes


def _good_rate(now: SceneValues, picture: SurfacePicture) -> Changes:
    return {"rate": good_rate(picture.result.problem, picture.result.settings)}


def _racer(name: str, problem: Problem, settings: SurfaceSettings) -> str:
    return f"{name} {good_rate(problem, replace(settings, optimizer=name))}"


def _race(now: SceneValues, picture: SurfacePicture) -> Changes:
    problem, settings = picture.result.problem, replace(picture.result.settings, optimizer="plain")
    return {
        "optimizer": "plain",
        "rate": good_rate(problem, settings),
        "racers": [_racer(name, problem, settings) for name in OPTIMIZERS if name != "plain"],
        "steps": max(now.steps, 60),
        "page": "race",
        "frame": END,
    }


def _settings(values: Changes) -> SurfaceSettings:
    return SurfaceSettings(**{k: v for k, v in values.items() if k in declared(SurfaceSettings)})


def _scale_that_suits(data: Data, values: Changes) -> str:
    try:
        return good_scale(data, _settings(values))
    except UserError:
        return "none"  # `compute` will say what is wrong.


def _rates_that_suit(data: Data, values: Changes) -> Changes:
    """The rate, and that of each racer which has its own."""
    settings = _settings(values)
    try:
        problem = Problem.of(data, settings)
    except UserError:
        return {}
    racers = tuple(
        _racer(name, problem, settings) if rate else name
        for name, rate in map(read_racer, settings.racers)
    )
    return {"rate": good_rate(problem, settings), "racers": racers}


class Surface(Demo[SurfaceSettings, SurfaceView, SurfaceResult, SurfacePicture]):
    settings = SurfaceSettings
    view = SurfaceView
    uses = ("formula", "regression")
    opens_on = "formula"
    order = ("rate", "steps", "optimizer", "scale", "start_w", "start_b", "batch", "reduction")
    pages: ClassVar[Mapping[str, str]] = {
        "linked": N_("Map"),
        "update": N_("Update"),
        "shares": N_("Shares"),
        "race": N_("Race"),
        "solid": N_("3-D"),
    }
    actions = (
        *rate_actions(_try_rate, lambda now: now.optimizer not in ADAPTIVE),
        Action(
            N_("Stuck"),
            N_("100,000 plain steps on the lecture's points stall in a narrow valley."),
            _LECTURE | _VALLEY | {"rate": 1e-6},
            data="lecture",
            heading=N_("The lecture's run"),
        ),
        Action(
            N_("Cure: Adagrad"),
            N_("The same run, with a rate of its own for each weight."),
            _LECTURE | _VALLEY | {"rate": 1.0, "optimizer": "adagrad"},
            data="lecture",
            heading=N_("The lecture's run"),
        ),
        Action(
            N_("Cure: standardise"),
            N_("The same start, with x standardised: the valley becomes a round bowl."),
            _LECTURE | {"rate": 0.02, "scale": "standard", "steps": 30},
            data="lecture",
            heading=N_("The lecture's run"),
        ),
        Action(
            N_("Work it by hand"),
            N_("Three points, and numbers small enough for the blackboard."),
            {"rate": 0.01, "page": "update", "in_phases": True},
            data="three_points",
        ),
        Action(N_("Race all five"), N_("Every optimizer, each at a rate that suits it."), _race),
        Action(
            N_("End the race"),
            N_("Keep only the chosen optimizer."),
            {"racers": (), "page": ""},
            when=lambda now: bool(now.racers),
        ),
        Action(N_("Pick a rate"), N_("A rate that suits this optimizer and data."), _good_rate),
        Action(
            N_("See it in Fit"),
            N_("The same line, solved exactly."),
            {"degree": 1, "test_share": 0.0},
            demo="fit.curve",
        ),
    )

    def compute(self, data: Data, settings: SurfaceSettings, tick: Tick) -> SurfaceResult:
        return surface_result.compute(data, settings, tick)

    def prepare(self, result: SurfaceResult, tick: Tick) -> SurfacePicture:
        return surface_picture.prepare(result)

    def describe(self, picture: SurfacePicture, view: SurfaceView) -> Description:
        return surface_words.describe(picture, view)

    def timeline(self, picture: SurfacePicture, view: SurfaceView) -> Timeline:
        runners = picture.result.runners
        if view.page == "race":  # It goes on when the first racer has diverged.
            return step_timeline(max(r.run.last for r in runners), replace(view, in_phases=False))
        in_phases = view.in_phases and view.page != "shares"
        return step_timeline(runners[0].run.last, replace(view, in_phases=in_phases))

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        names = ["scale"]
        if data is FORMULA:
            names += ["points", "noise", "start_w", "start_b", "rate"]
        suited = {name: getattr(SurfaceSettings, name) for name in names}
        if data is not FORMULA:
            origin = {"start_w": 0.0, "start_b": 0.0}
            suited |= {
                **super().defaults_for(data, given),
                **default_columns(data, given),
                **origin,
            }
            if given.keys().isdisjoint(("scale", "rate")):
                suited["scale"] = _scale_that_suits(data, {**suited, **given})
        elif given.keys().isdisjoint(("points", "optimizer", "reduction", "batch")):
            return suited
        if "rate" in given:
            return suited
        return {**suited, **_rates_that_suit(data, {**suited, **given})}

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        def changed(*names: str) -> bool:
            return any(
                changes.get(name, getattr(now, name)) != getattr(now, name) for name in names
            )

        implied = dict(forget_edits(now, changes))
        if changed("scale", "truth"):
            implied["ranges"] = ()
        if changed("x", "y"):
            # Other columns have other units, in which the old start and rate mean nothing.
            implied |= {"start_w": 0.0, "start_b": 0.0}
            # Raw weights that did not arrive were chosen on purpose, and stay.
            free = now.scale == "none" and changes.keys().isdisjoint(("scale", "rate"))
            if free and _scale_that_suits(now.data, vars(now)) == "none":
                implied["scale"] = _scale_that_suits(now.data, {**vars(now), **implied, **changes})
        if changed("x", "y", "scale") and "rate" not in changes:
            implied |= _rates_that_suit(now.data, {**vars(now), **implied, **changes})
        return implied

    def slider_ranges(self, picture: SurfacePicture) -> Mapping[str, tuple[float, float]]:
        return {"rate": rates_around(top_rate(picture.result.problem, picture.result.settings))}

    def slider_marks(self, picture: SurfacePicture) -> Mapping[str, tuple[float, str]]:
        limit = picture.loss.rate_limit
        label = tr("limit {rate}", rate=exact(limit, 4))
        return {"rate": (limit, label)} if picture.result.limited else {}


DEMO = Surface()
