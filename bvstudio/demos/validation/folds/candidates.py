"""The models that compete in the Folds demo, and the limits on their work."""

import math
from collections.abc import Iterable

import numpy as np

from bvstudio.demos.common.families import kind_of
from bvstudio.demos.core.settings import declared
from bvstudio.demos.validation.folds.settings import MOST_MODELS, RIDGE_PENALTIES, FoldsSettings
from bvstudio.engine.basics import Floats
from bvstudio.engine.models.encoding import StandardTerms, as_matrix
from bvstudio.engine.models.model import Model
from bvstudio.engine.selection.folds import needs_refits
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.notices import UserError
from bvstudio.text import tr

# Folds × rows, where every fold is really refitted: a few seconds of work.
MOST_REFITTED = 25_000_000
# Where folds are fitted one after another: the folds, and folds × rows × terms.
MOST_FOLDS, MOST_WORK = 2_000, 2_000_000_000
# More neighbours than this, or than half the rows, are slow to find and seldom win.
MOST_USUAL = 500


def competing(settings: FoldsSettings, fitted: int) -> Sweep:
    """`fitted` is the least number of rows that a fold trains on."""
    return settings.swept(_flexibilities(settings, fitted), settings.penalties or RIDGE_PENALTIES)


def _flexibilities(settings: FoldsSettings, rows: int) -> Iterable[float]:
    model = settings.chosen
    if "degree" in settings.taken and not (settings.candidates and settings.label):
        if settings.candidates:
            raise UserError(
                tr("Polynomials compete up to max_degree, not as candidates."), "candidates"
            )
        return range(settings.max_degree + 1)
    if len(settings.candidates) > MOST_MODELS:
        raise UserError(
            tr("At most {most} candidates can compete.", most=MOST_MODELS), "candidates"
        )
    setting = declared(FoldsSettings)[
        "max_degree" if "degree" in settings.taken else model.flexibility
    ]
    try:
        listed = [setting.read(value) for value in settings.candidates]
    except UserError as refusal:
        raise UserError(str(refusal), "candidates") from refusal
    searches = model.most_rows and (settings.label or settings.features)
    usual = model.usual(min(rows // 2 + 1, MOST_USUAL) if searches else rows)
    return listed or [*usual, model.within(rows).level]


def lasso_penalties(model: Model, x: Floats, y: Floats, raw: bool) -> list[float]:
    """Round values, five to a factor of ten, down from the first that sets every weight to 0."""
    terms = StandardTerms(x, model.products(as_matrix(x).shape[1]))
    pulls = 2 * np.abs((y - y.mean()) @ terms(x)) * (terms.spreads if raw else 1)
    top = math.ceil(5 * math.log10(min(max(pulls.max(initial=0), 1e-100), 1e12)))
    return [float(f"{10 ** (step / 5):.2g}") for step in range(top - 15, top + 1)]


def is_lasso(settings: FoldsSettings) -> bool:
    return kind_of(settings.chosen) == "lasso" and settings.penalised


def in_batches(settings: FoldsSettings, has_text: bool = False) -> bool:
    """Whether all folds are fitted at once. Of several inputs, only the lasso gains by it."""
    alike = not settings.features or (is_lasso(settings) and not has_text)
    return settings.scheme == "plain" and not settings.label and alike


def check_work(settings: FoldsSettings, sweep: Sweep, rows: int, folds: int, inputs: int) -> None:
    if in_batches(settings) and not is_lasso(settings):
        limit = MOST_REFITTED // max(model.cost for model in sweep.models)
        if needs_refits(rows, folds, sweep.models) and rows * folds > limit:
            message = tr(
                "Folds × rows may be at most {limit}, so {rows} rows allow {most} folds. "
                "Leave-one-out of polynomials with no penalty has no limit.",
                limit=f"{limit:,}",
                rows=f"{rows:,}",
                most=f"{limit // rows:,}",
            )
            raise UserError(message, "folds")
        return
    # One path serves all penalties, so the lasso costs no more here than least squares.
    cost = 1 if kind_of(settings.chosen) == "lasso" else max(model.cost for model in sweep.models)
    work = rows * cost * max(inputs, *(model.weight_count(inputs) for model in sweep.models))
    if folds > (most := min(MOST_WORK // work, MOST_FOLDS)):
        message = tr(
            "With {rows} rows and these models and features, folds may be at most {most}.",
            rows=f"{rows:,}",
            most=f"{most:,}",
        )
        too_much = tr("These models are too much work on so many rows and features.")
        raise UserError(message if most > 1 else too_much, "folds")
