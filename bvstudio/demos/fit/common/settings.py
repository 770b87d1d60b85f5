"""The settings, layers and buttons that both Fit demos have."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bvstudio.data.evolution import NOISE, POINTS
from bvstudio.demos.common.families import FamilySettings
from bvstudio.demos.common.sample import Sample
from bvstudio.demos.common.settings import (
    HoldoutSettings,
    HoldoutValues,
    MetricSettings,
    PenaltySettings,
    SampleValues,
    on_world,
)
from bvstudio.demos.core.demo import Action
from bvstudio.demos.core.settings import inherit, layer
from bvstudio.engine.basics import Floats
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.notices import Notice
from bvstudio.text import N_

NEXT = N_("Go on to")
RESTORE = Action[SampleValues, Any](
    N_("Restore the points"),
    N_("Undo every point that was moved, added or deleted."),
    {"moved": (), "deleted": ()},
    when=lambda now: now.moved or now.deleted,
)
IMPRECISE = Notice(
    "imprecise_coefficients",
    N_(
        "The coefficients of the plain powers nearly cancel, so they cannot give this fit to three"
        " digits. Use the centred equation, or subtract a middle value from the column."
    ),
)


def every_x(sample: Sample) -> Floats:
    """Where an equation must hold: the two ends, and a few hundred of the points."""
    x = np.concatenate([sample.train.x, sample.test.x])
    return np.concatenate([x[:: 1 + len(x) // 190], [x.min(), x.max()]])


def has_tests(now: HoldoutValues) -> bool:
    if on_world(now):
        return bool(now.test_points)
    return bool(now.test_share or now.train_rows or now.test_rows)


@dataclass(frozen=True, kw_only=True)
class FitSettings(HoldoutSettings, PenaltySettings, MetricSettings):
    """Both demos open on the evolution world, where y is in the hundreds."""

    points: int = inherit(HoldoutSettings, "points", POINTS)
    noise: float = inherit(HoldoutSettings, "noise", NOISE, slider=(0.01, 100), log=True)
    penalty_kind: PenaltyKind = inherit(FamilySettings, "penalty_kind", "ridge")


@dataclass(frozen=True, kw_only=True)
class Judging:
    """The layers that give away a test error. Each demo says on which pages they apply."""

    show_test: bool = layer(
        True, N_("Test points"), N_("The points kept out of the fit, and their error."), answer=True
    )
    show_verdict: bool = layer(
        True,
        N_("Best choice"),
        N_("The lowest test error, and the models that underfit or overfit beyond chance."),
        answer=True,
    )
