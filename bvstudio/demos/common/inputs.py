"""From the chosen columns to a model's inputs, for numbers and for classes, within limits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.sample import MAX_VALUE, Points, Sample, load_sample
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.demos.core.demo import table_of
from bvstudio.engine.basics import Bools, Floats
from bvstudio.engine.models.encoding import Encoding, RawInputs, multiplied
from bvstudio.engine.models.model import Model
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, listing, num, shorten, tr

MAX_TERMS = 500
# Rows × terms: 160 MB of numbers.
MAX_CELLS = 20_000_000
SEPARABLE = Notice(
    "separable",
    N_(
        "A boundary parts some or all rows exactly, so with λ = 0 the weights grow without end. "
        "A penalty keeps them finite."
    ),
)


@dataclass(frozen=True, eq=False)
class RegressionRows:
    """The sample with x and then the further features. Its notices cover all that was left out."""

    sample: Sample
    train: RawInputs
    test: RawInputs


def load_regression(
    data: Data, settings: SampleSettings, features: Sequence[str], also: Sequence[str] = ()
) -> RegressionRows:
    """A feature is a column, or a product such as `TV*Radio`. Rows need the columns `also` too."""
    if len(features) > MAX_TERMS:
        raise _too_many(len(features))
    table = table_of(data)
    if features and table is None:
        raise UserError(tr("The formula has only x, so there are no further features."), "features")
    factors = [factors_of(table, name) for name in features] if table else []
    needed = list(dict.fromkeys(name for product in factors for name in product))
    sample = load_sample(data, settings, [*needed, *also])
    _check_distinct(sample, features, factors)
    known = np.isin(sample.train.rows, sample.source.rows)
    if (needed or also) and not known.all():
        template = N_("Points added by hand have no group or further features, and are left out.")
        notices = (*sample.notices, Notice("added_points_left_out", template))
        sample = replace(sample, train=sample.train[known], notices=notices)
        if not known.any():
            raise UserError(tr("No row is left to train on."))

    names = list(dict.fromkeys([sample.x_name, *needed]))
    further = [sample.table.column(name) for name in names[1:]]
    levels = ((), *(column.levels for column in further))
    products = ((0,), *(tuple(map(names.index, product)) for product in factors))

    def inputs(points: Points) -> RawInputs:
        values = np.column_stack([points.x, *(c.values[points.rows - 1] for c in further)])
        found = RawInputs(tuple(names), levels, products, values)
        check_products(found, (sample.x_name, *features))
        return found

    return RegressionRows(sample, inputs(sample.train), inputs(sample.test))


def check_products(inputs: RawInputs, names: Sequence[str]) -> None:
    with np.errstate(over="ignore", invalid="ignore"):
        for name, product in zip(names, inputs.features, strict=True):
            if not (np.abs(multiplied(inputs.values, [product])) <= MAX_VALUE).all():
                message = tr("“{name}” holds numbers beyond ±1e100.", name=shorten(name))
                raise UserError(message, "features")


def factors_of(table: Table, name: str) -> list[str]:
    """A column's own name wins over a product."""
    parts = [name] if name in table.names() else [part.strip() for part in name.split("*")]
    return [table.column(table.spelling(part), "features").name for part in parts]


def _check_distinct(sample: Sample, features: Sequence[str], factors: list[list[str]]) -> None:
    used = [[sample.x_name]]
    for name, product in zip(features, factors, strict=True):
        if sample.y_name in product:
            message = tr(
                "“{name}” is the output y, so it cannot also be a feature.",
                name=shorten(sample.y_name),
            )
            raise UserError(message, "features")
        if sorted(product) in used:
            raise UserError(tr("“{name}” is in the model already.", name=shorten(name)), "features")
        used.append(sorted(product))


@dataclass(frozen=True, eq=False)
class EncodedRows:
    """x for the training and the test rows. `names` are those of its columns."""

    names: list[str]
    train: Floats
    test: Floats
    notices: tuple[Notice, ...]


def encode(train: RawInputs, test: RawInputs, models: Sequence[Model] = ()) -> EncodedRows:
    """The inputs as learnt from `train`, unless they or these models have too many terms."""
    encoding = Encoding(train)
    width = encoding.width
    check_terms(max([width, *(model.weight_count(width) - 1 for model in models)]), len(train))
    check_terms(width, len(test))
    notices = unseen_notices(train, encoding.unseen(test))
    return EncodedRows(encoding.names, encoding(train), encoding(test), tuple(notices))


def unseen_notices(inputs: RawInputs, unseen: Bools) -> list[Notice]:
    """`unseen` (rows, columns) marks the levels of held-out rows that did not train."""
    names = [shorten(inputs.names[place]) for place in np.flatnonzero(unseen.any(axis=0))]
    template = N_(
        "Some held-out rows have a level of {names} that no training row has. It counts as the "
        "base level."
    )
    return [Notice("unseen_level", template, names=lambda: listing(names, 3))] * bool(names)


def check_terms(terms: int, rows: int) -> None:
    if terms > MAX_TERMS:
        raise _too_many(terms)
    if terms * rows > MAX_CELLS:
        message = tr(
            "Rows × terms may be at most {limit}, so {rows} rows allow {most} terms, not {terms}.",
            limit=f"{MAX_CELLS:,}",
            rows=f"{rows:,}",
            most=MAX_CELLS // rows,
            terms=terms,
        )
        raise UserError(message, "features")


def _too_many(terms: int) -> UserError:
    message = tr(
        "This model has {terms} terms, and the limit is {most}. Choose fewer features, text "
        "columns with fewer levels, or a lower degree.",
        terms=f"{terms:,}" if terms < 10**12 else num(float(min(terms, 10**300))),
        most=MAX_TERMS,
    )
    return UserError(message, "features")
