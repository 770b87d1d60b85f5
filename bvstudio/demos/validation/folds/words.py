"""The captions of the Folds demo."""

import numpy as np

from bvstudio.demos.common.families import penalty_of
from bvstudio.demos.core.description import HELD_BACK, Description
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.demos.validation.folds.tables import (
    errors_table,
    has_table,
    mean_working,
    means_table,
    pooled_differs,
    rule_working,
)
from bvstudio.text import N_, exact, listing, num, percent, sentences, tr, trn

CUTS = {
    "stratified": N_(
        "The {rows} training rows are dealt into {folds} folds, each with its share of every class."
    ),
    "groups": N_("The {rows} training rows are dealt into {folds} folds, and no group is split."),
    "time": N_(
        "The {rows} training rows are in order of time. The earliest only train, and the rest are "
        "cut into {folds} folds."
    ),
}


def describe_folds(picture: FoldsPicture, view: FoldsView) -> Description:
    tables = {"errors": errors_table(picture, view)} if has_table(picture) else {}
    return Description(_caption(picture, view), tables, facts=_facts(picture, view))


def describe_errors(picture: FoldsPicture, view: FoldsView) -> Description:
    return Description(_errors_caption(picture, view), facts=_facts(picture, view))


def describe_working(picture: FoldsPicture, view: FoldsView) -> Description:
    tables, working = {"means": means_table(picture, view)}, {"mean": mean_working(picture, view)}
    working |= {"rule": rule_working(picture, view)} if view.show_spread else {}
    return Description(_errors_caption(picture, view), tables, working, _facts(picture, view))


def describe_scheme(picture: FoldsPicture, view: FoldsView) -> Description:
    return Description(_scheme_caption(picture, view), facts=_facts(picture, view))


def describe_holdout(picture: FoldsPicture, view: FoldsView) -> Description:
    return Description(_holdout_caption(picture, view), facts=_facts(picture, view))


def _facts(picture: FoldsPicture, view: FoldsView) -> dict[str, str]:
    result, best = picture.result, picture.result.best
    fold = min(max(view.frame, 1), picture.folds) - 1
    picks = result.fold_winners
    answers = {
        "winner": picture.name(best),
        "one_se_best": picture.name(result.one_se_best),
        "best_degree": exact(result.sweep.models[best].curve_degree),
        "best_penalty": exact(penalty_of(result.sweep.models[best]), 3),
        "cv_error": num(result.cv_error[best]),
        "standard_error": num(result.standard_error[best]),
        "pooled_error": num(result.pooled_error[best]),
        "train_error": num(result.train_error[best]),
        "test_error": num(result.test_error) if view.show_test else HELD_BACK,
        "fold_winner": picture.name(picks[fold]),
        "fold_winners": listing((picture.value(pick) for pick in picks[:11]), 10),
    }
    return {
        "folds": f"{picture.folds:,}",
        "rows": f"{len(picture.sample.train):,}",
        "test_rows": f"{len(picture.sample.test):,}",
        "fold": f"{fold + 1:,}",
        "fold_rows": f"{len(picture.dealt.validates(fold)):,}",
        "shown": picture.name(picture.shown(view)),
        "fold_error": num(result.fold_errors[picture.shown(view), fold]),
    } | (answers if view.show_winner else dict.fromkeys(answers, HELD_BACK))


def _caption(picture: FoldsPicture, view: FoldsView) -> str:
    result, stage, shown = picture.result, picture.stage(view), picture.shown(view)
    rows, tests = len(picture.sample.train), len(picture.sample.test)
    winner, cv_error = picture.name(result.best), num(result.cv_error[result.best])
    if stage == FoldsStage.CUT:
        return sentences(
            _cut(picture),
            trn("{n} test row stays sealed.", "{n} test rows stay sealed.", tests) if tests else "",
        )
    if stage == FoldsStage.FOLD and picture.dealt.in_time:
        return tr(
            "Fitted on the earlier rows alone, {model} has error {error} on fold {fold}.",
            fold=f"{view.frame:,}",
            model=picture.name(shown),
            error=num(result.fold_errors[shown, view.frame - 1]),
        )
    if stage == FoldsStage.FOLD:
        return trn(
            "Fitted on the other row, {model} has error {error} on the held-out fold {fold}.",
            "Fitted on the other {n} rows, {model} has error {error} on the held-out fold {fold}.",
            int(picture.dealt.train_counts[view.frame - 1]),
            fold=f"{view.frame:,}",
            model=picture.name(shown),
            error=num(result.fold_errors[shown, view.frame - 1]),
        )
    if not view.show_winner:
        return tr("Every fold has validated once. Which model has the lowest mean error?")
    if stage == FoldsStage.MEANS:
        mean = tr(
            "Over the {folds} folds, {model} has mean error {error}.",
            folds=f"{picture.folds:,}",
            model=picture.name(shown),
            error=picture.with_accuracy(num(result.cv_error[shown]), result.cv_error[shown]),
        )
        pooled = tr(
            "Pooled over all rows, the error is {error}.", error=num(result.pooled_error[shown])
        )
        return sentences(mean, pooled if pooled_differs(picture, shown) else "")
    if stage == FoldsStage.WINNER:
        return _verdict(picture, view)
    if stage == FoldsStage.REFIT:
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
        test=picture.with_accuracy(num(result.test_error), result.test_error),
    )


def _cut(picture: FoldsPicture) -> str:
    rows, folds = f"{len(picture.sample.train):,}", f"{picture.folds:,}"
    if (scheme := picture.result.settings.scheme) in CUTS and rows != folds:
        return tr(CUTS[scheme], rows=rows, folds=folds)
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


def _verdict(picture: FoldsPicture, view: FoldsView) -> str:
    result, best = picture.result, picture.result.best
    mean, spread = result.cv_error[best], result.standard_error[best]
    # The standard error gets a third digit only if that ends it where the mean ends.
    digits = 2 + (f"{mean:.2e}"[-3:] == f"{spread:.2e}"[-3:])
    error = num(mean) + f" ± {num(spread, digits)}" * view.show_spread
    error = picture.with_accuracy(error, result.cv_error[best])
    return sentences(
        tr(
            "The winner is {model}, with mean error {error}.", model=picture.name(best), error=error
        ),
        tr("It is a tie, which goes to the simpler model.") if result.tie else "",
    )


def _errors_caption(picture: FoldsPicture, view: FoldsView) -> str:
    result, best = picture.result, picture.result.best
    if not view.show_winner:
        return tr("Every fold has validated once. Which model has the lowest mean error?")
    if len(result.sweep) == 1 or not view.show_spread:
        return _verdict(picture, view)
    simplest = result.one_se_best
    rule = tr("No simpler model is within one standard error.")
    if simplest != best:
        rule = tr(
            "The simplest within one standard error is {model}.", model=picture.name(simplest)
        )
    if picture.kept:
        total = len(result.refits[simplest].penalised_weights)
        kept = tr("It keeps {kept} of {total} weights.", kept=picture.kept[simplest], total=total)
        if simplest == best:
            return sentences(_verdict(picture, view), kept, rule)
        rule = sentences(rule, kept)
    return sentences(_verdict(picture, view), rule)


def _scheme_caption(picture: FoldsPicture, view: FoldsView) -> str:
    result, found, labelled = picture.result, picture.contrast, picture.rows.labelled
    assert found
    if labelled and found.counts is not None:
        plain, own = (f"{c.min():,}" + f"–{c.max():,}" * bool(np.ptp(c)) for c in found.counts)
        return tr(
            "Stratified folds share out every class. Of the rarest, “{name}”, each gets {own}, "
            "and a plain fold gets {plain}.",
            name=labelled.class_word(found.rarest, 20),
            plain=plain,
            own=own,
        )
    reason = (
        N_("With plain folds, {share} of the rows are predicted with the help of later ones.")
        if result.dealt.in_time
        else N_("With plain folds, {share} of the rows have others of their group in training.")
    )
    leak = tr(reason, share=percent(found.leaked))
    if not view.show_winner:
        return sentences(leak, tr("Which folds will give the lower error?"))
    scored = tr(
        "Their winner, {model}, has error {plain}. Without that help it has {own}.",
        model=picture.name(found.best),
        plain=num(found.cv_error[found.best]),
        own=num(result.cv_error[found.best]),
    )
    return sentences(leak, scored)


def _holdout_caption(picture: FoldsPicture, view: FoldsView) -> str:
    fold, picks = f"{view.frame:,}", picture.result.fold_winners[: view.frame]
    if not view.show_winner:
        return tr(
            "Fold {fold} is the only validation set. Will another hold-out pick the same model?",
            fold=fold,
        )
    model, kinds = picture.name(picks[-1]), np.flatnonzero(np.bincount(picks))
    first = tr("With fold {fold} as the only validation set, {model} wins.", fold=fold, model=model)
    errors = picture.result.fold_errors[:, view.frame - 1]
    if np.count_nonzero(errors == errors[picks[-1]]) > 1:
        first = tr(
            "With fold {fold} as the only validation set, {model} wins a tie.",
            fold=fold,
            model=model,
        )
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
