"""From a table's columns to a model's inputs. All that is learnt comes from the training rows.

A text column becomes an indicator for each level that trains, but for the first in sorted order,
which is the base. A level that no training row has counts as the base.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from math import prod

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints

# The places of the columns that are multiplied. One place is the column itself.
Product = tuple[int, ...]
# The same by name: each column, and the level that it indicates or None for a number.
Factors = tuple[tuple[str, str | None], ...]


@dataclass(frozen=True, eq=False)
class RawInputs:
    """`values` (N, columns) holds numbers, or indexes into a text column's `levels`."""

    names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]
    features: tuple[Product, ...]
    values: Floats

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Ints | Bools | slice) -> "RawInputs":
        return replace(self, values=self.values[rows])

    @property
    def has_text(self) -> bool:
        return any(self.levels)

    @property
    def single(self) -> bool:
        """Whether there is just one number, so that x has shape (N,)."""
        return self.features == ((0,),) and not self.has_text


class Encoding:
    """`names` are those of the inputs: `TV`, `TV*Radio`, `species=Gentoo`."""

    def __init__(self, train: RawInputs) -> None:
        self._train = train[:0]
        # For each text column, the codes that train, the base first.
        self.seen = {
            place: sorted(
                np.unique(train.values[:, place]).astype(int).tolist(), key=levels.__getitem__
            )
            for place, levels in enumerate(train.levels)
            if levels
        }

    @property
    def width(self) -> int:
        """How many inputs there are. It is quick, however many that is."""
        return sum(prod(len(self._parts(p)) for p in f) for f in self._train.features)

    def _parts(self, place: int) -> Sequence[tuple[int, int | None]]:
        return [(place, c) for c in self.seen[place][1:]] if place in self.seen else [(place, None)]

    def _inputs(self) -> list[tuple[tuple[int, int | None], ...]]:
        return [each for f in self._train.features for each in product(*map(self._parts, f))]

    @property
    def factors(self) -> list[Factors]:
        names, levels = self._train.names, self._train.levels
        return [
            tuple((names[p], None if c is None else levels[p][c]) for p, c in parts)
            for parts in self._inputs()
        ]

    @property
    def names(self) -> list[str]:
        return [
            "*".join(name if level is None else f"{name}={level}" for name, level in factors)
            for factors in self.factors
        ]

    def __call__(self, rows: RawInputs) -> Floats:
        """x, of shape (N,) for a single number and otherwise (N, width)."""
        if rows.single:
            return rows.values[:, 0]
        inputs = self._inputs()
        x = np.ones((len(rows), len(inputs)), order="F")
        for index, parts in enumerate(inputs):
            for place, code in parts:
                column = rows.values[:, place]
                x[:, index] *= column if code is None else column == code
        return x

    def unseen(self, rows: RawInputs) -> Bools:
        """Of shape (N, columns): where a row has a level that no training row has."""
        unseen = np.zeros(rows.values.shape, dtype=bool)
        for place, codes in self.seen.items():
            unseen[:, place] = ~np.isin(rows.values[:, place], codes)
        return unseen


def as_matrix(x: Floats) -> Floats:
    """One sample's x with shape (N, F), also if it is one input."""
    return x[:, None] if x.ndim == 1 else x


def mean_and_spread(x: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, with divisor N.

    A constant column gets its own value and 1, so that it standardises to exactly 0.
    """
    constant = (x == x[0]).all(axis=0)
    return np.where(constant, x[0], x.mean(axis=0)), np.where(constant, 1.0, x.std(axis=0))


class StandardTerms:
    """Products of the inputs, each standardised on the training x.

    Many samples go side by side, as x of shape (N, samples, F).
    """

    def __init__(self, x: Floats, terms: Sequence[Product]) -> None:
        self.terms, self.one_input = terms, x.ndim == 1
        # Powers of x / reach cannot overflow.
        reach = np.abs(as_matrix(x)).max(axis=0)
        self._reach = np.where(reach > 0, reach, 1.0)
        products = multiplied(as_matrix(x) / self._reach, terms)
        self._mean, self._spread = mean_and_spread(products)
        with np.errstate(over="ignore"):
            units = multiplied(self._reach[None], terms)[0]
        # Each term's standard deviation in the data's units.
        self.spreads: Floats = (self._spread * units).clip(1e-300, 1e300)

    def __call__(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            products = multiplied(as_matrix(x) / self._reach, self.terms)
            products -= self._mean
            products /= self._spread
        return products

    def in_units(self, weights: Floats) -> Floats:
        """[b, w₁, …] in the data's units, from the standardised terms' weights."""
        intercept = weights[..., 0] - weights[..., 1:] @ (self._mean / self._spread)
        return np.concatenate([intercept[..., None], weights[..., 1:] / self.spreads], axis=-1)


def multiplied(x: Floats, terms: Sequence[Product]) -> Floats:
    """The columns (…, terms) of these products of x (…, F)."""
    columns = np.ones((*x.shape[:-1], len(terms)), order="F")
    for index, term in enumerate(terms):
        for place in term:
            columns[..., index] *= x[..., place]
    return columns


def weight_names(inputs: Sequence[str], terms: Sequence[Product]) -> list[str]:
    """`intercept`, then such names as `x1`, `x1^2` and `x1*x2`. An input keeps its own name."""
    names: list[str] = []
    reserved = {inputs[term[0]] for term in terms if len(term) == 1}
    for term in ((), *terms):
        powers = ((inputs[place], len(list(same))) for place, same in groupby(term))
        name = "*".join(own if k == 1 else f"{own}^{k}" for own, k in powers) or "intercept"
        while name in names or (len(term) != 1 and name in reserved):
            name += "'"
        names.append(name)
    return names
