"""The captions and table of bias.tradeoff. Each says what this run measured."""

from collections.abc import Callable
from itertools import combinations

from bvstudio.demos.bias.common.evidence import more_missed, more_variance
from bvstudio.demos.bias.common.experiment import Trial
from bvstudio.demos.bias.tradeoff.compute import NOTABLE, TradeoffResult
from bvstudio.demos.bias.tradeoff.diagnosis import diagnosis
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.core.description import HELD_BACK, Description, Grid
from bvstudio.engine.basics import Floats
from bvstudio.text import UNDEFINED, exact, listing, num, sentences, tr


def describe(picture: TradeoffPicture, view: TradeoffView) -> Description:
    sweep, marked = picture.sweep, picture.marked(view)
    verdict = view.show_best and picture.finished(view)
    facts = {
        "model": sweep.name(marked),
        "bias_squared": UNDEFINED if sweep.noise is None else num(sweep.missed[marked]),
        "variance": num(sweep.variance[marked]),
        "noise_variance": num(sweep.noise),
        "total": num(sweep.total[marked]),
        "train_error": num(sweep.train_error[marked]),
        "best": exact(sweep.values[sweep.best]) if verdict else HELD_BACK,
        "best_total": num(sweep.total[sweep.best]) if verdict else HELD_BACK,
        "universes": f"{sweep.trials[0].universes.count:,}",
    }
    terms = picture.shows_terms(view)
    if not terms:
        facts |= dict.fromkeys(("bias_squared", "variance"), HELD_BACK)
    if picture.hides_bias(view):
        facts |= dict.fromkeys(("bias_squared", "total", "best", "best_total"), HELD_BACK)
    working = {}
    if view.page == "bundles":
        caption = _bundles_caption(picture, view)
    else:
        working["diagnosis"] = diagnosis(picture, view, marked, verdict)
        if not picture.finished(view):
            caption = _step_caption(sweep, marked, terms)
        elif not view.show_best:
            caption = tr("Which has the least error, and what is wrong with those on either side?")
        elif not terms:
            caption = sentences(_least(sweep), tr("How much of each error is bias or variance?"))
        else:
            caption = _points_caption(sweep) if sweep.sweep == "points" else _u_caption(sweep)
    return Description(caption, {"terms": _table(picture, view)}, working, facts)


def _table(picture: TradeoffPicture, view: TradeoffView) -> Grid:
    sweep, marked = picture.sweep, picture.marked(view)
    columns = {tr("total"): sweep.total}
    if picture.shows_terms(view):
        columns = {sweep.missed_name: sweep.missed, tr("variance"): sweep.variance} | columns
    if picture.hides_bias(view):
        columns = {tr("variance"): sweep.variance}
    if picture.shows_train(view):
        columns[tr("training")] = sweep.train_error
    shown = len(sweep.values) if picture.finished(view) else marked + 1
    rows = [(sweep.name(i), *(num(c[i]) for c in columns.values())) for i in range(shown)]
    return Grid(tr("Squared error"), (tr("Model"), *columns), rows, marked)


def _change(sweep: TradeoffResult, start: int, end: int) -> str:
    return tr(
        "From {start} to {end}, {term} goes from {a} to {b} and variance from {c} to {d}.",
        start=sweep.place(start),
        end=sweep.place(end),
        term=sweep.missed_name,
        a=num(sweep.missed[start]),
        b=num(sweep.missed[end]),
        c=num(sweep.variance[start]),
        d=num(sweep.variance[end]),
    )


def _step_caption(sweep: TradeoffResult, index: int, terms: bool = True) -> str:
    total = tr(
        "{model}: the total error is {total}.",
        model=sweep.name(index),
        total=num(sweep.total[index]),
    )
    return sentences(total, _change(sweep, index - 1, index) if index and terms else "")


def _rise(
    sweep: TradeoffResult, term: Floats, more: Callable[[Trial, Trial, int], bool], order: list[int]
) -> tuple[int, int] | None:
    """Where a term that is said to fall along `order` rises most, notably and beyond chance."""
    pairs = sorted(combinations(order, 2), key=lambda pair: term[pair[0]] - term[pair[1]])
    for start, end in pairs:
        notable = term[end] - term[start] > max(NOTABLE * sweep.total.min(), 0.1 * term[start])
        if notable and more(sweep.trials[end], sweep.trials[start], len(pairs)):
            return start, end
    return None


def _against_rule(sweep: TradeoffResult) -> str:
    """The usual rule: a richer model has less bias and more variance."""
    if pair := _rise(sweep, sweep.missed, more_missed, sweep.by_flexibility):
        return tr(
            "Against the usual rule, {term} is higher for a richer model: "
            "{b} at {rich}, {a} at {simple}.",
            term=sweep.missed_name,
            simple=sweep.place(pair[0]),
            rich=sweep.place(pair[1]),
            a=num(sweep.missed[pair[0]]),
            b=num(sweep.missed[pair[1]]),
        )
    if pair := _rise(sweep, sweep.variance, more_variance, sweep.by_flexibility[::-1]):
        return tr(
            "Against the usual rule, variance is lower for a richer model: "
            "{b} at {rich}, {a} at {simple}.",
            simple=sweep.place(pair[1]),
            rich=sweep.place(pair[0]),
            a=num(sweep.variance[pair[1]]),
            b=num(sweep.variance[pair[0]]),
        )
    return ""


def _least(sweep: TradeoffResult) -> str:
    values = {"place": sweep.place(sweep.best), "total": num(sweep.total[sweep.best])}
    if len(sweep.tied) > 1:
        return tr(
            "The least error, {total}, is a tie, which goes to the simplest: {place}.", **values
        )
    return tr("The error is least at {place}: {total}.", **values)


def _u_caption(sweep: TradeoffResult) -> str:
    best, simplest, richest = sweep.best, sweep.by_flexibility[0], sweep.by_flexibility[-1]
    least = _least(sweep)
    if surprise := _against_rule(sweep):
        return sentences(least, surprise)
    if not sweep.notably_worse(simplest):
        return sentences(least, tr("There is no U here: no model clearly beats the simplest."))
    if not sweep.notably_worse(richest):
        return sentences(least, tr("There is no U here: no model clearly beats the richest."))
    for end in (simplest, richest):
        if not sweep.clearly_worse(end):
            unsure = tr("The data cannot tell whether {place} is worse.", place=sweep.place(end))
            return sentences(least, unsure)
    if sweep.sweep == "penalty":
        return sentences(least, _change(sweep, 0, best))
    lean = sweep.missed - sweep.variance
    if not lean[simplest] > lean[best] > lean[richest]:
        return sentences(least, _change(sweep, simplest, richest))
    return sentences(
        least,
        tr(
            "It grows to {simple} at {simplest}, through bias, and to {rich} at {richest}, "
            "through variance.",
            simple=num(sweep.total[simplest]),
            simplest=sweep.place(simplest),
            rich=num(sweep.total[richest]),
            richest=sweep.place(richest),
        ),
    )


def _points_caption(sweep: TradeoffResult) -> str:
    notable = NOTABLE * sweep.total.min()
    first, last = sweep.trials[0], sweep.trials[-1]
    fall = sweep.missed[0] - sweep.missed[-1]
    if fall > max(notable, 0.3 * sweep.missed[0]) and more_missed(first, last):
        verdict = tr("Against the usual rule, more data lowers the bias too.")
    elif sweep.variance[-1] > 0.7 * sweep.variance[0] - notable:
        verdict = tr("Against the usual rule, more data does little for the variance here.")
    elif not more_variance(first, last):
        verdict = tr("The data cannot tell this fall in variance from chance.")
    elif sweep.noise is None or (sweep.missed[-1] > notable and not sweep.biased(-1)):
        verdict = tr("More data cures variance. What is left may be bias or noise.")
    elif sweep.missed[-1] > notable:
        verdict = tr("More data cures variance, but not bias.")
    else:
        verdict = tr("More data cures variance, and this model has almost no bias.")
    return sentences(_change(sweep, 0, len(sweep.values) - 1), verdict)


def _bundles_caption(picture: TradeoffPicture, view: TradeoffView) -> str:
    sweep, shown = picture.sweep, picture.compared(view)
    if picture.shows_closest(view):
        return tr(
            "The best curves in the models' sets miss the truth by {gaps}, squared. "
            "No fit can come closer, however much data it has.",
            gaps=listing(num(picture.gap(i)) for i in shown),
        )
    if picture.hides_bias(view):
        return tr("The variance needs no truth, but the bias does. Where is the truth?")
    if len(shown) == 1:
        return _step_caption(sweep, shown[0])
    same = "" if sweep.sweep == "points" else tr("Every model fits the same samples.")
    return sentences(same, _change(sweep, shown[0], shown[-1]))
