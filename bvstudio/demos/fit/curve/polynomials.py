"""Polynomials fitted to one sample, and scored on its training and test points."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.sample import Sample
from bvstudio.demos.fit.common.errors import Finding, judge_fits, path_penalties, score
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.models.solvers.exact import PolynomialFit, PolynomialProblem
from bvstudio.engine.selection.verdict import Judgement

MAX_DEGREE = 15
DEGREES = list(range(MAX_DEGREE + 1))
# Predictions held at once, which bounds both memory and the wait between ticks.
_CELLS = 400_000


@dataclass(frozen=True, eq=False)
class Scored:
    """A fit with its two errors, its Σ(y − ŷ)² and y − ŷ at the test points."""

    fit: PolynomialFit
    penalty: float
    test_residuals: Floats
    train_error: float
    test_error: float
    squares: float


class Polynomials:
    """It keeps the fits that do not depend on the chosen λ, so that a slider repeats little."""

    def __init__(self, sample: Sample, scale: str, metric: str) -> None:
        self.sample, self._metric = sample, metric
        self._problem = PolynomialProblem(sample.train.x, sample.train.y, MAX_DEGREE, scale)
        # All the fits share one basis, so its columns are worked out once.
        self._train = self._problem.basis.columns(sample.train.x, MAX_DEGREE)
        self._test = np.nan_to_num(self._problem.basis.columns(sample.test.x, MAX_DEGREE))
        self._plain: list[Scored] = []
        self._paths: dict[int, dict[float, Scored]] = {}
        self._judged: tuple[list[tuple[int, float]], list[Judgement]] = [], []

    def by_degree(self, penalty: float, tick: Tick) -> list[Scored]:
        if not penalty and self._plain:
            return self._plain
        fits = self._problem.fits(DEGREES, penalty, part_of(tick, 0, 0.5), counted=True)
        scored = self._scored(fits, [penalty] * len(fits), part_of(tick, 0.5, 1))
        if not penalty:
            self._plain = scored
        return scored

    def by_penalty(self, degree: int, chosen: float, tick: Tick) -> dict[float, Scored]:
        """The fits on a grid of λ, and at the chosen one, in rising order."""
        if degree not in self._paths:
            if len(self._paths) * len(self._test) > _CELLS // 10:
                self._paths.clear()
            grid = path_penalties(self._problem.scale, len(self.sample.train), 0.0).tolist()
            self._paths[degree] = self._along(degree, grid, part_of(tick, 0, 0.95))
        path = self._paths[degree]
        if chosen not in path:
            path = path | self._along(degree, [chosen], part_of(tick, 0.95, 1))
        return dict(sorted(path.items()))

    def _along(self, degree: int, penalties: list[float], tick: Tick) -> dict[float, Scored]:
        fits, share = [], 0.7 / len(penalties)
        for done, penalty in enumerate(penalties):
            part = part_of(tick, done * share, (done + 1) * share)
            fits += self._problem.fits([degree], penalty, part, counted=True)
        scored = self._scored(fits, penalties, part_of(tick, 0.7, 1))
        return dict(zip(penalties, scored, strict=True))

    def findings(self, swept: list[Scored], plain: list[Scored]) -> list[Finding]:
        """The verdict on each swept fit.

        The plain degrees always compete, or some λ would be adequate for a line through a parabola.
        """
        fits = {(one.fit.degree, one.penalty): one for one in (*plain, *swept)}
        keys = sorted(fits, key=lambda key: (fits[key].fit.parameters, key[0], -key[1]))
        if keys != self._judged[0]:
            self._judged = keys, self._judge([fits[key] for key in keys])
        judgements = self._judged[1]
        findings = []
        for one in swept:
            own = one.fit.degree, one.penalty
            found = judgements[keys.index(own)]
            other = own if found.better is None else keys[found.better]
            changes = zip(("degree", "penalty"), other, own, strict=True)
            better = tuple((name, value) for name, value, mine in changes if value != mine)
            findings.append(Finding(found.verdict, found.tested, better))
        return findings

    def _judge(self, row: list[Scored]) -> list[Judgement]:
        return judge_fits(
            self.sample.train.y,
            np.array([one.squares if one.fit.determined else np.nan for one in row]),
            np.array([one.fit.parameters for one in row]),
            np.array([one.test_residuals for one in row]),
        )

    def _scored(
        self, fits: list[PolynomialFit], penalties: list[float], tick: Tick
    ) -> list[Scored]:
        weights = np.zeros((len(fits), MAX_DEGREE + 1))
        for row, fit in zip(weights, fits, strict=True):
            row[: fit.degree + 1] = fit.newton_weights
        step = max(1, _CELLS // (len(self._train) + len(self._test)))
        scores, residuals = [], np.empty((len(fits), len(self._test)))
        for start in range(0, len(fits), step):
            tick(start / len(fits))
            some = slice(start, start + step)
            with np.errstate(over="ignore", invalid="ignore"):
                tested = weights[some] @ self._test.T
            residuals[some] = self.sample.test.y - tested
            scores += self._scores(weights[some], tested).tolist()
        rows = zip(fits, penalties, residuals, scores, strict=True)
        return [Scored(fit, penalty, misses, *row) for fit, penalty, misses, row in rows]

    def _scores(self, weights: Floats, tested: Floats) -> Floats:
        train, test, metric = self.sample.train, self.sample.test, self._metric
        with np.errstate(over="ignore", invalid="ignore"):
            predicted = weights @ self._train.T
            mse = score(train.y, predicted, "mse")
            train_errors = mse if metric == "mse" else score(train.y, predicted, metric)
            test_errors = score(test.y, tested, metric)
            return np.column_stack([train_errors, test_errors, mse * len(train)])
