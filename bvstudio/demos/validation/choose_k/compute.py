"""The numbers of the Choosing K demo."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.families import within_sample
from bvstudio.demos.core.demo import Result
from bvstudio.demos.validation.choose_k.settings import HOLDOUT_FOLDS, ChooseKSettings
from bvstudio.demos.validation.choose_k.universes import (
    TEST_POINTS,
    class_count,
    draw_universes,
    stratified,
)
from bvstudio.demos.validation.common.notices import unsure_notices
from bvstudio.engine.basics import Floats, Samples, Tick, blocks, part_of, stream
from bvstudio.engine.metrics import rounding_error
from bvstudio.engine.selection import fold_count
from bvstudio.engine.selection.folds import (
    BATCH,
    fit_samples,
    fold_batches,
    fold_errors,
    refit_folds,
    spread,
)
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr

MOST_DOTS = 300


@dataclass(frozen=True, kw_only=True, eq=False)
class ChooseKResult(Result):
    """`estimates` has shape (values of K + 1, universes). Its last line is the single hold-out."""

    settings: ChooseKSettings
    folds: tuple[int, ...]
    first: Samples
    estimates: Floats
    true_error: float
    # Errors up to this are rounding alone.
    floor: float
    fit_variance: Floats
    variance_among_folds: Floats

    @property
    def mean(self) -> Floats:
        return np.asarray(self.estimates.mean(axis=1))

    @property
    def spread(self) -> Floats:
        return spread(self.estimates)

    @property
    def pessimism(self) -> Floats:
        """By what share the mean estimate is too high. Undefined when the true error is 0."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.mean / (self.true_error if self.true_error > self.floor else np.nan) - 1

    def numbers(self) -> Mapping[str, object]:
        columns = {"cv_mean": self.mean, "cv_spread": self.spread, "pessimism": self.pessimism}
        return {
            "folds": self.folds,
            "true_error": self.true_error,
            **{name: values[:-1] for name, values in columns.items()},
            "fit_variance": self.fit_variance,
            "variance_among_folds": self.variance_among_folds,
            "holdout_mean": self.mean[-1],
            "holdout_spread": self.spread[-1],
        }


def compute(data: Data, settings: ChooseKSettings, tick: Tick) -> ChooseKResult:
    universes, rows, folds, runs = (
        settings.universes,
        settings.points,
        settings.folds,
        settings.runs,
    )
    classes = class_count(data, settings)
    settings.check_model(rows, classes)
    if universes > settings.most_universes:
        message = tr(
            "With this many points and folds, universes may be at most {most}.",
            most=f"{settings.most_universes:,}",
        )
        raise UserError(message, "universes")

    world = draw_universes(data, settings, classes)
    drawn, shuffler, model = world.samples, stream(settings.seed, "folds"), settings.chosen
    # A class has no variance, so its fits are not probed.
    at, weights = (None, np.empty(0)) if classes else fold_count.probes(model)
    estimates, true_errors = np.empty((len(folds) + 1, universes)), np.empty(universes)
    means, within = np.empty((2, len(folds), universes, len(weights)))
    determined = True
    for part in blocks(universes, max(rows, TEST_POINTS), BATCH):
        order = shuffler.random_sample(drawn.y[part].shape).argsort(axis=1)
        for values in drawn:
            values[part] = values[part][np.arange(len(order))[:, None], order]
        samples = Samples(drawn.x[part], drawn.y[part])
        block = part_of(tick, part.start / universes, part.stop / universes)
        [fits] = fit_samples([model], *samples, classes, part_of(block, 0, 0))
        true_errors[part] = world.true_errors(fits, part)
        for index, count in enumerate(runs):
            share = part_of(
                block, sum(runs[:index]) / sum(runs), sum(runs[: index + 1]) / sum(runs)
            )
            balances = classes and settings.scheme == "stratified"
            x, y = stratified(samples, count) if balances else samples
            batches = fold_batches(rows, count, BATCH // len(x))
            found = refit_folds([model], x, y, batches, at, share, classes)
            errors, curves = (
                fold_errors(found.residuals[0], count, settings.measure),
                found.curves[0],
            )
            if count == min(HOLDOUT_FOLDS, rows):
                estimates[-1, part] = errors[:, 0]
            if count in folds:
                estimates[index, part] = errors.mean(axis=1)
            if count in folds and not classes:
                means[index, part], within[index, part] = curves.mean(1), curves.var(1)
                determined &= bool(found.determined[0])

    variances = [
        (np.nan, np.nan) if classes else fold_count.fit_variances(*pair, weights)
        for pair in zip(means, within, strict=True)
    ]
    floor = rounding_error(drawn.y, settings.measure)
    errors = np.vstack([estimates[:-1], true_errors])
    notices = [] if classes else unsure_notices(determined, errors, floor)
    notices += within_sample(model, rows - math.ceil(rows / folds[0]))[1]
    if universes > MOST_DOTS:
        template = N_("The plot draws {drawn} of the {count} universes. The numbers use them all.")
        notices.append(Notice("sample_drawn", template, drawn=MOST_DOTS, count=f"{universes:,}"))
    return ChooseKResult(
        notices=tuple(notices),
        settings=settings,
        folds=folds,
        first=Samples(drawn.x[:1].copy(), drawn.y[:1].copy()),
        estimates=estimates,
        true_error=float(true_errors.mean()),
        floor=floor,
        fit_variance=np.array([total for total, _ in variances]),
        variance_among_folds=np.array([among for _, among in variances]),
    )
