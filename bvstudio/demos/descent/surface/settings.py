"""The settings and view of the loss surface."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bvstudio.demos.common.settings import SCALES, SampleSettings, on_world
from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import choice, gesture, inherit, layer, number, typed
from bvstudio.demos.descent.common.optimizers import MAX_BATCH, OPTIMIZERS, BatchSettings
from bvstudio.demos.descent.common.stepping import MAX_RATE, MIN_RATE, DescentView
from bvstudio.engine.models.model import Scale
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

MAX_RACERS = 5


class Entry(NamedTuple):
    optimizer: str
    rate: float
    batch: int


def read_racer(text: str) -> tuple[str, float | None, int | None]:
    """From `adam` or `adam 0.3 batch 4`: the optimizer, and its own rate and batch size if any."""
    text, has_batch, size = (part.strip(" \t:=") for part in text.lower().partition("batch"))
    if has_batch and not (re.fullmatch("[0-9]{1,7}", size) and int(size) <= MAX_BATCH):
        message = tr(
            "A batch size comes last, and is a whole number from 0 to {most:,}, not “{text}”.",
            most=MAX_BATCH,
            text=shorten(size),
        )
        raise UserError(message)
    name, rest = [*re.split(r"[\s:=]+", text.strip() or "plain", maxsplit=1), ""][:2]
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
    return name, rate, int(size) if has_batch else None


def racer_text(name: str, rate: float | None, batch: int | None) -> str:
    return name + f" {rate!r}" * (rate is not None) + f" batch {batch}" * (batch is not None)


def _clean_racers(items: tuple[str, ...]) -> tuple[str, ...]:
    racers = [read_racer(item) for item in items if item.strip()]
    if len(racers) > MAX_RACERS:
        raise UserError(tr("At most {most} more optimizers can race.", most=MAX_RACERS))
    return tuple(racer_text(*racer) for racer in racers)


def _on_map(now: "SurfaceValues") -> bool:
    return bool(now.page != "solid")


If = Predicate["SurfaceValues"]


@dataclass(frozen=True, kw_only=True)
class SurfaceSettings(BatchSettings, SampleSettings):
    truth: str = inherit(SampleSettings, "truth", "2*x + 1")
    points: int = inherit(SampleSettings, "points", 10)
    noise: float = inherit(SampleSettings, "noise", 0.4)
    seed: int = inherit(
        SampleSettings,
        "seed",
        1,
        when=If(lambda now: on_world(now) or any(e.batch for e in now.entries)),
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
    racers: tuple[str, ...] = typed(
        (),
        N_("Race against"),
        N_("More runs, with their own rates or batch sizes if you like: adam 0.3, plain batch 1"),
        clean=_clean_racers,
    )

    @property
    def entries(self) -> list[Entry]:
        """The chosen optimizer and then the racers, each with the rate and batch that it uses."""
        return [
            Entry(name, rate or self.rate, self.batch if batch is None else batch)
            for name, rate, batch in [(self.optimizer, None, None), *map(read_racer, self.racers)]
        ]

    @property
    def running(self) -> tuple[str, ...]:
        return tuple(entry.optimizer for entry in self.entries)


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
