"""The weights and the errors against λ, and the two weights whose contours are drawn."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.ranges import round_up
from bvstudio.demos.core.cache import cached
from bvstudio.demos.fit.common.drawn_points import Span
from bvstudio.demos.fit.common.errors import (
    ErrorCurves,
    judge_fits,
    lasso_penalties,
    path_penalties,
    score,
)
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.demos.fit.features.fitting import GroupModel
from bvstudio.engine.basics import Floats, Tick, blocks, part_of
from bvstudio.engine.contours import PairContours
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.group_paths import Solutions
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.selection.sweep import Sweep


@dataclass(frozen=True, eq=False)
class WeightPath:
    """The solutions at 0 and along a fine grid. Errors are measured at the `scored` penalties."""

    kind: PenaltyKind
    penalties: Floats
    solutions: Solutions
    scored: list[float]

    def moving(self, reach: float) -> Span:
        """The penalties between which weights within ±`reach` are seen to move."""
        weights, penalties = self.solutions.penalised[1:].clip(-reach, reach), self.penalties[1:]
        left = np.abs(weights - weights[0]).max(axis=1, initial=0) > reach / 30
        alive = np.abs(weights).max(axis=1, initial=0) > reach / 100
        if not (left.any() and alive.any()):
            return float(penalties[0]), float(penalties[-1])
        last = min(max(np.flatnonzero(alive)[-1], left.argmax()) + 2, len(penalties) - 1)
        return float(penalties[max(left.argmax() - 2, 0)]), float(penalties[last])


@dataclass(frozen=True, eq=False)
class WeightPaths:
    """`order` holds the penalised weights, from the one that the lasso keeps longest."""

    each: Mapping[PenaltyKind, WeightPath]
    order: list[int]


@cached
def weight_paths(model: GroupModel, *, tick: Tick) -> WeightPaths:
    scale, rows, largest = model.settings.scale, len(model.rows.train), model.problem.flat_penalty
    # A large model takes long to solve at each λ, and its many paths hide their corners.
    step = 1 / 6 if model.problem.size < 50 else 1 / 2
    grids: dict[PenaltyKind, tuple[list[float], list[float]]] = {
        "ridge": (path_penalties(scale, rows, step), path_penalties(scale, rows)),
        "lasso": (lasso_penalties(largest, 5, 1 / 20), lasso_penalties(largest, 5, 1 / 5)),
    }
    each = {}
    for done, (kind, (fine, scored)) in enumerate(grids.items()):
        penalties, stage = np.union1d(fine, scored), part_of(tick, done / 2, (done + 1) / 2)
        each[kind] = WeightPath(
            kind, penalties, model.problem.solutions(penalties, kind, stage), scored
        )
    sizes = np.abs(each["lasso"].solutions.penalised)
    last = (np.arange(len(sizes))[:, None] * (sizes > 0)).max(axis=0)
    order = sorted(model.slopes.tolist(), key=lambda at: (-last[at], -sizes[last[at], at]))
    return WeightPaths(each, order)


@cached
def _scores(model: GroupModel, path: WeightPath, metric: Metric, *, tick: Tick) -> Floats:
    """A row a scored penalty: both errors, Σ(y − ŷ)², parameters, and then the test residuals."""
    sample, parts = model.rows.sample, []
    solutions = path.solutions[np.searchsorted(path.penalties, path.scored)]
    count = len(path.scored)
    # A few penalties at a time on a large table, which bounds both memory and waiting.
    for some in blocks(count, len(sample.train), 2_000_000):
        stage = part_of(tick, some.start / count, some.stop / count)
        train, test = model.predict(solutions[some], np.array(path.scored[some]), path.kind, stage)
        errors = score(sample.train.y, train, metric), score(sample.test.y, test, metric)
        squares = score(sample.train.y, train, "mse") * len(sample.train)
        parameters = solutions.parameters[some]
        parts.append(np.column_stack([*errors, squares, parameters, sample.test.y - test]))
    return np.concatenate(parts)


def error_path(result: FeaturesResult, paths: WeightPaths, tick: Tick) -> ErrorCurves:
    settings, model, sample = result.settings, result.model, result.rows.sample
    path = paths.each[settings.penalty_kind]
    scores = _scores(model, path, settings.metric, tick=tick)
    curve = Polynomial(settings.degree, settings.penalty, settings.scale, settings.penalty_kind)
    sweep = Sweep.of(curve, "penalty", [*path.scored, curve.penalty])
    chosen = sweep.models.index(curve)
    if curve.penalty not in path.scored:
        own = result.train_error, result.test_error, result.squares, result.parameters
        scores = np.insert(scores, chosen, np.r_[own, sample.test.y - result.test_predicted], 0)
    known = (np.array(sweep.values) > 0) | model.determined
    train, test, squares = np.where(known, scores[:, :3].T, np.nan)
    # The largest penalty is the simplest model.
    row = squares[::-1], scores[::-1, 3], scores[::-1, 4:]
    found = judge_fits(sweep.models[::-1], sample.train.y, *row)
    findings = [found[swept] for swept in sweep.models]
    return ErrorCurves(sweep, chosen, train, test, findings, (path.scored[1], path.scored[-1]))


@dataclass(frozen=True, eq=False)
class WeightPair:
    """Two weights, and where the contour through their fit touches the disc and the diamond."""

    places: tuple[int, int]
    contours: PairContours
    touching: Mapping[PenaltyKind, Floats]
    spans: tuple[Span, Span]

    @property
    def apart(self) -> bool:
        """Whether the fit lies far enough from the least error for its contour to be seen."""
        gap = np.abs(self.touching["lasso"] - self.contours.centre).max()
        return bool(gap > np.ptp(self.spans[0]) / 60)


def weight_pair(result: FeaturesResult, paths: WeightPaths) -> WeightPair | None:
    """The two that are named, or else those that the lasso keeps longest."""
    slopes = result.model.slopes
    named = [result.names.index(name) for name in result.settings.pair if name in result.names]
    places = list(dict.fromkeys(at for at in (*named, *paths.order) if at in slopes))[:2]
    columns, target = result.model.problem.without_intercepts
    if len(places) < 2 or not np.abs(columns).max(initial=0) < 1e140:
        return None
    residuals = target - columns @ result.penalised[slopes]
    own = result.penalised[places]
    if not result.settings.penalty:
        residuals = np.zeros_like(residuals)
    contours = PairContours.of(columns[:, np.searchsorted(slopes, places)], residuals, own)
    touching: dict[PenaltyKind, Floats] = {"ridge": own, "lasso": own}
    if result.settings.penalty and result.settings.penalty_kind == "lasso":
        touching["ridge"] = contours.on_disc()
    elif result.settings.penalty:
        touching["lasso"] = contours.on_diamond()
    # The largest diamond passes through the centre, on whose side the contour needs more room.
    near = round_up(1.03 * float(np.abs(contours.centre).sum()))
    ends = ((c, max(near, round_up(1.6 * abs(c)) if c else 0)) for c in contours.centre.tolist())
    across, up = ((-near, far) if c >= 0 else (-far, near) for c, far in ends)
    return WeightPair((places[0], places[1]), contours, touching, (across, up))
