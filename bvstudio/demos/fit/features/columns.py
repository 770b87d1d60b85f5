"""The rows of fit.features: x, each row's group, and the further features as numbers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.inputs import encode, load_regression
from bvstudio.demos.common.sample import Sample
from bvstudio.demos.fit.features.settings import FeaturesSettings
from bvstudio.engine.basics import Ints, Tick
from bvstudio.engine.models.encoding import Encoding, Factors, as_matrix
from bvstudio.engine.models.groups import Inputs
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, listing, shorten, spans, tr

MAX_PARAMETERS = 300
# The group of a test row whose group has no training row.
UNSEEN = -1


@dataclass(frozen=True, eq=False)
class GroupedRows:
    """`levels` names the groups that train, and `bases` the base level of each text feature."""

    sample: Sample
    train: Inputs
    test: Inputs
    levels: tuple[str, ...]
    # What each column of the inputs' features multiplies, by its name.
    features: Mapping[str, Factors]
    bases: Mapping[str, str]
    notices: tuple[Notice, ...]

    def degrees(self, degree: int) -> list[int]:
        return [_degree(factors, degree) for factors in self.features.values()]

    def feature_label(self, name: str, most: int) -> str:
        table, factors = self.sample.table, self.features[name]
        most = max(most // len(factors), 8)

        def label(column: str, level: str | None) -> str:
            if level is None:
                return table.word(column, most)
            return f"δ({table.word(level, most - 3, table.column(column).levels)})"

        # Two text columns may both have a level such as “yes”.
        if len(self.bases) > 1 and len(factors) == 1 and factors[0][1] is not None:
            column, level = factors[0][0], factors[0][1]
            half = most // 2 + 2
            return (
                f"{table.word(column, half)}={table.word(level, half, table.column(column).levels)}"
            )
        return "·".join(label(*factor) for factor in factors)


def _degree(factors: Factors, degree: int) -> int:
    """Only a plain number column has powers."""
    return degree if len(factors) == 1 and factors[0][1] is None else 1


def load_rows(data: Data, settings: FeaturesSettings, tick: Tick) -> GroupedRows:
    raw = load_regression(
        data, settings, settings.features, [settings.group] * bool(settings.group)
    )
    sample = raw.sample
    tick(0.4)
    levels, groups, notices = _groups(sample, settings.group)
    encoding = Encoding(raw.train)
    numbers = sum(len(f) == 1 and not raw.train.levels[f[0]] for f in raw.train.features[1:])
    own = len(levels) * (settings.degree + 1)
    size = own + encoding.width - 1 + numbers * (settings.feature_degree - 1)
    if size > MAX_PARAMETERS:
        message = tr(
            "This model has {size} parameters, and the limit is {most}. Choose fewer groups,"
            " fewer features or a lower degree.",
            size=size,
            most=MAX_PARAMETERS,
        )
        raise UserError(message, "group" if 2 * own > size else "features")
    tick(0.5)
    encoded = encode(raw.train, raw.test)
    features: dict[str, Factors] = {}
    for name, factors in zip(encoding.names[1:], encoding.factors[1:], strict=True):
        while name in features or name == sample.x_name:
            name += "'"
        features[name] = factors
    names = raw.train.names
    bases = {names[at]: raw.train.levels[at][codes[0]] for at, codes in encoding.seen.items()}
    if alone := [shorten(names[at]) for at, codes in encoding.seen.items() if len(codes) == 1]:
        template = N_("Every training row has the same level of {names}, so that gets no weight.")
        notices.append(Notice("one_level", template, names=lambda: listing(alone, 3)))
    train = Inputs(sample.train.x, groups[0], as_matrix(encoded.train)[:, 1:])
    test = Inputs(sample.test.x, groups[1], as_matrix(encoded.test)[:, 1:])
    every = *sample.notices, *notices, *encoded.notices
    return GroupedRows(sample, train, test, levels, features, bases, every)


def _groups(sample: Sample, group: str) -> tuple[tuple[str, ...], list[Ints], list[Notice]]:
    """The groups that train, and the group of each training row and each test row."""
    table, both = sample.table, (sample.train, sample.test)
    if not group:
        return ("",), [np.zeros(len(points), dtype=np.intp) for points in both], []
    named = table.column(group, "group")
    if named.kind != "text":
        message = tr("“{name}” is not a text column, so it cannot group.", name=shorten(named.name))
        raise UserError(message, "group")
    codes = [named.values[points.rows - 1].astype(np.intp) for points in both]
    seen = np.unique(codes[0])
    place = np.full(len(named.levels), UNSEEN)
    place[seen] = np.arange(len(seen))
    levels, groups = tuple(named.levels[code] for code in seen), [place[c] for c in codes]
    if not (unseen := groups[1] == UNSEEN).any():
        return levels, groups, []
    names = [named.levels[code] for code in np.unique(codes[1][unseen])[:4]]
    template = N_(
        "No training row is in the group {names}, so the model without groups predicts"
        " these test rows: {rows}."
    )
    notice = Notice(
        "unseen_group",
        template,
        names=lambda: listing(map(table.word, names), 3),
        rows=spans(sample.test.rows[unseen], 4),
    )
    return levels, groups, [notice]
