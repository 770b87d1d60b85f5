"""The captions of the Leakage demo."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.leakage.compute import TRUE_ERROR, LeakageResult
from bvstudio.demos.validation.leakage.settings import LeakageView
from bvstudio.engine.basics import Floats
from bvstudio.engine.selection.chance import beyond_chance, mean_p
from bvstudio.text import fixed, sentences, tr


def held_fold(result: LeakageResult, view: LeakageView) -> int | None:
    """The fold that validates, from 0. The last frame has none, and shows all universes."""
    return view.frame - 1 if view.frame <= len(result.folds) else None


def _against_truth(errors: Floats, view: LeakageView) -> str:
    if not view.show_truth:
        return ""
    if beyond_chance(mean_p(TRUE_ERROR - errors)):
        return tr("The truth is 0.5: the first is too low, beyond chance.")
    return tr("The truth is 0.5, and this run cannot tell the first from it.")


def describe_columns(result: LeakageResult, view: LeakageView) -> Description:
    fold, (wrong, right) = held_fold(result, view), result.errors
    facts = {"wrong_error": fixed(wrong.mean()), "right_error": fixed(right.mean())}
    if fold is None:
        caption = tr(
            "Keep {kept} of {columns} columns of pure noise. Chosen before the folds, they give an "
            "error of {wrong_error}; chosen inside each fold, {right_error}.",
            kept=f"{result.kept:,}",
            columns=f"{result.settings.columns:,}",
            **facts,
        )
        return Description(sentences(caption, _against_truth(wrong, view)), facts=facts)
    caption = tr(
        "Fold {fold} validates. With columns that it helped to choose, the nearest neighbour "
        "misses {wrong} of {rows}. With columns chosen without it, {right}.",
        fold=fold + 1,
        rows=np.diff(result.folds.edges)[fold],
        wrong=result.misses[0, 0, fold],
        right=result.misses[1, 0, fold],
    )
    return Description(caption, facts=facts)


def describe_nested(result: LeakageResult, view: LeakageView) -> Description:
    fold, (lowest, nested), first = held_fold(result, view), result.tuned_errors, result.nested[0]
    facts = {"lowest_error": fixed(lowest.mean()), "nested_error": fixed(nested.mean())}
    if fold is None:
        caption = tr(
            "Try {count} numbers of columns on pure noise. The lowest of their cross-validation "
            "errors averages {lowest_error}; nested cross-validation gives {nested_error}.",
            count=len(result.candidates),
            **facts,
        )
        caption = sentences(caption, _against_truth(lowest, view))
    else:
        caption = tr(
            "Without fold {fold}, the inner folds choose to keep {kept}, with an error of {error}. "
            "Fold {fold} had no say in that, and there the model misses {misses} of {rows}.",
            fold=fold + 1,
            kept=result.candidates[first.chosen[fold]],
            error=fixed(first.inner[first.chosen[fold], fold]),
            misses=first.misses[fold],
            rows=np.diff(result.folds.edges)[fold],
        )
    return Description(caption, facts=facts, spoilers=("all_columns_kept",))
