"""The rows of the Folds demo, for numbers or for classes, and their folds."""

from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.table import Column, Table
from bvstudio.data.world import Data, World
from bvstudio.demos.common.inputs import check_products, factors_of, load_regression
from bvstudio.demos.common.labelled.loading import load_labelled
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.sample import Points, Sample, held_out, lacking_notices, split_rows
from bvstudio.demos.core.demo import table_of
from bvstudio.demos.validation.folds.settings import FoldsSettings
from bvstudio.engine.basics import Bools, Floats, stream
from bvstudio.engine.models.encoding import RawInputs
from bvstudio.engine.selection.schemes import (
    Folds,
    group_folds,
    plain_folds,
    stratified_folds,
    time_folds,
)
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, listing, tr


@dataclass(frozen=True, eq=False)
class FoldRows:
    """With a label, the sample's x is the first feature and its y is the class."""

    sample: Sample
    train: RawInputs
    test: RawInputs
    labelled: LabelledRows | None = None
    # The column of groups or of times.
    key: Column | None = None

    @property
    def classes(self) -> int:
        return len(self.labelled.classes) if self.labelled else 0

    @property
    def keys(self) -> Floats:
        """Each training row's group or time. With no column, a row's number is its time."""
        rows = self.sample.train.rows
        return self.key.values[rows - 1] if self.key else rows.astype(np.float64)

    def keeping(self, trains: Bools, tests: Bools) -> "FoldRows":
        """Only these training rows, some of them as the test rows."""
        points = self.sample.train
        sample = replace(self.sample, train=points[trains], test=points[tests])
        return replace(self, sample=sample, train=self.train[trains], test=self.train[tests])


def load_fold_rows(data: Data, settings: FoldsSettings) -> FoldRows:
    key = _key_column(data, settings)
    # Test rows that are drawn at random would share groups, or times, with the training rows.
    apart = settings.scheme in ("groups", "time")
    apart &= not (isinstance(data, World) or settings.train_rows or settings.test_rows)
    own = replace(settings, test_share=0.0) if apart else settings
    rows = _labelled(data, own, key) if settings.label else _regression(data, own, key)
    if not apart or not settings.test_share:
        return rows
    kinds, kind = np.unique(rows.keys, return_inverse=True)
    tests = held_out(np.ones(len(kinds), dtype=bool), settings.test_share, settings.seed)
    tests = (np.sort(tests) if settings.scheme == "time" else tests)[kind]
    return rows.keeping(~tests, tests)


def _key_column(data: Data, settings: FoldsSettings) -> Column | None:
    if settings.scheme == "stratified" and not settings.label:
        raise UserError(tr("Stratified folds balance classes, so they need a label."), "scheme")
    name = {"groups": settings.group, "time": settings.time}.get(settings.scheme, "")
    if not name and settings.scheme != "groups":
        return None
    setting = "group" if settings.scheme == "groups" else "time"
    if not isinstance(data, Table):
        raise UserError(tr("Only a table has a column of groups or of times."), "scheme")
    if not name:
        raise UserError(tr("Choose the column whose rows stay together."), "group")
    column = data.column(name, setting)
    if setting == "time" and column.kind == "text":
        raise UserError(tr("The time must be a column of dates or numbers."), "time")
    return column


def _regression(data: Data, settings: FoldsSettings, key: Column | None) -> FoldRows:
    """One point cannot be cut into folds, so a world then gives two."""
    also = [key.name] if key else []
    rows = load_regression(data, settings, settings.features, also)
    if not (isinstance(data, World) and settings.points == len(rows.train) == 1):
        return FoldRows(rows.sample, rows.train, rows.test, key=key)
    rows = load_regression(data, replace(settings, points=2), settings.features)
    notice = Notice("two_points", N_("One point cannot be cut into folds, so two are drawn."))
    sample = replace(rows.sample, notices=(*rows.sample.notices, notice))
    return FoldRows(sample, rows.train, rows.test)


def _labelled(data: Data, settings: FoldsSettings, key: Column | None) -> FoldRows:
    if (table := table_of(data)) is None:
        raise UserError(tr("The formula has no classes, so it has no label."), "label")
    products = [factors_of(table, name) for name in settings.features]
    own = replace(settings, features=tuple(name for product in products for name in product))
    rows = load_labelled(data, own, settings.test_share * isinstance(data, World))
    inputs = rows.inputs
    if any(len(product) > 1 for product in products):
        features = tuple(tuple(map(inputs.names.index, product)) for product in products)
        inputs = replace(inputs, features=features)
        check_products(inputs, settings.features)
    places, notices = rows.numbers - 1, rows.notices
    tests = np.isin(np.arange(len(places)), rows.tests)
    trains = ~tests
    if isinstance(data, Table):
        usable = np.isin(np.arange(data.rows), places)
        if key:
            notices += (*lacking_notices(np.flatnonzero(usable & np.isnan(key.values)) + 1),)
            usable &= ~np.isnan(key.values)
        trains, tests = ((part & usable)[places] for part in split_rows(usable, settings))
    points = Points(rows.inputs.values[:, 0], rows.everyone.y.astype(np.float64), rows.numbers)
    names = rows.features[0].name, rows.label
    sample = Sample(rows.table, *names, points, points, points, None, notices)
    return FoldRows(sample, inputs, inputs, rows, key).keeping(trains, tests)


def deal(rows: FoldRows, settings: FoldsSettings) -> tuple[Folds, list[Notice]]:
    size = len(rows.train)
    if size < 2:
        raise UserError(tr("Cross-validation needs at least two training rows."))
    order = (
        stream(settings.seed, "folds").permutation(size) if settings.shuffle else np.arange(size)
    )
    count = min(settings.folds, size)
    if settings.scheme == "plain":
        return plain_folds(order, count), _class_notices(rows, count)
    if settings.scheme == "stratified":
        classes = rows.sample.train.y.astype(np.intp)
        return stratified_folds(order, count, classes), _class_notices(rows, count)
    kinds, by_group = len(np.unique(rows.keys)), settings.scheme == "groups"
    if kinds < 2:
        message = tr("The training rows must have at least two different groups or times.")
        raise UserError(message, "group" if by_group else "time")
    most = kinds if by_group else kinds - 1
    template = N_("The training rows have {kinds} groups or times, which allow {most} folds.")
    if most < 2:
        raise UserError(tr("Folds in time need at least three different times."), "time")
    notices = [Notice("folds_limited", template, kinds=kinds, most=most)] * (most < count)
    count = min(count, most)
    folds = group_folds(order, count, rows.keys) if by_group else time_folds(count, rows.keys)
    return folds, notices + _class_notices(rows, count)


def _class_notices(rows: FoldRows, folds: int) -> list[Notice]:
    if not (labelled := rows.labelled):
        return []
    counts = np.bincount(rows.sample.train.y.astype(np.intp), minlength=rows.classes)
    if np.count_nonzero(counts) == 1:
        return [Notice("one_class", N_("All training rows have one class, so no model can err."))]
    # Leaving out one row at a time lacks classes by design.
    rare = np.flatnonzero(counts < (folds if folds < len(rows.train) else 2)).tolist()
    template = N_("Too few training rows for every fold to have one: class {names}.")
    notice = Notice(
        "rare_class", template, names=lambda: listing(map(labelled.class_word, rare), 3)
    )
    return [notice] * bool(rare)
