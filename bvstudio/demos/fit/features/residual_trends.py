"""Which of a table's columns would explain what a model misses."""

from dataclasses import dataclass

import numpy as np

from bvstudio.data.roles import columns_in
from bvstudio.data.table import Column
from bvstudio.demos.common.sample import MAX_VALUE
from bvstudio.demos.fit.common.drawn_points import DrawnPoints, Span, span_of
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.trends import Trends

MOST_LEVELS = 12
# The width of a level's strip, where the strips are 1 apart.
STRIP = 0.7


@dataclass(frozen=True, eq=False)
class ResidualTrend:
    """A column, and the share of the residuals that its trend explains.

    A number's trend is a line in that number. A text column has a line in x for each level,
    which is what grouping by it would add, and each level gets a strip with x running across it.
    """

    column: Column
    share: float
    # How often chance alone explains so much.
    p: float
    span: Span
    # Where the drawn points lie along the axis; NaN if they have no value.
    places: Floats
    # The two ends of each line, with shape (lines, 2).
    line_places: Floats
    line_heights: Floats


def residual_trends(
    result: FeaturesResult, plotted: DrawnPoints, tick: Tick
) -> list[ResidualTrend]:
    sample = result.rows.sample
    train = sample.train
    residuals = train.y - result.train_predicted if result.squares else np.zeros(len(train))
    in_table = np.isin(train.rows, sample.source.rows)
    trends, ignored = [], columns_in(sample.table, "ignored")
    for done, column in enumerate(sample.table.columns):
        tick(done / len(sample.table.columns))
        if column.name == sample.x_name:
            values = train.x
        elif column.name == sample.y_name or len(column.levels) > MOST_LEVELS or column in ignored:
            continue
        else:
            values = np.full(len(train), np.nan)
            values[in_table] = column.values[train.rows[in_table] - 1]
        if (np.abs(values) <= MAX_VALUE).any():
            trends.append(_trend(column, values, train.x, residuals, plotted.train_at))
    return trends


def _trend(
    column: Column, values: Floats, x: Floats, residuals: Floats, drawn: Ints
) -> ResidualTrend:
    known = np.abs(values) <= MAX_VALUE
    places = np.where(known, values, np.nan)
    if column.kind == "text":
        levels, groups = np.unique(values[known], return_inverse=True)
        trends = Trends.of(x[known], residuals[known], groups)
        middles, widths = trends.ends.mean(axis=1), np.ptp(trends.ends, axis=1)
        places[known] += STRIP * (x[known] - middles[groups]) / np.where(widths, widths, 1)[groups]
        span, ends = (-0.6, len(column.levels) - 0.4), levels[:, None] + (-STRIP / 2, STRIP / 2)
    else:
        trends = Trends.of(values[known], residuals[known], np.zeros(known.sum(), dtype=np.intp))
        span, ends = span_of(values[known]), trends.ends
    return ResidualTrend(column, trends.share, trends.p, span, places[drawn], ends, trends.heights)
