"""The captions and tables of the Leaderboard demo."""

import numpy as np

from bvstudio.demos.core.description import HELD_BACK, Cell, Description, Grid
from bvstudio.demos.validation.leaderboard.picture import LeaderboardPicture
from bvstudio.demos.validation.leaderboard.settings import LeaderboardView
from bvstudio.engine.selection.chance import beyond_chance, mean_p
from bvstudio.text import num, percent, sentences, tr, trn

PLACES = 13
# A notice about the means is of no use on a page that shows none.
_OF_MEANS = ("wild_fits",)


def describe(picture: LeaderboardPicture, view: LeaderboardView) -> Description:
    facts = _facts(picture, view)
    # One page draws the tables. The others still hand theirs to the LaTeX export.
    if view.page == "universes":
        return Description(
            _tendency(picture, view, facts), {"means": _means(view, facts)}, {}, facts
        )
    tables = {"ways": _ways(picture, view, facts)}
    if view.page == "sets":
        caption = sentences(
            tr("Training rows fit the models."),
            tr("Validation rows choose one.") * view.show_honest,
            tr(
                "Everyone sees the score on the public test rows; the private ones are opened last."
            ),
        )
        return Description(caption, tables if view.show_chosen else {}, {}, facts, _OF_MEANS)
    tables["board"] = _board(picture, view)
    if view.page == "tables":
        tables["means"] = _means(view, facts)
    unsaid = _OF_MEANS if view.page == "board" else ()
    return Description(_caption(picture, view, facts), tables, {}, facts, unsaid)


def _facts(picture: LeaderboardPicture, view: LeaderboardView) -> dict[str, str]:
    result, leader = picture.result, picture.leader(view)
    count = view.frame if view.page == "universes" else result.settings.universes
    facts = {
        "peeks": f"{picture.peeks(view):,}",
        "models": f"{picture.models:,}",
        "universes": f"{count:,}",
        "winner": str(leader + 1),
        "noise_variance": num(picture.noise_floor) if view.show_truth else HELD_BACK,
        "public_error": num(result.public[leader]),
        "honest_public_error": num(result.honest.public[result.shown]),
    }
    for name, rows in zip(("train", "validation", "public", "private"), result.sets, strict=True):
        facts[f"{name}_rows"] = f"{len(rows.x):,}"
    private = {
        "private_error": num(result.private[leader]),
        "private_rank": f"{result.private_rank(leader):,}",
        "honest_private_error": num(result.honest.private[result.shown]),
    }
    for prefix, way in (("", result.winner), ("honest_", result.honest)):
        facts[f"{prefix}mean_public_error"] = num(way.public[:count].mean())
        private[f"{prefix}mean_private_error"] = num(way.private[:count].mean())
        private[f"{prefix}share_worse"] = percent((way.private > way.public)[:count].mean())
    return facts | (private if picture.revealed(view) else dict.fromkeys(private, HELD_BACK))


def _caption(picture: LeaderboardPicture, view: LeaderboardView, facts: dict[str, str]) -> str:
    result, leader, peeks = picture.result, picture.leader(view), picture.peeks(view)
    lead = trn(
        "After {n} peek, model {model} leads with public error {error}.",
        "After {n} peeks, model {model} leads with public error {error}.",
        peeks,
        model=leader + 1,
        error=facts["public_error"],
    )
    if not picture.revealed(view):
        return sentences(lead, tr("What will its private error be?") * (peeks == picture.models))
    # One contest is luck either way, so this says only what the board shows.
    if result.private_rank(leader) > 1:
        outcome = tr(
            "On the private rows its error is {private_error}, "
            "and it drops to place {private_rank} of {models}.",
            **facts,
        )
    else:
        outcome = tr(
            "On the private rows its error is {private_error}, and it stays first.", **facts
        )
    return sentences(lead, outcome)


def _tendency(picture: LeaderboardPicture, view: LeaderboardView, facts: dict[str, str]) -> str:
    first = trn(
        "In {n} universe, the leaderboard's winner has public error {public} "
        "and private error {private}.",
        "Over {n} universes, the leaderboard's winner averages {public} in public "
        "and {private} in private.",
        view.frame,
        public=facts["mean_public_error"],
        private=facts["mean_private_error"],
    )
    if not view.show_private:
        return first
    winner = picture.result.winner
    if not beyond_chance(mean_p((winner.private - winner.public)[: view.frame])):
        return sentences(first, tr("That is not enough to tell optimism from chance."))
    honest = tr(
        "The honest way has {public} and {private}.",
        public=facts["honest_mean_public_error"],
        private=facts["honest_mean_private_error"],
    )
    return sentences(first, honest * view.show_honest)


def _board(picture: LeaderboardPicture, view: LeaderboardView) -> Grid:
    result, leader = picture.result, picture.leader(view)
    ranked = np.argsort(result.public[: picture.peeks(view)], kind="stable")[:PLACES].tolist()
    # Of models that differ by rounding alone, the earliest leads.
    ranked = [leader, *(model for model in ranked if model != leader)][:PLACES]
    rows: list[list[str | Cell]] = []
    for place, model in enumerate(ranked, 1):
        private = [num(result.private[model]), f"{result.private_rank(model):,}"]
        rows.append(
            [
                str(place),
                str(model + 1),
                str(result.entries.degrees[model]),
                Cell(num(result.public[model]), "test", place == 1),
                *(
                    Cell(text if picture.revealed(view) else HELD_BACK, bold=place == 1)
                    for text in private
                ),
            ]
        )
    header = [
        tr("Place"),
        tr("Model"),
        tr("Degree"),
        tr("Public"),
        tr("Private"),
        tr("Final place"),
    ]
    return Grid(tr("Leaderboard"), header, rows, 0)


def _side_by_side(title: str, view: LeaderboardView, rows: list[tuple[str, str, str]]) -> Grid:
    header = [Cell(""), Cell(tr("Peeking"), "test", True), Cell(tr("Honest"), "validation", True)]
    count = 2 + view.show_honest
    return Grid(title, header[:count], [row[:count] for row in rows])


def _ways(picture: LeaderboardPicture, view: LeaderboardView, facts: dict[str, str]) -> Grid:
    refit = sum(len(rows.x) for rows in picture.result.sets[:2])
    degrees = picture.result.entries.degrees
    rows = [
        (tr("Chosen on"), tr("public"), tr("validation")),
        (tr("Degree"), str(degrees[picture.leader(view)]), str(degrees[picture.honest])),
        (tr("Rows fitted"), f"{picture.result.entries.rows.shape[1]:,}", f"{refit:,}"),
        (tr("Peeks"), facts["peeks"], "1"),
        (tr("Public error"), facts["public_error"], facts["honest_public_error"]),
        (tr("Private error"), facts["private_error"], facts["honest_private_error"]),
    ]
    return _side_by_side(tr("How the model is chosen"), view, rows)


def _means(view: LeaderboardView, facts: dict[str, str]) -> Grid:
    labels = {
        "mean_public_error": tr("Mean public error"),
        "mean_private_error": tr("Mean private error"),
        "share_worse": tr("Worse in private"),
    }
    rows = [(label, facts[key], facts[f"honest_{key}"]) for key, label in labels.items()]
    return _side_by_side(tr("Over {universes} universes", **facts), view, rows)
