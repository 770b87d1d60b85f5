"""The labelled rows that a demo works on, and their words."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context
from functools import cached_property

import numpy as np

from bvstudio.data.table import Kind, Table, date_text
from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.models.encoding import RawInputs
from bvstudio.engine.trees.splits import Examples
from bvstudio.notices import Notice
from bvstudio.text import UNDEFINED, exact


@dataclass(frozen=True, eq=False)
class Feature:
    """`kind` is "text" for anything that is treated as categories."""

    name: str
    kind: Kind
    levels: tuple[str, ...]
    values: Floats
    # The range before any edit by hand, so that axes can hold still during a drag.
    low: float
    high: float

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.values[~np.isnan(self.values)])

    def _around(self, value: float) -> tuple[float, float]:
        """The greatest of the rows' values up to this one, and the least above it."""
        place = int(self.distinct.searchsorted(value, side="right"))
        below = self.distinct[place - 1] if place else -np.inf
        return below, self.distinct[place] if place < len(self.distinct) else np.inf

    def number_text(self, value: float) -> str:
        """A value, with enough digits to keep every row on its side of it."""
        if self.kind == "date":
            # Seconds of 0 are left out.
            return date_text(value).replace("T", " ").removesuffix(":00")
        below, above = self._around(value)
        for digits in range(6, 18):
            rounded = float(f"{value:.{digits}g}")
            if rounded == value or below < rounded < above:
                break
        return exact(value, digits).replace(",", "")

    def cut_text(self, cut: float) -> str:
        """A short midpoint whole, as by hand. Of a long one, the digits that part the rows."""
        below, above = self._around(cut)
        if self.kind == "date":
            day = float(np.floor(cut))
            return self.number_text(day if below <= day else cut)
        if not np.isfinite(cut) or exact(cut) == exact(cut, 13):
            return self.number_text(cut)
        for digits in range(max(len(str(int(abs(cut)))), 3), 18):
            for rounding in (ROUND_HALF_UP, ROUND_CEILING, ROUND_FLOOR):
                short = float(Context(digits, rounding).create_decimal(repr(float(cut))))
                if short == cut or below < short < above:
                    return exact(short, digits).replace(",", "")
        return self.number_text(cut)


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """The usable rows. `numbers` counts them from 1 in the table; the others index `everyone`.

    A label of amounts has no `classes`.
    """

    table: Table
    label: str
    classes: tuple[str, ...]
    features: tuple[Feature, ...]
    everyone: Examples
    numbers: Ints
    trains: Ints
    tests: Ints
    # A world's points can be edited. A new one gets `next_row`.
    editable: bool
    placed: tuple[tuple[int, float, float, int], ...]
    removed: tuple[int, ...]
    next_row: int
    notices: tuple[Notice, ...]

    @cached_property
    def train(self) -> Examples:
        return self.everyone.take(self.trains) if len(self.tests) else self.everyone

    @cached_property
    def test(self) -> Examples:
        return self.everyone.take(self.tests)

    @cached_property
    def inputs(self) -> RawInputs:
        """All usable rows, for a model: `encode(inputs[trains], inputs[tests])`."""
        names, levels = zip(*((f.name, f.levels) for f in self.features), strict=True)
        return RawInputs(names, levels, tuple((j,) for j in range(len(names))), self.everyone.x.T)

    @property
    def plane(self) -> bool:
        """Whether the features are two numbers, so that the rows are points in a plane."""
        return len(self.features) == 2 and bool(self.everyone.is_number.all())

    @property
    def line(self) -> bool:
        """Whether one number predicts another, so that a fit is a curve."""
        return not self.classes and len(self.features) == 1 and bool(self.everyone.is_number[0])

    @cached_property
    def label_range(self) -> tuple[float, float]:
        return float(self.everyone.y.min()), float(self.everyone.y.max())

    def placeable(self, rows: Ints) -> Ints:
        """Those of the rows that have a place on the line or in the plane."""
        if not (self.line or self.plane) or not self.everyone.has_gaps:
            return rows
        placed: Ints = rows[~np.isnan(self.everyone.x[:, rows]).any(axis=0)]
        return placed

    def label_word(self, value: float, most: int = 40) -> str:
        return self.class_word(int(value), most) if self.classes else exact(value)

    def class_word(self, index: int, most: int = 40) -> str:
        return self.table.word(self.classes[index], most, self.classes)

    def feature_word(self, index: int, most: int = 40) -> str:
        return self.table.word(self.features[index].name, most)

    def value_word(self, index: int, value: float, most: int = 40) -> str:
        feature = self.features[index]
        if np.isnan(value):
            return UNDEFINED
        if feature.kind == "text":
            return self.table.word(feature.levels[int(value)], most, feature.levels)
        return feature.number_text(value)

    def cut_word(self, index: int, cut: float, most: int = 40) -> str:
        """What a split tests a feature against: a threshold, or a category."""
        feature = self.features[index]
        return self.value_word(index, cut, most) if feature.levels else feature.cut_text(cut)
