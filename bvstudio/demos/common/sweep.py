"""Choosing what a demo sweeps, and the words for a sweep."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.common.families import FAMILY, FamilySettings, penalty_of, takes
from bvstudio.demos.core.scene_values import Changes, SceneValues
from bvstudio.demos.core.settings import choice
from bvstudio.engine.models.logistic import Logistic
from bvstudio.engine.models.model import Model
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.notices import UserError
from bvstudio.text import N_, exact, tr

Swept = Literal["degree", "penalty", "points"]


@dataclass(frozen=True, kw_only=True)
class SweepSettings(FamilySettings):
    sweep: Swept = choice(
        "degree",
        N_("Plot error against"),
        N_("What varies along the error plot. “degree” stands for any family's flexibility."),
        {"degree": N_("Degree"), "penalty": N_("Penalty λ")},
        main=True,
        when=takes("penalty"),
    )

    @property
    def penalised(self) -> bool:
        return self.penalty > 0 or self.sweep == "penalty"

    def swept(self, flexibilities: Iterable[float], penalties: Iterable[float]) -> Sweep:
        if self.sweep != "penalty":
            return Sweep.of(self.chosen, self.chosen.flexibility, flexibilities)
        if "penalty" not in self.taken:
            raise UserError(tr("This model has no penalty to vary."), "sweep")
        return Sweep.of(self.chosen, "penalty", penalties)


class SweepValues(SweepSettings, SceneValues): ...


def sweep_changes(now: SweepValues, changes: Changes) -> dict[str, object]:
    """A sweep of the penalty needs a family that has one, and another sweep has other axes."""
    further: dict[str, object] = {"ranges": ()} if now.changed(changes, "sweep", "model") else {}
    after = SweepValues.of({**vars(now), **changes})
    if after.sweep == "penalty" and "penalty" not in after.taken:
        penalised = Polynomial if after.task == "numbers" else Logistic
        further |= {"model": penalised.key} if "sweep" in changes else {"sweep": "degree"}
    return further


def value_text(sweep: Sweep, index: int) -> str:
    value = sweep.values[index]
    return exact(value, 3) if sweep.setting == "penalty" else f"{round(value):,}"


def phrase(sweep: Sweep, index: int) -> str:
    """One of the models, for the middle of a sentence."""
    if sweep.setting == "points":
        return "N = " + value_text(sweep, index)
    return (level_phrase if sweep.by_flexibility else penalty_phrase)(sweep.models[index])


def level_phrase(model: Model) -> str:
    return tr(FAMILY[model.key].phrase, value=exact(model.level))


def penalty_phrase(model: Model) -> str:
    return "λ = " + exact(penalty_of(model), 3)
