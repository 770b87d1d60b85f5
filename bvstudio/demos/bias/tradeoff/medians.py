"""The words of bias.tradeoff for a family whose error peaks: double descent, in medians."""

from bvstudio.demos.bias.tradeoff.compute import TradeoffResult
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.core.description import HELD_BACK, Description, Grid, Line, Words, Working
from bvstudio.text import num, sentences, tr

# A peak stands at least this many times above the lowest error on each side of it.
PEAK = 2


def describe_medians(
    picture: TradeoffPicture, view: TradeoffView, facts: dict[str, str]
) -> Description:
    result, marked, finished = picture.result, picture.marked(view), picture.finished(view)
    hidden = picture.hides_bias(view)
    medians = [HELD_BACK if hidden else num(median) for median in result.median]
    why = tr("These are medians, as the mean does not settle near a peak.")
    if hidden:
        caption = tr("A fit's error is its distance from the truth. Where is the truth?")
    elif not finished:
        values = {"error": picture.limits.error_name, "median": medians[marked]}
        caption = sentences(
            tr("{model}: the {error} is {median}.", model=result.name(marked), **values), why
        )
    elif view.page == "curve" and not view.show_best:
        caption = sentences(tr("Where is the error greatest, and why there?"), why)
    else:
        caption = sentences(_shape(result), why)
    shown = range(len(medians) if finished else marked + 1)
    rows = [(result.name(index), medians[index]) for index in shown]
    table = Grid(picture.limits.error_name, (tr("Model"), tr("median")), rows, marked)
    lines: list[Line] = [(Words(f"{tr('median')} {medians[marked]}", "test", True),)]
    if view.show_best:
        lines.append((Words(_regime(result, marked)),))
    facts = facts | {"median_distance": medians[marked]}
    return Description(caption, {"terms": table}, {"diagnosis": Working("", lines)}, facts)


def _shape(result: TradeoffResult) -> str:
    median, peak = result.median, int(result.median.argmax())
    before, after = int(median[: peak + 1].argmin()), peak + int(median[peak:].argmin())
    values: dict[str, str] = {}
    for name, index in (
        ("before", before),
        ("peak", peak),
        ("after", after),
        ("best", result.best),
    ):
        values |= {name: result.place(index), f"{name}_error": num(median[index])}
    if median[peak] <= PEAK * max(median[before], median[after]):
        return tr("No second descent shows. The error is least at {best}: {best_error}.", **values)
    return tr(
        "The error is {before_error} at {before}, peaks at {peak_error} at {peak}, "
        "and falls again to {after_error} at {after}.",
        **values,
    )


def _regime(result: TradeoffResult, index: int) -> str:
    trial = result.trials[index]
    terms, points = trial.model.level, trial.universes.points
    if result.noise is None:
        return tr("A resample repeats rows, so a peak comes at fewer terms than rows.")
    if terms < points:
        return tr("Fewer terms than points: this is plain least squares.")
    if terms == points:
        return tr("Only one curve passes through every point, however far it must swing.")
    return tr("Many curves pass through every point, and the least weights pick one.")
