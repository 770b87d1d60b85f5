"""Gradient descent on the loss of a line, L(w, b)."""

from collections.abc import Mapping
from dataclasses import replace

from bvstudio.data.world import FORMULA, Data, World
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Demo, Page
from bvstudio.demos.core.scene_values import Changes, Predicate
from bvstudio.demos.core.settings import declared
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.descent.common.optimizers import ADAPTIVE, OPTIMIZERS
from bvstudio.demos.descent.common.rates import limit_mark, rate_actions, rates_around
from bvstudio.demos.descent.common.stepping import step_timeline
from bvstudio.demos.descent.surface.compute import Problem, compute
from bvstudio.demos.descent.surface.picture import SurfacePicture, prepare
from bvstudio.demos.descent.surface.rates import good_rate, good_scale, rate_for, top_rate
from bvstudio.demos.descent.surface.settings import (
    SurfaceSettings,
    SurfaceValues,
    SurfaceView,
    racer_text,
    read_racer,
)
from bvstudio.demos.descent.surface.words import describe
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.notices import UserError
from bvstudio.text import N_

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


def _good_rate(now: SurfaceValues, picture: SurfacePicture) -> Changes:
    return {"rate": good_rate(picture.result.problem, picture.result.settings)}


def _racer(name: str, problem: Problem, settings: SurfaceSettings, batch: int | None = None) -> str:
    own = replace(settings, optimizer=name, batch=settings.batch if batch is None else batch)
    return racer_text(name, good_rate(problem, own), batch)


def _race(now: SurfaceValues, picture: SurfacePicture) -> Changes:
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
        _racer(name, problem, settings, batch) if rate else racer_text(name, None, batch)
        for name, rate, batch in map(read_racer, settings.racers)
    )
    return {"rate": good_rate(problem, settings), "racers": racers}


def _timeline(picture: SurfacePicture, view: SurfaceView) -> Timeline:
    runners = picture.result.runners
    if view.page == "race":  # It goes on when the first racer has diverged.
        return step_timeline(max(r.run.last for r in runners), replace(view, in_phases=False))
    in_phases = view.in_phases and view.page != "shares"
    return step_timeline(runners[0].run.last, replace(view, in_phases=in_phases))


def _defaults_for(data: Data, given: Changes) -> Changes:
    names = ["scale"]
    if data is FORMULA:
        names += ["points", "noise", "start_w", "start_b", "rate"]
    suited = {name: getattr(SurfaceSettings, name) for name in names}
    if data is not FORMULA:
        origin = {"start_w": 0.0, "start_b": 0.0}
        drawn = data.defaults if isinstance(data, World) else {}
        suited |= {**drawn, **default_columns(data, given), **origin}
        if given.keys().isdisjoint(("scale", "rate")):
            suited["scale"] = _scale_that_suits(data, {**suited, **given})
    elif given.keys().isdisjoint(("points", "optimizer", "reduction", "batch")):
        return suited
    if "rate" in given:
        return suited
    return {**suited, **_rates_that_suit(data, {**suited, **given})}


def _implied_changes(now: SurfaceValues, changes: Changes) -> Changes:
    implied = dict(forget_edits(now, changes))
    if now.changed(changes, "scale", "truth"):
        implied["ranges"] = ()
    if now.changed(changes, "x", "y"):
        # Other columns have other units, in which the old start and rate mean nothing.
        implied |= {"start_w": 0.0, "start_b": 0.0}
        # Raw weights that did not arrive were chosen on purpose, and stay.
        free = now.scale == "none" and changes.keys().isdisjoint(("scale", "rate"))
        if free and _scale_that_suits(now.data, vars(now)) == "none":
            implied["scale"] = _scale_that_suits(now.data, {**vars(now), **implied, **changes})
    if now.changed(changes, "x", "y", "scale") and "rate" not in changes:
        implied |= _rates_that_suit(now.data, {**vars(now), **implied, **changes})
    return implied


def _slider_ranges(picture: SurfacePicture) -> Mapping[str, tuple[float, float]]:
    return {"rate": rates_around(top_rate(picture.result.problem, picture.result.settings))}


def _slider_marks(picture: SurfacePicture) -> Mapping[str, tuple[float, str]]:
    return limit_mark(picture.loss.rate_limit if picture.result.limited else None, 4)


ACTIONS: tuple[Action[SurfaceValues, SurfacePicture], ...] = (
    *rate_actions(_try_rate, Predicate[SurfaceValues](lambda now: now.optimizer not in ADAPTIVE)),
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
        N_("Batch against stochastic"),
        N_("One start and one rate, with all rows, eight rows or one row a step."),
        {
            "points": 40,
            "noise": 1.0,
            "reduction": "mean",
            "rate": 0.1,
            "steps": 60,
            "racers": ("plain batch 8", "plain batch 1"),
            "page": "race",
            "frame": END,
        },
        data="formula",
    ),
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
        {"test_share": 0.0},
        demo="fit.curve",
    ),
)

DEMO = Demo(
    settings=SurfaceSettings,
    view=SurfaceView,
    values=SurfaceValues,
    uses=("formula", "regression"),
    opens_on="formula",
    order=(
        "rate",
        "steps",
        "optimizer",
        "scale",
        "start_w",
        "start_b",
        "batch",
        "reduction",
        "schedule",
        "halve_every",
        "racers",
        "momentum",
        "decay",
        "beta1",
        "beta2",
        "epsilon",
    ),
    actions=ACTIONS,
    compute=compute,
    prepare=prepare,
    model_shown=lambda now, picture: Polynomial(1),
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    slider_ranges=_slider_ranges,
    slider_marks=_slider_marks,
    pages=(
        Page("linked", N_("Map"), describe, _timeline),
        Page("update", N_("Update"), describe, _timeline),
        Page("shares", N_("Shares"), describe, _timeline),
        Page("race", N_("Race"), describe, _timeline),
        Page("solid", N_("3-D"), describe, _timeline),
    ),
)
