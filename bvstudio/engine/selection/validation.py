"""Cross-validation of any inputs, for numbers or classes, one fold after another.

A fold's encoding, scaling and fits are learnt from its training rows alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Tick, no_tick, part_of
from bvstudio.engine.metrics import Metric, error
from bvstudio.engine.models.encoding import Encoding, RawInputs
from bvstudio.engine.models.model import ClassFit, Fit, Model
from bvstudio.engine.selection.folds import fold_errors
from bvstudio.engine.selection.schemes import Folds


def fit_all(
    models: Sequence[Model], x: Floats, y: Floats, classes: int, tick: Tick = no_tick
) -> Sequence[Fit]:
    """With `classes` of 0, y holds numbers."""
    if classes:
        return models[0].classify_each(models, x, y.astype(np.intp), classes, tick)
    return models[0].fit_each(models, x, y, tick)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """`residuals` (models, N) are y − ŷ in the folds' order, and NaN where a row only trains."""

    residuals: Floats
    # For each model: whether every fold's rows determined it, and whether some were separable.
    determined: Bools
    separable: Bools
    # (N, columns): where a validation row had a level that its fold's training rows lacked.
    unseen: Bools


def validate(
    models: Sequence[Model],
    inputs: RawInputs,
    y: Floats,
    classes: int,
    folds: Folds,
    tick: Tick = no_tick,
) -> HeldOut:
    residuals = np.full((len(models), len(y)), np.nan)
    determined, separable = np.ones(len(models), dtype=bool), np.zeros(len(models), dtype=bool)
    unseen = np.zeros(inputs.values.shape, dtype=bool)
    for fold in range(len(folds)):
        own = part_of(tick, fold / len(folds), (fold + 1) / len(folds))
        own(0)
        trains, validates = folds.trains(fold), folds.validates(fold)
        train, held = inputs[trains], inputs[validates]
        encoding = Encoding(train)
        fits = fit_all(models, encoding(train), y[trains], classes, part_of(own, 0, 0.6))
        predicted = models[0].predict_each(fits, encoding(held), part_of(own, 0.6, 1))
        residuals[:, folds.edges[fold] : folds.edges[fold + 1]] = y[validates] - predicted
        unseen[validates] = encoding.unseen(held)
        # An indicator is its own square: that leaves logistic weights open, but no prediction.
        determined &= [bool(classes) or fit.determined for fit in fits]
        separable |= [isinstance(fit, ClassFit) and fit.separable for fit in fits]
    return HeldOut(residuals, determined, separable, unseen)


def errors_by_fold(residuals: Floats, folds: Folds, metric: Metric) -> Floats:
    """E₁ … E_K, of shape (models, K)."""
    sizes = np.diff(folds.edges)
    if not folds.in_time and np.ptp(sizes) <= 1 and (np.diff(sizes) <= 0).all():
        return fold_errors(residuals, len(folds), metric)
    parts = np.split(residuals, folds.edges, axis=1)[1:-1]
    return np.column_stack([error(part, metric) for part in parts])
