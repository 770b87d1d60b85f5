"""The rows in the Folds demo: curves through one x, ŷ against y, or classes in a plane."""

import numpy as np

from bvstudio.demos.common.sample import Points
from bvstudio.demos.validation.folds.picture import BUNDLE, FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.common.layout import marker_size
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import tr

# More classes than this have no room in the legend.
MOST_NAMED = 6


def draw_data(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    result, stage = picture.result, picture.stage(view)
    model = result.best if stage >= FoldsStage.WINNER else picture.shown(view)
    if view.page == "holdout":
        model = int(result.fold_winners[view.frame - 1])
    fitted = stage != FoldsStage.CUT and (view.show_winner or view.page != "holdout")
    draw = _curves if picture.has_curves else _classes if picture.rows.classes else _predictions
    draw(figure, picture, view, model, fitted)


def _judged(picture: FoldsPicture, view: FoldsView, model: int) -> tuple[str, Ints, Floats]:
    """The rows that this stage predicts: their role, their places among such rows, and ŷ."""
    result, stage, rows = picture.result, picture.stage(view), picture.drawn
    if stage == FoldsStage.TEST:
        return "test", picture.drawn_tests, result.test_predicted[picture.drawn_tests]
    if stage in (FoldsStage.CUT, FoldsStage.REFIT):
        return "train", rows, result.train_predicted[rows]
    rows = rows[picture.dealt.of_row[rows] >= 0]
    if stage == FoldsStage.FOLD:
        rows = picture.parts(view.frame - 1)[1]
    return "validation", rows, picture.predicted(model, rows)


def _role_word(role: str) -> str:
    return {"train": tr("training"), "validation": tr("validation"), "test": tr("test")}[role]


def _predictions(
    figure: Figure, picture: FoldsPicture, view: FoldsView, model: int, fitted: bool
) -> None:
    sample, (role, rows, predicted) = picture.sample, _judged(picture, view, model)
    points, ends = (sample.test if role == "test" else sample.train)[rows], span(picture.y_ends)
    across = Axis(*span(picture.x_ends), sample.x_label, dates=sample.x_dates)
    if fitted:
        across = Axis(*ends, tr("Predicted by {model}", model=picture.name(model)))
    legend = [Key(_role_word(role), role, "point")]
    plot = figure.plot("data", across, Axis(*ends, sample.y_label), legend=legend)
    x = predicted if fitted else points.x
    if fitted:
        plot.curve("exact", ends, ends, "muted", 1.5)
    if fitted and picture.stage(view) == FoldsStage.FOLD and len(x) <= 30:
        plot.segments("residuals", x, points.y, x, x, role, 2.5)

    def hover(i: int) -> str:
        at = plot.x.text(x[i]), plot.y.text(points.y[i])
        return tr("Row {row}: ({x}, {y})", row=points.rows[i], x=at[0], y=at[1])

    plot.points(role, x, points.y, role, marker_size(len(x)), alpha=0.8, hover=hover)
    if fitted:
        plot.label_curve("exact", "ŷ = y")


def _classes(
    figure: Figure, picture: FoldsPicture, view: FoldsView, model: int, fitted: bool
) -> None:
    """The first two features, numbers before text. With one, each class has a line."""
    rows, labelled, sample = picture.rows, picture.rows.labelled, picture.sample
    assert labelled
    shown = np.argsort(~labelled.everyone.is_number, kind="stable")[:2].tolist()
    axes: list[Axis] = []
    for index in shown:
        feature = labelled.features[index]
        levels = range(len(feature.levels[:20]))
        most = 14 if axes else max(32 // max(len(levels), 1), 10)
        ticks = [(float(k), labelled.value_word(index, k, most)) for k in levels]
        ends = span([feature.low - 0.3 * bool(ticks), feature.high + 0.3 * bool(ticks)])
        dates = feature.kind == "date"
        axes.append(Axis(*ends, labelled.feature_word(index), dates=dates, ticks=ticks or None))
    names = [labelled.class_word(k, 14) for k in range(rows.classes)]
    axes.append(Axis(-0.5, rows.classes - 0.5, sample.y_label, ticks=list(enumerate(names))))
    legend = [Key(name, class_role(k), "point") for k, name in enumerate(names)]
    role, judged, predicted = _judged(picture, view, model)
    inputs, points = (rows.test, sample.test) if role == "test" else (rows.train, sample.train)
    wrong = judged[predicted != points.y[judged]]
    title = ""
    if fitted:
        title = tr("Ringed: {rows} rows that are misclassified", rows=_role_word(role))
    legend = legend if len(legend) <= MOST_NAMED else []
    plot = figure.plot("data", axes[0], axes[1], title=title, legend=legend)

    def places(values: Floats, y: Floats, some: Ints) -> tuple[Floats, Floats]:
        """Rows with the same level are spread a little, so that each one shows."""
        shifts = (some * np.array([[0.7549], [0.5698]]) % 1 - 0.5) * 0.36
        up = values[some, shown[1]] if len(shown) > 1 else y[some]
        across = values[some, shown[0]] + shifts[0] * bool(axes[0].ticks)
        return across, up + shifts[1] * bool(axes[1].ticks)

    layers = [(role, inputs.values, points.y, judged, 1.0)]
    if picture.stage(view) == FoldsStage.FOLD:
        layers.insert(0, ("train", inputs.values, points.y, picture.parts(view.frame - 1)[0], 0.2))
    size = marker_size(len(judged))
    for key, values, y, some, alpha in layers:
        for k in range(rows.classes):
            at = places(values, y, some[y[some] == k])
            plot.points(f"{key} {k}", *at, class_role(k), marker_size(len(some)), alpha=alpha)
    if fitted:
        at = places(inputs.values, points.y, wrong)
        plot.points("wrong", *at, "ink", size + 10, symbol="o", hollow=True)


def _curves(
    figure: Figure, picture: FoldsPicture, view: FoldsView, model: int, fitted: bool
) -> None:
    sample, stage, fold = picture.sample, picture.stage(view), view.frame - 1
    curves = picture.curves[model]
    kept = stage != FoldsStage.FOLD or fold < len(curves)
    legend = [Key(tr("training"), "train", "point")]
    if stage == FoldsStage.FOLD:
        legend.append(Key(tr("validation"), "validation", "point"))
    elif stage == FoldsStage.TEST:
        legend.append(Key(tr("test"), "test", "point"))
    if stage in (FoldsStage.MEANS, FoldsStage.WINNER):
        legend.append(Key(tr("{model}, fold by fold", model=picture.name(model)), "fit"))
    elif fitted:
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
    points(
        "train", sample.train[parts[0]] if parts else picture.train, size, 1.0 if size > 8 else 0.5
    )
    if parts:
        validates, predicted = sample.train[parts[1]], picture.predicted(model, parts[1])
        if fitted:
            x, y = validates.x, validates.y
            thick = 2.5 if len(x) <= 30 else 0.66
            plot.segments("residuals", x, y, x, predicted, "validation", thick)
            plot.curve("fit", picture.grid, curves[fold] if kept else picture.refits[model], "fit")
        points("validation", validates, marker_size(len(validates)) + 2)
    elif stage >= FoldsStage.REFIT:
        plot.curve("fit", picture.grid, picture.refits[model], "fit")
    elif stage != FoldsStage.CUT:
        for index, curve in enumerate(curves[:BUNDLE]):
            plot.curve(f"fit {index}", picture.grid, curve, "fit", 1.8, alpha=0.65)
    if "truth" in plot.marks:
        plot.label_curve("truth", tr("truth"))
