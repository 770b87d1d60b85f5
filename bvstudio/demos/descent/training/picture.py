"""What the pictures of training need: drawn rows, a grid, and the penalised fits to compare."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from bvstudio.demos.common.thinning import drawn_among
from bvstudio.demos.core.cache import cached
from bvstudio.demos.descent.common.trail import FAR, Trail
from bvstudio.demos.descent.common.update import WeightStep, weight_steps
from bvstudio.demos.descent.training.compute import TrainingResult, good_rate, solved, totals
from bvstudio.demos.descent.training.rows import RowSet, TrainingRows
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.descent.basins import Window, cells
from bvstudio.engine.descent.model_loss import (
    LOG_LOSS,
    SQUARED_PROBABILITY,
    mean_errors,
    misclassified,
)
from bvstudio.engine.descent.run import Run
from bvstudio.engine.models.encoding import as_matrix
from bvstudio.engine.models.logistic import Logistic, sigmoid
from bvstudio.engine.models.polynomial import Polynomial

PLANE_CELLS = 72, 54


@dataclass(frozen=True, eq=False)
class DrawnRows:
    x: Floats
    y: Floats
    columns: Floats


@dataclass(frozen=True, eq=False)
class ModelFrame:
    """Where the model is drawn: over one input, over two, or else against its own totals."""

    kind: Literal["curve", "plane", "totals"]
    train: DrawnRows
    validation: DrawnRows
    window: Window
    # The inputs at which the curve or the plane is worked out, and their columns.
    grid: Floats
    columns: Floats


@dataclass(frozen=True, eq=False)
class PenalisedFits:
    """For each λ, falling: the weights but the intercept, the validation error, z on the grid."""

    penalties: Floats
    weights: Floats
    errors: Floats
    totals: Floats

    @cached_property
    def sizes(self) -> Floats:
        return size_of(self.weights)


@dataclass(frozen=True, eq=False)
class TrainingPicture:
    result: TrainingResult
    model_frame: ModelFrame
    # The run, with the training or the validation error in place of its loss.
    train: Trail
    validation: Trail | None
    # For classes: the runs on log loss and on squared loss, with their misclassification rates.
    mistakes: tuple[Trail, ...]
    penalised: PenalisedFits | None
    # At each step, the size of the weights; and the least and the most that each one gets.
    sizes: Floats
    extremes: Floats
    good_rate: float

    def weights_at(self, step: int) -> Floats:
        run = self.result.run
        return np.asarray(run.weights[min(step, run.last)])

    def predicted(self, totals: Floats) -> Floats:
        """ŷ, or the positive class's probability, from weighted sums."""
        return sigmoid(totals) if self.result.settings.classifies else totals

    def like_penalty(self, step: int) -> int | None:
        """The penalised fit whose weights are as large as this step's, if one is within a fifth."""
        if self.penalised is None:
            return None
        gaps = np.abs(self.penalised.sizes - self.sizes[step])
        return int(gaps.argmin()) if gaps.min() < 0.2 * self.sizes[step] else None

    def step(self, step: int, place: int) -> tuple[WeightStep, float, float]:
        """One weight's step (from 1), and what the rows and the penalty give to its derivative."""
        result, settings = self.result, self.result.settings
        rows = None if result.batches.whole else result.batches.rows_of(step)
        with np.errstate(all="ignore"):
            from_rows, from_penalty = result.loss.gradient_parts(self.weights_at(step - 1), rows)
            gradient = (from_rows + from_penalty).tolist()
        steps = weight_steps(result.run, settings.optimizer, settings.constants, step, gradient)
        return steps[place], float(from_rows[place]), float(from_penalty[place])


def total_of(columns: Floats, weights: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.clip(np.nan_to_num(columns @ weights), -FAR, FAR)


def row_losses(odds: Floats) -> tuple[Floats, Floats]:
    """A row's log loss and squared loss, at these log odds of its true class."""
    return LOG_LOSS.value(odds, np.ones(1)), SQUARED_PROBABILITY.value(odds, np.ones(1))


def size_of(weights: Floats) -> Floats:
    """√Σw² of each row."""
    return np.asarray(np.linalg.norm(np.clip(weights, -FAR, FAR), axis=1))


@cached
def _model_frame(rows: TrainingRows) -> ModelFrame:
    def drawn(part: RowSet) -> DrawnRows:
        index = drawn_among(part.numbers)
        return DrawnRows(as_matrix(part.x[index]), part.y[index], rows.columns(part.x[index]))

    source = rows.source
    train, validation = drawn(source.train), drawn(source.validation)
    if not source.numeric or len(source.inputs) > 2:
        return ModelFrame(
            "totals", train, validation, (0, 1, 0, 1), source.train.x[:1], train.columns[:1]
        )
    x = np.concatenate([train.x, validation.x])
    room = np.where(np.ptp(x, axis=0) > 0, 0.04 * np.ptp(x, axis=0), 0.1 * np.abs(x[0]) + 1)
    low, high = (x.min(axis=0) - room).tolist(), (x.max(axis=0) + room).tolist()
    window = low[0], high[0], low[-1], high[-1]
    if len(source.inputs) == 1:
        grid = np.linspace(low[0], high[0], 201)
        return ModelFrame("curve", train, validation, window, grid, rows.columns(grid))
    grid = np.stack(cells(window, *PLANE_CELLS), axis=-1).reshape(-1, 2)
    return ModelFrame("plane", train, validation, window, grid, rows.columns(grid))


@cached
def _penalised(
    rows: TrainingRows, model_frame: ModelFrame, model: Polynomial | Logistic, tick: Tick
) -> PenalisedFits:
    """λ runs from where it leaves the weights near 0 to where it hardly matters."""
    held, terms = rows.source.validation, rows.train_columns[:, 1:]
    terms = terms - terms.mean(axis=0)
    bends = np.linalg.eigvalsh(terms.T @ terms) * rows.row_loss.bend / 2
    most = max(30 * bends[-1], 1e-100)
    count = 60 if terms.size * terms.shape[1] < 2e6 else 10
    added = np.geomspace(most, max(bends[0] / 1000, 1e-9 * most), count)
    penalties = np.array([float(f"{model.penalty + penalty:.2g}") for penalty in added])
    # As a matrix, one input is solved in floats too, which is ample for a picture.
    train = replace(rows.source.train, x=as_matrix(rows.source.train.x))
    models = [replace(model, penalty=penalty) for penalty in penalties.tolist()]
    fits = solved(train, bool(rows.source.classes), models, tick)
    weights = np.array([fit.penalised_weights for fit in fits])
    first = rows.train_columns[:1, 1:]
    intercepts = [
        totals(fit, train.x[:1]) - first @ own for fit, own in zip(fits, weights, strict=True)
    ]
    whole = np.hstack([intercepts, weights])
    errors = mean_errors(rows.row_loss.value, rows.columns(held.x), held.y, whole, tick)
    return PenalisedFits(penalties, weights, errors, whole @ model_frame.columns.T)


def _with_errors(run: Run, errors: Floats) -> Trail:
    return Trail.of(replace(run, loss=errors))


def prepare(result: TrainingResult, tick: Tick) -> TrainingPicture:
    run, rows, loss = result.run, result.rows, result.loss
    model_frame, validation, penalised = _model_frame(rows), None, None
    if result.validation_error is not None:
        validation = _with_errors(run, result.validation_error)
        if rows.terms:
            penalised = _penalised(
                rows, model_frame, result.settings.chosen, tick=part_of(tick, 0, 0.8)
            )
    mistakes = []
    for place, each in enumerate((run, result.squared) if result.squared else ()):
        own = part_of(tick, 0.8 + 0.1 * place, 0.9 + 0.1 * place)
        rates = mean_errors(misclassified, loss.columns, loss.y, each.weights, own)
        mistakes.append(_with_errors(each, rates))
    weights = np.clip(run.weights, -FAR, FAR)
    return TrainingPicture(
        result,
        model_frame,
        _with_errors(run, result.train_error),
        validation,
        tuple(mistakes),
        penalised,
        size_of(weights[:, 1:]),
        np.array([weights.min(axis=0), weights.max(axis=0)]),
        good_rate(loss, result.settings),
    )
