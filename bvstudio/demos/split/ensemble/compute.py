"""The numbers of split.ensemble."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.demo import Result, table_of
from bvstudio.demos.split.common.growth import check_work, within_copies
from bvstudio.demos.split.common.settings import rows_for
from bvstudio.demos.split.ensemble.settings import EnsembleSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.trees.ensembles import Ensemble, GrownForest, boost, grow_forest
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr


@dataclass(frozen=True, kw_only=True, eq=False)
class EnsembleResult(Result):
    settings: EnsembleSettings
    rows: LabelledRows
    grown: Ensemble
    # The misclassification rate or the mean squared error after each tree; NaN with no such rows.
    train_error: Floats
    test_error: Floats
    oob_error: Floats

    @property
    def adds_up(self) -> bool:
        return self.settings.adds_up

    def numbers(self) -> Mapping[str, object]:
        rows, names = self.rows, [feature.name for feature in self.rows.features]
        firsts = [
            (feature, cut)
            for batch in self.grown.batches
            for feature, cut in zip(
                batch.questions.features[: batch.roots], batch.questions.cuts, strict=False
            )
        ]
        return {
            "train_error": self.train_error,
            "test_error": self.test_error,
            "oob_error": self.oob_error,
            "squares": None if rows.classes else self.train_error * len(rows.trains),
            "importance": dict(zip(names, self.grown.importance.tolist(), strict=True)),
            "first_features": [names[f] if f >= 0 else None for f, _ in firsts],
            "cuts": [cut if f >= 0 and rows.everyone.is_number[f] else None for f, cut in firsts],
            "test_rows": rows.numbers[rows.tests],
        }


def compute(data: Data, settings: EnsembleSettings, tick: Tick) -> EnsembleResult:
    if settings.adds_up:
        table, settings = table_of(data), replace(settings, criterion="squares")
        if table and table.column(settings.label, "label").kind != "number":
            message = tr(
                "Boosting predicts numbers, and “{name}” holds classes. Choose a forest, or a "
                "label of numbers.",
                name=shorten(settings.label),
            )
            raise UserError(message, "model")
    rows = rows_for(data, settings, settings.test_share)
    check_work(rows, settings.trees, settings.max_depth, "trees")
    asked = rows.train, settings.splitting, settings.max_depth, settings.trees
    growing = part_of(tick, 0, 0.7)
    with within_copies():
        grown: Ensemble = (
            boost(*asked, settings.shrinkage, growing)
            if settings.adds_up
            else grow_forest(*asked, settings.feature_share, settings.seed, growing)
        )
    out_of_bag = np.full(grown.count, np.nan)
    if isinstance(grown, GrownForest):
        out_of_bag = grown.out_of_bag_errors(rows.train, part_of(tick, 0.7, 0.82))
    return EnsembleResult(
        settings=settings,
        rows=rows,
        grown=grown,
        train_error=grown.errors(rows.train, part_of(tick, 0.82, 0.94)),
        test_error=grown.errors(rows.test, part_of(tick, 0.94, 1)),
        oob_error=out_of_bag,
        notices=rows.notices,
    )
