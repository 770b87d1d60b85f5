"""What the pages of fit.features draw: curves, the penalty path, and the simpler models."""

from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.equation import Equation, equation_of
from bvstudio.demos.fit.common.drawn_points import DrawnPoints, Span, span_of
from bvstudio.demos.fit.common.errors import (
    ErrorCurves,
    error_span,
    judge_fits,
    path_penalties,
    score,
    shown_weights,
)
from bvstudio.demos.fit.common.settings import every_x
from bvstudio.demos.fit.features.columns import GroupModel, ungrouped
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.demos.fit.features.equations import equations_of
from bvstudio.demos.fit.features.residual_trends import ResidualTrend, residual_trends
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.models.groups import Inputs
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.selection.sweep import Sweep

MOST_CURVES = 12


@dataclass(frozen=True)
class ModelVersion:
    """One model on the way from a single curve to the chosen one. `key` says what it adds."""

    key: str
    parameters: int
    train_error: float
    test_error: float
    determined: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class FeaturesPicture:
    result: FeaturesResult
    plotted: DrawnPoints
    # The single curve ignores groups, features and the penalty.
    grid: Floats
    single_curve: Floats
    single_equation: Equation
    # Each group's x and ŷ, and its number of training rows.
    curves: list[tuple[Floats, Floats]]
    counts: Ints
    group_equations: list[Equation]
    feature_equations: list[Equation]
    versions: list[ModelVersion]
    path: ErrorCurves
    error_span: Span
    # s·w with no penalty.
    free_weights: Floats
    residual_span: Span
    trends: list[ResidualTrend]

    def trend(self, name: str) -> ResidualTrend:
        """The named column, or else the first of those whose percentage reads highest."""
        return max(
            self.trends, key=lambda trend: (trend.column.name == name, round(trend.share, 2))
        )

    def group_of(self, level: str) -> int | None:
        levels = self.result.rows.levels
        return levels.index(level) if level and level in levels else None


def prepare_features(result: FeaturesResult, tick: Tick) -> FeaturesPicture:
    settings, rows, model = result.settings, result.rows, result.model
    sample = rows.sample
    plotted = DrawnPoints.of(sample, settings)

    def errors(of: GroupModel, penalties: Floats, tick: Tick) -> list[Floats]:
        """Solutions, both errors, Σ(y − ŷ)² and test residuals: a row a penalty.

        A few penalties at a time on a large table, which bounds both memory and waiting.
        """
        parts = []
        count = min(len(penalties), 1 + len(penalties) * len(rows.train) // 2_000_000)
        for done, some in enumerate(np.array_split(penalties, count)):
            solutions, train, test = of.fit(some, part_of(tick, done / count, (done + 1) / count))
            scores = (
                score(points.y, predicted, settings.metric)
                for points, predicted in ((sample.train, train), (sample.test, test))
            )
            squares = score(sample.train.y, train, "mse") * len(sample.train)
            parts.append((solutions, *scores, squares, sample.test.y - test))
        return [np.concatenate(part) for part in zip(*parts, strict=True)]

    def version(key: str, of: GroupModel, tick: Tick) -> ModelVersion:
        _, train, test, *_ = errors(of, np.zeros(1), tick)
        return ModelVersion(key, of.problem.size, float(train[0]), float(test[0]), of.determined)

    curve = Polynomial(settings.degree, settings.penalty, settings.scale)
    sweep = Sweep.of(
        curve, "penalty", [*path_penalties(curve.scale, len(rows.train)), curve.penalty]
    )
    penalties = np.array(sweep.values)
    solutions, train, test, squares, residuals = errors(model, penalties, part_of(tick, 0, 0.6))
    known = (penalties > 0) | model.determined
    train_path, test_path, squares = np.where(known, [train, test, squares], np.nan)
    # The largest penalty is the simplest model.
    row = squares[::-1], model.problem.parameters(penalties)[::-1], residuals[::-1]
    found = judge_fits(sweep.models[::-1], sample.train.y, *row)
    findings = [found[swept] for swept in sweep.models]
    path = ErrorCurves(sweep, sweep.models.index(curve), train_path, test_path, findings)

    bare = replace(rows, train=_bare(rows.train), test=_bare(rows.test))
    versions = []
    stage = part_of(tick, 0.6, 0.7)
    if settings.group or settings.features:
        single = replace(bare, train=ungrouped(bare.train), test=ungrouped(bare.test))
        versions.append(version("single", GroupModel(single, settings, stage), stage))
    stage = part_of(tick, 0.7, 0.8)
    if settings.group and settings.features:
        versions.append(version("groups", GroupModel(bare, settings, stage), stage))
    key = "features" if settings.features else "groups" if settings.group else "single"
    size = len(result.terms)
    versions.append(ModelVersion(key, size, float(train[0]), float(test[0]), model.determined))
    if settings.penalty:
        versions.append(ModelVersion("penalty", size, result.train_error, result.test_error, True))

    # Ranges come from the model of degree 1, so that they hold still while a slider moves.
    stage = part_of(tick, 0.8, 0.9)
    straight = GroupModel(rows, replace(settings, degree=1, feature_degree=1), stage)
    misses = sample.train.y - straight.fit(np.zeros(1), stage)[1][0]
    reach = max(1.3 * float(np.abs(misses).max()), 1e-3 * (plotted.y_span[1] - plotted.y_span[0]))
    with np.errstate(over="ignore", invalid="ignore"):
        free_weights = model.problem.penalised @ solutions[0]
    grid = np.linspace(*plotted.x_span, 201)
    single_fit = Polynomial(settings.degree).fit(sample.train.x, sample.train.y)
    single_weights = shown_weights(single_fit, sample.train)
    group_equations, feature_equations = equations_of(result)
    return FeaturesPicture(
        result=result,
        plotted=plotted,
        grid=grid,
        single_curve=single_fit.predict(grid),
        single_equation=equation_of(single_weights, every_x(sample), single_fit.predict, 3),
        curves=[
            _curve(result, group, plotted) for group in range(min(len(rows.levels), MOST_CURVES))
        ],
        group_equations=group_equations,
        feature_equations=feature_equations,
        counts=np.bincount(rows.train.group),
        versions=versions,
        path=path,
        error_span=error_span(sample, settings.metric, float(misses @ misses) / 60),
        free_weights=free_weights,
        residual_span=(-reach, reach),
        trends=residual_trends(result, plotted, part_of(tick, 0.9, 1)),
    )


def _bare(inputs: Inputs) -> Inputs:
    return replace(inputs, features=inputs.features[:, :0])


def _curve(result: FeaturesResult, group: int, plotted: DrawnPoints) -> tuple[Floats, Floats]:
    """A group's curve over its own x, with each further feature at its usual value for that x."""
    train, test = result.rows.train, result.rows.test
    mine = train[np.flatnonzero(train.group == group)]
    low, high = span_of(mine.x, test.x[test.group == group], margin=0.03)
    x = np.linspace(max(low, plotted.x_span[0]), min(high, plotted.x_span[1]), 101)
    offsets = mine.x - mine.x.mean()
    slopes = offsets @ mine.features / (offsets @ offsets or 1.0)
    usual = mine.features.mean(axis=0) + np.outer(x - mine.x.mean(), slopes)
    inputs = Inputs(x, np.full(len(x), group), usual)
    return x, result.model.problem.predict(inputs, result.solution)
