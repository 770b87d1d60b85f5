"""The model of fit.features, fitted to its rows."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from bvstudio.demos.fit.features.columns import UNSEEN, GroupedRows
from bvstudio.demos.fit.features.settings import FeaturesSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.models.group_paths import PenalisedGroups, Solutions
from bvstudio.engine.models.groups import Inputs
from bvstudio.engine.models.linear import PenaltyKind


class GroupModel:
    """The group model on these rows, for any penalty. `slopes` are the penalised weights."""

    def __init__(self, rows: GroupedRows, settings: FeaturesSettings, tick: Tick) -> None:
        def problem(inputs: Inputs) -> PenalisedGroups:
            y = rows.sample.train.y
            return PenalisedGroups(inputs, y, settings.degree, self.degrees, settings.scale, tick)

        self.rows, self.settings = rows, settings
        self.degrees = rows.degrees(settings.feature_degree)
        self.problem = problem(rows.train)
        self.slopes = self.problem.slopes
        self._unseen = np.flatnonzero(rows.test.group == UNSEEN)
        self._pooled = problem(ungrouped(rows.train)) if len(self._unseen) else None

    @property
    def determined(self) -> bool:
        """Whether the rows fix every weight with no penalty."""
        return self.problem.rank == self.problem.size

    @cached_property
    def free(self) -> Solutions:
        """The one solution with no penalty."""
        return self.problem.solutions(np.zeros(1), "ridge")

    def predict(
        self, solutions: Solutions, penalties: Floats, kind: PenaltyKind, tick: Tick
    ) -> tuple[Floats, Floats]:
        """ŷ for the training rows and for the test rows: a row a penalty."""
        train = self.problem.predict(self.rows.train, solutions.newton, part_of(tick, 0, 0.6))
        test = self.problem.predict(self.rows.test, solutions.newton, part_of(tick, 0.6, 0.9))
        if self._pooled:
            pooled = self._pooled.solutions(penalties, kind, part_of(tick, 0.9, 0.95)).newton
            strangers = ungrouped(self.rows.test[self._unseen])
            test[:, self._unseen] = self._pooled.predict(strangers, pooled, part_of(tick, 0.95, 1))
        return train, test


def ungrouped(inputs: Inputs) -> Inputs:
    return replace(inputs, group=np.zeros_like(inputs.group))
