"""The captions, tables and working of the Folds demo."""

import math

import numpy as np

from bvstudio.demos.description import (
    HELD_BACK,
    Cell,
    Description,
    Fraction,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.demos.regression import METRICS
from bvstudio.demos.validation.folds_picture import FoldsPicture, FoldsView, Stage
from bvstudio.engine.validation import rounding_error
from bvstudio.text import exact, listing, num, sentences, spans, tr, trn

# How many folds fit in the table, and in a sum that is written out.
COLUMNS = 5


def describe(picture: FoldsPicture, view: FoldsView) -> Description:
    facts = _facts(picture, view)
    if view.page == "holdout":
        return Description(_holdout_caption(picture, view), facts=facts)
    if view.page == "errors":
        tables, working = {"means": _means(picture, view)}, {"mean": _working(picture, view)}
        return Description(_errors_caption(picture, view), tables, working, facts)
    return Description(_caption(picture, view), {"errors": _table(picture, view)}, facts=facts)


def value_of(picture: FoldsPicture, model: int) -> str:
    """The degree or penalty that tells a model from the others."""
    degree, penalty = picture.result.models[model]
    return str(degree) if picture.by_degree else exact(penalty, 3)


def name_of(picture: FoldsPicture, model: int) -> str:
    value = value_of(picture, model)
    return tr("degree {degree}", degree=value) if picture.by_degree else f"λ = {value}"


def table_folds(picture: FoldsPicture, view: FoldsView) -> range:
    """The folds that have a column: those around the current one."""
    first = max(min(view.frame - 1 - COLUMNS // 2, picture.folds - COLUMNS), 0)
    return range(first, min(first + COLUMNS, picture.folds))


def _facts(picture: FoldsPicture, view: FoldsView) -> dict[str, str]:
    result, best = picture.result, picture.result.best
    fold = min(max(view.frame, 1), picture.folds) - 1
    picks = result.fold_winners
    answers = {
        "winner": name_of(picture, best),
        "best_degree": str(result.models[best].degree),
        "best_penalty": exact(result.models[best].penalty, 3),
        "cv_error": num(result.cv_error[best]),
        "standard_error": num(result.standard_error[best]),
        "pooled_error": num(result.pooled_error[best]),
        "train_error": num(result.train_error[best]),
        "test_error": num(result.test_error) if view.show_test else HELD_BACK,
        "fold_winner": name_of(picture, picks[fold]),
        "fold_winners": listing((value_of(picture, pick) for pick in picks[:11]), 10),
    }
    return {
        "folds": f"{picture.folds:,}",
        "rows": f"{len(picture.sample.train):,}",
        "test_rows": f"{len(picture.sample.test):,}",
        "fold": f"{fold + 1:,}",
        "fold_rows": f"{len(picture.fold_rows(fold)):,}",
        "shown": name_of(picture, picture.shown(view)),
        "fold_error": num(result.fold_errors[picture.shown(view), fold]),
    } | (answers if view.show_winner else dict.fromkeys(answers, HELD_BACK))


def _caption(picture: FoldsPicture, view: FoldsView) -> str:
    result, stage, shown = picture.result, picture.stage(view), picture.shown(view)
    rows, tests = len(picture.sample.train), len(picture.sample.test)
    winner, cv_error = name_of(picture, result.best), num(result.cv_error[result.best])
    if stage == Stage.CUT:
        return sentences(
            _cut(picture),
            trn("{n} test row stays sealed.", "{n} test rows stay sealed.", tests) if tests else "",
        )
    if stage == Stage.FOLD:
        return trn(
            "Fitted on the other row, {model} has error {error} on the held-out fold {fold}.",
            "Fitted on the other {n} rows, {model} has error {error} on the held-out fold {fold}.",
            rows - len(picture.fold_rows(view.frame - 1)),
            fold=f"{view.frame:,}",
            model=name_of(picture, shown),
            error=num(result.fold_errors[shown, view.frame - 1]),
        )
    if not view.show_winner:
        return tr("Every row has validated once. Which model has the lowest mean error?")
    if stage == Stage.MEANS:
        mean = tr(
            "Every row has validated once. Over the {folds} folds, {model} has mean error {error}.",
            folds=f"{picture.folds:,}",
            model=name_of(picture, shown),
            error=num(result.cv_error[shown]),
        )
        pooled = tr(
            "Pooled over all rows, the error is {error}.", error=num(result.pooled_error[shown])
        )
        return sentences(mean, pooled if _pooled_differs(picture, shown) else "")
    if stage == Stage.WINNER:
        return _verdict(picture)
    if stage == Stage.REFIT:
        refit = tr(
            "The winner, {model}, has mean error {error}. "
            "It is refitted on all {rows} training rows.",
            model=winner,
            error=cv_error,
            rows=f"{rows:,}",
        )
        return sentences(refit, tr("The test rows are still sealed.") if tests else "")
    return trn(
        "Cross-validation picks {model}, with mean error {error}. "
        "Only then is the test row opened: the refitted winner scores {test}.",
        "Cross-validation picks {model}, with mean error {error}. "
        "Only then are the {n} test rows opened: the refitted winner scores {test}.",
        tests,
        model=winner,
        error=cv_error,
        test=num(result.test_error),
    )


def _cut(picture: FoldsPicture) -> str:
    rows, folds = f"{len(picture.sample.train):,}", f"{picture.folds:,}"
    if rows == folds:
        return tr("Leave-one-out: each of the {rows} training rows is a fold.", rows=rows)
    if picture.result.settings.shuffle:
        return tr(
            "The {rows} training rows are shuffled and cut into {folds} folds.",
            rows=rows,
            folds=folds,
        )
    return tr(
        "The {rows} training rows are cut into {folds} folds, in their own order.",
        rows=rows,
        folds=folds,
    )


def _verdict(picture: FoldsPicture) -> str:
    result, best = picture.result, picture.result.best
    return sentences(
        tr(
            "The winner is {model}, with mean error {error} ± {spread}.",
            model=name_of(picture, best),
            error=num(result.cv_error[best]),
            spread=num(result.standard_error[best], 2),
        ),
        tr("It is a tie, which goes to the simpler model.") if result.tie else "",
    )


def _errors_caption(picture: FoldsPicture, view: FoldsView) -> str:
    result, best = picture.result, picture.result.best
    if not view.show_winner:
        return tr("Every row has validated once. Which model has the lowest mean error?")
    if result.tie or len(result.models) == 1:
        return _verdict(picture)
    near = result.determined & (
        result.cv_error <= result.cv_error[best] + result.standard_error[best]
    )
    near[best] = False
    if not near.any():
        return sentences(_verdict(picture), tr("No other model is within one standard error."))
    models = np.flatnonzero(near).tolist()
    if picture.by_degree:
        others = tr("degree {degree}", degree=spans(models))
    else:
        others = "λ = " + listing((value_of(picture, model) for model in models), len(models))
    return sentences(
        _verdict(picture), tr("Within one standard error of it: {models}.", models=others)
    )


def _holdout_caption(picture: FoldsPicture, view: FoldsView) -> str:
    fold, picks = f"{view.frame:,}", picture.result.fold_winners[: view.frame]
    if not view.show_winner:
        return tr(
            "Fold {fold} is the only validation set. Will another hold-out pick the same model?",
            fold=fold,
        )
    model, kinds = name_of(picture, picks[-1]), np.flatnonzero(np.bincount(picks))
    first = tr("With fold {fold} as the only validation set, {model} wins.", fold=fold, model=model)
    if len(picks) == 1:
        return first
    if len(kinds) == 1:
        return sentences(first, tr("Here all {count} hold-outs agree.", count=fold))
    return sentences(
        first,
        tr(
            "The choice is partly luck: {count} hold-outs of the same rows pick {kinds} different "
            "models.",
            count=fold,
            kinds=len(kinds),
        ),
    )


def _pooled_differs(picture: FoldsPicture, model: int) -> bool:
    result = picture.result
    return num(result.pooled_error[model], 4) != num(result.cv_error[model], 4)


def _table(picture: FoldsPicture, view: FoldsView) -> Grid:
    result, stage, folds = picture.result, picture.stage(view), table_folds(picture, view)
    won = stage >= Stage.WINNER
    current = result.best if won else picture.shown(view)
    unit, rows = _unit(picture), []
    for model in range(len(result.models)):
        wins = won and model == result.best
        cells = [_name_cell(picture, model, wins)]
        for fold in folds:
            now = fold == view.frame - 1
            text = _short(result.fold_errors[model, fold] / unit) if fold < view.frame else ""
            cells.append(
                Cell(text, "validation" if now else "ink", shaded=now and model == current)
            )
        mean = _short(result.cv_error[model] / unit)
        spread = _short(result.standard_error[model] / unit, 2)
        if stage < Stage.MEANS or not view.show_winner:
            mean = spread = "" if stage < Stage.MEANS else HELD_BACK
        rows.append([*cells, Cell(mean, "validation", True, shaded=wins), Cell(spread, "muted")])
    header: list[str | Cell] = [
        tr("Degree") if picture.by_degree else "λ",
        *(
            Cell(
                tr("Fold {fold}", fold=fold + 1) if folds.stop < 100 else str(fold + 1),
                "validation" if fold == view.frame - 1 else "muted",
            )
            for fold in folds
        ),
        tr("Mean"),
        tr("± SE"),
    ]
    title = tr(METRICS[result.settings.metric])
    if unit != 1:
        title = tr("{metric}, in units of {unit}", metric=title, unit=exact(unit))
    if len(folds) < picture.folds:
        title = tr(
            "{metric}: folds {first}–{last} of {folds}",
            metric=title,
            first=f"{folds.start + 1:,}",
            last=f"{folds.stop:,}",
            folds=f"{picture.folds:,}",
        )
    return Grid(title, header, rows, None if stage == Stage.CUT else current)


def _means(picture: FoldsPicture, view: FoldsView) -> Grid:
    result, models = picture.result, range(len(picture.result.models))
    columns = {tr("Mean"): result.cv_error, tr("± SE"): result.standard_error}
    if any(_pooled_differs(picture, model) for model in models):
        columns[tr("Pooled")] = result.pooled_error
    rows: list[list[str | Cell]] = []
    for model in models:
        wins = view.show_winner and model == result.best
        mean, *rest = (num(v[model]) if view.show_winner else HELD_BACK for v in columns.values())
        train = [num(result.train_error[model])] * view.show_train_error
        mean_cell = Cell(mean, "validation", True, shaded=wins)
        rows.append([_name_cell(picture, model, wins), mean_cell, *rest, *train])
    header = [tr("Degree") if picture.by_degree else "λ", *columns]
    return Grid("", header + [tr("Training")] * view.show_train_error, rows, picture.shown(view))


def _name_cell(picture: FoldsPicture, model: int, wins: bool) -> Cell:
    star = "" if picture.result.determined[model] else " *"
    return Cell(value_of(picture, model) + star, bold=wins)


def _unit(picture: FoldsPicture) -> float:
    """A power of 1,000 in which the errors that compete keep their digits."""
    typical = float(np.median(np.sort(picture.result.cv_error)[:3]))
    exact_fit = typical <= rounding_error(picture.sample.train.y, picture.result.settings.metric)
    if exact_fit or 0.01 <= typical < 1e5 or not 1e-290 < typical < 1e290:
        return 1.0
    return 1000.0 ** math.floor(math.log10(typical) / 3)


def _short(error: float, digits: int = 3) -> str:
    """Eight columns share the table, so very small and very large errors give up digits."""
    if 0.01 <= error < 1e6:
        return num(error, digits)
    return num(error, 2 if 0.001 <= error < 1 else 1)


def _working(picture: FoldsPicture, view: FoldsView) -> Working:
    result, model, folds = picture.result, picture.shown(view), picture.folds
    errors, count = result.fold_errors[model], f"{folds:,}"

    def answer(value: float) -> str:
        return num(value, 4) if view.show_winner else HELD_BACK

    terms = [num(error, 4) for error in errors[:COLUMNS]]
    if folds > COLUMNS:
        terms[-2:] = "…", num(errors[-1], 4)
    lines: list[Line] = [
        [
            "CV = (",
            *(f"{term} + " for term in terms[:-1]),
            f"{terms[-1]}) / {count} ",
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
    if _pooled_differs(picture, model):
        pooled = answer(result.pooled_error[model])
        lines.append([Words(tr("Pooled over all rows, the error is {error}.", error=pooled))])
    return Working(tr("Working for {model}", model=name_of(picture, model)), lines)
