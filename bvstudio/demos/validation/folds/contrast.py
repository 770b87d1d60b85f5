"""What plain folds would have done with the same rows, to show why another scheme exists."""

from dataclasses import dataclass, field, replace

import numpy as np

from bvstudio.demos.validation.folds.compute import FoldsResult
from bvstudio.demos.validation.folds.rows import deal
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.selection.schemes import Folds
from bvstudio.engine.selection.validation import errors_by_fold, validate

# Rows and folds beyond these are too thin to see.
MOST_COLUMNS, MOST_LINES = 240, 10


@dataclass(frozen=True, eq=False)
class Contrast:
    plain: Folds
    # Some rows in order of their class, group or time, and which of those each has, from 0.
    shown: Ints
    kinds: Ints
    # Stratified: the rarest class, and its rows in each plain and each stratified fold.
    rarest: int = 0
    counts: Ints | None = None
    # Otherwise: the plain folds' errors and winner, and the share of the rows that they validate
    # with a model that trained on the same group, or on a later time.
    cv_error: Floats = field(default_factory=lambda: np.empty(0))
    best: int = 0
    leaked: float = 0.0


def contrast(result: FoldsResult, tick: Tick) -> Contrast:
    rows, settings, y = result.rows, result.settings, result.sample.train.y
    shuffle = settings.shuffle or result.dealt.in_time
    plain = deal(rows, replace(settings, scheme="plain", folds=result.folds, shuffle=shuffle))[0]
    stratified = settings.scheme == "stratified"
    kinds = y.astype(np.intp) if stratified else np.unique(rows.keys, return_inverse=True)[1]
    shown = np.argsort(kinds, kind="stable")[:: -(-len(y) // MOST_COLUMNS)]
    found = Contrast(plain, shown, kinds[shown])
    if stratified:
        present, sizes = np.unique(kinds, return_counts=True)
        rarest = int(present[sizes.argmin()])
        counts = [
            np.bincount(folds.of_row[kinds == rarest], minlength=len(folds))
            for folds in (plain, result.dealt)
        ]
        return replace(found, rarest=rarest, counts=np.array(counts))
    held = validate(result.sweep.models, rows.train, y, rows.classes, plain, tick)
    with np.errstate(over="ignore"):
        errors = errors_by_fold(held.residuals, plain, settings.measure).mean(axis=1)
    leaked = _leaked(kinds, plain, result.dealt.in_time)
    return replace(found, cv_error=errors, best=int(result.sweep.best(errors)[0]), leaked=leaked)


def _leaked(kinds: Ints, plain: Folds, in_time: bool) -> float:
    count = 0
    for fold in range(len(plain)):
        trained, held = kinds[plain.trains(fold)], kinds[plain.validates(fold)]
        count += int((held < trained.max() if in_time else np.isin(held, trained)).sum())
    return count / len(kinds)
