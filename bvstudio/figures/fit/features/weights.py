"""The pages of fit.features about its weights: their table, their paths, and the lasso's zeros."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.fit.common.words import kind_name
from bvstudio.demos.fit.features.paths import WeightPath
from bvstudio.demos.fit.features.picture import FeaturesPicture
from bvstudio.demos.fit.features.settings import FeaturesView
from bvstudio.demos.fit.features.term_names import term_name
from bvstudio.demos.fit.features.weight_words import picked_weight
from bvstudio.figures.common.layout import has_long_names, height_share, over_strip, table_height
from bvstudio.figures.fit.common.weights import weight_label, weight_reach
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import exact, num, tr

MOST_NAMED = 8
# A table this short leaves room for the working under it; a shorter one, for the plot over it.
FEW_ROWS, FEWEST_ROWS = 9, 4
MOST_INTERVALS = 16


def weight_role(picture: FeaturesPicture, index: int) -> str:
    """A group's weights have its colour, and beside those the shared ones are dark."""
    group = picture.result.terms[index].group
    if not picture.result.settings.group:
        return "fit"
    return "train" if group is None else class_role(group)


def _named(picture: FeaturesPicture) -> list[int]:
    """All of a few weights. Of many, those that the lasso keeps, or else keeps longest."""
    order = picture.paths.order
    kept = [index for index in order if picture.result.penalised[index]]
    if len(order) <= MOST_NAMED:
        return order
    return kept if 0 < len(kept) <= MOST_NAMED else order[: MOST_NAMED // 2]


def table_page(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    result, picked = picture.result, picked_weight(picture, view)
    if len(result.terms) <= FEWEST_ROWS:
        strip = {"weights": 0.54, "working": 0.46}
        over_strip(figure, table_height(max(len(result.terms), 3)) + 16, {"intervals": 1}, strip)
    elif len(result.terms) <= FEW_ROWS:
        height = table_height(len(result.terms), has_long_names(words.tables["weights"]))
        upper = min(height_share(figure, height + 24), 0.72)
        figure.arrange("intervals", "weights", "working", main=0.5, upper=upper)
    else:
        over_strip(figure, 104, {"intervals": 0.52, "weights": 0.48}, {"working": 1})
    figure.table(
        "weights",
        words.tables["weights"],
        click=lambda row, _: figure.edit(weight=result.names[row]),
    )
    figure.working("working", words.working["weight"])
    slopes = result.model.slopes
    first = min(
        int(np.searchsorted(slopes, picked)) - MOST_INTERVALS // 2, len(slopes) - MOST_INTERVALS
    )
    shown = slopes[max(first, 0) :][:MOST_INTERVALS]
    # Standardised whatever the penalty acts on, or weights in different units could not compare.
    spreads = result.model.problem.deviations
    with np.errstate(over="ignore", invalid="ignore"):
        sizes = result.weights * spreads
        margins = (
            2 * spreads * (np.nan if result.standard_errors is None else result.standard_errors)
        )
        ends = span(
            0,
            (result.model.free.weights[0] * spreads)[slopes],
            (sizes - margins)[slopes],
            (sizes + margins)[slopes],
        )
    places = np.arange(len(shown), dtype=np.float64)
    ticks = [(place, term_name(result, index)) for place, index in enumerate(shown.tolist())]
    sure = not np.isnan(margins[shown]).all()
    plot = figure.plot(
        "intervals",
        Axis(*ends, weight_label("standard")),
        Axis(max(len(shown), 1) - 0.4, -0.6, ticks=ticks),
        title=tr("Weights ± 2 standard errors") if sure else tr("Weights"),
    )
    # A lone weight needs no picking out.
    here = places[(shown == picked) & (len(shown) > 1)]
    plot.boxes("picked", plot.x.low, here - 0.5, plot.x.high, here + 0.5, "shade")
    plot.vertical("zero", 0, "muted")
    roles = np.array([weight_role(picture, index) for index in shown])
    for role in dict.fromkeys(roles.tolist()):
        mine, at = shown[roles == role], places[roles == role]
        low, high = sizes[mine] - margins[mine], sizes[mine] + margins[mine]
        plot.segments(f"{role} margins", low, at, high, at, role, 3.5)
        plot.points(role, sizes[mine], at, role, 14)

    def pick(_: float, at: float) -> None:
        figure.edit(weight=result.names[shown[int(np.clip(round(at), 0, len(shown) - 1))]])

    if len(shown):
        plot.respond(click=pick)


def paths_page(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    over_strip(figure, 54, {"ridge": 0.5, "lasso": 0.5}, {"working": 1})
    for path in picture.paths.each.values():
        _path(figure, picture, path)
    figure.working("working", words.working["loss"])


def _path(figure: Figure, picture: FeaturesPicture, path: WeightPath) -> None:
    result, order, kind = picture.result, picture.paths.order, path.kind
    settings, weights = result.settings, path.solutions.penalised
    reach = weight_reach(picture.free_weights, settings.scale, picture.plotted.y_span, 0.6)
    both = [each.solutions.penalised.clip(-reach, reach) for each in picture.paths.each.values()]
    chosen = settings.penalty if kind == settings.penalty_kind else 0.0
    low, high = path.moving(reach)
    plot = figure.plot(
        kind,
        Axis(low, high, tr("penalty λ"), log=True),
        Axis(*span(*both), weight_label(settings.scale)),
        title=kind_name(kind, settings.scale),
    )
    penalties, named = path.penalties[1:], _named(picture)
    plot.horizontal("zero", 0, "muted", dash="solid")
    if others := [index for index in order if index not in named]:
        plot.curves("others", penalties, weights[1:, others].T, "muted", alpha=0.9)
    for index in named:
        plot.curve(f"path {index}", penalties, weights[1:, index], weight_role(picture, index), 3)
    if chosen:
        plot.vertical("chosen", chosen, "hand", 2, dash="solid")

        def hover(place: int) -> str:
            return f"{term_name(result, order[place])}: {exact(result.penalised[order[place]], 4)}"

        plot.points("chosen weights", chosen, result.penalised[order], "hand", 9, hover=hover)
    for index in named:
        plot.label_curve(f"path {index}", term_name(result, index), along=0.12, bold=True)

    def choose(at: float, _: float) -> None:
        figure.edit(penalty=min(float(f"{at:.3g}"), 1e12), penalty_kind=kind)

    plot.respond(click=choose, drag=choose, hover=lambda x, y: tr("Click to choose λ."))


def zeros_page(
    figure: Figure, picture: FeaturesPicture, view: FeaturesView, words: Description
) -> None:
    over_strip(figure, 80, {"ridge": 0.38, "lasso": 0.38, "weights": 0.24}, {"working": 1})
    result, pair = picture.result, picture.pair
    figure.working("working", words.working["zeros"])
    if pair is None:
        return
    first, second = pair.places

    def choose(row: int, _: int) -> None:
        place = int(result.model.slopes[row])
        kept = second if place == first else first
        figure.edit(pair=(result.names[kept], result.names[place]))

    figure.table("weights", words.tables["weights"], click=choose)
    x, y = (
        Axis(*ends, term_name(result, place))
        for ends, place in zip(pair.spans, pair.places, strict=True)
    )
    # Among the contours a name would cover them.
    legend = [Key(tr("least error"), "train", "hollow")] * pair.apart
    for kind, point in pair.touching.items():
        title = kind_name(kind, result.settings.scale)
        plot = figure.plot(kind, x, y, title=title, legend=legend, equal=True)
        angles = np.linspace(0, 2 * np.pi, 5 if kind == "lasso" else 121)
        size = np.abs(point).sum() if kind == "lasso" else np.hypot(*point)
        plot.area("region", size * np.cos(angles), size * np.sin(angles), "fit", outline="fit")
        plot.horizontal("across", 0, "muted", 1.2, dash="solid")
        plot.vertical("up", 0, "muted", 1.2, dash="solid")
        for ring, width in enumerate((1 / 3, 2 / 3)):
            across, up = pair.contours.ellipse(width)
            plot.curve(f"inner {ring}", across, up, "faint", 1.5)
        across, up = pair.contours.ellipse()
        plot.curve("contour", across, up, "train", 3)
        plot.points(
            "centre", pair.contours.centre[0], pair.contours.centre[1], "train", 9, hollow=True
        )
        plot.points("touch", point[0], point[1], "chosen", 16)
        name = f"({num(point[0])}, {num(point[1])})"
        plot.label("touch name", name, point[0], point[1], "chosen", "se", bold=True, gap=16)
