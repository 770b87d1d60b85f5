"""From the data to the columns that descent works on. All is learnt from the training rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.families import FAMILY
from bvstudio.demos.common.inputs import check_terms, encode, load_regression
from bvstudio.demos.common.labelled.loading import load_labelled
from bvstudio.demos.common.labelled.positive import positive_class
from bvstudio.demos.common.sample import MAX_VALUE
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.settings import declared
from bvstudio.demos.descent.common.optimizers import BatchSettings
from bvstudio.demos.descent.training.settings import TrainingSettings, suits
from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.descent.model_loss import LOG_LOSS, SQUARED, ModelLoss, RowLoss
from bvstudio.engine.models.encoding import (
    Product,
    StandardTerms,
    as_matrix,
    multiplied,
    weight_names,
)
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr


@dataclass(frozen=True, eq=False)
class RowSet:
    """x as a model takes it, y (0 or 1 for classes), and the rows' numbers in the table."""

    x: Floats
    y: Floats
    numbers: Ints


@dataclass(frozen=True, eq=False)
class TrainingRows:
    source: "RowSource"
    terms: list[Product]
    # None if descent is on the raw terms.
    standard: StandardTerms | None

    def columns(self, x: Floats) -> Floats:
        """A column of ones, and then the terms."""
        with np.errstate(all="ignore"):
            terms = self.standard(x) if self.standard else multiplied(as_matrix(x), self.terms)
        return np.column_stack([np.ones(len(x)), terms])

    @cached_property
    def train_columns(self) -> Floats:
        return self.columns(self.source.train.x)

    @cached_property
    def names(self) -> list[str]:
        return weight_names(self.source.inputs, self.terms)

    @property
    def row_loss(self) -> RowLoss:
        return LOG_LOSS if self.source.classes else SQUARED

    def loss(self, settings: TrainingSettings) -> ModelLoss:
        mean, y = settings.reduction == "mean", self.source.train.y
        return ModelLoss(self.train_columns, y, self.row_loss, settings.penalty, mean)

    def in_units(self, weights: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.standard.in_units(weights) if self.standard else weights


@dataclass(frozen=True, eq=False)
class RowSource:
    """The two sets, with the names that the table gives to their parts."""

    table: Table
    inputs: list[str]
    output: str
    train: RowSet
    validation: RowSet
    # Whether every input is a number column of the table, and so can be an axis.
    numeric: bool
    # The label's classes and the positive one's place among them, if classes are predicted.
    classes: tuple[str, ...]
    positive: int
    notices: tuple[Notice, ...]


def load_rows(data: Data, settings: TrainingSettings) -> TrainingRows:
    """On a worker, the very same object while only the way of descending changes."""
    usual = {name: getattr(TrainingSettings, name) for name in declared(BatchSettings)}
    return _load(data, replace(settings, **usual, penalty=0.0, start="zero"))


@cached
def _load(data: Data, settings: TrainingSettings) -> TrainingRows:
    source = (_labelled if settings.classifies else _numbers)(data, settings)
    terms = list(settings.chosen.products(len(source.inputs)))
    check_terms(len(terms), len(source.validation.y))
    standard = StandardTerms(source.train.x, terms) if settings.scale == "standard" else None
    rows = TrainingRows(source, terms, standard)
    if not np.abs(rows.train_columns).max() <= MAX_VALUE:
        raise UserError(tr("Raw powers of these columns pass 1e100. Standardise them."), "scale")
    return rows


def _numbers(data: Data, settings: TrainingSettings) -> RowSource:
    if settings.label or settings.start != "zero":
        title = tr(FAMILY[settings.model].title)
        raise UserError(
            tr("{model} predicts numbers, not a label's classes.", model=title), "model"
        )
    rows = load_regression(data, settings, settings.features)
    sample, x = rows.sample, encode(rows.train, rows.test, [settings.chosen])
    train = RowSet(x.train, sample.train.y, sample.train.rows)
    validation = RowSet(x.test, sample.test.y, sample.test.rows)
    notices, numeric = (*sample.notices, *x.notices), rows.train.single
    return RowSource(
        sample.table, x.names, sample.y_name, train, validation, numeric, (), 0, notices
    )


def _labelled(data: Data, settings: TrainingSettings) -> RowSource:
    if not (settings.label and suits(data, settings.model)):
        title = tr(FAMILY[settings.model].title)
        raise UserError(tr("{model} predicts classes, so it needs a label.", model=title), "model")
    if settings.train_rows or settings.test_rows:
        raise UserError(tr("With a label, rows are held out by their share alone."), "test_rows")
    rows = load_labelled(data, settings, settings.test_share)
    x = encode(rows.inputs[rows.trains], rows.inputs[rows.tests], [settings.chosen])
    positive = positive_class(rows, settings.positive)
    y = (rows.everyone.y == positive).astype(np.float64)
    train = RowSet(x.train, y[rows.trains], rows.numbers[rows.trains])
    validation = RowSet(x.test, y[rows.tests], rows.numbers[rows.tests])
    if train.y.min() == train.y.max():
        message = tr(
            "Logistic regression needs training rows both in the class “{name}” and outside it.",
            name=rows.class_word(positive),
        )
        raise UserError(message, "label")
    notices = [*rows.notices, *x.notices]
    if len(rows.classes) > 2:
        template = N_("The label has {count} classes, so the model tells “{name}” from the rest.")
        name, count = lambda: rows.class_word(positive), len(rows.classes)
        notices.append(Notice("one_against_rest", template, count=count, name=name))
    numeric = not rows.inputs.has_text
    return RowSource(
        rows.table,
        x.names,
        rows.label,
        train,
        validation,
        numeric,
        rows.classes,
        positive,
        tuple(notices),
    )
