"""Several starts at once: their limit and their buttons."""

from collections.abc import Callable
from typing import Any, TypeVar

from bvstudio.demos.core.demo import Action
from bvstudio.demos.core.scene_values import Changes
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

MAX_STARTS = 6
T = TypeVar("T")


def clean_starts(starts: tuple[T, ...]) -> tuple[T, ...]:
    if len(starts) > MAX_STARTS:
        raise UserError(tr("At most {most} more starts can be kept.", most=MAX_STARTS))
    return starts


def start_actions(
    start_of: Callable[[Any], object], spread: Callable[[Any, Any], Changes]
) -> tuple[Action[Any, Any], ...]:
    heading = N_("Several starts")
    return (
        Action(
            N_("Keep this start"),
            N_("Keep this run in the picture, and then click to start elsewhere."),
            lambda now, picture: {"starts": (*now.starts, start_of(now))},
            heading=heading,
            when=lambda now: start_of(now) not in now.starts and len(now.starts) < MAX_STARTS,
        ),
        Action(
            N_("Spread starts"),
            N_("Starts across the plot: do they all end in one valley?"),
            spread,
            heading=heading,
        ),
        Action(
            N_("Clear starts"),
            N_("Keep only the present start."),
            {"starts": ()},
            heading=heading,
            when=lambda now: bool(now.starts),
        ),
    )
