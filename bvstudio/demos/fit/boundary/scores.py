"""Classifiers fitted to one sample, and their errors along a sweep."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.inputs import EncodedRows
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.cache import cached
from bvstudio.demos.fit.boundary.settings import BoundarySettings
from bvstudio.demos.fit.common.errors import ErrorCurves, findings_for, path_penalties
from bvstudio.engine.basics import Bools, Tick, part_of
from bvstudio.engine.models.model import ClassFit, Model
from bvstudio.engine.models.tree import DecisionTree
from bvstudio.engine.selection.verdict import Judgement, judge

# The usual sweep stops at this many weights, and at this flexibility: only neighbours go further.
MOST_WEIGHTS, MOST_LEVEL = 60, 300


@dataclass(frozen=True, eq=False)
class Misses:
    """A fit, and the rows whose class is not its likeliest."""

    fit: ClassFit
    train: Bools
    test: Bools


def one_class(rows: LabelledRows) -> bool:
    return bool(rows.train.y.min() == rows.train.y.max())


def _misses(
    rows: LabelledRows, x: EncodedRows, models: Sequence[Model], *, tick: Tick
) -> dict[Model, Misses]:
    if not models:
        return {}
    # From one class every family learns the same, and no finite weights can say it.
    used = [DecisionTree(0)] * len(models) if one_class(rows) else models
    y, classes = rows.train.y.astype(np.intp), len(rows.classes)
    fits = used[0].classify_each(used, x.train, y, classes, part_of(tick, 0, 0.6))
    predicted = used[0].predict_each(fits, np.concatenate([x.train, x.test]), part_of(tick, 0.6, 1))
    wrong = np.split(predicted != np.append(y, rows.test.y), [len(y)], axis=1)
    return {model: Misses(*own) for model, *own in zip(models, fits, *wrong, strict=True)}


# While a slider moves, the usual sweep is kept; while the threshold moves, the chosen model too.
_usual, _chosen = cached(_misses), cached(_misses)


def sweep_errors(
    rows: LabelledRows, x: EncodedRows, settings: BoundarySettings, model: Model, tick: Tick
) -> tuple[ClassFit, ErrorCurves]:
    """The model's fit, and the misclassification rates of it and its rivals."""
    count, penalties = len(rows.trains), path_penalties(settings.scale, len(rows.trains))
    family = settings.swept(model.usual(count), penalties)
    most = max(MOST_WEIGHTS, len(x.names) + 1)
    steady = {
        value: rival
        for value, rival in zip(family.values, family.models, strict=True)
        if not family.by_flexibility
        or (rival.weight_count(len(x.names)) <= most and value <= MOST_LEVEL)
    }
    sweep = settings.swept([*steady, model.level], [*steady, settings.penalty])
    scored = _usual(rows, x, list(steady.values()), tick=part_of(tick, 0, 0.8))
    scored = scored | _chosen(rows, x, [model] * (model not in scored), tick=part_of(tick, 0.8, 1))

    rising = [sweep.models[index] for index in sweep.simplest_first]
    train = np.array([scored[m].train.sum() for m in rising], dtype=np.float64)
    tests = np.array([scored[m].test for m in rising])
    judged = judge(train, np.full(len(train), np.nan), count, tests)
    findings = findings_for(rising, [Judgement()] * len(judged) if model.averages else judged)
    swept = [scored[m] for m in sweep.models]
    return scored[model].fit, ErrorCurves(
        sweep,
        sweep.models.index(model),
        np.array([one.train.mean() for one in swept]),
        np.array([one.test.mean() if len(one.test) else np.nan for one in swept]),
        [findings[m] for m in sweep.models],
        (penalties[1], penalties[-1]),
    )
