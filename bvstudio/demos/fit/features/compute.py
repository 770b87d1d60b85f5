"""The numbers of fit.features."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.equation import agrees
from bvstudio.demos.core.demo import Result
from bvstudio.demos.fit.common.errors import score
from bvstudio.demos.fit.common.settings import IMPRECISE
from bvstudio.demos.fit.features.columns import GroupedRows, GroupModel, load_rows
from bvstudio.demos.fit.features.settings import FeaturesSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.models.groups import Inputs
from bvstudio.notices import Notice
from bvstudio.text import N_


@dataclass(frozen=True)
class WeightPlace:
    """One weight's place in the model. `group` is None for a further feature."""

    group: int | None
    column: str
    power: int


@dataclass(frozen=True, kw_only=True, eq=False)
class FeaturesResult(Result):
    settings: FeaturesSettings
    rows: GroupedRows
    model: GroupModel
    solution: Floats
    terms: list[WeightPlace]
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


def _from_weights(weights: Floats, rows: Inputs, settings: FeaturesSettings) -> Floats:
    """ŷ as a reader of `weights` would work it out."""
    count = len(settings.features) * settings.feature_degree
    own, shared = np.split(weights, [len(weights) - count])
    curves = own.reshape(-1, settings.degree + 1)[rows.group]
    in_x = curves * rows.x[:, None] ** np.arange(settings.degree + 1)
    powers = rows.features[:, :, None] ** np.arange(1, settings.feature_degree + 1)
    return np.asarray(in_x.sum(axis=1) + powers.reshape(len(rows), count) @ shared)


def compute_features(data: Data, settings: FeaturesSettings, tick: Tick) -> FeaturesResult:
    rows = load_rows(data, settings)
    sample = rows.sample
    model = GroupModel(rows, settings, part_of(tick, 0, 0.6))
    fitted = model.fit(np.array([settings.penalty]), part_of(tick, 0.6, 1))
    solution, train, test = (part[0] for part in fitted)
    powers = range(settings.degree + 1)
    terms = [WeightPlace(g, sample.x_name, k) for g in range(len(rows.levels)) for k in powers]
    powers = range(1, settings.feature_degree + 1)
    terms += [WeightPlace(None, name, k) for name in settings.features for k in powers]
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
        some = slice(None, None, 1 + len(train) // 500)
        if not agrees(_from_weights(weights, rows.train[some], settings), train[some]):
            notices += (IMPRECISE,)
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
