"""The tables and working of the Folds demo."""

import math

import numpy as np

from bvstudio.demos.core.description import (
    HELD_BACK,
    Cell,
    Fraction,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.engine.metrics import rounding_error
from bvstudio.text import exact, num, tr

# How many folds fit in the table, and in a sum that is written out; and how many models.
COLUMNS, LINES = 5, 17


def has_table(picture: FoldsPicture) -> bool:
    """Any more numbers than this would be a wall, and are plotted instead."""
    return picture.folds <= COLUMNS and len(picture.sweep) <= LINES


def pooled_differs(picture: FoldsPicture, model: int) -> bool:
    result = picture.result
    return num(result.pooled_error[model], 4) != num(result.cv_error[model], 4)


def errors_table(picture: FoldsPicture, view: FoldsView) -> Grid:
    result, stage, folds = picture.result, picture.stage(view), range(picture.folds)
    won = stage >= FoldsStage.WINNER
    current = result.best if won else picture.shown(view)
    unit, rows = _unit(picture), []
    for model in range(len(result.sweep)):
        wins = won and model == result.best
        cells = [_name_cell(picture, model, wins)]
        for fold in folds:
            now = fold == view.frame - 1
            text = _short(result.fold_errors[model, fold] / unit) if fold < view.frame else ""
            role = "validation" if now else "ink" if model == current else "muted"
            cells.append(Cell(text, role, shaded=now and model == current))
        mean = _short(result.cv_error[model] / unit)
        spread = _short(result.standard_error[model] / unit, 2)
        if stage < FoldsStage.MEANS or not view.show_winner:
            mean = spread = "" if stage < FoldsStage.MEANS else HELD_BACK
        cells.append(Cell(mean, "validation", True, shaded=wins))
        rows.append(cells + [Cell(spread, "muted")] * view.show_spread)
    header: list[str | Cell] = [
        picture.heading if picture.sweep.by_flexibility else "λ",
        *(
            Cell(
                tr("Fold {fold}", fold=fold + 1),
                "validation" if fold == view.frame - 1 else "muted",
            )
            for fold in folds
        ),
        tr("Mean"),
        *[tr("± SE")] * view.show_spread,
    ]
    title = picture.measure
    if unit != 1:
        title = tr("{metric}, in units of {unit}", metric=title, unit=exact(unit))
    return Grid(title, header, rows, None if stage == FoldsStage.CUT else current)


def means_table(picture: FoldsPicture, view: FoldsView) -> Grid:
    result, models = picture.result, range(len(picture.sweep))
    columns = {tr("Mean"): result.cv_error}
    if view.show_spread:
        columns[tr("± SE")] = result.standard_error
    if picture.rows.classes:
        columns[tr("Accuracy")] = 1 - result.cv_error
    if any(pooled_differs(picture, model) for model in models):
        columns[tr("Pooled")] = result.pooled_error
    rows: list[list[str | Cell]] = []
    for model in models:
        wins = view.show_winner and model == result.best
        mean, *rest = (num(v[model]) if view.show_winner else HELD_BACK for v in columns.values())
        train = [num(result.train_error[model])] * view.show_train_error
        mean_cell = Cell(mean, "validation", True, shaded=wins)
        rows.append([_name_cell(picture, model, wins), mean_cell, *rest, *train])
    header = [picture.heading if picture.sweep.by_flexibility else "λ", *columns]
    return Grid(
        picture.measure,
        header + [tr("Training")] * view.show_train_error,
        rows,
        picture.shown(view),
    )


def _name_cell(picture: FoldsPicture, model: int, wins: bool) -> Cell:
    star = "" if picture.result.determined[model] else " *"
    return Cell(picture.value(model) + star, bold=wins)


def _unit(picture: FoldsPicture) -> float:
    """A power of 1,000 in which the errors that compete keep their digits."""
    typical = float(np.median(np.sort(picture.result.cv_error)[:3]))
    exact_fit = typical <= rounding_error(picture.sample.train.y, picture.result.settings.measure)
    if exact_fit or 0.01 <= typical < 1e5 or not 1e-290 < typical < 1e290:
        return 1.0
    return 1000.0 ** math.floor(math.log10(typical) / 3)


def _short(error: float, digits: int = 3) -> str:
    """Eight columns share the table, so very small and very large errors give up digits."""
    if 0.01 <= error < 1e6:
        return num(error, digits)
    return num(error, 2 if 0.001 <= error < 1 else 1)


def mean_working(picture: FoldsPicture, view: FoldsView) -> Working:
    result, model, folds = picture.result, picture.shown(view), picture.folds
    errors, count = result.fold_errors[model], f"{folds:,}"

    def answer(value: float) -> str:
        return num(value, 4) if view.show_winner else HELD_BACK

    terms = [num(error, 4) for error in errors[:COLUMNS]]
    if folds > COLUMNS:
        terms[-2:] = "⋯", num(errors[-1], 4)
    lines: list[Line] = [
        [
            "CV = ",
            Fraction(" + ".join(terms), count),
            " ",
            Math(f"= {answer(result.cv_error[model])}", "validation", True),
        ],
        [
            "SE = ",
            Fraction(tr("standard deviation"), "√K"),
            " = ",
            Fraction(answer(result.standard_error[model] * folds**0.5), f"√{count}"),
            f" = {answer(result.standard_error[model])}",
        ],
    ]
    if not view.show_spread:
        lines.pop()
    if picture.rows.classes:
        error = result.cv_error[model]
        lines.append([Words(tr("Accuracy")), f" = 1 − {answer(error)} = {answer(1 - error)}"])
    if pooled_differs(picture, model):
        pooled = answer(result.pooled_error[model])
        lines.append([Words(tr("Pooled over all rows, the error is {error}.", error=pooled))])
    return Working(tr("Working for {model}", model=picture.name(model)), lines)


def rule_working(picture: FoldsPicture, view: FoldsView) -> Working:
    result, best = picture.result, picture.result.best
    title = tr("The one-standard-error rule")
    if not view.show_winner:
        return Working(title, [[HELD_BACK]])
    simplest = result.one_se_best
    limit = f"{num(result.cv_error[best], 4)} + {num(result.standard_error[best], 4)}"
    choice = tr(
        "The simplest model up to that limit is {model}, with {error}.",
        model=picture.name(simplest),
        error=num(result.cv_error[simplest], 4),
    )
    lines: list[Line] = [
        [Words(tr("The lowest mean is that of {model}.", model=picture.name(best)))],
        [f"CV + SE = {limit} ", Math(f"= {num(result.near_limit, 4)}", "chosen", True)],
        [Words(choice)],
    ]
    return Working(title, lines)
