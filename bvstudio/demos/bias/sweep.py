"""The settings of bias.tradeoff, and the models and sample sizes that a sweep goes through."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.bias.models import (
    MAX_DEGREE,
    MODELS,
    Model,
    ModelSettings,
    is_polynomial,
    universes_setting,
    within_sample,
)
from bvstudio.demos.bias.universes import Resampled, Simulated
from bvstudio.demos.regression import has_columns, on_world
from bvstudio.demos.settings import choice, inherit, number
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

UNIVERSES = 2000
SIZES = (
    2,
    3,
    5,
    7,
    *(lead * power for power in (1, 10, 100, 1000) for lead in (10, 15, 20, 30, 50, 70)),
)
MOST_VALUES = 16


@dataclass(frozen=True, kw_only=True)
class SweepSettings(ModelSettings):
    sweep: str = choice(
        "degree",
        N_("Vary"),
        N_("What changes along the axis: the degree (or k, or the depth), the penalty or N."),
        {"degree": N_("Flexibility"), "penalty": N_("Penalty λ"), "points": N_("Points N")},
        main=True,
    )
    universes: int = universes_setting(UNIVERSES)
    points: int = inherit(
        ModelSettings,
        "points",
        10,
        when=lambda now: on_world(now) and (now.sweep != "points" or has_columns(now)),
    )
    model: str = inherit(
        ModelSettings,
        "model",
        "polynomial",
        choices={key: label for key, label in MODELS.items() if key != "constant"},
    )
    max_degree: int = number(
        7,
        N_("Highest degree"),
        N_("The sweep runs from degree 0 to this one."),
        (1, MAX_DEGREE),
        main=True,
        when=lambda now: is_polynomial(now) and now.sweep == "degree",
    )
    max_points: int = number(
        200,
        N_("Most points"),
        N_("The largest sample of the learning curve. On a table, at most all its rows."),
        (2, 10_000),
        log=True,
        main=True,
        when=lambda now: now.sweep == "points",
    )
    degree: int = inherit(
        ModelSettings, "degree", 7, when=lambda now: is_polynomial(now) and now.sweep != "degree"
    )
    penalty: float = inherit(
        ModelSettings,
        "penalty",
        0.0,
        main=False,
        when=lambda now: is_polynomial(now) and now.sweep != "penalty",
    )
    scale: str = inherit(
        ModelSettings,
        "scale",
        "standard",
        when=lambda now: is_polynomial(now) and (now.penalty > 0 or now.sweep == "penalty"),
    )
    neighbours: int = inherit(
        ModelSettings,
        "neighbours",
        3,
        when=lambda now: now.model == "neighbours" and now.sweep == "points",
    )
    max_depth: int = inherit(ModelSettings, "max_depth", 8)


@dataclass(frozen=True)
class Stop:
    """One place along a sweep. `value` is its degree, k, depth, λ or N."""

    value: float
    model: Model
    points: int


def stops_of(settings: SweepSettings, universes: Simulated | Resampled) -> list[Stop]:
    model, points = Model.of(settings), universes.points
    if settings.sweep == "points":
        rows = points if isinstance(universes, Resampled) else settings.max_points
        most = min(settings.max_points, rows)
        # Fewer points than this leave the model no freedom, and its fits say nothing of a trend.
        least = {"polynomial": model.size + 3, "neighbours": model.size}.get(model.kind, 3)
        least = max(least if least < most else most // 2, 1)
        sizes = sorted({least, most, *(n for n in SIZES if 1.2 * least < n < most / 1.2)})
        return [Stop(n, within_sample(model, n)[0], n) for n in sizes]
    if settings.sweep == "penalty":
        if model.kind != "polynomial":
            raise UserError(tr("Only polynomials have a penalty to vary."), "sweep")
        raw = isinstance(universes, Resampled) and model.scale == "none"
        powers = np.arange(-2.0, 13) if raw else np.arange(-4, math.log10(points) + 2.01, 0.5)
        penalties = [0.0, *(float(f"{10**power:.0e}") for power in powers)]
        return [Stop(penalty, replace(model, penalty=penalty), points) for penalty in penalties]
    if model.kind == "neighbours":
        every = np.arange(1, points + 1)
        spaced = every if points <= MOST_VALUES else np.geomspace(1, points, MOST_VALUES)
        sizes = sorted({round(k) for k in spaced.tolist()})
    else:
        sizes = list(range(1 + (model.size if model.kind == "tree" else settings.max_degree)))
    return [Stop(size, replace(model, size=size), points) for size in sizes]
