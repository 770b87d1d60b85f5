"""The numbers of fit.features."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.equation import agrees
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.demo import Result
from bvstudio.demos.fit.common.errors import penalty_term, score
from bvstudio.demos.fit.common.settings import IMPRECISE
from bvstudio.demos.fit.features.columns import GroupedRows, load_rows
from bvstudio.demos.fit.features.fitting import GroupModel
from bvstudio.demos.fit.features.settings import FeaturesSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.inference import r_squared
from bvstudio.engine.models.groups import Inputs
from bvstudio.notices import Notice
from bvstudio.text import N_

UNDETERMINED = N_(
    "The rows determine only {rank} of the {size} parameters. One of many equally good"
    " fits is shown."
)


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
    # s·w, the numbers that the penalty acts on; 0 for an intercept.
    penalised: Floats
    # None with a penalty.
    standard_errors: Floats | None
    r_squared: float
    # The effective number.
    parameters: float
    determined: bool
    train_predicted: Floats
    test_predicted: Floats
    train_error: float
    test_error: float
    squares: float
    penalty_term: float

    def numbers(self) -> Mapping[str, object]:
        errors = self.standard_errors
        return {
            "train_error": self.train_error,
            "test_error": self.test_error,
            "weights": self._by_name(self.weights),
            "standard_errors": None if errors is None else self._by_name(errors),
            "r_squared": self.r_squared,
            "determined": self.determined,
            "parameters": len(self.terms),
            "loss": self.squares + self.penalty_term,
            "squares": self.squares,
            "penalty_term": self.penalty_term,
            "train_count": len(self.rows.train),
            "test_count": len(self.rows.test),
        }

    def _by_name(self, values: Floats) -> dict[str, float]:
        return dict(zip(self.names, values.tolist(), strict=True))

    @cached_property
    def names(self) -> list[str]:
        """`intercept`, `cp`, `cp^2`, after `group: ` if grouped. A column keeps its name."""
        names: list[str] = []
        taken = {self.rows.sample.x_name, *self.rows.features}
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


def _from_weights(weights: Floats, rows: Inputs, model: GroupModel) -> Floats:
    """ŷ as a reader of `weights` would work it out."""
    size = model.settings.degree + 1
    own, shared = np.split(weights, [len(weights) - sum(model.degrees)])
    in_x = own.reshape(-1, size)[rows.group] * rows.x[:, None] ** np.arange(size)
    powers = [k for degree in model.degrees for k in range(1, degree + 1)]
    further = np.repeat(rows.features, model.degrees, axis=1) ** powers
    return np.asarray(in_x.sum(axis=1) + further @ shared)


@cached
def _model(data: Data, settings: FeaturesSettings, *, tick: Tick) -> GroupModel:
    return GroupModel(
        load_rows(data, settings, part_of(tick, 0, 0.2)), settings, part_of(tick, 0.2, 1)
    )


def compute_features(data: Data, settings: FeaturesSettings, tick: Tick) -> FeaturesResult:
    any_penalty = replace(settings, penalty=0.0, penalty_kind="ridge", metric="mse", pair=())
    model = _model(data, any_penalty, tick=part_of(tick, 0, 0.6))
    rows, problem, sample = model.rows, model.problem, model.rows.sample
    penalties, kind = np.array([settings.penalty]), settings.penalty_kind
    solved = problem.solutions(penalties, kind, part_of(tick, 0.6, 0.7))
    (train,), (test,) = model.predict(solved, penalties, kind, part_of(tick, 0.7, 1))
    powers = range(settings.degree + 1)
    terms = [WeightPlace(g, sample.x_name, k) for g in range(len(rows.levels)) for k in powers]
    for name, degree in zip(rows.features, model.degrees, strict=True):
        terms += [WeightPlace(None, name, k) for k in range(1, degree + 1)]
    notices, weights, penalised = rows.notices, solved.weights[0], solved.penalised[0]
    determined = model.determined or settings.penalty > 0
    if not determined:
        notices += (Notice("undetermined", UNDETERMINED, rank=problem.rank, size=len(terms)),)
    elif (
        settings.penalty and kind == "lasso" and not problem.only_lasso(penalised, settings.penalty)
    ):
        determined = False
        template = N_("Some columns can stand in for each other, so other weights do as well.")
        notices += (Notice("undetermined", template),)
    with np.errstate(over="ignore", invalid="ignore"):
        some = slice(None, None, 1 + len(train) // 500)
        if not agrees(_from_weights(weights, rows.train[some], model), train[some]):
            notices += (IMPRECISE,)
    squares = float(score(sample.train.y, train, "mse")) * len(train)
    return FeaturesResult(
        notices=notices,
        settings=settings,
        rows=rows,
        model=model,
        solution=solved.newton[0],
        terms=terms,
        weights=weights,
        penalised=penalised,
        standard_errors=None
        if settings.penalty
        else problem.precision.standard_errors(problem.powers, squares, len(train)),
        r_squared=r_squared(sample.train.y, squares),
        parameters=float(solved.parameters[0]),
        determined=determined,
        train_predicted=train,
        test_predicted=test,
        train_error=float(score(sample.train.y, train, settings.metric)),
        test_error=float(score(sample.test.y, test, settings.metric)),
        squares=squares,
        penalty_term=penalty_term(penalised, settings),
    )
