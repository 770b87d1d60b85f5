"""What is wrong with one model of a sweep, the reason for saying so, and the cure."""

from bvstudio.demos.bias.tradeoff.compute import NOTABLE, TradeoffResult
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.core.description import Line, Math, Words, Working
from bvstudio.text import num, percent, tr


def diagnosis(picture: TradeoffPicture, view: TradeoffView, index: int, verdict: bool) -> Working:
    sweep = picture.sweep
    lines: list[Line]
    if view.show_best and view.show_terms and (verdict or sweep.noise is not None):
        fault, reason, cure = _finding(sweep, index) if verdict else _larger_term(sweep, index)
        lines = [(fault, Words(" " + reason)), (Words(cure),)]
    elif view.show_terms:
        lines = [_sum(sweep, index)]
    else:
        lines = [(Words(tr("Is the trouble bias, or variance?")),)]
    if picture.shows_closest(view):
        gap = tr("The best curve in its set misses by {gap}, squared.", gap=num(picture.gap(index)))
        lines.append((Words(gap, "validation"),))
    return Working("", lines)


def _sum(sweep: TradeoffResult, index: int) -> Line:
    parts = [
        Words(f"{sweep.missed_name} {num(sweep.missed[index])}", "bias"),
        Words(" + "),
        Words(f"{tr('variance')} {num(sweep.variance[index])}", "variance"),
    ]
    if sweep.noise is not None:
        parts += [Words(" + "), Words(f"{tr('noise')} {num(sweep.noise)}", "muted")]
    return [*parts, Math(f" = {num(sweep.total[index])}", "test", True)]


def _finding(sweep: TradeoffResult, index: int) -> tuple[Words, str, str]:
    """The fault, the reason for saying so, and the cure."""
    best = sweep.best
    if sweep.sweep == "points":
        return _larger_term(sweep, index)
    more_missed = sweep.missed[index] - sweep.missed[best]
    more_variance = sweep.variance[index] - sweep.variance[best]
    if not sweep.notably_worse(index):
        reason = (
            tr("No model here has less error.")
            if index in sweep.tied
            else tr("It is within {share} of the least error.", share=percent(NOTABLE))
        )
        if sweep.noise is not None and sweep.total[index] <= (1 + NOTABLE) * sweep.noise:
            cure = tr("The rest is nearly all noise, which has no cure.")
        else:
            cure = tr(
                "Variance, which more data shrinks, is {share} of it.",
                share=percent(sweep.variance[index] / (sweep.total[index] or 1.0)),
            )
        return Words(tr("Balanced."), "chosen", True), reason, cure
    if not sweep.clearly_worse(index):
        return _unclear(sweep, tr("Its gap to {best} may be chance.", best=sweep.place(best)))
    reason = tr(
        "Its {term} is {more} above that of {best}.",
        term=sweep.missed_name if more_missed > more_variance else tr("variance"),
        more=num(max(more_missed, more_variance)),
        best=sweep.place(best),
    )
    if (more_missed > more_variance) != (
        sweep.by_flexibility.index(index) < sweep.by_flexibility.index(best)
    ):
        # The usual cure would lead away from the best model.
        cure = tr("Cure: move to {best}. The usual rule fails here.", best=sweep.place(best))
        if more_missed > more_variance:
            return Words(tr("High bias."), "bias", True), reason, cure
        return Words(tr("High variance."), "variance", True), reason, cure
    return _fault(sweep, index, more_missed > more_variance, reason)


def _larger_term(sweep: TradeoffResult, index: int) -> tuple[Words, str, str]:
    missed, variance, total = sweep.missed[index], sweep.variance[index], sweep.total[index]
    if sweep.noise is None:
        reason = tr("Variance is {share} of the error.", share=percent(variance / (total or 1.0)))
        if variance > 0.2 * total:
            return _fault(sweep, index, False, reason)
        cure = tr("More rows would do little. A richer model helps only if the rest is bias.")
        return Words(tr("Steady."), "chosen", True), reason, cure
    reason = tr("Bias² is {a}, variance {b}.", a=num(missed), b=num(variance))
    if missed + variance <= 2 * NOTABLE * total:
        cure = tr("The rest is nearly all noise, which has no cure.")
        return Words(tr("Near the floor."), "chosen", True), reason, cure
    if missed > variance and not sweep.biased(index):
        return _unclear(sweep, reason)
    return _fault(sweep, index, missed > variance, reason)


def _unclear(sweep: TradeoffResult, reason: str) -> tuple[Words, str, str]:
    cure = tr("More rows may tell.") if sweep.noise is None else tr("More universes may tell.")
    return Words(tr("Unclear."), "muted", True), reason, cure


def _fault(sweep: TradeoffResult, index: int, biased: bool, reason: str) -> tuple[Words, str, str]:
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
