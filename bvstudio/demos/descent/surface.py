"""Gradient descent on the loss of a line, L(w, b)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bvstudio.data.world import FORMULA, Data
from bvstudio.demos.demo import Action, Changes, Demo
from bvstudio.demos.descent import surface_picture, surface_result, surface_words
from bvstudio.demos.descent.stepping import (
    MIN_RATE,
    RATE_SHARES,
    rate_actions,
    round_rate,
    step_timeline,
)
from bvstudio.demos.descent.surface_picture import SurfacePicture
from bvstudio.demos.descent.surface_result import Problem, SurfaceResult
from bvstudio.demos.descent.surface_settings import OPTIMIZERS, SurfaceSettings, SurfaceView
from bvstudio.demos.description import Description
from bvstudio.demos.sample import forget_edits, suit_columns
from bvstudio.demos.settings import Now, declared
from bvstudio.demos.timeline import END, Timeline
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, exact, tr

_LECTURE = {"start_w": -4.0, "start_b": -120.0, "steps": 100_000, "frame": END}
# Close enough to see how far along the valley the run has come.
_VALLEY = {"ranges": [("map", -5.0, 8.0, -205.0, -105.0)]}


def _try_rate(picture: SurfacePicture, kind: str) -> Changes:
    rate = round_rate(RATE_SHARES[kind] * picture.loss.rate_limit, 2)
    changes: dict[str, object] = {"rate": rate, "optimizer": "plain", "batch": 0}
    if kind == "diverging":  # Room for the first few swings outwards.
        (w, b), (across, up) = picture.loss.best, picture.reach
        changes["ranges"] = [("map", w - 3 * across, w + 3 * across, b - 3 * up, b + 3 * up)]
    return changes


def _good_rate(now: Now, picture: SurfacePicture) -> Changes:
    return {"rate": picture.result.problem.good_rate(now.optimizer, picture.result.settings)}


def _race(now: Now, picture: SurfacePicture) -> Changes:
    rate, settings = picture.result.problem.good_rate, picture.result.settings
    others = [f"{name} {rate(name, settings)}" for name in OPTIMIZERS if name != "plain"]
    return {
        "optimizer": "plain",
        "rate": rate("plain", settings),
        "racers": others,
        "steps": max(now.steps, 60),
        "page": "race",
        "frame": END,
    }


def _rate_that_suits(data: Data, values: Changes, given: Changes) -> Changes:
    """A rate for these values. If raw weights bear none, standardised ones, unless `given` says."""
    known = declared(SurfaceSettings)
    chosen = {name: value for name, value in {**values, **given}.items() if name in known}
    settings = replace(SurfaceSettings(), **chosen)
    try:
        problem = Problem.of(data, settings)
    except UserError:
        return {}  # `compute` will say what is wrong.
    if problem.loss.rate_limit < MIN_RATE and given.keys().isdisjoint(("scale", "rate")):
        standard = {"scale": "standard"}
        return {**standard, **_rate_that_suits(data, values, {**given, **standard})}
    return {"rate": problem.good_rate(settings.optimizer, settings)}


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
        *rate_actions(_try_rate),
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

    def suit(self, data: Data, given: Changes) -> Changes:
        if data is FORMULA:
            names = ("points", "noise", "start_w", "start_b", "rate")
            suited = {name: getattr(SurfaceSettings, name) for name in names}
            if given.keys().isdisjoint(("points", "optimizer", "reduction", "batch")):
                return suited
        else:
            origin = {"start_w": 0.0, "start_b": 0.0}
            suited = {**super().suit(data, given), **suit_columns(data, given), **origin}
        if "rate" in given:
            return suited
        return {**suited, **_rate_that_suits(data, suited, given)}

    def follow(self, now: Now, changes: Changes) -> Changes:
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
        # At the least rate, raw weights bore none at all, and standardising is the cure on offer.
        if changed("x", "y") or (changed("scale") and now.rate == MIN_RATE):
            implied |= _rate_that_suits(now.data, {**vars(now), **implied}, changes)
        return implied

    def slider_marks(self, picture: SurfacePicture) -> Mapping[str, tuple[float, str]]:
        limit = picture.loss.rate_limit
        label = tr("limit {rate}", rate=exact(limit, 4))
        return {"rate": (limit, label)} if picture.result.limited else {}


DEMO = Surface()
