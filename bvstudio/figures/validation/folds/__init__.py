"""The figure of the Folds demo."""

from bvstudio.demos.common.sample import Points
from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.folds import DEMO
from bvstudio.demos.validation.folds.picture import BUNDLE, FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.demos.validation.folds.tables import table_folds
from bvstudio.figures.common.layout import marker_size, under_strip
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.validation.folds.errors import draw_error_curve, draw_holdouts
from bvstudio.figures.validation.folds.strip import draw_strip
from bvstudio.text import tr


@draws(DEMO)
def draw(figure: Figure, picture: FoldsPicture, view: FoldsView, words: Description) -> None:
    if view.page == "errors":
        figure.arrange("curve", "means", "mean", main=0.56, upper=0.62)
        figure.table(
            "means", words.tables["means"], lambda row, _: figure.edit(**picture.showing(row))
        )
        draw_error_curve(figure, picture, view)
        figure.working("mean", words.working["mean"])
        return
    holdout = view.page == "holdout"
    left = 0.5 if holdout else 0.45
    under_strip(figure, "data", "errors", left)
    draw_strip(figure, picture, view)
    _data(figure, picture, view)
    if holdout:
        draw_holdouts(figure, picture, view)
        return
    folds = table_folds(picture, view)

    def clicked(row: int, column: int) -> None:
        on_fold = 1 <= column <= len(folds)
        frame = (
            folds[column - 1] + 1 if on_fold else min(view.frame, picture.folds + FoldsStage.MEANS)
        )
        figure.edit(frame=frame, **picture.showing(row))

    figure.table("errors", words.tables["errors"], clicked)


def _data(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, sample, stage, fold = (
        picture.result,
        picture.sample,
        picture.stage(view),
        view.frame - 1,
    )
    model = result.best if stage >= FoldsStage.WINNER else picture.shown(view)
    fitted = view.show_winner or view.page != "holdout"
    if view.page == "holdout":
        model = int(result.fold_winners[fold])
    curves = picture.curves[model]
    kept = stage != FoldsStage.FOLD or fold < len(curves)
    legend = [Key(tr("training"), "train", "point")]
    if stage == FoldsStage.FOLD:
        legend.append(Key(tr("validation"), "validation", "point"))
    elif stage == FoldsStage.TEST:
        legend.append(Key(tr("test"), "test", "point"))
    if stage in (FoldsStage.MEANS, FoldsStage.WINNER):
        legend.append(Key(tr("{model}, fold by fold", model=picture.name(model)), "fit"))
    elif stage != FoldsStage.CUT and fitted:
        name = picture.name(model)
        legend.append(Key(name if kept else tr("{model}, on all rows", model=name), "fit"))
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
    if stage == FoldsStage.TEST:
        points("test", picture.test, marker_size(len(picture.test)), 0.7)
    parts = picture.parts(fold) if stage == FoldsStage.FOLD else None
    points("train", parts[0] if parts else picture.train, size, 1.0 if size > 8 else 0.5)
    if parts:
        _, validates, predicted = parts
        if fitted:
            x, y = validates.x, validates.y
            thick = 2.5 if len(x) <= 30 else 0.66
            plot.segments("residuals", x, y, x, predicted[model], "validation", thick)
            plot.curve("fit", picture.grid, curves[fold] if kept else picture.refits[model], "fit")
        points("validation", validates, marker_size(len(validates)) + 2)
    elif stage >= FoldsStage.REFIT:
        plot.curve("fit", picture.grid, picture.refits[model], "fit")
    elif stage != FoldsStage.CUT:
        for index, curve in enumerate(curves[:BUNDLE]):
            plot.curve(f"fit {index}", picture.grid, curve, "fit", 1.8, alpha=0.65)
    if "truth" in plot.marks:
        plot.label_curve("truth", tr("truth"))
