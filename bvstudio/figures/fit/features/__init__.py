"""The figure of fit.features."""

from collections.abc import Sequence

import numpy as np

from bvstudio.demos.common.sample import Points
from bvstudio.demos.core.description import Description
from bvstudio.demos.fit.features import DEMO
from bvstudio.demos.fit.features.picture import MOST_CURVES, FeaturesPicture
from bvstudio.demos.fit.features.settings import CURVES, GREY, FeaturesView
from bvstudio.demos.fit.features.term_names import group_name, term_name
from bvstudio.demos.fit.features.words import stage_of
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.layout import height_share, over_strip, table_height
from bvstudio.figures.drawing import draws
from bvstudio.figures.fit.common.points import (
    add_on_double_click,
    data_plot,
    editable_points,
    held_out_points,
    plot_title,
    point_size,
    row_text,
)
from bvstudio.figures.fit.common.sweep import sweep_plot
from bvstudio.figures.fit.common.weights import bars_height, weight_bars
from bvstudio.figures.fit.features.weights import paths_page, table_page, weight_role, zeros_page
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import tr

MOST_BARS = 20
MOST_COUNTS = 5


@draws(DEMO)
def draw(figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description) -> None:
    pages = {
        "groups": _groups,
        "residuals": _residuals,
        "predictions": _predictions,
        "weights": table_page,
        "penalty": _penalty,
        "paths": paths_page,
        "zeros": zeros_page,
    }
    pages[view.page](figure, picture, view, words)


def _roles(picture: FeaturesPicture, coloured: bool = True) -> list[str]:
    """Each group's role."""
    levels = picture.result.rows.levels
    grouped = coloured and picture.result.settings.group
    return [class_role(g) if grouped else "train" for g in range(len(levels))]


def _legend(picture: FeaturesPicture, roles: list[str], tested: bool) -> list[Key]:
    keys = [
        Key(group_name(picture.result, g), role, "point")
        for g, role in enumerate(roles[:MOST_CURVES])
    ]
    if roles[0] == "train":
        keys = [Key(tr("training"), "train", "point")]
    # Among groups the test points are hollow, or they would pass for one more group.
    test = Key(
        tr("test"), "test", "hollow" if picture.result.settings.group else "point", alpha=0.7
    )
    return keys + [test] * tested


def _group_points(
    plot: Plot, picture: FeaturesPicture, x: Floats, y: Floats, names: Sequence[str] = ()
) -> None:
    """The drawn training points in their groups' colours. An x of NaN leaves one out.

    `names` name the whole numbers along x, where those stand for a text column's values.
    """
    plotted, roles = picture.plotted, _roles(picture)
    groups = picture.result.rows.train.group[plotted.train_at]
    for group in np.unique(groups).tolist():
        mine = Points(x, y, plotted.train.rows)[(groups == group) & ~np.isnan(x)]

        def hover(index: int, mine: Points = mine) -> str:
            return row_text(plot, mine, index, names[round(mine.x[index])] if names else "")

        plot.points(
            f"train {group}", mine.x, mine.y, roles[group], point_size(plotted), hover=hover
        )


def _groups(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    result, plotted = picture.result, picture.plotted
    sample, settings = result.rows.sample, result.settings
    height = table_height(len(picture.versions))
    if settings.group:
        figure.arrange(
            "data", "ladder", "model", main=0.57, upper=height_share(figure, height + 16)
        )
    else:
        over_strip(
            figure,
            height + 20 * bool(settings.features),
            {"data": 1},
            {"model": 0.6, "ladder": 0.4},
        )
    stage = stage_of(picture, view)
    roles = _roles(picture, stage > GREY)
    picked = picture.group_of(view.picked) if stage == CURVES else None
    tested = view.show_test and bool(len(plotted.test))
    plot = data_plot(figure, sample, plotted, _legend(picture, roles, tested))
    plot.respond(click=(lambda x, y: figure.edit(picked="")) if picked is not None else None)
    if not settings.group and not settings.features:
        add_on_double_click(figure, plot, sample, settings)
    if stage < CURVES:
        plot.curve("single", picture.grid, picture.single_curve, "fit", 4)
    else:
        for group, (x, y) in enumerate(picture.curves):
            role = roles[group] if settings.group else "fit"
            plot.curve(f"curve {group}", x, y, role, alpha=1 if picked in (None, group) else 0.2)
    size = point_size(plotted)
    if tested:
        held_out_points(plot, plotted, 8, 0.6 if picked is None else 0.2, bool(settings.group))
    groups = result.rows.train.group[plotted.train_at]
    for group in np.unique(groups).tolist():

        def pick(index: int, group: int = group) -> None:
            figure.edit(picked="" if group == picked else result.rows.levels[group])

        editable_points(
            figure,
            plot,
            f"train {group}",
            plotted.train[groups == group],
            roles[group],
            size,
            sample,
            settings,
            alpha=1 if picked in (None, group) else 0.2,
            click=pick if settings.group and stage == CURVES else None,
        )
    figure.working("model", words.working["model"], 24 if settings.degree < 2 else 20)
    figure.table("ladder", words.tables["ladder"])


def _residuals(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    figure.arrange("residuals", "clues", main=0.7)
    result, plotted = picture.result, picture.plotted
    sample, trend = result.rows.sample, picture.trend(view.against)
    column, word = trend.column, sample.table.word
    x = Axis(*trend.span, word(column.name), dates=column.kind == "date")
    if column.kind == "text":
        ticks = [(k, word(level, 14, column.levels)) for k, level in enumerate(column.levels)]
        label = tr("{column}, each from low to high {x}", column=x.label, x=sample.x_label)
        x = Axis(*trend.span, label, ticks=ticks)
    roles = _roles(picture)
    legend = [*_legend(picture, roles, False), Key(tr("trend"), "chosen")]
    y = Axis(*picture.residual_span, tr("residual y − ŷ"))
    plot = figure.plot("residuals", x, y, title=plot_title(sample, plotted, legend), legend=legend)
    plot.horizontal("zero", 0, "muted")
    (left, right), (start, end) = trend.line_places.T, trend.line_heights.T
    plot.segments("trend", left, start, right, end, "chosen", 3)
    residuals = plotted.train.y - result.train_predicted[plotted.train_at]
    _group_points(plot, picture, trend.places, residuals, list(map(word, column.levels)))
    figure.table(
        "clues",
        words.tables["clues"],
        click=lambda row, _: figure.edit(against=picture.trends[row].column.name),
    )


def _predictions(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    result, plotted = picture.result, picture.plotted
    height = table_height(len(picture.versions))
    if result.settings.group:
        upper = 1 - height_share(figure, height)
        figure.arrange("predictions", "counts", "ladder", main=0.58, upper=upper)
    else:
        over_strip(figure, max(height, 140), {"predictions": 1}, {"counts": 0.6, "ladder": 0.4})
    sample, roles = result.rows.sample, _roles(picture)
    tested = view.show_test and bool(len(plotted.test))
    legend = _legend(picture, roles, tested)
    plot = figure.plot(
        "predictions",
        Axis(*plotted.y_span, tr("actual {name}", name=sample.y_label)),
        Axis(*plotted.y_span, tr("predicted {name}", name=sample.y_label)),
        title=plot_title(sample, plotted, legend),
        legend=legend,
    )
    plot.curve("perfect", plotted.y_span, plotted.y_span, "muted", 1.5, dash="dash")
    if tested:
        predicted = result.test_predicted[plotted.test_at]
        size, hollow = min(point_size(plotted), 9), bool(result.settings.group)
        plot.points("test", plotted.test.y, predicted, "test", size, alpha=0.6, hollow=hollow)
    _group_points(plot, picture, plotted.train.y, result.train_predicted[plotted.train_at])
    plot.label_curve("perfect", "ŷ = y", along=0.6)
    _counts(figure, picture)
    figure.table("ladder", words.tables["ladder"])


def _counts(figure: Figure, picture: FeaturesPicture) -> None:
    """Parameters against rows: in all, and in the groups that have the fewest rows."""
    result = picture.result
    bars = [(tr("In all"), len(result.rows.train), len(result.terms))]
    if result.settings.group:
        for group in sorted(np.argsort(picture.counts, kind="stable")[: MOST_COUNTS - 1].tolist()):
            own = result.settings.degree + 1
            bars.append((group_name(result, group), int(picture.counts[group]), own))
    names, rows, parameters = zip(*bars, strict=True)
    places = np.arange(len(bars))
    end, room = max(*rows, *parameters), 0.5 if len(bars) > 1 else 1.0
    plot = figure.plot(
        "counts",
        Axis(0, end * 1.45, ticks=()),
        Axis(len(bars) - 1 + room, -room, ticks=list(enumerate(names))),
        legend=[Key(tr("parameters"), "fit", "area"), Key(tr("training rows"), "faint", "area")],
    )
    plot.boxes("rows", 0, places - 0.38, rows, places + 0.38, "faint")
    plot.boxes("parameters", 0, places - 0.22, parameters, places + 0.22, "fit")
    for place, (_, count, own) in enumerate(bars):
        role = "warning" if count <= own + 1 else "ink"
        plot.text(f"count {place}", f"{own} : {count:,}", max(count, own), place, role, "e", gap=8)


def _penalty(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    result, penalised = picture.result, picture.paths.order
    settings = result.settings
    upper = height_share(figure, bars_height(len(penalised)))
    if upper < 0.72:
        figure.arrange("errors", "weights", "loss", main=0.6, upper=upper)
    else:
        figure.place(
            errors=(0, 0, 0.55, 0.8), loss=(0, 0.8, 0.55, 0.21), weights=(0.55, 0, 0.45, 1)
        )
    sweep_plot(
        figure,
        picture.path,
        picture.error_span,
        settings.metric,
        test=view.show_test and bool(len(result.rows.test)),
        verdict=view.show_verdict,
    )
    figure.working("loss", words.working["loss"])
    shown = sorted(penalised[:MOST_BARS])
    title = tr("Weights")
    if len(shown) < len(penalised):
        title = tr("{shown} of {count} weights", shown=len(shown), count=len(penalised))
    weight_bars(
        figure,
        [term_name(result, index) for index in shown],
        result.penalised[shown],
        picture.free_weights[shown],
        [weight_role(picture, index) for index in shown],
        settings.scale,
        picture.plotted.y_span,
        title,
    )
