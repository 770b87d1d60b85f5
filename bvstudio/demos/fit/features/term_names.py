"""The names of groups and weights, as they are shown."""

from bvstudio.demos.common.equation import power_of
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.text import tr

# A name this long fits on two rows beside a plot, or in a table.
MOST_LETTERS = 40


def group_name(result: FeaturesResult, group: int, most: int = 14) -> str:
    rows = result.rows
    return rows.sample.table.word(rows.levels[group], most, rows.levels)


def term_name(result: FeaturesResult, index: int) -> str:
    term, rows = result.terms[index], result.rows
    if term.group is None:
        return power_of(rows.feature_label(term.column, MOST_LETTERS), term.power)
    if not result.settings.group:
        return power_of(rows.sample.table.word(term.column, MOST_LETTERS), term.power) or tr(
            "intercept"
        )
    return f"{group_name(result, term.group, 24)} {power_of('x', term.power) or 'b'}"
