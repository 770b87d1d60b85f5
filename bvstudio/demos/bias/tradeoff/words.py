"""The captions and table of bias.tradeoff. Each says what this run measured."""

from collections.abc import Callable
from itertools import combinations

from bvstudio.demos.bias.common.evidence import more_missed, more_variance
from bvstudio.demos.bias.common.experiment import Trial
from bvstudio.demos.bias.tradeoff.compute import NOTABLE, TradeoffResult
from bvstudio.demos.bias.tradeoff.diagnosis import diagnosis
from bvstudio.demos.bias.tradeoff.medians import describe_medians
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.core.description import HELD_BACK, Description, Grid
from bvstudio.engine.basics import Floats
from bvstudio.text import UNDEFINED, exact, listing, num, sentences, tr


def describe(picture: TradeoffPicture, view: TradeoffView) -> Description:
    result, marked = picture.result, picture.marked(view)
    verdict = view.show_best and picture.finished(view)
    facts = {
        "model": result.name(marked),
        "bias_squared": UNDEFINED if result.noise is None else num(result.missed[marked]),
        "variance": num(result.variance[marked]),
        "noise_variance": num(result.noise),
        "total": num(result.total[marked]),
        "train_error": num(result.train_error[marked]),
        "best": exact(result.sweep.values[result.best]) if verdict else HELD_BACK,
        "best_total": num(result.total[result.best]) if verdict else HELD_BACK,
        "universes": f"{result.trials[0].universes.count:,}",
    }
    terms = picture.shows_terms(view)
    if not terms:
        facts |= dict.fromkeys(("bias_squared", "variance"), HELD_BACK)
    if picture.hides_bias(view):
        facts |= dict.fromkeys(("bias_squared", "total", "best", "best_total"), HELD_BACK)
    if result.by_median:
        return describe_medians(picture, view, facts)
    working = {}
    if view.page == "bundles":
        caption = _bundles_caption(picture, view)
    else:
        working["diagnosis"] = diagnosis(picture, view, marked, verdict)
        if not picture.finished(view):
            caption = _step_caption(result, marked, terms)
        elif not view.show_best and result.averaging:
            caption = tr("Which term do more trees lower, and can there be too many?")
        elif not view.show_best:
            caption = tr("Which has the least error, and what is wrong with those on either side?")
        elif result.averaging and terms:
            caption = _averaging_caption(result)
        elif not terms:
            caption = sentences(_least(result), tr("How much of each error is bias or variance?"))
        else:
            caption = (
                _points_caption(result) if result.sweep.setting == "points" else _u_caption(result)
            )
    return Description(caption, {"terms": _table(picture, view)}, working, facts)


def _table(picture: TradeoffPicture, view: TradeoffView) -> Grid:
    result, marked = picture.result, picture.marked(view)
    columns = {tr("total"): result.total}
    if picture.shows_terms(view):
        columns = {result.missed_name: result.missed, tr("variance"): result.variance} | columns
    if picture.hides_bias(view):
        columns = {tr("variance"): result.variance}
    if picture.shows_train(view):
        columns[tr("training")] = result.train_error
    shown = len(result.sweep.values) if picture.finished(view) else marked + 1
    rows = [(result.name(i), *(num(c[i]) for c in columns.values())) for i in range(shown)]
    return Grid(tr("Squared error"), (tr("Model"), *columns), rows, marked)


def _change(result: TradeoffResult, start: int, end: int) -> str:
    return tr(
        "From {start} to {end}, {term} goes from {a} to {b} and variance from {c} to {d}.",
        start=result.place(start),
        end=result.place(end),
        term=result.missed_name,
        a=num(result.missed[start]),
        b=num(result.missed[end]),
        c=num(result.variance[start]),
        d=num(result.variance[end]),
    )


def _step_caption(result: TradeoffResult, index: int, terms: bool = True) -> str:
    total = tr(
        "{model}: the total error is {total}.",
        model=result.name(index),
        total=num(result.total[index]),
    )
    return sentences(total, _change(result, index - 1, index) if index and terms else "")


def _rise(
    result: TradeoffResult,
    term: Floats,
    more: Callable[[Trial, Trial, int], bool],
    order: list[int],
) -> tuple[int, int] | None:
    """Where a term that is said to fall along `order` rises most, notably and beyond chance."""
    pairs = sorted(combinations(order, 2), key=lambda pair: term[pair[0]] - term[pair[1]])
    for start, end in pairs:
        notable = term[end] - term[start] > max(NOTABLE * result.total.min(), 0.1 * term[start])
        if notable and more(result.trials[end], result.trials[start], len(pairs)):
            return start, end
    return None


def _against_rule(result: TradeoffResult) -> str:
    """The usual rule: a richer model has less bias and more variance."""
    if pair := _rise(result, result.missed, more_missed, result.sweep.simplest_first):
        return tr(
            "Against the usual rule, {term} is higher for a richer model: "
            "{b} at {rich}, {a} at {simple}.",
            term=result.missed_name,
            simple=result.place(pair[0]),
            rich=result.place(pair[1]),
            a=num(result.missed[pair[0]]),
            b=num(result.missed[pair[1]]),
        )
    # A flat line takes a steep trend for scatter, so it often varies more than a sloping one.
    sloping = [i for i in result.sweep.simplest_first if result.trials[i].model.curve_degree != 0]
    if pair := _rise(result, result.variance, more_variance, sloping[::-1]):
        return tr(
            "Against the usual rule, variance is lower for a richer model: "
            "{b} at {rich}, {a} at {simple}.",
            simple=result.place(pair[1]),
            rich=result.place(pair[0]),
            a=num(result.variance[pair[1]]),
            b=num(result.variance[pair[0]]),
        )
    return ""


def _least(result: TradeoffResult) -> str:
    values = {"place": result.place(result.best), "total": num(result.total[result.best])}
    if result.tie:
        return tr(
            "The least error, {total}, is a tie, which goes to the simplest: {place}.", **values
        )
    return tr("The error is least at {place}: {total}.", **values)


def _u_caption(result: TradeoffResult) -> str:
    best, simplest, richest = (
        result.best,
        result.sweep.simplest_first[0],
        result.sweep.simplest_first[-1],
    )
    least = _least(result)
    if surprise := _against_rule(result):
        return sentences(least, surprise)
    if not result.notably_worse(simplest):
        return sentences(least, tr("There is no U here: no model clearly beats the simplest."))
    if not result.notably_worse(richest):
        return sentences(least, tr("There is no U here: no model clearly beats the richest."))
    for end in (simplest, richest):
        if not result.clearly_worse(end):
            unsure = tr(
                "At {place} it is higher, but the data cannot tell that from chance.",
                place=result.place(end),
            )
            return sentences(least, unsure)
    if result.sweep.setting == "penalty":
        return sentences(least, _change(result, 0, best))
    lean = result.missed - result.variance
    if not lean[simplest] > lean[best] > lean[richest]:
        return sentences(least, _change(result, simplest, richest))
    return sentences(
        least,
        tr(
            "It grows to {simple} at {simplest}, through bias, and to {rich} at {richest}, "
            "through variance.",
            simple=num(result.total[simplest]),
            simplest=result.place(simplest),
            rich=num(result.total[richest]),
            richest=result.place(richest),
        ),
    )


def _averaging_caption(result: TradeoffResult) -> str:
    first, last = result.trials[0], result.trials[-1]
    if result.variance[-1] < 0.9 * result.variance[0] and more_variance(first, last):
        verdict = tr("The usual rule does not hold: averaging more trees lowers the variance.")
    else:
        verdict = tr("Averaging more trees does not clearly lower the variance here.")
    return sentences(_change(result, 0, len(result.trials) - 1), verdict)


def _points_caption(result: TradeoffResult) -> str:
    notable = NOTABLE * result.total.min()
    first, last = result.trials[0], result.trials[-1]
    fall = result.missed[0] - result.missed[-1]
    if fall > max(notable, 0.3 * result.missed[0]) and more_missed(first, last):
        verdict = tr("Against the usual rule, more data lowers the bias too.")
    elif result.variance[-1] > 0.7 * result.variance[0] - notable:
        verdict = tr("Against the usual rule, more data does little for the variance here.")
    elif not more_variance(first, last):
        verdict = tr("The data cannot tell this fall in variance from chance.")
    elif result.noise is None or (result.missed[-1] > notable and not result.biased(-1)):
        verdict = tr("More data cures variance. What is left may be bias or noise.")
    elif result.missed[-1] > notable:
        verdict = tr("More data cures variance, but not bias.")
    else:
        verdict = tr("More data cures variance, and this model has almost no bias.")
    return sentences(_change(result, 0, len(result.sweep.values) - 1), verdict)


def _bundles_caption(picture: TradeoffPicture, view: TradeoffView) -> str:
    result, shown = picture.result, picture.compared(view)
    if picture.shows_closest(view):
        return tr(
            "The best curves in the models' sets miss the truth by {gaps}, squared. "
            "No fit can come closer, however much data it has.",
            gaps=listing(num(picture.gap(i)) for i in shown),
        )
    if picture.hides_bias(view):
        return tr("The variance needs no truth, but the bias does. Where is the truth?")
    if len(shown) == 1:
        return _step_caption(result, shown[0])
    same = "" if result.sweep.setting == "points" else tr("Every model fits the same samples.")
    return sentences(same, _change(result, shown[0], shown[-1]))
