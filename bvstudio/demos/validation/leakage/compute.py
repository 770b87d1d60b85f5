"""The numbers of the Leakage demo."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.demo import Result
from bvstudio.demos.validation.leakage.settings import LeakageSettings
from bvstudio.engine.basics import Floats, Ints, Tick, stream
from bvstudio.engine.selection.leakage import (
    FoldMasks,
    Nested,
    Screening,
    dealt,
    inner_folds,
    mean_rate,
    nested_validation,
)
from bvstudio.engine.selection.schemes import Folds
from bvstudio.notices import Notice
from bvstudio.text import N_

TRUE_ERROR = 0.5
# The numbers of columns that compete on the page of nested cross-validation.
CANDIDATES = (1, 2, 5, 10, 20, 50, 100, 200)


@dataclass(frozen=True, kw_only=True, eq=False)
class LeakageResult(Result):
    """The wrong way comes first in every pair."""

    settings: LeakageSettings
    kept: int
    folds: Folds
    # (2, universes, folds)
    misses: Ints
    # (2, folds, kept), for the first universe: the kept columns' correlations in the validation
    # rows, with the sign that makes them positive in the rows that chose them.
    correlations: Floats
    candidates: tuple[int, ...]
    nested: list[Nested]

    def rate(self, misses: Ints) -> float:
        """One universe's error, from each fold's misses."""
        return float(mean_rate(misses, self.folds))

    @property
    def errors(self) -> Floats:
        """(2, universes)"""
        return mean_rate(self.misses, self.folds)

    @property
    def tuned_errors(self) -> Floats:
        """(2, universes): the winner's own cross-validation, and the nested one."""
        pairs = [(one.plain[one.best], mean_rate(one.misses, self.folds)) for one in self.nested]
        return np.array(pairs).T

    def numbers(self) -> Mapping[str, object]:
        (wrong, right), (lowest, nested) = self.errors, self.tuned_errors
        return {
            "wrong_error": wrong.mean(),
            "right_error": right.mean(),
            "wrong_errors": wrong,
            "right_errors": right,
            "candidates": self.candidates,
            "lowest_error": lowest.mean(),
            "nested_error": nested.mean(),
        }


def _labels(settings: LeakageSettings) -> Ints:
    return np.arange(settings.points) % 2


def noise_tables(settings: LeakageSettings, tick: Tick) -> Iterator[Screening]:
    """More universes only add to the earlier ones."""
    random, y = stream(settings.seed, "noise"), _labels(settings)
    for done in range(settings.universes):
        tick(done / settings.universes)
        yield Screening(random.standard_normal((settings.points, settings.columns)), y)


def _held_out_correlations(table: Screening, masks: FoldMasks, kept: int) -> Floats:
    held = table.correlations(masks.validates)
    return np.array(
        [
            np.take_along_axis(
                held * np.sign(table.correlations(sets)), table.strongest(sets, kept), 1
            )
            for sets in (np.ones_like(masks.trains), masks.trains)
        ]
    )


@cached
def _nested_so_far(settings: LeakageSettings) -> list[Nested]:
    """A list to fill. It outlasts a change of `kept` or `universes`, and a cancelled job."""
    return []


def compute_leakage(data: Data, settings: LeakageSettings, tick: Tick) -> LeakageResult:
    kept, y = min(settings.kept, settings.columns), _labels(settings)
    folds, every_row = dealt(y, settings.folds), np.ones((1, len(y)), bool)
    outer, inner = FoldMasks.of(np.arange(len(y)), folds, len(y)), inner_folds(y, folds)
    counts = tuple(count for count in CANDIDATES if count <= settings.columns)
    misses: list[list[Ints]] = []
    nested = _nested_so_far(replace(settings, kept=1, universes=1))
    for table in noise_tables(settings, tick):
        if not misses:
            correlations = _held_out_correlations(table, outer, kept)
        rankings = table.strongest(every_row, kept), None
        misses.append([table.misses(outer, [kept], ranked)[0] for ranked in rankings])
        if len(nested) < len(misses):
            nested.append(nested_validation(table, outer, inner, counts))
    template = N_("All {columns} columns are kept, so nothing is chosen and nothing leaks.")
    all_kept = Notice("all_columns_kept", template, columns=f"{kept:,}")
    return LeakageResult(
        notices=(all_kept,) * (kept == settings.columns),
        settings=settings,
        kept=kept,
        folds=folds,
        misses=np.array(misses).transpose(1, 0, 2),
        correlations=correlations,
        candidates=counts,
        nested=nested[: settings.universes],
    )
