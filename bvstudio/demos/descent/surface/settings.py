"""The settings and view of the loss surface."""

import re
from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.common.settings import SCALES, SampleSettings, on_world
from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import When, choice, gesture, inherit, layer, number, typed
from bvstudio.demos.descent.common.stepping import MAX_RATE, MIN_RATE, DescentSettings, DescentView
from bvstudio.engine.models.model import Scale
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

OPTIMIZERS = {
    "plain": N_("Plain"),
    "momentum": N_("Momentum"),
    "adagrad": N_("Adagrad"),
    "rmsprop": N_("RMSProp"),
    "adam": N_("Adam"),
}
# These divide by the size of past slopes, so their rate is a distance.
ADAPTIVE = ("adagrad", "rmsprop", "adam")
MAX_RACERS = 5


def read_racer(text: str) -> tuple[str, float | None]:
    """The optimizer that `adam` or `adam 0.3` names, and its own rate if it has one."""
    name, rest = [*re.split(r"[\s:=]+", text.strip().lower(), maxsplit=1), ""][:2]
    if name not in OPTIMIZERS:
        names = listing(OPTIMIZERS)
        raise UserError(tr("“{name}” is not one of {names}.", name=shorten(name), names=names))
    try:
        rate = float(rest) if rest else None
    except ValueError:
        rate = 0.0
    if rate is not None and not MIN_RATE <= rate <= MAX_RATE:
        message = tr("A rate must be a number from 1e-12 to 100, not “{text}”.", text=shorten(rest))
        raise UserError(message)
    return name, rate


def _clean_racers(items: tuple[str, ...]) -> tuple[str, ...]:
    racers = [read_racer(item) for item in items if item.strip()]
    if len(racers) > MAX_RACERS:
        raise UserError(tr("At most {most} more optimizers can race.", most=MAX_RACERS))
    return tuple(name if rate is None else f"{name} {rate!r}" for name, rate in racers)


def _running(*names: str) -> When:
    return If(lambda now: now.optimizer in names or any(r.startswith(names) for r in now.racers))


def _on_map(now: "SurfaceValues") -> bool:
    return bool(now.page != "solid")


If = Predicate["SurfaceValues"]


@dataclass(frozen=True, kw_only=True)
class SurfaceSettings(DescentSettings, SampleSettings):
    truth: str = inherit(SampleSettings, "truth", "2*x + 1")
    points: int = inherit(SampleSettings, "points", 10)
    noise: float = inherit(SampleSettings, "noise", 0.4)
    seed: int = inherit(
        SampleSettings, "seed", 1, when=If(lambda now: on_world(now) or now.batch > 0)
    )
    optimizer: str = choice(
        "plain",
        N_("Optimizer"),
        N_("The rule that turns slopes into moves."),
        OPTIMIZERS,
        main=True,
    )
    scale: Scale = choice(
        "none",
        N_("Weights"),
        N_("Descend on the raw weights, or on those of x standardised to mean 0 and spread 1."),
        SCALES,
        main=True,
    )
    start_w: float = number(
        -1.0, N_("Start w"), N_("The first slope, in the data's units. Or click the map."), None
    )
    start_b: float = number(
        -1.2, N_("Start b"), N_("The first intercept, in the data's units. Or click the map."), None
    )
    batch: int = number(
        0,
        N_("Batch size"),
        N_("How many rows each step uses; 0 is all of them."),
        (0, 1_000_000),
        slider=(0, 32),
    )
    reduction: Literal["sum", "mean"] = choice(
        "sum",
        N_("Loss"),
        N_("Add up the squared errors, or take their mean."),
        {"sum": N_("Sum of squares"), "mean": N_("Mean of squares")},
    )
    racers: tuple[str, ...] = typed(
        (),
        N_("Race against"),
        N_("More optimizers, each with its own rate if you like, as in: momentum, adam 0.3"),
        clean=_clean_racers,
    )
    momentum: float = number(
        0.9,
        N_("Momentum β"),
        N_("The share of the last move that is kept."),
        (0, 0.9999),
        when=_running("momentum"),
    )
    decay: float = number(
        0.9,
        N_("RMSProp ρ"),
        N_("How slowly RMSProp forgets past squared slopes."),
        (0, 0.9999),
        when=_running("rmsprop"),
    )
    beta1: float = number(
        0.9,
        N_("Adam β₁"),
        N_("How slowly Adam forgets past slopes."),
        (0, 0.9999),
        when=_running("adam"),
    )
    beta2: float = number(
        0.999,
        N_("Adam β₂"),
        N_("How slowly Adam forgets past squared slopes."),
        (0, 0.999999),
        when=_running("adam"),
    )
    epsilon: float = number(
        1e-8,
        N_("Guard ε"),
        N_("Added to the root of the squared slopes, so that nothing is divided by 0."),
        (1e-16, 1),
        log=True,
        when=_running(*ADAPTIVE),
    )


@dataclass(frozen=True, kw_only=True)
class SurfaceView(DescentView):
    show_best: bool = layer(
        True, N_("Best fit"), N_("The lowest point of the loss, and its line."), answer=True
    )
    show_arrow: bool = layer(
        True, N_("Downhill arrow"), N_("The direction of −∇L at this step."), when=_on_map
    )
    show_residuals: bool = layer(
        False,
        N_("Residuals"),
        N_("The gap between each point and the line."),
        when=If(lambda now: now.page in ("linked", "solid")),
    )
    axes: Literal["auto", "equal", "fill"] = choice(
        "auto",
        N_("Map axes"),
        N_("The arrow looks normal to the contours only when w and b have one scale."),
        {"auto": N_("Automatic"), "equal": N_("One scale"), "fill": N_("Fill the frame")},
        when=_on_map,
    )
    turn: float = number(
        -30.0,
        N_("Turn"),
        N_("The camera's bearing in degrees. Or drag the surface."),
        (-180, 180),
        when=If(lambda now: not _on_map(now)),
    )
    tilt: float = number(
        32.0,
        N_("Tilt"),
        N_("The camera's height in degrees. Or drag the surface."),
        (5, 90),
        when=If(lambda now: not _on_map(now)),
    )
    selected: int = gesture(0, N_("The row whose share is picked out; 0 is none."), of_data=True)


class SurfaceValues(SurfaceSettings, SurfaceView, SceneValues): ...
