"""What the pages of fit.features draw: curves, the penalty path, and the simpler models."""

from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.equation import Equation, equation_of
from bvstudio.demos.core.cache import cached
from bvstudio.demos.fit.common.drawn_points import DrawnPoints, Span, span_of
from bvstudio.demos.fit.common.errors import ErrorCurves, error_span, score, shown_weights
from bvstudio.demos.fit.common.settings import every_x
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.demos.fit.features.equations import equations_of, shown_weights_of
from bvstudio.demos.fit.features.fitting import GroupModel, ungrouped
from bvstudio.demos.fit.features.paths import (
    WeightPair,
    WeightPaths,
    error_path,
    weight_pair,
    weight_paths,
)
from bvstudio.demos.fit.features.residual_trends import ResidualTrend, residual_trends
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.groups import Inputs
from bvstudio.engine.models.polynomial import Polynomial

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
class Backdrop:
    """What the penalty does not change."""

    plotted: DrawnPoints
    # The single curve ignores groups and features.
    grid: Floats
    single_curve: Floats
    single_equation: Equation
    # Each group's x to draw its curve through, with the model's columns there.
    curve_columns: list[tuple[Floats, Floats]]
    # Each group's number of training rows.
    counts: Ints
    unpenalised: list[ModelVersion]
    error_span: Span
    residual_span: Span
    # s·w with no penalty.
    free_weights: Floats


@dataclass(frozen=True, kw_only=True, eq=False)
class FeaturesPicture(Backdrop):
    result: FeaturesResult
    # Each group's x and ŷ.
    curves: list[tuple[Floats, Floats]]
    shown_weights: Floats
    group_equations: list[Equation]
    feature_equations: list[Equation]
    versions: list[ModelVersion]
    path: ErrorCurves
    paths: WeightPaths
    pair: WeightPair | None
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
    backdrop = _backdrop(result.model, result.settings.metric, tick=part_of(tick, 0, 0.4))
    paths = weight_paths(result.model, tick=part_of(tick, 0.4, 0.5))
    errors = result.train_error, result.test_error
    penalised = ModelVersion("penalty", len(result.terms), *errors, True)
    group_equations, feature_equations = equations_of(result)
    with np.errstate(over="ignore", invalid="ignore"):
        curves = [(x, columns @ result.solution) for x, columns in backdrop.curve_columns]
    return FeaturesPicture(
        **vars(backdrop),
        result=result,
        curves=curves,
        shown_weights=shown_weights_of(result),
        group_equations=group_equations,
        feature_equations=feature_equations,
        versions=backdrop.unpenalised + [penalised] * bool(result.settings.penalty),
        path=error_path(result, paths, part_of(tick, 0.5, 0.9)),
        paths=paths,
        pair=weight_pair(result, paths),
        trends=residual_trends(result, backdrop.plotted, part_of(tick, 0.9, 1)),
    )


@cached
def _backdrop(model: GroupModel, metric: Metric, *, tick: Tick) -> Backdrop:
    settings, rows, sample = model.settings, model.rows, model.rows.sample
    plotted = DrawnPoints.of(sample, settings)

    def version(key: str, of: GroupModel, tick: Tick) -> ModelVersion:
        (train,), (test,) = of.predict(of.free, np.zeros(1), "ridge", tick)
        errors = score(sample.train.y, train, metric), score(sample.test.y, test, metric)
        return ModelVersion(key, of.problem.size, float(errors[0]), float(errors[1]), of.determined)

    bare = replace(rows, train=_bare(rows.train), test=_bare(rows.test), features={})
    versions = []
    stage = part_of(tick, 0, 0.1)
    if settings.group or settings.features:
        single = replace(bare, train=ungrouped(bare.train), test=ungrouped(bare.test))
        versions.append(version("single", GroupModel(single, settings, stage), stage))
    stage = part_of(tick, 0.1, 0.2)
    if settings.group and settings.features:
        versions.append(version("groups", GroupModel(bare, settings, stage), stage))
    key = "features" if settings.features else "groups" if settings.group else "single"
    versions.append(version(key, model, part_of(tick, 0.2, 0.4)))

    # Ranges come from the model of degree 1, so that they hold still while a slider moves.
    linear, straight = replace(settings, degree=1, feature_degree=1), model
    if linear != settings:
        straight = GroupModel(rows, linear, part_of(tick, 0.4, 0.8))
    fitted = straight.problem.predict(rows.train, straight.free.newton[0], part_of(tick, 0.8, 1))
    misses = sample.train.y - fitted
    reach = max(1.3 * float(np.abs(misses).max()), 1e-3 * (plotted.y_span[1] - plotted.y_span[0]))
    grid = np.linspace(*plotted.x_span, 201)
    single_fit = Polynomial(settings.degree).fit(sample.train.x, sample.train.y)
    single_weights = shown_weights(single_fit, sample.train)
    groups = range(min(len(rows.levels), MOST_CURVES))
    return Backdrop(
        plotted=plotted,
        grid=grid,
        single_curve=single_fit.predict(grid),
        single_equation=equation_of(single_weights, every_x(sample), single_fit.predict, 3),
        curve_columns=[_curve_columns(model, group, plotted) for group in groups],
        counts=np.bincount(rows.train.group),
        unpenalised=versions,
        error_span=error_span(
            sample, metric, float(misses @ misses) / (2 if straight is model else 60)
        ),
        residual_span=(-reach, reach),
        free_weights=model.free.penalised[0],
    )


def _bare(inputs: Inputs) -> Inputs:
    return replace(inputs, features=inputs.features[:, :0])


def _curve_columns(model: GroupModel, group: int, plotted: DrawnPoints) -> tuple[Floats, Floats]:
    """A group's curve over its own x, with each further feature at its usual value for that x."""
    train, test = model.rows.train, model.rows.test
    mine = train[np.flatnonzero(train.group == group)]
    low, high = span_of(mine.x, test.x[test.group == group], margin=0.03)
    x = np.linspace(max(low, plotted.x_span[0]), min(high, plotted.x_span[1]), 101)
    offsets = mine.x - mine.x.mean()
    slopes = offsets @ mine.features / (offsets @ offsets or 1.0)
    usual = mine.features.mean(axis=0) + np.outer(x - mine.x.mean(), slopes)
    inputs = Inputs(x, np.full(len(x), group), usual)
    return x, model.problem.columns(inputs)
