"""The settings of an experiment in many universes."""

from dataclasses import dataclass

from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.demos.core.settings import inherit, number
from bvstudio.text import N_

MAX_UNIVERSES = 100_000


def universes_setting(default: int, *, main: bool = False) -> int:
    return number(
        default,
        N_("Universes M"),
        N_("How many times the experiment is repeated, each time on a sample of its own."),
        (1, MAX_UNIVERSES),
        log=True,
        main=main,
    )


@dataclass(frozen=True, kw_only=True)
class UniverseSettings(ModelSettings, SampleSettings):
    noise: float = inherit(SampleSettings, "noise", 0.4, main=True)
    points: int = inherit(SampleSettings, "points", 10, main=True)
    universes: int = universes_setting(5000)
