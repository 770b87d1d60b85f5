"""The model of fit.features, fitted to a table's columns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.table import Column
from bvstudio.data.world import Data
from bvstudio.demos.common.sample import MAX_VALUE, Points, Sample, load_sample
from bvstudio.demos.fit.features.settings import FeaturesSettings
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.models.groups import GroupProblem, Inputs
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, listing, shorten, spans, tr

MAX_PARAMETERS = 300
# The group of a test row whose group has no training row.
UNSEEN = -1


@dataclass(frozen=True, eq=False)
class GroupedRows:
    """The sample with the model's further columns. `levels` names the groups that train."""

    sample: Sample
    train: Inputs
    test: Inputs
    levels: tuple[str, ...]
    notices: tuple[Notice, ...]


def load_rows(data: Data, settings: FeaturesSettings) -> GroupedRows:
    needed = (*settings.features, *filter(None, [settings.group]))
    sample = load_sample(data, settings, needed)
    table, notices = sample.table, list(sample.notices)
    features = [_feature(sample, settings, name) for name in settings.features]
    known = np.isin(sample.train.rows, sample.source.rows)
    if needed and not known.all():
        template = N_("Points added by hand have no group or further features, and are left out.")
        notices.append(Notice("added_points_left_out", template))
        sample = replace(sample, train=sample.train[known])
        if not known.any():
            raise UserError(tr("No row is left to train on."))

    levels: tuple[str, ...] = ("",)
    groups = [np.zeros(len(points), dtype=np.intp) for points in (sample.train, sample.test)]
    if settings.group:
        named = table.column(settings.group, "group")
        if named.kind != "text":
            message = tr(
                "“{name}” is not a text column, so it cannot group.", name=shorten(named.name)
            )
            raise UserError(message, "group")
        codes = [named.values[p.rows - 1].astype(np.intp) for p in (sample.train, sample.test)]
        seen = np.unique(codes[0])
        place = np.full(len(named.levels), UNSEEN)
        place[seen] = np.arange(len(seen))
        levels, groups = tuple(named.levels[code] for code in seen), [place[c] for c in codes]
        if (unseen := groups[1] == UNSEEN).any():
            names = [named.levels[code] for code in np.unique(codes[1][unseen])[:4]]
            template = N_(
                "No training row is in the group {names}, so the model without groups predicts"
                " these test rows: {rows}."
            )
            notices.append(
                Notice(
                    "unseen_group",
                    template,
                    names=lambda: listing(map(table.word, names), 3),
                    rows=spans(sample.test.rows[unseen], 4),
                )
            )

    size = len(levels) * (settings.degree + 1) + len(features) * settings.feature_degree
    if size > MAX_PARAMETERS:
        message = tr(
            "This model has {size} parameters, and the limit is {most}. Choose fewer groups,"
            " fewer features or a lower degree.",
            size=size,
            most=MAX_PARAMETERS,
        )
        raise UserError(message, "group" if settings.group else "features")

    def inputs(points: Points, group: Ints) -> Inputs:
        values = np.array([feature.values[points.rows - 1] for feature in features])
        return Inputs(points.x, group, values.reshape(len(features), len(points)).T)

    train, test = inputs(sample.train, groups[0]), inputs(sample.test, groups[1])
    return GroupedRows(sample, train, test, levels, tuple(notices))


def _feature(sample: Sample, settings: FeaturesSettings, name: str) -> Column:
    feature = sample.table.column(name, "features")
    if feature.kind == "text":
        problem = N_("“{name}” holds text. Use it as the group, not as a further feature.")
    elif name == sample.y_name:
        problem = N_("“{name}” is the output y, so it cannot also be a feature.")
    elif name == sample.x_name or settings.features.count(name) > 1:
        problem = N_("“{name}” is in the model already.")
    elif (np.abs(feature.values) > MAX_VALUE).any():
        problem = N_("“{name}” holds numbers beyond ±1e100.")
    else:
        return feature
    raise UserError(tr(problem, name=shorten(name)), "features")


class GroupModel:
    """The group model on these rows, for any penalty."""

    def __init__(self, rows: GroupedRows, settings: FeaturesSettings, tick: Tick) -> None:
        def problem(inputs: Inputs) -> GroupProblem:
            degrees = settings.degree, settings.feature_degree
            return GroupProblem(inputs, rows.sample.train.y, *degrees, settings.scale, tick)

        self.rows = rows
        self.problem = problem(rows.train)
        self._unseen = np.flatnonzero(rows.test.group == UNSEEN)
        self._pooled = problem(ungrouped(rows.train)) if len(self._unseen) else None

    @property
    def determined(self) -> bool:
        """Whether the rows fix every weight with no penalty."""
        return self.problem.rank == self.problem.size

    def fit(self, penalties: Floats, tick: Tick) -> tuple[Floats, Floats, Floats]:
        """The solutions, ŷ for the training rows and ŷ for the test rows: a row a penalty."""
        solutions = _solve_each(self.problem.solve, penalties, part_of(tick, 0, 0.3))
        train = self.problem.predict(self.rows.train, solutions, part_of(tick, 0.3, 0.7))
        test = self.problem.predict(self.rows.test, solutions, part_of(tick, 0.7, 0.9))
        if self._pooled:
            pooled = _solve_each(self._pooled.solve, penalties, part_of(tick, 0.9, 0.95))
            strangers = ungrouped(self.rows.test[self._unseen])
            test[:, self._unseen] = self._pooled.predict(strangers, pooled, part_of(tick, 0.95, 1))
        return solutions, train, test


def ungrouped(inputs: Inputs) -> Inputs:
    return replace(inputs, group=np.zeros_like(inputs.group))


def _solve_each(solve: Callable[[float], Floats], penalties: Floats, tick: Tick) -> Floats:
    solutions = []
    for done, penalty in enumerate(penalties):
        tick(done / len(penalties))
        solutions.append(solve(float(penalty)))
    return np.array(solutions)
