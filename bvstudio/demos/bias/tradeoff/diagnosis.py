"""What is wrong with one model of a sweep, the reason for saying so, and the cure."""

from bvstudio.demos.bias.common import evidence
from bvstudio.demos.bias.tradeoff.compute import NOTABLE, TradeoffResult
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.common.families import FAMILY, penalty_of
from bvstudio.demos.core.description import Line, Math, Words, Working
from bvstudio.engine.selection.sweep import TIE
from bvstudio.text import num, percent, tr


def diagnosis(picture: TradeoffPicture, view: TradeoffView, index: int, verdict: bool) -> Working:
    result = picture.result
    lines: list[Line]
    if view.show_best and view.show_terms and (verdict or result.noise is not None):
        fault, reason, cure = _finding(result, index) if verdict else _larger_term(result, index)
        lines = [(fault, Words(" " + reason)), (Words(cure),)]
    elif view.show_terms:
        lines = [_sum(result, index)]
    else:
        lines = [(Words(tr("Is the trouble bias, or variance?")),)]
    if picture.shows_closest(view):
        gap = tr("The best curve in its set misses by {gap}, squared.", gap=num(picture.gap(index)))
        lines.append((Words(gap, "validation"),))
    return Working("", lines)


def _sum(result: TradeoffResult, index: int) -> Line:
    parts = [
        Words(f"{result.missed_name} {num(result.missed[index])}", "bias"),
        Words(" + "),
        Words(f"{tr('variance')} {num(result.variance[index])}", "variance"),
    ]
    if result.noise is not None:
        parts += [Words(" + "), Words(f"{tr('noise')} {num(result.noise)}", "muted")]
    return [*parts, Math(f" = {num(result.total[index])}", "test", True)]


def _finding(result: TradeoffResult, index: int) -> tuple[Words, str, str]:
    """The fault, the reason for saying so, and the cure."""
    best = result.best
    if result.sweep.setting == "points":
        return _larger_term(result, index)
    if result.averaging:
        return _averaged(result, index)
    more_missed = result.missed[index] - result.missed[best]
    more_variance = result.variance[index] - result.variance[best]
    if not result.notably_worse(index):
        reason = (
            tr("No model here has less error.")
            if result.total[index] * (1 - TIE) <= result.total[result.best]
            else tr("It is within {share} of the least error.", share=percent(NOTABLE))
        )
        if result.noise is not None and result.total[index] <= (1 + NOTABLE) * result.noise:
            cure = tr("The rest is nearly all noise: irreducible error.")
        else:
            cure = tr(
                "Variance, which more data shrinks, is {share} of it.",
                share=percent(result.variance[index] / (result.total[index] or 1.0)),
            )
        return Words(tr("Balanced."), "chosen", True), reason, cure
    if not result.clearly_worse(index):
        return _unclear(result, tr("Its gap to {best} may be chance.", best=result.place(best)))
    reason = tr(
        "Its {term} is {more} above that of {best}.",
        term=result.missed_name if more_missed > more_variance else tr("variance"),
        more=num(max(more_missed, more_variance)),
        best=result.place(best),
    )
    if (more_missed > more_variance) != (
        result.sweep.simplest_first.index(index) < result.sweep.simplest_first.index(best)
    ):
        # The usual cure would lead away from the best model.
        cure = tr("Cure: move to {best}. The usual rule fails here.", best=result.place(best))
        if more_missed > more_variance:
            return Words(tr("High bias."), "bias", True), reason, cure
        return Words(tr("High variance."), "variance", True), reason, cure
    return _fault(result, index, more_missed > more_variance, reason)


def _averaged(result: TradeoffResult, index: int) -> tuple[Words, str, str]:
    """More trees remove only the variance that comes from the forest's own resampling."""
    last, trials = len(result.trials) - 1, result.trials
    more = result.variance[index] - result.variance[last]
    if more <= NOTABLE * result.total[last]:
        family = FAMILY[trials[index].model.key]
        reason = tr("More would change little.")
        if result.noise is not None and result.missed[index] > result.variance[index]:
            return Words(tr("Enough trees."), "chosen", True), reason, tr(family.for_bias)
        cure = tr("The variance that is left needs more data, or shallower trees.")
        return Words(tr("Enough trees."), "chosen", True), reason, cure
    if not evidence.more_variance(trials[index], trials[last], last):
        return _unclear(result, tr("Its gap to {best} may be chance.", best=result.place(last)))
    reason = tr(
        "Its {term} is {more} above that of {best}.",
        term=tr("variance"),
        more=num(more),
        best=result.place(last),
    )
    return Words(tr("High variance."), "variance", True), reason, tr("Cure: more trees.")


def _larger_term(result: TradeoffResult, index: int) -> tuple[Words, str, str]:
    missed, variance, total = result.missed[index], result.variance[index], result.total[index]
    if result.noise is None:
        reason = tr("Variance is {share} of the error.", share=percent(variance / (total or 1.0)))
        if variance > 0.2 * total:
            return _fault(result, index, False, reason)
        cure = tr("More rows would do little. A richer model helps only if the rest is bias.")
        return Words(tr("Steady."), "chosen", True), reason, cure
    reason = tr("Bias² is {a}, variance {b}.", a=num(missed), b=num(variance))
    if missed + variance <= 2 * NOTABLE * total:
        cure = tr("The rest is nearly all noise: irreducible error.")
        return Words(tr("Near the floor."), "chosen", True), reason, cure
    if missed > variance and not result.biased(index):
        return _unclear(result, reason)
    return _fault(result, index, missed > variance, reason)


def _unclear(result: TradeoffResult, reason: str) -> tuple[Words, str, str]:
    cure = tr("More rows may tell.") if result.noise is None else tr("More universes may tell.")
    return Words(tr("Unclear."), "muted", True), reason, cure


def _fault(result: TradeoffResult, index: int, biased: bool, reason: str) -> tuple[Words, str, str]:
    model = result.trials[index].model
    family = FAMILY[model.key]
    if biased:
        cure = tr(family.for_bias)
        if penalty_of(model) and result.sweep.setting == "penalty":
            cure = tr("Cure: a richer model, with a smaller penalty.")
        elif penalty_of(model):
            cure = tr("Cure: a richer model, or a smaller penalty.")
        return Words(tr("Underfitting."), "bias", True), reason, cure
    cure = tr(family.for_variance)
    return Words(tr("Overfitting."), "variance", True), reason, cure
