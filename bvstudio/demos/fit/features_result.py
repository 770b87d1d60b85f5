"""What fit.features computes: the numbers, and then what its pages draw."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.table import Column
from bvstudio.data.world import Data
from bvstudio.demos.demo import Result
from bvstudio.demos.fit.cloud import Cloud, Span, span_of
from bvstudio.demos.fit.features_model import FeaturesSettings, Model, Rows, load_rows, ungrouped
from bvstudio.demos.fit.sweep import (
    Sweep,
    error_span,
    path_penalties,
    score,
    shown_weights,
    without_noise,
)
from bvstudio.demos.sample import MAX_VALUE
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.groups import Inputs
from bvstudio.engine.linear import fit_polynomial
from bvstudio.notices import Notice
from bvstudio.text import N_

MOST_CURVES = 12


@dataclass(frozen=True)
class Term:
    """One weight's place in the model. `group` is None for a further feature."""

    group: int | None
    column: str
    power: int


@dataclass(frozen=True, kw_only=True, eq=False)
class FeaturesResult(Result):
    settings: FeaturesSettings
    rows: Rows
    model: Model
    solution: Floats
    terms: list[Term]
    weights: Floats
    # s·w, the numbers whose squares the penalty adds up; 0 for an intercept.
    penalised: Floats
    train_predicted: Floats
    test_predicted: Floats
    train_error: float
    test_error: float
    squares: float
    penalty_term: float

    @property
    def determined(self) -> bool:
        return self.model.determined or self.settings.penalty > 0

    def numbers(self) -> Mapping[str, object]:
        return {
            "train_error": self.train_error,
            "test_error": self.test_error,
            "weights": dict(zip(self._names(), self.weights.tolist(), strict=True)),
            "determined": self.determined,
            "parameters": len(self.terms),
            "loss": self.squares + self.penalty_term,
            "squares": self.squares,
            "penalty_term": self.penalty_term,
            "train_count": len(self.rows.train),
            "test_count": len(self.rows.test),
        }

    def _names(self) -> list[str]:
        """`intercept`, `cp`, `cp^2`, after `group: ` if grouped. A column keeps its name."""
        names: list[str] = []
        taken = {self.rows.sample.x_name, *self.settings.features}
        for term in self.terms:
            name = {0: "intercept", 1: term.column}.get(term.power, f"{term.column}^{term.power}")
            grouped = self.settings.group and term.group is not None
            if grouped and term.group is not None:
                name = f"{self.rows.levels[term.group]}: {name}"
            while (grouped or term.power != 1) and name in taken:
                name += "'"
            names.append(name)
            taken.add(name)
        return names


def compute_features(data: Data, settings: FeaturesSettings, tick: Tick) -> FeaturesResult:
    rows = load_rows(data, settings)
    sample = rows.sample
    model = Model(rows, settings, part_of(tick, 0, 0.6))
    fitted = model.fit(np.array([settings.penalty]), part_of(tick, 0.6, 1))
    solution, train, test = (part[0] for part in fitted)
    powers = range(settings.degree + 1)
    terms = [Term(g, sample.x_name, k) for g in range(len(rows.levels)) for k in powers]
    powers = range(1, settings.feature_degree + 1)
    terms += [Term(None, name, k) for name in settings.features for k in powers]
    notices = rows.notices
    if not model.determined and not settings.penalty:
        template = N_(
            "The rows determine only {rank} of the {size} parameters. One of many equally good"
            " fits is shown."
        )
        notices += (Notice("undetermined", template, rank=model.problem.rank, size=len(terms)),)
    with np.errstate(over="ignore", invalid="ignore"):
        weights, penalised = model.problem.powers @ solution, model.problem.penalised @ solution
        penalty_term = settings.penalty and settings.penalty * float((penalised**2).sum())
    return FeaturesResult(
        notices=notices,
        settings=settings,
        rows=rows,
        model=model,
        solution=solution,
        terms=terms,
        weights=weights,
        penalised=penalised,
        train_predicted=train,
        test_predicted=test,
        train_error=float(score(sample.train.y, train, settings.metric)),
        test_error=float(score(sample.test.y, test, settings.metric)),
        squares=float(score(sample.train.y, train, "mse")) * len(train),
        penalty_term=penalty_term,
    )


@dataclass(frozen=True)
class Rung:
    """One model on the way from a single curve to the chosen one. `key` says what it adds."""

    key: str
    parameters: int
    train_error: float
    test_error: float
    determined: bool


@dataclass(frozen=True, eq=False)
class Clue:
    """A column, its values at the drawn points, and the share of the residuals that it explains."""

    column: Column
    values: Floats
    span: Span
    share: float


@dataclass(frozen=True, kw_only=True, eq=False)
class FeaturesPicture:
    result: FeaturesResult
    cloud: Cloud
    # The single curve ignores groups, features and the penalty.
    grid: Floats
    single_curve: Floats
    single_weights: Floats
    # Each group's x and ŷ, and its number of training rows.
    curves: list[tuple[Floats, Floats]]
    counts: Ints
    weights: Floats
    ladder: list[Rung]
    path: Sweep
    error_span: Span
    # |s·w| with no penalty.
    free_sizes: Floats
    residual_span: Span
    clues: list[Clue]

    def clue(self, name: str) -> Clue:
        """The named column, or else the one that explains most."""
        return max(self.clues, key=lambda clue: (clue.column.name == name, clue.share))

    def group_of(self, level: str) -> int | None:
        levels = self.result.rows.levels
        return levels.index(level) if level and level in levels else None


def prepare_features(result: FeaturesResult, tick: Tick) -> FeaturesPicture:
    settings, rows, model = result.settings, result.rows, result.model
    sample = rows.sample
    cloud = Cloud.of(sample, settings)

    def errors(of: Model, penalties: Floats, tick: Tick) -> tuple[Floats, Floats, Floats]:
        """A few penalties at a time on a large table, which bounds both memory and waiting."""
        parts = []
        count = min(len(penalties), 1 + len(penalties) * len(rows.train) // 1_000_000)
        for done, some in enumerate(np.array_split(penalties, count)):
            solutions, train, test = of.fit(some, part_of(tick, done / count, (done + 1) / count))
            scores = (
                score(points.y, predicted, settings.metric)
                for points, predicted in ((sample.train, train), (sample.test, test))
            )
            parts.append((solutions, *scores))
        solutions, train, test = (np.concatenate(part) for part in zip(*parts, strict=True))
        return solutions, train, test

    def rung(key: str, of: Model, tick: Tick) -> Rung:
        _, train, test = errors(of, np.zeros(1), tick)
        return Rung(key, of.problem.size, float(train[0]), float(test[0]), of.determined)

    penalties = path_penalties(settings.scale, len(rows.train), settings.penalty)
    solutions, train, test = errors(model, penalties, part_of(tick, 0, 0.6))
    known = (penalties > 0) | model.determined
    path = Sweep(
        "penalty", penalties, np.where(known, train, np.nan), np.where(known, test, np.nan)
    )

    bare = replace(rows, train=_bare(rows.train), test=_bare(rows.test))
    ladder = []
    stage = part_of(tick, 0.6, 0.7)
    if settings.group or settings.features:
        single = replace(bare, train=ungrouped(bare.train), test=ungrouped(bare.test))
        ladder.append(rung("single", Model(single, settings, stage), stage))
    stage = part_of(tick, 0.7, 0.8)
    if settings.group and settings.features:
        ladder.append(rung("groups", Model(bare, settings, stage), stage))
    key = "features" if settings.features else "groups" if settings.group else "single"
    size = len(result.terms)
    ladder.append(Rung(key, size, float(train[0]), float(test[0]), model.determined))
    if settings.penalty:
        ladder.append(Rung("penalty", size, result.train_error, result.test_error, True))

    # Ranges come from the model of degree 1, so that they hold still while a slider moves.
    stage = part_of(tick, 0.8, 0.9)
    straight = Model(rows, replace(settings, degree=1, feature_degree=1), stage)
    misses = sample.train.y - straight.fit(np.zeros(1), stage)[1][0]
    reach = max(1.3 * float(np.abs(misses).max()), 1e-3 * (cloud.y_span[1] - cloud.y_span[0]))
    with np.errstate(over="ignore", invalid="ignore"):
        free_sizes = np.abs(model.problem.penalised @ solutions[0])
    grid = np.linspace(*cloud.x_span, 201)
    single_fit = fit_polynomial(sample.train.x, sample.train.y, settings.degree)
    return FeaturesPicture(
        result=result,
        cloud=cloud,
        grid=grid,
        single_curve=single_fit.predict(grid),
        single_weights=shown_weights(single_fit, sample.train),
        curves=[
            _curve(result, group, cloud) for group in range(min(len(rows.levels), MOST_CURVES))
        ],
        weights=_shown_weights(result),
        counts=np.bincount(rows.train.group),
        ladder=ladder,
        path=path,
        error_span=error_span(sample, settings.metric, float(misses @ misses) / 30),
        free_sizes=free_sizes,
        residual_span=(-reach, reach),
        clues=_clues(result, cloud, part_of(tick, 0.9, 1)),
    )


def _shown_weights(result: FeaturesResult) -> Floats:
    sample, train = result.rows.sample, result.rows.train
    reach = dict(zip(result.settings.features, np.abs(train.features).max(axis=0), strict=True))
    reach[sample.x_name] = np.abs(train.x).max()
    reaches, powers = np.array([(reach[term.column], term.power) for term in result.terms]).T
    return without_noise(result.weights, reaches, powers, sample.train.y)


def _bare(inputs: Inputs) -> Inputs:
    return replace(inputs, features=inputs.features[:, :0])


def _curve(result: FeaturesResult, group: int, cloud: Cloud) -> tuple[Floats, Floats]:
    """A group's curve over its own x, with each further feature at its usual value for that x."""
    train, test = result.rows.train, result.rows.test
    mine = train[np.flatnonzero(train.group == group)]
    low, high = span_of(mine.x, test.x[test.group == group], margin=0.03)
    x = np.linspace(max(low, cloud.x_span[0]), min(high, cloud.x_span[1]), 101)
    offsets = mine.x - mine.x.mean()
    slopes = offsets @ mine.features / (offsets @ offsets or 1.0)
    usual = mine.features.mean(axis=0) + np.outer(x - mine.x.mean(), slopes)
    inputs = Inputs(x, np.full(len(x), group), usual)
    return x, result.model.problem.predict(inputs, result.solution)


def _clues(result: FeaturesResult, cloud: Cloud, tick: Tick) -> list[Clue]:
    sample = result.rows.sample
    residuals = sample.train.y - result.train_predicted if result.squares else 0 * sample.train.y
    in_table = np.isin(sample.train.rows, sample.source.rows)
    clues = []
    for done, column in enumerate(sample.table.columns):
        tick(done / len(sample.table.columns))
        values = np.full(len(sample.train), np.nan)
        values[in_table] = column.values[sample.train.rows[in_table] - 1]
        values = sample.train.x if column.name == sample.x_name else values
        known = np.abs(values) <= MAX_VALUE
        other = column.name == sample.x_name or column.name != sample.y_name
        if other and known.any() and len(column.levels) <= MOST_CURVES:
            share = _explained(residuals[known], values[known], column.kind == "text")
            drawn = np.where(known, values, np.nan)[cloud.train_at]
            clues.append(Clue(column, drawn, span_of(values[known]), share))
    return clues


def _explained(residuals: Floats, values: Floats, levels: bool) -> float:
    """Adjusted R² of the residuals on a column: a line for numbers, a mean a level for text."""
    residuals = residuals - residuals.mean()
    if levels:
        codes = values.astype(np.intp)
        counts = np.bincount(codes)
        used = int((counts > 0).sum())
        explained = (np.bincount(codes, residuals) ** 2 / counts.clip(1)).sum()
    else:
        values, used = values - values.mean(), 2
        explained = (residuals @ values / (np.linalg.norm(values) or 1.0)) ** 2
    total, spare = float(residuals @ residuals), len(values) - used
    if not total or spare <= 0:
        return 0.0
    return max(1 - (1 - float(explained) / total) * (len(values) - 1) / spare, 0.0)
