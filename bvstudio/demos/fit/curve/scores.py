"""Models fitted to one sample, scored on its training and test points, and judged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.families import penalty_of
from bvstudio.demos.common.sample import Sample
from bvstudio.demos.core.cache import cached
from bvstudio.demos.fit.common.errors import Finding, judge_fits, score
from bvstudio.engine.basics import Floats, Tick, blocks, part_of
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.model import Fit, FitList, Model
from bvstudio.engine.selection.sweep import Sweep


@dataclass(frozen=True, eq=False)
class Scored:
    """A fit with its two errors, its Σ(y − ŷ)² and y − ŷ at the test points."""

    fit: Fit
    train_error: float
    test_error: float
    squares: float
    test_residuals: Floats


def score_models(
    sample: Sample, models: Sequence[Model], metric: Metric, earlier: Fit | None, *, tick: Tick
) -> dict[Model, Scored]:
    train, test = sample.train, sample.test
    if not models:
        return {}
    if earlier is None:
        fits = models[0].fit_each(models, train.x, train.y, part_of(tick, 0, 0.5))
    else:
        fits = models[0].refit_each(models, earlier, train.x, train.y, part_of(tick, 0, 0.5))
    x, scored = np.concatenate([train.x, test.x]), []
    # A few at a time on a large table, which bounds both memory and the wait between ticks.
    for part in blocks(len(fits), len(x), 400_000):
        tick(0.5 + part.start / len(fits) / 2)
        trained, tested = np.split(FitList(fits[part]).predict(x), [len(train)], axis=1)
        errors = score(train.y, trained, metric), score(test.y, tested, metric)
        squares = score(train.y, trained, "mse") * len(train)
        scores = np.column_stack([*errors, squares]).tolist()
        rows = zip(fits[part], scores, test.y - tested, strict=True)
        scored += [Scored(fit, a, b, c, residuals) for fit, (a, b, c), residuals in rows]
    return dict(zip(models, scored, strict=True))


@cached
def findings_of(sweep: Sweep, scored: Mapping[Model, Scored], sample: Sample) -> list[Finding]:
    """The verdict on each swept model, against all that are scored."""
    if sweep.models[0].averages:
        return [Finding(None, False, None)] * len(sweep)
    models = [sweep.models[index] for index in sweep.simplest_first]
    if len(scored) > len(models):
        models = sorted(scored, key=lambda m: (scored[m].fit.parameters, m.level, -penalty_of(m)))
    row = [scored[model] for model in models]
    squares = np.array([one.squares if one.fit.determined else np.nan for one in row])
    parameters = np.array([one.fit.parameters for one in row])
    findings = judge_fits(
        models, sample.train.y, squares, parameters, np.array([one.test_residuals for one in row])
    )
    return [findings[model] for model in sweep.models]
