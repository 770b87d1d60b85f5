"""The plots of error against model in the Folds demo."""

import numpy as np

from bvstudio.demos.common.ranges import error_range
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import SCHEMES, FoldsView
from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, tr

MOST_LINES = 20


def _error_plot(
    figure: Figure,
    name: str,
    picture: FoldsPicture,
    ends: tuple[float, float],
    legend: list[Key],
    title: str = "",
) -> Plot:
    count = len(picture.sweep)
    ticks = [(float(model), picture.value(model)) for model in range(count)]
    return figure.plot(
        name,
        Axis(-0.4, count - 0.6, picture.heading, ticks=ticks),
        Axis(*ends, picture.measure, log=picture.log),
        title=title,
        legend=legend,
        crowded=True,
    )


def _series(plot: Plot, picture: FoldsPicture, role: str, errors: Floats, size: float) -> None:
    def hover(i: int) -> str:
        return f"{picture.name(i)}: {picture.with_accuracy(exact(errors[i]), errors[i])}"

    models = np.arange(len(errors))
    plot.curve(role, models, errors, role, size / 4)
    plot.points(f"{role} points", models, errors, role, size, hover=hover)


def _means(plot: Plot, picture: FoldsPicture, spread: bool) -> None:
    means, margins = picture.result.cv_error, picture.result.standard_error
    if spread:
        with np.errstate(over="ignore", invalid="ignore"):
            low, high = np.maximum(means - margins, plot.y.low / 2), means + margins
        models = np.arange(len(means))
        plot.segments("standard errors", models, low, models, high, "validation", 2.5)
    _series(plot, picture, "validation", means, 14)


def draw_error_curve(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, means = picture.result, picture.result.cv_error
    models, best, simplest = np.arange(len(means)), result.best, result.one_se_best
    lines = view.show_fold_errors and (picture.folds <= MOST_LINES or not view.show_winner)
    spread = view.show_winner and view.show_spread
    strength = 0.25 if view.show_winner else 0.8
    mean = tr("mean ± SE") if view.show_spread else tr("mean")
    legend = [Key(mean, "validation", "line_point")] * view.show_winner
    legend += [Key(tr("one fold"), "validation", dash="solid", alpha=strength)] * lines
    wide = not picture.has_curves and (lines or view.show_train_error)
    ends = picture.fold_error_ends if wide else picture.error_ends
    sample = picture.rows.sample
    settings, word = result.settings, sample.table.word
    names = settings.features if settings.label else (sample.x_name, *settings.features)
    inputs = word(names[0]) if len(names) == 1 else tr("{count} features", count=len(names))
    title = tr("Predicting {y} from {x}", y=word(sample.y_name, 50), x=inputs)
    plot = _error_plot(figure, "curve", picture, ends, legend, "" if sample.truth else title)
    for fold in range(min(picture.folds, MOST_LINES) if lines else 0):
        errors = result.fold_errors[:, fold]
        plot.curve(f"fold {fold}", models, errors, "validation", 1.3, dash="solid", alpha=strength)
    if view.show_train_error:
        _series(plot, picture, "train", result.train_error, 10)
    if 0 < len(picture.kept) <= MOST_LINES:
        for model, kept in enumerate(picture.kept):
            plot.text(f"kept {model}", str(kept), model, plot.y.value(0.04), "fit")
        plot.text("kept", tr("weights that are not 0"), -0.2, plot.y.value(0.1), "fit", "e")
    if spread:
        plot.horizontal("near limit", result.near_limit, "chosen")
    if view.show_winner:
        _means(plot, picture, spread)
        plot.points("winner", best, means[best], "chosen", 30, hollow=True)
    if spread:
        plot.points("one SE", simplest, means[simplest], "chosen", 38, symbol="s", hollow=True)
    if view.show_winner:
        both = spread and simplest == best
        name = tr("lowest mean, and one-SE choice") if both else tr("lowest mean")
        plot.label("winner label", name, best, means[best], "chosen", "s", bold=True, gap=34)
    if spread and simplest != best:
        at = simplest, means[simplest]
        plot.label("one SE label", tr("one-SE choice"), *at, "chosen", "n", bold=True, gap=34)
    if spread:
        marked = (np.array([best, simplest]) + 0.4) / (len(models) - 0.2)
        along = max((0.08, 0.92, 0.5), key=lambda share: np.abs(marked - share).min())
        plot.label_curve("near limit", tr("lowest mean + 1 SE"), along=along)
    if view.show_train_error:
        plot.label_curve("train", tr("training"))


def draw_running_mean(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    """In place of a table that would be too large."""
    result, stage = picture.result, picture.stage(view)
    walking, models = stage <= FoldsStage.FOLD, np.arange(len(result.sweep))
    mean = tr("mean ± SE") if view.show_spread else tr("mean")
    legend = [Key(tr("mean so far") if walking else mean, "validation", "line_point")]
    if stage == FoldsStage.FOLD:
        legend.append(Key(tr("this fold"), "noise"))
    plot = _error_plot(figure, "errors", picture, picture.error_ends, legend)
    shown = result.best if stage >= FoldsStage.WINNER else picture.shown(view)
    plot.boxes("shown", shown - 0.3, plot.y.value(0.003), shown + 0.3, plot.y.high, "shade")
    if stage == FoldsStage.FOLD:
        plot.curve("fold", models, result.fold_errors[:, view.frame - 1], "noise", 2)
    if stage == FoldsStage.CUT or not view.show_winner:
        plot.text("hidden", "?", (len(models) - 1) / 2, plot.y.value(0.5), "muted", size=48)
    elif walking:
        with np.errstate(over="ignore"):
            _series(plot, picture, "validation", result.fold_errors[:, : view.frame].mean(1), 14)
    else:
        _means(plot, picture, view.show_spread)
    if stage >= FoldsStage.WINNER:
        plot.points("winner", shown, result.cv_error[shown], "chosen", 30, hollow=True)
    frame = min(view.frame, picture.folds + FoldsStage.MEANS)
    plot.respond(
        click=lambda x, y: figure.edit(
            frame=frame, **picture.showing(min(max(round(x), 0), len(models) - 1))
        )
    )


def draw_contrast(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, found = picture.result, picture.contrast
    assert found
    ends = picture.fold_error_ends
    if picture.log:
        ends = error_range(picture.error_ends[1] / 2, found.cv_error, result.cv_error)
    plot = _error_plot(figure, "curve", picture, ends, [])
    if not view.show_winner:
        plot.text("hidden", "?", (len(result.sweep) - 1) / 2, plot.y.value(0.5), "muted", size=48)
        return
    _series(plot, picture, "ghost", found.cv_error, 10)
    _series(plot, picture, "validation", result.cv_error, 14)
    lowest = found.cv_error[found.best], result.cv_error[result.best]
    plot.points("winner", [found.best, result.best], lowest, "chosen", 26, hollow=True)
    plot.label_curve("validation", tr(SCHEMES[result.settings.scheme]), along=0.3, bold=True)
    plot.label_curve("ghost", tr(SCHEMES["plain"]), along=0.3, bold=True)


def draw_holdouts(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, now = picture.result, view.frame - 1
    models = np.arange(len(result.sweep))
    legend = [Key(tr("this fold"), "validation", "line_point"), Key(tr("earlier folds"), "noise")]
    plot = _error_plot(figure, "errors", picture, picture.fold_error_ends, legend)
    if not view.show_winner:
        plot.text("hidden", "?", (len(models) - 1) / 2, plot.y.value(0.5), "muted", size=48)
        return
    folds = np.arange(max(now - MOST_LINES, 0), now + 1)
    plot.curves("earlier", models, result.fold_errors[:, folds[:-1]].T, "noise", alpha=1)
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
