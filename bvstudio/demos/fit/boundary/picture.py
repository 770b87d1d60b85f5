"""What fit.boundary draws: the model over one or two features, and the row that is worked out."""

from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.contour_lines import lines_at
from bvstudio.demos.common.labelled.rows import Feature, LabelledRows
from bvstudio.demos.common.thinning import drawn_among
from bvstudio.demos.core.cache import cached
from bvstudio.demos.fit.boundary.compute import Beliefs, BoundaryResult
from bvstudio.demos.fit.common.drawn_points import Span, span_of
from bvstudio.engine.basics import Floats, Ints, Tick, stream
from bvstudio.engine.models.encoding import Encoding, as_matrix
from bvstudio.engine.models.logistic import sigmoid
from bvstudio.engine.models.model import ClassFit
from bvstudio.engine.models.neighbours import NeighbourVote
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr

# Cells along each axis: of a curve, of a plane, and of a plane whose cells are costly.
CURVE_CELLS, FINE_CELLS, COARSE_CELLS = (600,), (210, 170), (110, 90)


@dataclass(frozen=True, eq=False)
class Regions:
    """The model on a grid over the features that show. Others stay at their usual values.

    `rows` has only those features. Level k of a text feature covers k to k + 1, and its rows are
    scattered within that.
    """

    rows: LabelledRows
    spans: tuple[Span, ...]
    grid: tuple[Floats, ...]
    beliefs: Beliefs


@dataclass(frozen=True, eq=False)
class BoundaryPicture:
    result: BoundaryResult
    regions: Regions
    # The class of each cell, and x and y along the lines between classes.
    cells: Ints
    boundary: tuple[Floats, Floats]
    drawn_trains: Ints
    drawn_tests: Ints
    # The row that is worked out, and the training rows that vote on it.
    traced: int
    voters: Ints

    @property
    def drawn_scored(self) -> Ints:
        return self.drawn_tests if len(self.drawn_tests) else self.drawn_trains


def logistic_curve(reach: float) -> tuple[Floats, Floats]:
    """Log odds within ±`reach`, and their probabilities."""
    grid = np.linspace(-reach, reach, 201)
    return grid, sigmoid(grid)


def _shown_features(result: BoundaryResult) -> tuple[int, ...]:
    """Those that are asked for, or else the numbers that part the classes most."""
    features, settings = result.rows.features, result.settings
    if len(features) <= 2:
        return tuple(range(len(features)))
    names, asked = [feature.name for feature in features], [settings.across, settings.up]
    for setting, name in zip(("across", "up"), asked, strict=True):
        if name and name not in names:
            raise UserError(tr("“{name}” is not one of the features.", name=shorten(name)), setting)
    if settings.across == settings.up != "":
        raise UserError(tr("The two axes need different features."), "up")

    def mixing(feature: Feature) -> float:
        """Minus the share of its variance that lies between the classes."""
        trains = result.rows.trains
        values, y = feature.values[trains], result.rows.everyone.y[trains].astype(np.intp)
        if feature.kind == "text" or not values.std() > 0:
            return 1.0
        sums = np.bincount(y, (values - values.mean()) / values.std())
        return -float((sums**2 / np.maximum(np.bincount(y), 1)).sum() / len(y))

    spare = (f.name for f in sorted(features, key=mixing) if f.name not in asked)
    return tuple(names.index(name or next(spare)) for name in asked)


def _usual_value(feature: Feature, trains: Ints) -> float:
    values = feature.values[trains]
    if feature.kind == "text":
        return float(np.bincount(values.astype(np.intp)).argmax())
    return float(np.median(values))


def _span(feature: Feature) -> Span:
    if feature.kind == "text":
        return 0, len(feature.levels)
    return span_of(np.array([feature.low, feature.high]), margin=0.06)


@cached
def _regions(rows: LabelledRows, fit: ClassFit, shown: tuple[int, ...], *, tick: Tick) -> Regions:
    features, encoding = tuple(rows.features[j] for j in shown), Encoding(rows.inputs[rows.trains])
    costly = len(rows.trains) > 1500 or encoding.width > 30
    cells = CURVE_CELLS if len(shown) == 1 else COARSE_CELLS if costly else FINE_CELLS
    spans = tuple(map(_span, features))
    middles = (
        low + (high - low) * (np.arange(count) + 0.5) / count
        for (low, high), count in zip(spans, cells, strict=True)
    )
    grid = tuple(np.meshgrid(*middles))
    values = np.tile([_usual_value(f, rows.trains) for f in rows.features], (grid[0].size, 1))
    places, random = rows.everyone.x[list(shown)], stream(0, "scatter")
    for axis, (index, feature) in enumerate(zip(shown, features, strict=True)):
        values[:, index] = grid[axis].ravel()
        if feature.kind == "text":
            values[:, index] = np.floor(values[:, index])
            places[axis] += random.uniform(0.2, 0.8, places.shape[1])
    beliefs = Beliefs.of(fit, encoding(replace(rows.inputs, values=values)), tick)
    everyone = replace(rows.everyone, x=places, is_number=rows.everyone.is_number[list(shown)])
    return Regions(replace(rows, features=features, everyone=everyone), spans, grid, beliefs)


def _boundary(result: BoundaryResult, regions: Regions, cells: Ints) -> tuple[Floats, Floats]:
    """Log odds are smooth, and so place the line between the cells' middles."""
    beliefs, classes = regions.beliefs, np.unique(cells)
    if cells.ndim == 1 or len(classes) == 1:
        return np.empty(0), np.empty(0)
    x, y = regions.grid
    if beliefs.log_odds is not None:
        scores = beliefs.scores(result.positive).reshape(cells.shape)
        return lines_at(x, y, scores, [beliefs.cut(result.settings.threshold)])
    lines = np.hstack([lines_at(x, y, (cells == k) * 1.0, [0.5]) for k in classes[1:]])
    return lines[0], lines[1]


def _traced(result: BoundaryResult) -> int:
    """The row asked for, or else one that the model is fairly sure of."""
    asked = np.flatnonzero(result.rows.numbers == result.settings.row)
    sureness = result.beliefs.shares[result.scored].max(axis=1)
    return int(asked[0] if len(asked) else result.scored[np.abs(sureness - 0.75).argmin()])


def prepare_boundary(result: BoundaryResult, tick: Tick) -> BoundaryPicture:
    rows, fit, traced = result.rows, result.fit, _traced(result)
    regions = _regions(rows, fit, _shown_features(result), tick=tick)
    cells = regions.beliefs.predicted(result.positive, result.settings.threshold)
    cells = cells.reshape(regions.grid[0].shape)
    voters = rows.trains[:0]
    if isinstance(fit, NeighbourVote):
        voters = rows.trains[fit.search.nearest(as_matrix(result.x)[[traced]], fit.k)[0]]
    always = [rows.numbers[traced], *(point[0] for point in rows.placed)]
    trains, tests = (
        own[drawn_among(rows.numbers[own], always)] for own in (rows.trains, rows.tests)
    )
    boundary = _boundary(result, regions, cells)
    return BoundaryPicture(result, regions, cells, boundary, trains, tests, traced, voters)
