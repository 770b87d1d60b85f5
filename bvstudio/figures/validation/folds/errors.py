"""The plots of error against model in the Folds demo."""

import numpy as np

from bvstudio.demos.common.settings import METRICS
from bvstudio.demos.validation.folds.picture import FoldsPicture
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, tr

MOST_LINES = 20


def _error_plot(
    figure: Figure, name: str, picture: FoldsPicture, ends: tuple[float, float], legend: list[Key]
) -> Plot:
    count = len(picture.sweep)
    ticks = [(float(model), picture.value(model)) for model in range(count)]
    return figure.plot(
        name,
        Axis(-0.4, count - 0.6, picture.heading, ticks=ticks),
        Axis(*ends, tr(METRICS[picture.result.settings.metric]), log=True),
        legend=legend,
    )


def draw_error_curve(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, means = picture.result, picture.result.cv_error
    models = np.arange(len(means))
    lines = view.show_fold_errors and (picture.folds <= MOST_LINES or not view.show_winner)
    mean = tr("mean ± SE") if view.show_spread else tr("mean")
    legend = [Key(mean, "validation", "line_point")] * view.show_winner
    spread = view.show_winner and view.show_spread
    legend += [Key(tr("winner + SE"), "chosen", dash="dash")] * spread
    legend += [Key(tr("one fold"), "validation", dash="solid", alpha=0.35)] * lines
    legend += [Key(tr("training"), "train", "line_point")] * view.show_train_error
    plot = _error_plot(figure, "curve", picture, picture.error_ends, legend)
    shown = picture.shown(view)
    plot.boxes("shown", shown - 0.3, plot.y.value(0.003), shown + 0.3, plot.y.high, "shade")
    for fold in range(min(picture.folds, MOST_LINES) if lines else 0):
        errors = result.fold_errors[:, fold]
        plot.curve(f"fold {fold}", models, errors, "validation", 1.3, dash="solid", alpha=0.35)

    def series(role: str, errors: Floats, size: float) -> None:
        plot.curve(role, models, errors, role, size / 4)
        plot.points(
            f"{role} points",
            models,
            errors,
            role,
            size,
            hover=lambda i: f"{picture.name(i)}: {exact(errors[i])}",
        )

    if view.show_train_error:
        series("train", result.train_error, 10)
    if spread:
        plot.horizontal("near limit", result.near_limit, "chosen")
        with np.errstate(over="ignore", invalid="ignore"):
            low, high = means - result.standard_error, means + result.standard_error
        low = np.maximum(low, plot.y.low / 2)
        plot.segments("standard errors", models, low, models, high, "validation", 2.5)
    if view.show_winner:
        series("validation", means, 14)
        best = result.best
        plot.points("winner", best, means[best], "chosen", 30, hollow=True)
        name = tr("tie") if result.tie else tr("winner")
        plot.label("winner label", name, best, means[best], "chosen", "n", bold=True, gap=26)
    plot.respond(
        click=lambda x, y: figure.edit(**picture.showing(min(max(round(x), 0), len(models) - 1)))
    )


def draw_holdouts(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, now = picture.result, view.frame - 1
    models = np.arange(len(result.sweep))
    legend = [Key(tr("Fold {fold}", fold=f"{view.frame:,}"), "validation", "line_point")]
    legend += [Key(tr("earlier folds"), "noise")] * (now > 0)
    plot = _error_plot(figure, "errors", picture, picture.fold_error_ends, legend)
    if not view.show_winner:
        plot.text("hidden", "?", (len(models) - 1) / 2, plot.y.value(0.5), "muted", size=48)
        return
    folds = np.arange(max(now - MOST_LINES, 0), now + 1)
    for fold in folds[:-1]:
        plot.curve(f"fold {now - fold}", models, result.fold_errors[:, fold], "noise", 1.3)
    errors = result.fold_errors[:, now]
    plot.curve("fold", models, errors, "validation")
    plot.points(
        "fold points",
        models,
        errors,
        "validation",
        hover=lambda i: f"{picture.name(i)}: {exact(errors[i])}",
    )
    picks = result.fold_winners[folds]
    lowest = result.fold_errors[picks, folds]
    plot.points(
        "picks",
        picks,
        lowest,
        "chosen",
        24,
        hollow=True,
        click=lambda i: figure.edit(frame=int(folds[i]) + 1),
        hover=lambda i: tr("Fold {fold}", fold=f"{folds[i] + 1:,}"),
    )
    plot.label("pick", tr("winner"), picks[-1], lowest[-1], "chosen", "s", bold=True, gap=16)
