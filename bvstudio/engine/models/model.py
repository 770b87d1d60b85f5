"""What every model offers. A family is a class, and a model is one choice of its settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol, Self

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick

Scale = Literal["none", "standard"]
# (models, x, y, tick) to residuals (models, N), the rows that still need a refit, and for each
# model whether the rows determine it.
LeaveOneOut = Callable[[Sequence[Any], Floats, Floats, Tick], tuple[Floats, Ints, Bools]]


class Fit(ABC):
    """A model fitted to one sample. It is not `determined` if others fit equally well."""

    determined: bool = True

    @abstractmethod
    def predict(self, x: Floats) -> Floats:
        """ŷ, in the shape of x."""

    @property
    def parameters(self) -> float:
        """Σ ∂ŷᵢ/∂yᵢ, the effective number of parameters. NaN if it is unknown."""
        return np.nan

    @property
    def coefficients(self) -> Floats | None:
        """[b, w₁, …], if the fit is a polynomial."""
        return None

    @property
    def penalised_weights(self) -> Floats:
        """The numbers whose squares a penalty adds up."""
        return np.empty(0)


class Fits(Protocol):
    """A model fitted to each of many samples."""

    @property
    def determined(self) -> Bools: ...

    def predict(self, x: Floats) -> Floats:
        """ŷ of shape (samples, G), for x of shape (G,) or (samples, G)."""


@dataclass(frozen=True, eq=False)
class FitList:
    fits: Sequence[Fit]

    @property
    def determined(self) -> Bools:
        return np.array([fit.determined for fit in self.fits])

    def predict(self, x: Floats) -> Floats:
        each = np.broadcast_to(x, (len(self.fits), x.shape[-1]))
        return np.array([fit.predict(own) for fit, own in zip(self.fits, each, strict=True)])


@dataclass(frozen=True)
class Model(ABC):
    """A family's fields have the names of its settings. All but `fit` and `usual` is optional."""

    key: ClassVar[str]
    # The field that sets how closely it can follow the points, and whether more is closer.
    flexibility: ClassVar[str]
    more_is_flexible: ClassVar[bool] = True
    predicts: ClassVar[tuple[Literal["numbers", "classes"], ...]] = ("numbers",)
    # The work for a row, against a polynomial's. It divides the limits on work.
    cost: ClassVar[int] = 1

    @abstractmethod
    def fit(self, x: Floats, y: Floats) -> Fit:
        """x and y have shape (N,), with N ≥ 1."""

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
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        """Such models, one after another, on x and y of shape (samples, N)."""
        for model in models:
            fits = []
            for done, sample in enumerate(zip(x, y, strict=True)):
                tick(done / len(x))
                fits.append(model.fit(*sample))
            yield FitList(fits)

    @property
    def leave_one_out(self) -> LeaveOneOut | None:
        """A way to leave out each row in turn without fitting again."""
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
