"""The universes of the Choosing K demo: points about the formula, or a world's labelled points."""

from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data, World
from bvstudio.demos.common.sample import draw_points, truth_at
from bvstudio.demos.validation.choose_k.settings import ChooseKSettings
from bvstudio.engine.basics import Floats, Ints, Samples, stream
from bvstudio.engine.metrics import error
from bvstudio.engine.models.model import Fits
from bvstudio.engine.selection.schemes import stratified_folds
from bvstudio.notices import UserError
from bvstudio.text import tr

# A true error is averaged over so many x: the middles of equal bins, or fresh labelled points.
TEST_POINTS = 200
TEST_X = (np.arange(TEST_POINTS) + 0.5) / 100 - 1


@dataclass(frozen=True, eq=False)
class DrawnUniverses:
    """`tests` are each universe's own fresh points if there are `classes`, or else the truth."""

    samples: Samples
    tests: Samples
    classes: int
    noise: float

    def true_errors(self, fits: Fits, part: slice) -> Floats:
        if self.classes:
            wrong = fits.predict(self.tests.x[part]) - self.tests.y[part]
            return error(wrong, "misclassification")
        return error(fits.predict(self.tests.x) - self.tests.y, "mse") + self.noise**2


def class_count(data: Data, settings: ChooseKSettings) -> int:
    """0 for the formula."""
    assert isinstance(data, World)
    if bool(data.draw) != bool(settings.label):
        raise UserError(
            tr("A world of classes needs its label, and the formula has none."), "label"
        )
    if not data.draw:
        return 0
    return len(data.draw(stream(0, "columns"), 1, 0.0).column(settings.label, "label").levels)


def draw_universes(data: Data, settings: ChooseKSettings, classes: int) -> DrawnUniverses:
    count = settings.universes
    if not classes:
        samples = draw_points(settings, (count, settings.points), settings.design, "universes")
        tests = Samples(TEST_X, truth_at(settings, TEST_X))
        return DrawnUniverses(samples, tests, 0, settings.noise)

    def draw(rows: int, use: str) -> Samples:
        assert isinstance(data, World) and data.draw
        table = data.draw(stream(settings.seed, use), count * rows, settings.noise)
        # A world's classes take turns, and a sample's must be as chance gives them.
        dealt = stream(settings.seed, f"{use} order").permutation(table.rows).reshape(count, rows)
        x = np.column_stack([c.values for c in table.columns if c.name != settings.label])
        return Samples(x[dealt], table.column(settings.label).values[dealt])

    tests = draw(TEST_POINTS, "test points")
    return DrawnUniverses(draw(settings.points, "universes"), tests, classes, settings.noise)


def stratified(samples: Samples, folds: int) -> Samples:
    """Each sample's rows, reordered so that consecutive runs are stratified folds."""
    y = samples.y.astype(np.intp)
    orders: Ints = np.array([stratified_folds(np.arange(len(own)), folds, own).order for own in y])
    each = np.arange(len(y))[:, None]
    return Samples(samples.x[each, orders], samples.y[each, orders])
