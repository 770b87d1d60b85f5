"""The figure of the Leaderboard demo."""

import numpy as np

from bvstudio.demos.common.thinning import MOST_DRAWN
from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.leaderboard import DEMO
from bvstudio.demos.validation.leaderboard.picture import LeaderboardPicture
from bvstudio.demos.validation.leaderboard.settings import LeaderboardView
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.layout import marker_size, under_strip
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, num, tr, trn

# The public rows are the test rows that everyone sees. The private ones stand in for the truth.
PUBLIC, PRIVATE = "test", "ink"


@draws(DEMO)
def draw(
    figure: Figure, picture: LeaderboardPicture, view: LeaderboardView, words: Description
) -> None:
    if view.page == "universes":
        figure.arrange("universes", "tendency", main=0.52)
        _universes(figure, picture, view)
        _tendency(figure, picture, view)
    elif view.page == "sets":
        under_strip(figure, "data", "", 1)
        _strip(figure, picture, view)
        _data(figure, picture, view, words)
    elif view.page == "tables":
        figure.arrange("board", "ways", "means", main=0.54, upper=0.58)
        for name, table in words.tables.items():
            figure.table(name, table)
    else:
        figure.arrange("peeks")
        _peeks(figure, picture, view)


def _floor(picture: LeaderboardPicture, view: LeaderboardView) -> float:
    """The irreducible error, or 0 where none is shown."""
    return (picture.noise_floor or 0.0) * view.show_truth


def _peeks(figure: Figure, picture: LeaderboardPicture, view: LeaderboardView) -> None:
    result, peeks, revealed = picture.result, picture.peeks(view), picture.revealed(view)
    floor, last = _floor(picture, view), picture.models
    # The names of the lines stand to the right of the last peek.
    end = last + 0.22 * max(last, 4)
    ticks = sorted({1, *(round(last * k / 5) or 1 for k in range(1, 6))})
    plot = figure.plot(
        "peeks",
        Axis(0, end, tr("Peeks at the public rows"), ticks=[(n, f"{n:,}") for n in ticks]),
        Axis(*picture.error_ends, tr("Mean squared error"), log=True),
        legend=[Key(tr("a model, in public"), PUBLIC, "point", alpha=0.45)],
    )
    counts, leaders = np.arange(1, peeks + 1), result.leaders[:peeks]
    plot.points(
        "models",
        counts,
        result.public[:peeks],
        PUBLIC,
        marker_size(picture.models) + 1,
        alpha=0.45,
        hover=lambda i: tr(
            "Model {model}, of degree {degree}: public error {error}",
            model=i + 1,
            degree=result.entries.degrees[i],
            error=exact(result.public[i]),
        ),
        click=lambda i: figure.edit(frame=i + 1),
    )
    # A step for each change of leader.
    changes = np.unique(leaders)
    x = np.r_[np.repeat(changes + 1, 2)[1:], peeks]
    lines = [("public", result.public, PUBLIC, tr("leader, in public"))]
    lines += [("private", result.private, PRIVATE, tr("leader, in private"))] * revealed
    for key, errors, role, _ in lines:
        plot.curve(key, x, np.repeat(errors[changes], 2), role)
        plot.points(f"{key} now", peeks, errors[leaders[-1]], role, 15)
    if revealed:
        public, private = result.public[leaders[-1]], result.private[leaders[-1]]
        plot.arrow("gap", peeks, public, peeks, private, "chosen")
    if floor:
        plot.horizontal("noise floor", floor, "noise", 2.5)
    for key, errors, role, name in lines:
        error = errors[leaders[-1]]
        plot.label(
            f"{key} name", f"{name}\n{num(error)}", peeks, error, role, "e", bold=True, gap=16
        )
    if floor:
        plot.label_curve("noise floor", tr("irreducible error σ²"), along=0.95)


def _strip(figure: Figure, picture: LeaderboardPicture, view: LeaderboardView) -> None:
    board = figure.board("strip")
    train, validation, public, private = (len(rows.x) for rows in picture.result.sets)
    parts = (
        ("train", trn("{n} training row", "{n} training rows", train), tr("fit the models")),
        (
            "validation",
            trn("{n} validation row", "{n} validation rows", validation),
            tr("choose one"),
        ),
        (PUBLIC, trn("{n} public row", "{n} public rows", public), tr("test it, in the open")),
        (PRIVATE, trn("{n} private row", "{n} private rows", private), tr("test it, in secret")),
    )
    shown = [part for part in parts if view.show_honest or part[0] != "validation"]
    width = (board.inner.width() + 12) / len(shown)
    for index, (role, name, job) in enumerate(shown):
        left, right = index * width, (index + 1) * width - 12
        board.boxes(role, left, 8, right, 76, role, alpha=0.08, outline=role, radius=5)
        board.text(f"{role} name", name, (left + right) / 2, 29, role, bold=True)
        board.text(f"{role} job", job, (left + right) / 2, 55)


def _data(
    figure: Figure, picture: LeaderboardPicture, view: LeaderboardView, words: Description
) -> None:
    sample, (train, validation, public, private) = picture.result.sample, picture.result.sets
    sets = [
        (tr("training"), "train", train),
        *[(tr("validation"), "validation", validation)] * view.show_honest,
        (tr("public"), PUBLIC, public),
    ]
    legend = [Key(name, role, "point") for name, role, _ in sets]
    legend += [Key(tr("private"), PRIVATE, "point", alpha=0.25)] * view.show_private
    # Each way has the colour of the rows that it chooses on.
    ways = [("winner", picture.winner_curve, PUBLIC, tr("peeking"), "")]
    ways += [
        ("honest", picture.honest_curve, "validation", tr("honest"), "honest_")
    ] * view.show_honest
    ways *= view.show_chosen
    for _, _, role, name, prefix in ways:
        public_error, private_error = (
            words.facts[f"{prefix}{rows}_error"] for rows in ("public", "private")
        )
        errors = tr(
            "{way}: public {public}, private {private}",
            way=name,
            public=public_error,
            private=private_error,
        )
        legend.append(Key(errors, role))
    plot = figure.plot(
        "data",
        Axis(*span(picture.x_ends, pad=0.04), sample.x_label, dates=sample.x_dates),
        Axis(*span(picture.y_ends, pad=0.1), sample.y_label),
        legend=legend,
    )
    if view.show_private:
        plot.points(
            "private", private.x[:MOST_DRAWN], private.y[:MOST_DRAWN], PRIVATE, 6, alpha=0.25
        )
    for _, role, (x, y) in sets:
        plot.points(role, x[:MOST_DRAWN], y[:MOST_DRAWN], role, marker_size(len(x)))
    curves = [way[:4] for way in ways]
    if view.show_truth and picture.truth is not None:
        curves.append(("truth", picture.truth, "truth", tr("truth")))
    for key, curve, role, _ in curves:
        plot.curve(key, picture.grid, curve, role, 3)
    for key, curve, _, name in curves:
        others = [other for other_key, other, _, _ in curves if other_key != key]
        plot.label_curve(key, name, along=_loneliest(plot, curve, others), bold=True)


def _loneliest(plot: Plot, curve: Floats, others: list[Floats]) -> float:
    """The share along a curve at which it lies furthest from the others."""
    shows = (plot.y.low < curve) & (curve < plot.y.high)
    if not others or not shows.any():
        return 0.95
    gaps = np.abs(np.array(others) - curve).min(axis=0)[shows]
    return float(np.clip(gaps.argmax() / len(gaps), 0.04, 0.96))


def _universes(figure: Figure, picture: LeaderboardPicture, view: LeaderboardView) -> None:
    result, count, ends = picture.result, view.frame, picture.universe_ends
    ways = [(tr("peeking"), PUBLIC, result.winner)]
    ways += [(tr("honest"), "validation", result.honest)] * view.show_honest
    plot = figure.plot(
        "universes",
        Axis(*ends, tr("Public error"), log=True),
        Axis(*picture.private_ends, tr("Private error"), log=True),
        title=tr("The winner of each contest"),
        legend=[Key(name, role, "point") for name, role, _ in ways],
    )
    plot.curve("fair", ends, ends, "muted", 1.5, dash="dash")
    for _, role, way in ways:
        plot.points(
            role,
            way.public[:count],
            # Until the private errors are shown, the marks wait on the floor.
            way.private[:count] if view.show_private else plot.y.value(0.02),
            role,
            marker_size(len(way.public)) + 2,
            alpha=0.7,
            # Two greys would make one cloud.
            hollow=figure.theme.grey and role == PUBLIC,
            hover=lambda i: tr("Universe {number}: click to open it", number=i + 1),
            click=lambda i: figure.edit(universe=i + 1, page="board"),
        )
    corner = plot.x.value(0.03), plot.y.value(0.98)
    plot.text("worse", tr("worse in private"), *corner, "muted", "se", backed=True)
    if not view.show_private:
        waiting = plot.x.value(0.98), plot.y.value(0.05)
        plot.text("waiting", tr("private errors not yet shown"), *waiting, "muted", "nw")
    plot.label_curve("fair", tr("private = public"), along=0.25)


def _tendency(figure: Figure, picture: LeaderboardPicture, view: LeaderboardView) -> None:
    result = picture.result
    lines = [("public", result.public_by_peeks, PUBLIC, tr("public"))]
    lines += [("private", result.private_by_peeks, PRIVATE, tr("private"))] * view.show_private
    plot = figure.plot(
        "tendency",
        Axis(0.8, max(picture.models, 2) * 1.25, tr("Peeks at the public rows"), log=True),
        Axis(*picture.mean_ends, tr("The leader's mean error"), log=picture.wild),
        title=tr("On average"),
    )
    means = [errors[:, : view.frame].mean(axis=1) for _, errors, _, _ in lines]
    if view.show_private:
        plot.band("optimism", result.peeks, means[0], means[1], "chosen", alpha=0.12)
    for (key, _, role, _), mean in zip(lines, means, strict=True):
        plot.curve(key, result.peeks, mean, role, 3)
        plot.points(f"{key} points", result.peeks, mean, role, 10)
    last, heights = result.peeks[-1], [np.clip(plot.y.share(mean[-3:]), 0, 1) for mean in means]
    if view.show_private and len(result.peeks) > 3 and heights[1].min() - heights[0].max() > 0.1:
        middle = plot.y.value((heights[0].max() + heights[1].min()) / 2)
        plot.text("optimism name", tr("optimism"), last, middle, "chosen", "w", gap=10)
    for (key, _, role, name), mean in zip(lines, means, strict=True):
        plot.label(f"{key} name", name, last, mean[-1], role, "s" if key == "public" else "n")
    if floor := _floor(picture, view):
        plot.horizontal("noise floor", floor, "noise", 2)
        plot.label_curve("noise floor", tr("irreducible error σ²"), along=0.1)
