"""The settings of the optimizers and of batches."""

from dataclasses import dataclass, replace
from typing import Literal

from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import When, choice, number
from bvstudio.demos.descent.common.stepping import DescentSettings
from bvstudio.engine.descent.optimizers import Constants
from bvstudio.text import N_

OPTIMIZERS = {
    "plain": N_("Plain"),
    "momentum": N_("Momentum"),
    "adagrad": N_("Adagrad"),
    "rmsprop": N_("RMSProp"),
    "adam": N_("Adam"),
}
# These divide by the size of past derivatives, so their rate is a distance.
ADAPTIVE = ("adagrad", "rmsprop", "adam")
MAX_BATCH = 1_000_000


def _running(*names: str) -> When:
    return Predicate["OptimizerValues"](lambda now: not set(names).isdisjoint(now.running))


@dataclass(frozen=True, kw_only=True)
class OptimizerSettings(DescentSettings):
    optimizer: str = choice(
        "plain",
        N_("Optimizer"),
        N_("The rule that turns derivatives into moves."),
        OPTIMIZERS,
        main=True,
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
        N_("How slowly RMSProp forgets past squared derivatives."),
        (0, 0.9999),
        when=_running("rmsprop"),
    )
    beta1: float = number(
        0.9,
        N_("Adam β₁"),
        N_("How slowly Adam forgets past derivatives."),
        (0, 0.9999),
        when=_running("adam"),
    )
    beta2: float = number(
        0.999,
        N_("Adam β₂"),
        N_("How slowly Adam forgets past squared derivatives."),
        (0, 0.999999),
        when=_running("adam"),
    )
    epsilon: float = number(
        1e-8,
        N_("Guard ε"),
        N_("Added to the root of the squared derivatives, so that nothing is divided by 0."),
        (1e-16, 1),
        log=True,
        when=_running(*ADAPTIVE),
    )

    @property
    def running(self) -> tuple[str, ...]:
        """The optimizers in use."""
        return (self.optimizer,)

    @property
    def constants(self) -> Constants:
        return replace(
            super().constants,
            momentum=self.momentum,
            decay=self.decay,
            beta1=self.beta1,
            beta2=self.beta2,
            epsilon=self.epsilon,
        )


class OptimizerValues(OptimizerSettings, SceneValues): ...


@dataclass(frozen=True, kw_only=True)
class BatchSettings(OptimizerSettings):
    batch: int = number(
        0,
        N_("Batch size"),
        N_("How many rows each step uses; 0 is all of them."),
        (0, MAX_BATCH),
        slider=(0, 32),
    )
    reduction: Literal["sum", "mean"] = choice(
        "sum",
        N_("Loss"),
        N_("Add up the squared errors, or take their mean."),
        {"sum": N_("Sum of squares"), "mean": N_("Mean of squares")},
    )
