"""The figure of the Leakage demo."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.leakage import DEMO
from bvstudio.demos.validation.leakage.compute import TRUE_ERROR, LeakageResult
from bvstudio.demos.validation.leakage.settings import LeakageView
from bvstudio.demos.validation.leakage.words import held_fold
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.layout import height_share
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot, Side
from bvstudio.figures.validation.leakage.strip import HEIGHT, ROLES, Lanes
from bvstudio.text import fixed, tr

_BINS = np.linspace(-1, 1, 21)


def _lanes(figure: Figure, result: LeakageResult, held: int | None) -> Lanes:
    top = height_share(figure, HEIGHT)
    figure.place(
        strip=(0, 0, 1, top), errors=(0, top, 0.5, 1 - top), cause=(0.5, top, 0.5, 1 - top)
    )
    return Lanes(figure, result, held)


@draws(DEMO, "columns")
def draw_columns(
    figure: Figure, result: LeakageResult, view: LeakageView, words: Description
) -> None:
    held, names = held_fold(result, view), (tr("Wrong way"), tr("Right way"))
    lanes = _lanes(figure, result, held)
    notes = (
        tr("Universe 1, rows missed in each fold: all rows chose the columns"),
        tr("The same folds: only the training rows chose the columns"),
    )
    for way, role in enumerate(ROLES):
        lanes.scores(way, names[way], notes[way], result.misses[way, 0], role)
    by_fold = result.misses[:, 0] / np.diff(result.folds.edges)
    _estimates(figure, view, names, result.errors if held is None else by_fold[:, : held + 1], held)
    _correlations(figure, result, names, held)


@draws(DEMO, "nested")
def draw_nested(
    figure: Figure, result: LeakageResult, view: LeakageView, words: Description
) -> None:
    held, first = held_fold(result, view), result.nested[0]
    lanes = _lanes(figure, result, held)
    kept = [result.candidates[place] for place in first.chosen]
    note = tr("Universe 1, columns kept: chosen by cross-validating the other folds alone")
    lanes.choices(0, tr("Inner folds"), note, kept)
    lanes.scores(1, tr("Outer fold"), tr("Rows missed with that choice"), first.misses, ROLES[1])
    if held is None:
        _estimates(figure, view, (tr("Lowest error"), tr("Nested")), result.tuned_errors, held)
        errors, best, title = first.plain, first.best, tr("Universe 1, with all its rows")
    else:
        pairs = np.array([first.inner.min(axis=0), first.misses / np.diff(result.folds.edges)])
        _estimates(figure, view, (tr("Lowest error"), tr("Outer fold")), pairs[:, : held + 1], held)
        errors, best = first.inner[:, held], int(first.chosen[held])
        title = tr("Universe 1, without fold {fold}", fold=held + 1)
    counts = result.candidates
    ticks = [(float(count), str(count)) for count in counts]
    x = Axis(*span(counts, log=True), tr("Columns kept"), log=True, ticks=ticks)
    plot = figure.plot("cause", x, _rate_axis(errors, tr("Cross-validation error")), title=title)
    _truth(plot, view)
    plot.curve("errors", counts, errors, "train", 2.5)
    plot.points("dots", counts, errors, "train", 9, hover=lambda i: fixed(errors[i]))
    plot.points("best", counts[best], errors[best], "chosen", 22, symbol="o", hollow=True)
    name = tr("lowest") + " " + fixed(errors[best])
    plot.label("best label", name, counts[best], errors[best], "chosen", "s", bold=True, gap=14)


def _rate_axis(errors: Floats, label: str) -> Axis:
    """From 0.2 to 0.8, and further by fifths if the errors need it."""
    low, high = min(np.floor(5 * errors.min()), 1) / 5, max(np.ceil(5 * errors.max()), 4) / 5
    return Axis(low - 0.04, high + 0.04, label)


def _truth(plot: Plot, view: LeakageView) -> None:
    if view.show_truth:
        plot.horizontal("truth", TRUE_ERROR, "truth", 2)


def _estimates(
    figure: Figure, view: LeakageView, names: tuple[str, str], errors: Floats, held: int | None
) -> None:
    """`errors` has a row for each way: of all universes, or of the folds so far."""
    x = Axis(-0.6, 1.8, ticks=list(enumerate(names)))
    title = tr("A dot for each universe") if held is None else tr("A dot for each fold so far")
    y = Axis(-0.04, 1.04, tr("Misclassification rate"))
    plot = figure.plot("errors", x, _rate_axis(errors, y.label) if held is None else y, title=title)
    _truth(plot, view)
    # Steps of the golden ratio spread any number of dots evenly, and keep the earlier ones still.
    jitter = ((0.5 + 0.618034 * np.arange(errors.shape[1])) % 1 - 0.5) * 0.5
    for way, (role, own) in enumerate(zip(ROLES, errors, strict=True)):
        plot.points(f"way {way}", way + jitter, own, role, 11, alpha=0.6)
        plot.segments(f"mean {way}", way - 0.3, own.mean(), way + 0.3, own.mean(), role, 4)
        mean = fixed(own.mean())
        # Near the true error's line, the number stands clear of it.
        near = abs(own.mean() - TRUE_ERROR) < 0.04
        side: Side = "e" if not near else "se" if own.mean() < TRUE_ERROR else "ne"
        plot.text(f"value {way}", mean, way + 0.33, own.mean(), role, side, bold=True)
    if view.show_truth:
        plot.label("truth label", tr("true error"), -0.58, TRUE_ERROR, "truth", "ne", gap=4)


def _correlations(
    figure: Figure, result: LeakageResult, names: tuple[str, str], held: int | None
) -> None:
    """Why the wrong way does well: its columns fit the validation rows too."""
    shown = result.correlations if held is None else result.correlations[:, held]
    known = [own[~np.isnan(own)].clip(-1, 1) for own in shown]
    shares = np.array([np.histogram(own, _BINS)[0] / max(len(own), 1) for own in known])
    x = Axis(-1, 1, tr("Correlation with the label in the validation fold"))
    y = Axis(0, max(0.2, 1.25 * shares.max()), tr("Share of kept columns"))
    plot = figure.plot("cause", x, y, title=tr("The kept columns of universe 1"))
    if not len(known[0]):
        plot.text("none", tr("A fold of one class has no correlation."), 0, y.high / 2, "muted")
        return
    plot.vertical("zero", 0, "faint", dash="solid")
    for way, role in enumerate(ROLES):
        heights = np.concatenate([[0], np.repeat(shares[way], 2), [0]])
        plot.area(f"area {way}", np.repeat(_BINS, 2), heights, role, alpha=0.16)
        plot.curve(
            f"way {way}", np.repeat(_BINS, 2), heights, role, 2.5, dash="solid" if way else "dash"
        )
    for way, role in enumerate(ROLES):
        text = names[way] + "\n" + tr("mean {value}", value=fixed(known[way].mean(), 2))
        plot.text(f"name {way}", text, (1, -1)[way], y.high, role, "se" if way else "sw", gap=6)
