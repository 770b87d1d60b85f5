"""The group model along a row of penalties, by ridge or by the lasso, and its standard errors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.engine.basics import RANK_TOLERANCE, Floats, Ints, Tick, blocks, no_tick
from bvstudio.engine.inference import Precision
from bvstudio.engine.models.groups import GroupProblem
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.solvers.lasso import lasso_weights


@dataclass(frozen=True, eq=False)
class Solutions:
    """A row a penalty: the weights in Newton's basis, as w and as s·w; their effective number."""

    newton: Floats
    weights: Floats
    penalised: Floats
    parameters: Floats

    def __getitem__(self, rows: slice | Ints) -> "Solutions":
        return Solutions(*(part[rows] for part in vars(self).values()))


class PenalisedGroups(GroupProblem):
    @cached_property
    def slopes(self) -> Ints:
        """The weights that a penalty acts on."""
        return np.setdiff1d(np.arange(self.size), self.intercepts)

    @cached_property
    def precision(self) -> Precision:
        return Precision.of(self._triangle[:, :-1])

    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def solutions(self, penalties: Floats, kind: PenaltyKind, tick: Tick = no_tick) -> Solutions:
        by_lasso = (penalties > 0) & (kind == "lasso")
        newton = np.zeros((len(penalties), self.size))
        by_ridge = np.flatnonzero(~by_lasso)
        for some in blocks(len(by_ridge), self.size**2):
            tick(some.start / len(penalties))
            newton[by_ridge[some]] = self._whole.solve_each(penalties[by_ridge[some]])
        newton[:, self.intercepts] += self._mean
        if by_lasso.any():
            kept = lasso_weights(
                *self.without_intercepts, penalties[by_lasso], np.ones(len(self.slopes)), tick
            )
            newton[by_lasso] = self._with_intercepts(kept)
        weights, penalised = newton @ self.powers.T, newton @ self.penalised.T
        parameters = self.parameters(penalties)
        if by_lasso.any():
            # The lasso's own numbers are used, so that its zeros stay exact.
            cells = np.flatnonzero(by_lasso)[:, None], self.slopes
            penalised[cells] = kept
            weights[cells] = np.where(kept, kept / self.spreads[self.slopes], 0)
            parameters[by_lasso] = np.count_nonzero(kept, axis=1) + len(self.intercepts)
        return Solutions(newton, weights, penalised, parameters)

    @cached_property
    def _from_penalised(self) -> Floats:
        """The triangular matrix that turns the slopes' s·w into their Newton weights."""
        square = self.penalised[np.ix_(self.slopes, self.slopes)]
        inverse = np.linalg.inv(square + np.diag(square.diagonal() == 0))
        return np.asarray(np.nan_to_num(inverse).clip(-1e140, 1e140))

    @cached_property
    def without_intercepts(self) -> tuple[Floats, Floats]:
        """A few rows A and t, such that |t − A(s·w)|² is Σ(y − ŷ)² at the best intercepts."""
        levels = np.linalg.qr(self._triangle[:, self.intercepts])[0]
        whole = self._triangle[:, [*self.slopes, -1]]
        rest = whole - levels @ (levels.T @ whole)
        rest *= np.linalg.norm(rest, axis=0) > RANK_TOLERANCE * np.linalg.norm(whole, axis=0)
        return rest[:, :-1] @ self._from_penalised, rest[:, -1]

    def _with_intercepts(self, penalised: Floats) -> Floats:
        newton = np.zeros((len(penalised), self.size))
        newton[:, self.slopes] = penalised @ self._from_penalised.T
        left = self._triangle[:, -1] - newton @ self._triangle[:, :-1].T
        levels = left @ np.linalg.pinv(self._triangle[:, self.intercepts]).T
        newton[:, self.intercepts] = levels + self._mean
        return newton

    @property
    def flat_penalty(self) -> float:
        """The least λ at which the lasso keeps no weight."""
        columns, target = self.without_intercepts
        return 2 * float(np.abs(target @ columns).max(initial=0))

    def only_lasso(self, penalised: Floats, penalty: float) -> bool:
        """A lasso fit is the only one if the columns at its bound are independent."""
        if self.rank == self.size or not penalised.any():
            return True
        (columns, target), own = self.without_intercepts, penalised[self.slopes]
        pulls = 2 * np.abs((target - columns @ own) @ columns)
        bound = columns[:, (pulls > penalty * (1 - 1e-7)) | (own != 0)]
        return Precision.of(bound).rank == len(bound.T)
