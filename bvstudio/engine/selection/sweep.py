"""A row of models that differ in one setting, and the one rule for which of them wins."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.models.model import Model

# Errors that agree to this share differ by rounding alone.
TIE = 1e-9


@dataclass(frozen=True)
class Sweep:
    """`values` rise. `setting` is a field of the models, or `points` for the size of a sample."""

    setting: str
    values: tuple[float, ...]
    models: tuple[Model, ...]

    @staticmethod
    def of(model: Model, setting: str, values: Iterable[float]) -> "Sweep":
        rising = tuple(sorted(set(values)))
        return Sweep(setting, rising, tuple(replace(model, **{setting: v}) for v in rising))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def by_flexibility(self) -> bool:
        return self.setting == self.models[0].flexibility

    @property
    def more_is_flexible(self) -> bool:
        return self.models[0].more_is_flexible if self.by_flexibility else self.setting != "penalty"

    @property
    def simplest_first(self) -> list[int]:
        return list(range(len(self)))[:: 1 if self.more_is_flexible else -1]

    def best(self, errors: Floats, floor: float = 0.0) -> tuple[Ints, Bools]:
        """Along the first axis: the simplest of the lowest errors, and whether another ties.

        Errors up to `floor` count as 0, and an undefined error never wins.
        """
        order = np.array(self.simplest_first)
        errors = np.where(np.isnan(errors), np.inf, errors)[order]
        level = errors * (1 - TIE) <= np.maximum(errors.min(axis=0), floor)
        return np.asarray(order[level.argmax(axis=0)]), np.asarray(level.sum(axis=0) > 1)

    def simplest_within(self, errors: Floats, limit: float, best: int) -> int:
        """The simplest model whose error is at most `limit`, as that of `best` is."""
        return next(m for m in self.simplest_first if m == best or errors[m] * (1 - TIE) <= limit)

    def nearest(self, value: float) -> int:
        """Penalties are near by their ratio, and other values by their difference."""
        places = np.clip([value, *self.values], 0, self.values[-1])
        if self.setting == "penalty":
            places = np.log(places + 1e-300)
        return int(np.abs(places[1:] - places[0]).argmin())
