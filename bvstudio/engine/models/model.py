"""What every model offers. A family is a class, and a model is one choice of its settings.

x has shape (N,) for one input, or (N, F) for a family that takes `several_inputs`. Batches put the
samples first. A fit predicts from x of the form that it was fitted on. Classes count from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol, Self

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick, part_of
from bvstudio.engine.votes import winners

Task = Literal["numbers", "classes"]
Scale = Literal["none", "standard"]
# (models, x, y, tick) to residuals (models, N), the rows that still need a refit, and for each
# model whether the rows determine it.
LeaveOneOut = Callable[[Sequence[Any], Floats, Floats, Tick], tuple[Floats, Ints, Bools]]


class Fit(ABC):
    """A model fitted to one sample. It is not `determined` if others fit equally well."""

    determined: bool = True

    @abstractmethod
    def predict(self, x: Floats) -> Floats:
        """ŷ in the shape of x, or (G,) for x of shape (G, F)."""

    @property
    def parameters(self) -> float:
        """Σ ∂ŷᵢ/∂yᵢ, the effective number of parameters. NaN if it is unknown."""
        return np.nan

    @property
    def coefficients(self) -> Floats | None:
        """[b, w₁, …], in the order of its model's `products`, if it has weights."""
        return None

    def columns(self, x: Floats) -> Floats | None:
        """The columns (N, p) of which ŷ is a weighted sum, if y has no part in choosing them."""
        return None

    @property
    def to_coefficients(self) -> Floats | None:
        """The matrix that turns the weights of `columns` into `coefficients`."""
        return None

    @property
    def penalised_weights(self) -> Floats:
        """The numbers whose squares or sizes a penalty adds up."""
        return np.empty(0)


class ClassFit(Fit):
    """A classifier fitted to one sample. If it is `separable`, no finite weights are best."""

    separable: bool = False

    @abstractmethod
    def probabilities(self, x: Floats) -> Floats:
        """Each class's probability, or share of the vote: shape (G, classes)."""

    def predict(self, x: Floats) -> Floats:
        return winners(self.probabilities(x))


class Fits(Protocol):
    """A model fitted to each of many samples."""

    @property
    def determined(self) -> Bools: ...

    def predict(self, x: Floats) -> Floats:
        """ŷ of shape (samples, G), for x (G,) or (samples, G); or (G, F) or (samples, G, F)."""


@dataclass(frozen=True, eq=False)
class FitList:
    fits: Sequence[Fit]
    several_inputs: bool = False

    @property
    def determined(self) -> Bools:
        return np.array([fit.determined for fit in self.fits])

    def predict(self, x: Floats) -> Floats:
        each = np.broadcast_to(x, (len(self.fits), *x.shape[-1 - self.several_inputs :]))
        return np.array([fit.predict(own) for fit, own in zip(self.fits, each, strict=True)])


def by_sample(fit: Callable[[int, Tick], Sequence[Fit]], x: Floats, tick: Tick) -> Iterator[Fits]:
    """Each model's fits, from a function that fits all the models to one sample of x."""
    each = [fit(at, part_of(tick, at / len(x), (at + 1) / len(x))) for at in range(len(x))]
    return (FitList(fits, x.ndim > 2) for fits in zip(*each, strict=True))


@dataclass(frozen=True)
class Model(ABC):
    """A family's fields have the names of its settings. It needs `fit`, `usual` and, if it
    `predicts` classes, `classify`. The rest is optional.
    """

    key: ClassVar[str]
    # The field that sets how closely it can follow the points, and whether more is closer.
    flexibility: ClassVar[str]
    more_is_flexible: ClassVar[bool] = True
    predicts: ClassVar[tuple[Task, ...]] = ("numbers",)
    several_inputs: ClassVar[bool] = False
    # The most classes that it can tell apart, if there is a limit.
    most_classes: ClassVar[int | None] = None
    # The most training rows for classes or several inputs, if its work grows faster than they do.
    most_rows: ClassVar[int | None] = None
    # Whether its error peaks where it can just pass through every point, and may fall beyond.
    peaks: ClassVar[bool] = False
    # Whether its `flexibility` only counts fits that are averaged, so that more are no richer.
    averages: ClassVar[bool] = False

    @abstractmethod
    def fit(self, x: Floats, y: Floats) -> Fit:
        """Fit the numbers y, of shape (N,), with N ≥ 1."""

    @abstractmethod
    def usual(self, rows: int) -> Sequence[float]:
        """The flexibilities that are worth comparing on so many rows, rising."""

    @classmethod
    def fit_each(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        """Models that differ in their flexibility or their penalty, on one sample."""
        fits = []
        for done, model in enumerate(models):
            tick(done / len(models))
            fits.append(model.fit(x, y))
        return fits

    @classmethod
    def refit_each(
        cls, models: Sequence[Self], earlier: Fit, x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        """`fit_each`, which may reuse the work of an `earlier` fit to this sample."""
        return cls.fit_each(models, x, y, tick)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        """Such models, one after another, on y of shape (samples, N)."""
        for model in models:
            fits = []
            for done, sample in enumerate(zip(x, y, strict=True)):
                tick(done / len(x))
                fits.append(model.fit(*sample))
            yield FitList(fits, x.ndim > 2)

    def classify(self, x: Floats, y: Ints, classes: int) -> ClassFit:
        """`fit`, in a family that predicts classes. Some of the `classes` may have no row."""
        raise NotImplementedError

    @classmethod
    def classify_each(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> Sequence[ClassFit]:
        """`fit_each`, for classes."""
        fits = []
        for done, model in enumerate(models):
            tick(done / len(models))
            fits.append(model.classify(x, y, classes))
        return fits

    @classmethod
    def classify_many(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        """`fit_many`, for classes."""
        return by_sample(
            lambda at, own: cls.classify_each(models, x[at], y[at], classes, own), x, tick
        )

    @classmethod
    def predict_each(cls, fits: Sequence[Fit], x: Floats, tick: Tick = no_tick) -> Floats:
        """ŷ (fits, G) of the fits from one `fit_each` or `classify_each`, which may share work."""
        predicted = np.empty((len(fits), len(x)))
        for done, fit in enumerate(fits):
            tick(done / len(fits))
            predicted[done] = fit.predict(x)
        return predicted

    def products(self, inputs: int) -> Sequence[tuple[int, ...]]:
        """If it has weights: the inputs that each one but the intercept multiplies."""
        return ()

    def weight_count(self, inputs: int) -> int:
        """With the intercept. It is quick, however many there are."""
        return 1 + len(self.products(inputs))

    @property
    def cost(self) -> int:
        """The work for a row, against a polynomial's. It divides the limits on work."""
        return 1

    @property
    def leave_one_out(self) -> LeaveOneOut | None:
        """A way to leave out each row in turn without fitting again, for one input."""
        return None

    @property
    def level(self) -> float:
        """The value of its flexibility."""
        value: float = getattr(self, self.flexibility)
        return value

    @property
    def curve_degree(self) -> int | None:
        """The degree of its curves, if they are polynomials. They then need few numbers."""
        return None

    @property
    def least_rows(self) -> int:
        """Fewer rows than this leave it no freedom, and say nothing of a trend."""
        return 3

    @property
    def steady_rows(self) -> int:
        """On fewer random x than this, rare wild fits rule its mean error."""
        return 0

    def within(self, rows: int) -> Self:
        """The model that it amounts to on so few rows."""
        return self

    @property
    def closest(self) -> Callable[[Floats], Floats] | None:
        """A way to find its function that is nearest to a curve on an even grid."""
        return None
