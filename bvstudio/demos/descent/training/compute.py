"""Training a model by descent: the numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.inputs import SEPARABLE
from bvstudio.demos.common.thinning import thinning_notices
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.demo import Result
from bvstudio.demos.descent.common.optimizers import ADAPTIVE
from bvstudio.demos.descent.common.rates import round_rate
from bvstudio.demos.descent.common.stepping import MIN_RATE, stop_notice
from bvstudio.demos.descent.training.rows import RowSet, TrainingRows, load_rows
from bvstudio.demos.descent.training.settings import TrainingSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.descent.line_loss import Batches
from bvstudio.engine.descent.model_loss import (
    SQUARED_PROBABILITY,
    ModelLoss,
    condensed,
    descend_model,
    mean_errors,
)
from bvstudio.engine.descent.optimizers import RULES
from bvstudio.engine.descent.run import Run
from bvstudio.engine.models.linear import WeightedSum
from bvstudio.engine.models.model import ClassFit, Fit, Model
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, exact, tr

# Steps × rows × (weights + ROW_COST), since every step scores every row; and steps × weights.
MAX_WORK, ROW_COST, MAX_KEPT = 10_000_000_000, 20, 2_000_000
# The root mean square of the log odds at a start that is confidently wrong.
WRONG_BY = 10.0


@dataclass(frozen=True, kw_only=True, eq=False)
class TrainingResult(Result):
    settings: TrainingSettings
    rows: TrainingRows
    loss: ModelLoss
    batches: Batches
    run: Run
    # For classes, the same descent on the squared loss.
    squared: Run | None
    # The mean of the rows' losses at each step, without the penalty.
    train_error: Floats
    validation_error: Floats | None
    best_step: int | None

    def numbers(self) -> Mapping[str, object]:
        def named(weights: Floats) -> dict[str, float]:
            return dict(zip(self.rows.names, weights.tolist(), strict=True))

        last, best = self.run.weights[-1], self.best_step
        in_units = self.rows.in_units
        return {
            "weights": named(in_units(last)),
            "standard_weights": named(last) if self.rows.standard else None,
            "loss": self.run.loss,
            "train_error": self.train_error,
            "validation_error": self.validation_error,
            "best_step": best,
            "best_weights": None if best is None else named(in_units(self.run.weights[best])),
            "status": self.run.status,
            "rate_limit": self.loss.rate_limit,
            "squared_loss": self.squared.loss if self.squared else None,
        }


def solved(train: RowSet, classes: bool, models: Sequence[Model], tick: Tick) -> Sequence[Fit]:
    """The fits that descent heads for, as Fit finds them."""
    family = type(models[0])
    if classes:
        return family.classify_each(models, train.x, train.y.astype(np.intp), 2, tick)
    return family.fit_each(models, train.x, train.y, tick)


def totals(fit: Fit, x: Floats) -> Floats:
    """The weighted sum z: a prediction, or the log odds."""
    return fit.total(x) if isinstance(fit, WeightedSum) else fit.predict(x)


@cached
def _least(rows: TrainingRows, model: Model, penalty: float, tick: Tick) -> tuple[float, Fit]:
    """The least sum of the rows' losses and the penalty, and the fit that has it."""
    train = rows.source.train
    fit = solved(train, bool(rows.source.classes), [model], tick)[0]
    total = rows.row_loss.value(totals(fit, train.x), train.y).sum()
    return float(total + (penalty and penalty * (fit.penalised_weights**2).sum())), fit


def most_steps(rows: TrainingRows) -> int:
    count, weights = len(rows.source.train.y) + len(rows.source.validation.y), len(rows.names)
    return min(MAX_WORK // (count * (weights + ROW_COST)), MAX_KEPT // weights)


def good_rate(loss: ModelLoss, settings: TrainingSettings) -> float:
    """A round rate that is safe and quick."""
    if settings.optimizer not in ADAPTIVE:
        whole = not 0 < settings.batch < len(loss.y)
        # A line would arrive in one step, and leave nothing to watch.
        quick = whole and loss.columns.shape[1] > 2
        return round_rate(loss.batch_limit(settings.batch) * (0.6 if quick else 0.2))
    # An adaptive rate is a distance: a share of the weight that the largest column alone needs.
    reach = 4.0 if settings.classifies else float(np.sqrt((loss.y**2).mean())) or 1.0
    far = reach / float(np.sqrt((loss.columns**2).mean(axis=0)).max())
    return round_rate(far / (2 if settings.optimizer == "adagrad" else 50))


def _check_work(rows: TrainingRows, steps: int) -> None:
    if steps > most_steps(rows):
        message = tr(
            "With {rows:,} rows and {weights} weights, a run may take at most {most:,} steps.",
            rows=len(rows.source.train.y) + len(rows.source.validation.y),
            weights=len(rows.names),
            most=most_steps(rows),
        )
        raise UserError(message, "steps")


def _start(loss: ModelLoss, settings: TrainingSettings) -> Floats:
    """0, or far uphill from there."""
    zero = np.zeros(loss.columns.shape[1])
    if settings.start == "zero":
        return zero
    uphill = loss.gradient_parts(zero)[0]
    uphill /= np.abs(uphill).max() or 1.0
    size = math.sqrt(((loss.columns @ uphill) ** 2).mean())
    return uphill * (WRONG_BY / size) if size else zero


def compute(data: Data, settings: TrainingSettings, tick: Tick) -> TrainingResult:
    rows = load_rows(data, settings)
    _check_work(rows, settings.steps)
    loss, held = rows.loss(settings), rows.source.validation
    least, fit = _least(rows, settings.chosen, settings.penalty, tick=part_of(tick, 0, 0.1))
    separable = isinstance(fit, ClassFit) and fit.separable
    batches, start = Batches(len(loss.y), settings.batch, settings.seed), _start(loss, settings)
    way = start, RULES[settings.optimizer], settings.constants, settings.steps, batches
    middle, remember = 0.5 if settings.classifies else 0.9, settings.optimizer != "plain"
    # With separable classes no weights are best, so no run has arrived.
    goal = math.nan if separable else loss.factor * least
    run = descend_model(loss, *way, goal, part_of(tick, 0.1, middle), remember)
    squared = None
    if settings.classifies:
        other = replace(loss, row=SQUARED_PROBABILITY)
        squared = descend_model(other, *way, math.nan, part_of(tick, middle, 0.9))
    train_error, validation_error, best = run.loss / loss.factor / len(loss.y), None, None
    if settings.penalty:
        own = part_of(tick, 0.9, 0.96)
        train_error = mean_errors(loss.row.value, *loss.whole, run.weights, own)
    if len(held.y):
        own, scored = part_of(tick, 0.96, 1), condensed(loss.row, rows.columns(held.x), held.y)
        validation_error = mean_errors(loss.row.value, *scored, run.weights, own)
        errors = np.nan_to_num(validation_error, nan=np.inf, posinf=np.inf)
        # Rounding must not choose among the steps of a run that has come to rest.
        best = int(np.argmax(errors <= errors.min() * (1 + 1e-12)))
    notices = [*_stop_notices(settings, loss, run), *[SEPARABLE] * separable]
    if not fit.determined:
        template = N_(
            "Other weights fit equally well: a column is constant or repeats others, or there "
            "are too few rows."
        )
        notices.append(Notice("undetermined", template))
    notices += [*rows.source.notices, *thinning_notices(max(len(loss.y), len(held.y)))]
    return TrainingResult(
        settings=settings,
        rows=rows,
        loss=loss,
        batches=batches,
        run=run,
        squared=squared,
        train_error=train_error,
        validation_error=validation_error,
        best_step=best,
        notices=tuple(notices),
    )


def has_limit(settings: TrainingSettings) -> bool:
    """Whether the run diverges above the rate limit, and converges below it."""
    plain = settings.optimizer == "plain" and settings.schedule == "constant"
    return plain and not settings.batch and not settings.classifies


def _stop_notices(settings: TrainingSettings, loss: ModelLoss, run: Run) -> list[Notice]:
    if run.status != "diverged":
        return []
    if not has_limit(settings):
        return [stop_notice(run)]
    template = N_("The run diverges at step {step}: η = {rate} is above the rate limit {limit}.")
    if loss.rate_limit < MIN_RATE:
        template = N_(
            "The run diverges: the rate limit {limit} is below every rate. Standardise x."
        )
    rate, limit = exact(settings.rate), exact(loss.rate_limit, 4)
    return [Notice("diverged", template, step=f"{run.last:,}", rate=rate, limit=limit)]
