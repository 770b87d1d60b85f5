"""The captions and diagnosis of bias.tradeoff. Each says what this run measured."""

from itertools import combinations

from bvstudio.demos.bias.tradeoff_picture import Picture, Sweep, TradeoffView
from bvstudio.demos.description import HELD_BACK, Description, Grid, Line, Words, Working
from bvstudio.engine.basics import Floats
from bvstudio.text import UNDEFINED, exact, listing, num, percent, sentences, tr

# A change smaller than this share of the least total error is too small to remark on.
NOTABLE = 0.05


def name_of(sweep: Sweep, index: int) -> str:
    if sweep.sweep == "points":
        return f"N = {sweep.values[index]:,}"
    if sweep.sweep == "penalty":
        return f"λ = {exact(sweep.values[index])}"
    return sweep.trials[index].model.name


def place_of(sweep: Sweep, index: int) -> str:
    """A value along the axis, for the middle of a sentence."""
    value = exact(sweep.values[index])
    if sweep.kind == "polynomial":
        return tr("degree {value}", value=value)
    if sweep.kind == "tree":
        return tr("depth {value}", value=value)
    return f"k = {value}" if sweep.kind == "neighbours" else name_of(sweep, index)


def missed_name(sweep: Sweep) -> str:
    return tr("bias² + noise") if sweep.noise is None else tr("bias²")


def describe(picture: Picture, view: TradeoffView) -> Description:
    sweep, marked = picture.sweep, picture.marked(view)
    verdict = view.show_best and picture.finished(view)
    facts = {
        "model": name_of(sweep, marked),
        "bias_squared": UNDEFINED if sweep.noise is None else num(sweep.missed[marked]),
        "variance": num(sweep.variance[marked]),
        "noise_variance": num(sweep.noise),
        "total": num(sweep.total[marked]),
        "train_error": num(sweep.train_error[marked]),
        "best": exact(sweep.values[sweep.best]) if verdict else HELD_BACK,
        "best_total": num(sweep.total[sweep.best]) if verdict else HELD_BACK,
        "universes": f"{sweep.trials[0].universes.count:,}",
    }
    working = {}
    if view.page == "bundles":
        caption = _bundles_caption(picture, view)
    else:
        working["diagnosis"] = _diagnosis(picture, view, marked, verdict)
        if not picture.finished(view):
            caption = _step_caption(sweep, marked)
        elif not view.show_best:
            caption = tr("Which has the least error, and what is wrong with those on either side?")
        else:
            caption = _points_caption(sweep) if sweep.sweep == "points" else _u_caption(sweep)
    shown = len(sweep.values) if picture.finished(view) else marked + 1
    return Description(caption, {"terms": _table(sweep, shown, marked)}, working, facts)


def _table(sweep: Sweep, shown: int, marked: int) -> Grid:
    header = tr("Model"), missed_name(sweep), tr("variance"), tr("total"), tr("training")
    columns = sweep.missed, sweep.variance, sweep.total, sweep.train_error
    rows = [(name_of(sweep, i), *(num(column[i]) for column in columns)) for i in range(shown)]
    return Grid(tr("Squared error"), header, rows, marked)


def _change(sweep: Sweep, start: int, end: int) -> str:
    return tr(
        "From {start} to {end}, {term} goes from {a} to {b} and variance from {c} to {d}.",
        start=place_of(sweep, start),
        end=place_of(sweep, end),
        term=missed_name(sweep),
        a=num(sweep.missed[start]),
        b=num(sweep.missed[end]),
        c=num(sweep.variance[start]),
        d=num(sweep.variance[end]),
    )


def _step_caption(sweep: Sweep, index: int) -> str:
    total = tr(
        "{model}: the total error is {total}.",
        model=name_of(sweep, index),
        total=num(sweep.total[index]),
    )
    return sentences(total, _change(sweep, index - 1, index) if index else "")


def _rise(sweep: Sweep, term: Floats, order: list[int]) -> tuple[int, int] | None:
    """Where a term that is said to fall along `order` rises most, if it notably does."""
    start, end = max(
        combinations(order, 2), key=lambda pair: term[pair[1]] - term[pair[0]], default=(0, 0)
    )
    notable = term[end] - term[start] > NOTABLE * sweep.total.min()
    return (start, end) if notable and term[end] > 1.1 * term[start] else None


def _against_slogan(sweep: Sweep) -> str:
    """The slogan: a richer model has less bias and more variance."""
    if pair := _rise(sweep, sweep.missed, sweep.by_flexibility):
        return tr(
            "Against the slogan, {term} is higher for a richer model: "
            "{b} at {rich}, {a} at {simple}.",
            term=missed_name(sweep),
            simple=place_of(sweep, pair[0]),
            rich=place_of(sweep, pair[1]),
            a=num(sweep.missed[pair[0]]),
            b=num(sweep.missed[pair[1]]),
        )
    if pair := _rise(sweep, sweep.variance, sweep.by_flexibility[::-1]):
        return tr(
            "Against the slogan, variance is lower for a richer model: "
            "{b} at {rich}, {a} at {simple}.",
            simple=place_of(sweep, pair[1]),
            rich=place_of(sweep, pair[0]),
            a=num(sweep.variance[pair[1]]),
            b=num(sweep.variance[pair[0]]),
        )
    return ""


def _u_caption(sweep: Sweep) -> str:
    best, simplest, richest = sweep.best, sweep.by_flexibility[0], sweep.by_flexibility[-1]
    values = {"place": place_of(sweep, best), "total": num(sweep.total[best])}
    least = (
        tr("The least error, {total}, is a tie, which goes to the simplest: {place}.", **values)
        if len(sweep.tied) > 1
        else tr("The error is least at {place}: {total}.", **values)
    )
    if surprise := _against_slogan(sweep):
        return sentences(least, surprise)
    high = sweep.total > (1 + NOTABLE) * sweep.total[best]
    if not high[simplest]:
        return sentences(least, tr("There is no U here: the simplest model does about as well."))
    if not high[richest]:
        return sentences(least, tr("There is no U here: the richest model does about as well."))
    if sweep.sweep == "penalty":
        return sentences(least, _change(sweep, 0, best))
    return sentences(
        least,
        tr(
            "It grows to {simple} at {simplest}, through bias, and to {rich} at {richest}, "
            "through variance.",
            simple=num(sweep.total[simplest]),
            simplest=place_of(sweep, simplest),
            rich=num(sweep.total[richest]),
            richest=place_of(sweep, richest),
        ),
    )


def _points_caption(sweep: Sweep) -> str:
    notable = NOTABLE * sweep.total.min()
    if sweep.missed[0] - sweep.missed[-1] > max(notable, 0.3 * sweep.missed[0]):
        verdict = tr("Against the slogan, more data lowers the bias too.")
    elif sweep.variance[-1] > 0.7 * sweep.variance[0] - notable:
        verdict = tr("Against the slogan, more data does little for the variance here.")
    elif sweep.missed[-1] > notable:
        verdict = tr("More data cures variance, but not bias.")
    else:
        verdict = tr("More data cures variance, and this model has almost no bias.")
    return sentences(_change(sweep, 0, len(sweep.values) - 1), verdict)


def _bundles_caption(picture: Picture, view: TradeoffView) -> str:
    sweep, shown = picture.sweep, picture.compared(view)
    if picture.shows_closest(view):
        return tr(
            "The best curves in the models' sets miss the truth by {gaps}, squared. "
            "No fit can come closer, however much data it has.",
            gaps=listing(num(picture.gap(i)) for i in shown),
        )
    if len(shown) == 1:
        return _step_caption(sweep, shown[0])
    same = "" if sweep.sweep == "points" else tr("Every model fits the same samples.")
    return sentences(same, _change(sweep, shown[0], shown[-1]))


def _diagnosis(picture: Picture, view: TradeoffView, index: int, verdict: bool) -> Working:
    sweep = picture.sweep
    lines: list[Line]
    if view.show_best and (verdict or sweep.noise is not None):
        fault, reason, cure = _finding(sweep, index) if verdict else _larger_term(sweep, index)
        lines = [(fault, Words(" " + reason)), (Words(cure),)]
    else:
        lines = [(Words(tr("Is the trouble bias, or variance?")),)]
    if picture.shows_closest(view):
        gap = tr("The best curve in its set misses by {gap}, squared.", gap=num(picture.gap(index)))
        lines.append((Words(gap, "validation"),))
    return Working("", lines)


def _finding(sweep: Sweep, index: int) -> tuple[Words, str, str]:
    """The fault, the reason for saying so, and the cure."""
    best = sweep.best
    if sweep.sweep == "points":
        return _larger_term(sweep, index)
    more_missed = sweep.missed[index] - sweep.missed[best]
    more_variance = sweep.variance[index] - sweep.variance[best]
    if sweep.total[index] <= (1 + NOTABLE) * sweep.total[best]:
        reason = (
            tr("No model here has less error.")
            if index in sweep.tied
            else tr("It is within {share} of the least error.", share=percent(NOTABLE))
        )
        if sweep.noise is not None and sweep.total[index] <= (1 + NOTABLE) * sweep.noise:
            cure = tr("What is left is nearly all noise, which no model can remove.")
        else:
            cure = tr(
                "Variance, which more data shrinks, is {share} of it.",
                share=percent(sweep.variance[index] / (sweep.total[index] or 1.0)),
            )
        return Words(tr("Balanced."), "chosen", True), reason, cure
    reason = tr(
        "Its {term} is {more} above that of {best}.",
        term=missed_name(sweep) if more_missed > more_variance else tr("variance"),
        more=num(max(more_missed, more_variance)),
        best=place_of(sweep, best),
    )
    if (more_missed > more_variance) != (
        sweep.by_flexibility.index(index) < sweep.by_flexibility.index(best)
    ):
        # The usual cure would lead away from the best model.
        cure = tr("Cure: move to {best}. The usual rule fails here.", best=place_of(sweep, best))
        if more_missed > more_variance:
            return Words(tr("High bias."), "bias", True), reason, cure
        return Words(tr("High variance."), "variance", True), reason, cure
    return _fault(sweep, index, more_missed > more_variance, reason)


def _larger_term(sweep: Sweep, index: int) -> tuple[Words, str, str]:
    missed, variance, total = sweep.missed[index], sweep.variance[index], sweep.total[index]
    if sweep.noise is None:
        reason = tr("Variance is {share} of the error.", share=percent(variance / (total or 1.0)))
        if variance > 0.2 * total:
            return _fault(sweep, index, False, reason)
        cure = tr("More rows would do little. A richer model helps only if the rest is bias.")
        return Words(tr("Steady."), "chosen", True), reason, cure
    reason = tr("Its bias² is {a} and its variance {b}.", a=num(missed), b=num(variance))
    if missed + variance <= 2 * NOTABLE * total:
        cure = tr("What is left is nearly all noise, which no model can remove.")
        return Words(tr("Near the floor."), "chosen", True), reason, cure
    return _fault(sweep, index, missed > variance, reason)


def _fault(sweep: Sweep, index: int, biased: bool, reason: str) -> tuple[Words, str, str]:
    model = sweep.trials[index].model
    if biased:
        cure = {
            "polynomial": tr("Cure: a richer model. More data does not cure bias."),
            "neighbours": tr("Cure: a richer model, with fewer neighbours."),
            "tree": tr("Cure: a richer model, with a deeper tree."),
        }[model.kind]
        if model.penalty and sweep.sweep == "penalty":
            cure = tr("Cure: a richer model, with a smaller penalty.")
        elif model.penalty:
            cure = tr("Cure: a richer model, or a smaller penalty.")
        return Words(tr("Underfitting."), "bias", True), reason, cure
    cure = {
        "polynomial": tr("Cure: more data, or a penalty at some cost in bias."),
        "neighbours": tr("Cure: more neighbours, at a cost in bias unless there is more data."),
        "tree": tr("Cure: more data, or a shallower tree at some cost in bias."),
    }[model.kind]
    return Words(tr("Overfitting."), "variance", True), reason, cure
