"""Round rates, the rate's slider, and the buttons that try a rate."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from bvstudio.demos.core.demo import Action
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import When
from bvstudio.demos.core.timeline import END
from bvstudio.demos.descent.common.stepping import MAX_RATE, MIN_RATE
from bvstudio.text import N_, exact, tr

# The four kinds of rate, as shares of the rate limit.
RATE_SHARES = {"small": 0.01, "right": 0.3, "swinging": 0.94, "diverging": 1.2}


def round_rate(rate: float, digits: int = 0) -> float:
    """An allowed rate with `digits` digits; with none, the next 1, 2 or 5 × 10ⁿ below."""
    rate = min(max(rate, MIN_RATE), MAX_RATE)
    if digits:
        return float(f"{rate:.{digits}g}")
    mantissa, exponent = f"{rate:e}".split("e")
    return float(f"{max(m for m in (1, 2, 5) if m <= float(mantissa))}e{exponent}")


def rates_around(rate: float) -> tuple[float, float]:
    """A slider's ends: powers of ten, from far below `rate` to well above it."""
    power = round(math.log10(min(max(rate, MIN_RATE), MAX_RATE)))
    return max(float(f"1e{power - 4}"), MIN_RATE), min(float(f"1e{power + 1}"), MAX_RATE)


def limit_mark(limit: float | None, digits: int) -> Mapping[str, tuple[float, str]]:
    return {"rate": (limit, tr("limit {rate}", rate=exact(limit, digits)))} if limit else {}


def rate_actions(
    changes_for: Callable[[Any, str], Changes], can_diverge: When | None = None
) -> tuple[Action[Any, Any], ...]:
    """A button for each of RATE_SHARES, which shows the end of its run."""

    def action(kind: str, label: str, help: str) -> Action[Any, Any]:
        def changes(now: object, picture: Any) -> Changes:
            return {"ranges": (), **changes_for(picture, kind), "frame": END, "phase": END}

        when = can_diverge if kind == "diverging" else None
        return Action(label, help, changes, heading=N_("Try a rate"), when=when)

    return (
        action("small", N_("Too small"), N_("A rate so small that the run barely gets going.")),
        action("right", N_("About right"), N_("A rate that goes down quickly and smoothly.")),
        action("swinging", N_("Oscillating"), N_("A rate at which each step overshoots.")),
        action("diverging", N_("Diverging"), N_("A rate at which each step overshoots further.")),
    )
