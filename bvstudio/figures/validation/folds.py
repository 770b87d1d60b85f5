"""The figure of the Folds demo."""

import numpy as np
from numpy.typing import NDArray

from bvstudio.demos.description import Description
from bvstudio.demos.regression import METRICS
from bvstudio.demos.sample import Points
from bvstudio.demos.validation.folds_picture import FoldsPicture, FoldsView, Stage
from bvstudio.demos.validation.folds_words import name_of, table_folds, value_of
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.validation.shared import marker_size, under_strip
from bvstudio.text import exact, tr, trn

# The strip's cells lie between these heights, with their folds' names above.
TOP, BOTTOM = 34, 72
MOST_CELLS = 100
MOST_LINES = 20


def draw(figure: Figure, picture: FoldsPicture, view: FoldsView, words: Description) -> None:
    if view.page == "errors":
        figure.arrange("curve", "means", "mean", main=0.56, upper=0.62)
        figure.table(
            "means", words.tables["means"], lambda row, _: figure.edit(**picture.showing(row))
        )
        _error_curve(figure, picture, view)
        figure.working("mean", words.working["mean"])
        return
    holdout = view.page == "holdout"
    left = 0.5 if holdout else 0.45
    under_strip(figure, "data", "errors", left)
    _strip(figure, picture, view)
    _data(figure, picture, view)
    if holdout:
        _holdouts(figure, picture, view)
        return
    folds = table_folds(picture, view)

    def clicked(row: int, column: int) -> None:
        on_fold = 1 <= column <= len(folds)
        frame = folds[column - 1] + 1 if on_fold else min(view.frame, picture.folds + Stage.MEANS)
        figure.edit(frame=frame, **picture.showing(row))

    figure.table("errors", words.tables["errors"], clicked)


def _strip(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    """The training rows in the order in which they were dealt, and then the sealed test rows."""
    board, stage, result = figure.board("strip"), picture.stage(view), picture.result
    rows, tests, folds = len(picture.sample.train), len(picture.sample.test), picture.folds
    right = board.inner.width()
    width = right - 190 * bool(tests)
    parted = folds <= MOST_CELLS
    gap = min(12, 0.12 * width / folds) if parted else 0
    cell = (width - gap * (folds - 1)) / rows

    def ends(fold: int) -> tuple[float, float]:
        return result.edges[fold] * cell + fold * gap, result.edges[fold + 1] * cell + fold * gap

    # One item for all these words is several times quicker than an item each.
    words: list[Text] = []

    def write(text: str, x: float, y: float, role: str, bold: bool = False) -> None:
        start = board.inner.left() + x - text_width(text, bold=bold) / 2
        words.append(Text(text, start, board.inner.top() + y, figure.theme.colour(role), bold=bold))

    held = view.frame - 1 if stage == Stage.FOLD else -1
    if rows <= MOST_CELLS:
        fold_of = np.repeat(np.arange(folds), np.diff(result.edges))
        starts = np.arange(rows) * cell + fold_of * gap
        stops = starts + cell - min(2, 0.15 * cell)
    else:
        fold_of = np.arange(folds) if parted else np.array([folds])
        starts, stops = np.array([ends(k) for k in range(folds)] if parted else [(0, width)]).T
    trains = fold_of != held
    board.boxes("train", starts[trains], TOP, stops[trains], BOTTOM, "train", alpha=0.2, radius=3)
    if held >= 0:
        low, high = (starts[~trains], stops[~trains]) if parted else ends(held)
        high = np.maximum(high, np.add(low, 3))
        board.boxes("validation", low, TOP, high, BOTTOM, "validation", radius=3 * parted)
    if rows <= MOST_CELLS and text_width(str(picture.sample.train.rows.max())) + 4 < cell:
        numbers = picture.sample.train.rows[result.order].tolist()
        for row, x, dark in zip(numbers, (starts + stops) / 2, trains, strict=True):
            write(str(row), x, (TOP + BOTTOM) / 2, "ink" if dark else "ground")

    if text_width(tr("Fold {fold}", fold=folds), bold=True) + 6 < cell * (rows // folds):
        named = list(range(folds))
    else:
        named = [held] * (held >= 0)
    for fold in named:
        name = tr("Fold {fold}", fold=f"{fold + 1:,}")
        half = text_width(name, bold=True) / 2
        x = min(max(sum(ends(fold)) / 2, half), width - half)
        role = "validation" if fold == held else "muted"
        write(name, x, TOP / 2, role, bold=fold == held)
    if not named:
        write(tr("{folds} folds", folds=f"{folds:,}"), width / 2, TOP / 2, "muted")

    def fold_at(x: float) -> int:
        return min(int(x / width * folds), folds - 1) + 1

    board.respond(
        (0, 0, width, BOTTOM),
        click=lambda x, y: figure.edit(frame=fold_at(x)),
        hover=lambda x, y: tr("Fold {fold}", fold=f"{fold_at(x):,}"),
    )
    if tests:
        opened, middle = stage == Stage.TEST, right - 80
        board.boxes(
            "test", right - 160, TOP, right, BOTTOM, "test" * opened, outline="test", radius=3
        )
        write(trn("{n} test row", "{n} test rows", tests), middle, TOP / 2, "test")
        seal, role = (tr("opened"), "ground") if opened else (tr("sealed"), "test")
        write(seal, middle, (TOP + BOTTOM) / 2, role)
    board.sketch("words", words, bounds=board.inner)


def _data(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, sample, stage, fold = (
        picture.result,
        picture.sample,
        picture.stage(view),
        view.frame - 1,
    )
    model = result.best if stage >= Stage.WINNER else picture.shown(view)
    fitted = view.show_winner or view.page != "holdout"
    if view.page == "holdout":
        model = int(result.fold_winners[fold])
    legend = [Key(tr("training"), "train", "point")]
    if stage == Stage.FOLD:
        legend.append(Key(tr("validation"), "validation", "point"))
    elif stage == Stage.TEST:
        legend.append(Key(tr("test"), "test", "point"))
    if stage in (Stage.MEANS, Stage.WINNER):
        legend.append(Key(tr("{model}, fold by fold", model=name_of(picture, model)), "fit"))
    elif stage != Stage.CUT and fitted:
        legend.append(Key(name_of(picture, model), "fit"))
    plot = figure.plot(
        "data",
        Axis(*span(picture.x_ends, pad=0.04), sample.x_label, dates=sample.x_dates),
        Axis(*span(picture.y_ends, pad=0.12), sample.y_label),
        legend=legend,
    )
    size = marker_size(len(picture.train))

    def points(role: str, some: Points, size: float, alpha: float = 1.0) -> None:
        def hover(i: int) -> str:
            x, y = plot.x.text(some.x[i]), plot.y.text(some.y[i])
            return tr("Row {row}: ({x}, {y})", row=some.rows[i], x=x, y=y)

        plot.points(role, some.x, some.y, role, size, alpha=alpha, hover=hover)

    if view.show_truth and picture.truth is not None:
        plot.curve("truth", picture.grid, picture.truth, "truth", 2.5)
    if stage == Stage.TEST:
        points("test", picture.test, marker_size(len(picture.test)), 0.7)
    trains, validates = picture.parts(fold) if stage == Stage.FOLD else (picture.train, None)
    points("train", trains, size, 1.0 if size > 8 else 0.5)
    if validates is not None:
        if fitted:
            fit = picture.fit(fold, model)
            x, y = validates.x, validates.y
            thick = 2.5 if len(x) <= 30 else 0.66
            plot.segments("residuals", x, y, x, fit.predict(x), "validation", thick)
            plot.curve("fit", picture.grid, fit.predict(picture.grid), "fit")
        points("validation", validates, marker_size(len(validates)) + 2)
    elif stage >= Stage.REFIT:
        plot.curve("fit", picture.grid, picture.refit, "fit")
    elif stage != Stage.CUT:
        for index, curve in enumerate(picture.bundle(model)):
            plot.curve(f"fit {index}", picture.grid, curve, "fit", 1.8, alpha=0.65)
    if "truth" in plot.marks:
        plot.label_curve("truth", tr("truth"))


def _error_plot(
    figure: Figure, name: str, picture: FoldsPicture, ends: tuple[float, float], legend: list[Key]
) -> Plot:
    count = len(picture.result.models)
    ticks = [(float(model), value_of(picture, model)) for model in range(count)]
    return figure.plot(
        name,
        Axis(
            -0.4, count - 0.6, tr("Degree") if picture.by_degree else tr("Penalty λ"), ticks=ticks
        ),
        Axis(*ends, tr(METRICS[picture.result.settings.metric]), log=True),
        legend=legend,
    )


def _error_curve(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, means = picture.result, picture.result.cv_error
    models = np.arange(len(means))
    lines = view.show_fold_errors and (picture.folds <= MOST_LINES or not view.show_winner)
    legend = [Key(tr("mean ± SE"), "validation", "line_point")] * view.show_winner
    legend += [Key(tr("one fold"), "validation", dash="solid", alpha=0.35)] * lines
    legend += [Key(tr("training"), "train", "line_point")] * view.show_train_error
    plot = _error_plot(figure, "curve", picture, picture.error_ends, legend)
    shown = picture.shown(view)
    plot.boxes("shown", shown - 0.3, plot.y.low, shown + 0.3, plot.y.high, "shade")
    for fold in range(min(picture.folds, MOST_LINES) if lines else 0):
        errors = result.fold_errors[:, fold]
        plot.curve(f"fold {fold}", models, errors, "validation", 1.3, dash="solid", alpha=0.35)

    def series(role: str, errors: NDArray[np.float64], size: float) -> None:
        plot.curve(role, models, errors, role, size / 4)
        plot.points(
            f"{role} points",
            models,
            errors,
            role,
            size,
            hover=lambda i: f"{name_of(picture, i)}: {exact(errors[i])}",
        )

    if view.show_train_error:
        series("train", result.train_error, 10)
    if view.show_winner:
        with np.errstate(over="ignore", invalid="ignore"):
            low, high = means - result.standard_error, means + result.standard_error
        low = np.maximum(low, plot.y.low / 2)
        plot.segments("standard errors", models, low, models, high, "validation", 2.5)
        series("validation", means, 14)
        best = result.best
        plot.points("winner", best, means[best], "chosen", 30, hollow=True)
        name = tr("tie") if result.tie else tr("winner")
        plot.label("winner label", name, best, means[best], "chosen", "n", bold=True, gap=26)
    plot.respond(
        click=lambda x, y: figure.edit(**picture.showing(min(max(round(x), 0), len(models) - 1)))
    )


def _holdouts(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, now = picture.result, view.frame - 1
    models = np.arange(len(result.models))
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
        hover=lambda i: f"{name_of(picture, i)}: {exact(errors[i])}",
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
