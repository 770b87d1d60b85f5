"""Leakage: a choice that sees the validation rows makes noise look like signal."""

from bvstudio.demos.core.demo import Demo, Page
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.validation.leakage.compute import LeakageResult, compute_leakage
from bvstudio.demos.validation.leakage.settings import LeakageSettings, LeakageValues, LeakageView
from bvstudio.demos.validation.leakage.words import describe_columns, describe_nested
from bvstudio.text import N_, tr


def _timeline(result: LeakageResult, view: LeakageView) -> Timeline:
    folds = len(result.folds)

    def label(frame: int) -> str:
        if frame > folds:
            return tr("All universes")
        return tr("Fold {fold} of {folds}", fold=frame, folds=folds)

    return Timeline(1, folds + 1, label, pace=1)


DEMO = Demo(
    settings=LeakageSettings,
    view=LeakageView,
    values=LeakageValues,
    compute=compute_leakage,
    pages=(
        Page("columns", N_("Choosing columns"), describe_columns, _timeline),
        Page("nested", N_("Nested cross-validation"), describe_nested, _timeline),
    ),
)
