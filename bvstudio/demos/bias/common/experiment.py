"""Fit models in every universe, and measure their bias and variance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bvstudio.demos.bias.common.settings import UniverseSettings
from bvstudio.demos.bias.common.universes import (
    Batch,
    Resampled,
    ResampledFeatures,
    Simulated,
    Universes,
)
from bvstudio.demos.common.inputs import check_terms
from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks, part_of
from bvstudio.engine.decomposition import Bundle, Decomposition, LeftOut, decompose, pooled
from bvstudio.engine.models.model import Fits, Model
from bvstudio.notices import UserError
from bvstudio.text import tr

# The most points that one run may fit, counted over all universes and models.
MAX_WORK = 100_000_000
# The most residuals held at once. A batch of tiny resamples is still scored on a whole table.
MOST_SCORED = 1_000_000
# Fits are wild when the worst one in a hundred causes more than this share of the error.
WILD_SHARE = 0.5


@dataclass(frozen=True, eq=False)
class ErrorTerms:
    """total = missed + variance + noise.

    `missed` is bias². On a table it is bias² + noise, which cannot be parted, and `noise` is None.
    """

    missed: float
    variance: float
    noise: float | None

    @property
    def bias_squared(self) -> float | None:
        return None if self.noise is None else self.missed

    @property
    def total(self) -> float:
        return self.missed + self.variance + (self.noise or 0.0)

    def numbers(self) -> dict[str, object]:
        return {
            "bias_squared": self.bias_squared,
            "variance": self.variance,
            "noise_variance": self.noise,
            "bias_squared_plus_noise": self.missed + (self.noise or 0.0),
            "total": self.total,
        }


def error_terms_of(terms: Decomposition, universes: Simulated) -> ErrorTerms:
    bias_squared = universes.tidy(terms.bias_squared(universes.truth), 2)
    return ErrorTerms(bias_squared, universes.tidy(terms.variance, 2), universes.noise)


class Trial:
    """One model in all the universes. `run_trials` fills it in, and nothing changes it after.

    For each universe, `errors` is its fit's mean squared distance from the truth, and `measured`
    its squared error on `scored` fresh points. On a table both are on the rows that it left out.
    On a formula, `deviations` is its mean squared distance from the mean fit of its batch.
    """

    def __init__(self, model: Model, universes: Simulated | Resampled, keep: int) -> None:
        self.model, self.universes = model, universes
        self.errors, self.measured, self.scored, self.deviations = np.zeros((4, universes.count))
        self.train_error = 0.0
        self.undetermined = 0
        self.groups: list[Decomposition] = []
        # The curves of the first `keep` universes.
        self.bundle = Bundle(np.empty((min(keep, universes.count), 0)))
        self.left_out = LeftOut(len(universes.x) if isinstance(universes, Resampled) else 0)

    def add(self, batch: Batch, fits: Fits) -> None:
        universes, part = self.universes, batch.part
        bundle = Bundle.of(self.model, fits, universes.grid)
        self._keep(part, bundle, fits.determined)
        if isinstance(universes, Simulated):
            self.errors[part] = bundle.distances(universes.truth)
            self.deviations[part] = bundle.distances(self.groups[-1].mean)
        else:
            self._score(batch, universes.y, lambda rows: fits.predict(universes.x[rows]))

    def add_rows(self, batch: Batch, predicted: Floats, determined: Bools) -> None:
        """`add` for several inputs, from each universe's ŷ for every row of the table."""
        table = self.universes
        assert isinstance(table, ResampledFeatures) and batch.rows is not None
        self._keep(batch.part, Bundle(predicted[:, table.shown]), determined)
        self._score(batch, table.y, lambda rows: predicted[:, rows])
        residuals = batch.y - np.take_along_axis(predicted, batch.rows, axis=1)
        self.train_error += float(_mean_squares(residuals).sum()) / table.count

    def _keep(self, part: slice, bundle: Bundle, determined: Bools) -> None:
        if not self.groups:
            shape = len(self.bundle), bundle.coordinates.shape[1]
            self.bundle = replace(bundle, coordinates=np.empty(shape))
        kept = self.bundle.coordinates[part]
        kept[:] = bundle.coordinates[: len(kept)]
        self.groups.append(decompose(bundle))
        self.undetermined += int(np.count_nonzero(~determined))

    def _score(self, batch: Batch, y: Floats, predict: Callable[[slice], Floats]) -> None:
        part, left_out = batch.part, batch.left_out(len(y))
        squares = np.zeros(len(left_out))
        for rows in blocks(len(y), len(left_out), MOST_SCORED):
            squares += self.left_out.add(y[rows] - predict(rows), left_out[:, rows], rows)
        self.scored[part] = left_out.sum(axis=1)
        self.errors[part] = self.measured[part] = squares / np.maximum(self.scored[part], 1)

    @cached_property
    def terms(self) -> Decomposition:
        return pooled(self.groups)

    @cached_property
    def split(self) -> ErrorTerms:
        if isinstance(self.universes, Simulated):
            return error_terms_of(self.terms, self.universes)
        missed, variance = (self.universes.tidy(term, 2) for term in self.left_out.terms())
        return ErrorTerms(missed, variance, None)

    @property
    def mean_bias(self) -> float | None:
        """f̄ − f with its sign, averaged over x."""
        if not isinstance(self.universes, Simulated):
            return None
        return self.universes.tidy(float(self.terms.bias(self.universes.truth).mean()))

    def measured_error(self, count: int) -> float | None:
        """Over the first `count` universes."""
        scored = self.scored[:count]
        if not scored.any():
            return None
        return self.universes.tidy(float(self.measured[:count] @ scored / scored.sum()), 2)

    @cached_property
    def wild_share(self) -> float:
        """The share of the error that the worst one fit in a hundred causes."""
        worst = len(self.errors) // 100
        if not worst or not self.split.variance:
            return 0.0
        return float(np.partition(self.errors, -worst)[-worst:].sum() / self.errors.sum())

    @property
    def wild(self) -> bool:
        """Whether a few fits rule the mean, or are known to once enough are drawn."""
        universes, model = self.universes, self.model
        return self.wild_share > WILD_SHARE or (
            isinstance(universes, Simulated)
            and universes.leaves_gaps
            and universes.points < model.steady_rows
            and self.split.variance > 0
        )

    @cached_property
    def scored_universes(self) -> Ints:
        """Those that have an error: on a table, those that left a row out."""
        return np.flatnonzero((self.scored > 0) | (self.split.noise is not None))

    @cached_property
    def median_distance(self) -> float:
        """The middle one of `errors`, which wild fits cannot move."""
        return self.universes.tidy(float(np.median(self.errors[self.scored_universes])), 2)

    @property
    def median_error(self) -> float:
        return self.median_distance + (self.split.noise or 0.0)


def check_work(count: int, points: int) -> None:
    """`points` is how many are fitted in one universe, over all models, times their cost."""
    if points > MAX_WORK:
        message = tr("Even one universe is too much work. Use a simpler model, or fewer points.")
        raise UserError(message, "model")
    if count * points > MAX_WORK:
        message = tr(
            "That would take {work:,} points in all, and the limit is {limit:,}. "
            "Use at most {most:,} universes, or fewer points.",
            work=count * points,
            limit=MAX_WORK,
            most=MAX_WORK // points,
        )
        raise UserError(message, "universes")


def check_models(settings: UniverseSettings, universes: Universes, models: Sequence[Model]) -> None:
    settings.check_model(universes.points)
    if settings.features:
        terms = max(model.weight_count(universes.inputs) - 1 for model in models)
        check_terms(terms, universes.points)


def run_trials(
    universes: Simulated | Resampled,
    models: Sequence[Model],
    tick: Tick,
    *,
    keep: int,
    fresh: bool = False,
    train: bool = False,
) -> list[Trial]:
    """The models on the same samples. `fresh` and `train` ask for the errors on those points."""
    trials = [Trial(model, universes, keep) for model in models]
    with np.errstate(all="ignore"):
        for part in universes.parts:
            done = part.start / universes.count

            def alive(share: float = 0.0, done: float = done) -> None:
                tick(done)

            alive()
            batch = universes.batch(part)
            if isinstance(universes, ResampledFeatures):
                own = part_of(tick, done, part.stop / universes.count)
                _fit_features(trials, universes, batch, own)
                continue
            for trial, fits in zip(
                trials, models[0].fit_many(models, batch.x, batch.y, alive), strict=True
            ):
                alive()
                trial.add(batch, fits)
                if train:
                    errors = _mean_squares(batch.y - fits.predict(batch.x))
                    trial.train_error += float(errors.sum()) / universes.count
                if fresh and isinstance(universes, Simulated):
                    x, y = universes.fresh(part)
                    trial.measured[part] = _mean_squares(y - fits.predict(x))
                    trial.scored[part] = x.shape[1]
        for trial in trials:
            if isinstance(universes, Resampled) and not trial.scored.any():
                message = tr("No resample left a row out to score on. Use more universes.")
                raise UserError(message, "universes")
            if not trial.split.total + trial.terms.variance < 1e290:
                raise UserError(tr("The fits are too large to compute with. Use a simpler model."))
    return trials


def _fit_features(trials: list[Trial], table: ResampledFeatures, batch: Batch, tick: Tick) -> None:
    """A universe at a time, so that its models share the work of fitting and of predicting."""
    models, count = [trial.model for trial in trials], len(batch.y)
    predicted = np.empty((len(models), count, len(table.y)))
    determined = np.empty((len(models), count), dtype=bool)
    for at in range(count):
        middle = (at + 0.5) / count
        fits = models[0].fit_each(
            models, batch.x[at], batch.y[at], part_of(tick, at / count, middle)
        )
        predicted[:, at] = models[0].predict_each(
            fits, table.x, part_of(tick, middle, (at + 1) / count)
        )
        determined[:, at] = [fit.determined for fit in fits]
    for trial, *own in zip(trials, predicted, determined, strict=True):
        trial.add_rows(batch, *own)


def _mean_squares(residuals: Floats) -> Floats:
    return np.asarray(np.einsum("un,un->u", residuals, residuals) / residuals.shape[1])
