"""The settings of an experiment in many universes."""

from dataclasses import dataclass
from typing import ClassVar

from bvstudio.data.world import FORMULA, Data, Truth, World
from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.settings import SampleSettings, has_columns
from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import check, columns, inherit, number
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
    features: tuple[str, ...] = columns(
        N_("Further features"),
        N_("More columns to predict from, beside x. Each fit is then no single curve."),
        "number",
        "text",
        apart=("x", "y"),
        products=True,
        main=True,
        when=has_columns,
    )
    universes: int = universes_setting(5000)
    bootstrap: bool = check(
        False,
        N_("Resample one sample"),
        N_("Treat one sample of this world as a table with no known truth: the bootstrap."),
        when=Predicate["UniverseValues"](lambda now: world_truth(now.data, now)),
    )

    # The points in all that a long table starts with.
    usual_work: ClassVar[int] = 5_000_000

    def cost(self, rows: int) -> int:
        """The work for each of so many rows, in one universe."""
        return self.chosen.cost

    @property
    def several_inputs(self) -> bool:
        return bool(self.features)


class UniverseValues(UniverseSettings, SceneValues): ...


def world_truth(data: Data, settings: UniverseSettings) -> Truth | None:
    """The truth of a world that draws tables, if it is about these columns, unedited."""
    truth = data.truth if isinstance(data, World) else None
    edited = settings.moved or settings.deleted or settings.features
    return (
        truth if truth and (truth.x, truth.y) == (settings.x, settings.y) and not edited else None
    )


def has_truth(now: UniverseValues) -> bool:
    return now.data is FORMULA or bool(world_truth(now.data, now) and not now.bootstrap)


def one_input(now: UniverseSettings) -> bool:
    return not now.features
