"""Leaderboard: the score that picks a winner is too good to be true."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.demos.validation.leaderboard.compute import run_contest
from bvstudio.demos.validation.leaderboard.picture import LeaderboardPicture
from bvstudio.demos.validation.leaderboard.settings import (
    LeaderboardSettings,
    LeaderboardValues,
    LeaderboardView,
)
from bvstudio.demos.validation.leaderboard.words import describe
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

STOPS = (1, 2, 10, 100)


def _timeline(picture: LeaderboardPicture, view: LeaderboardView) -> Timeline:
    board = view.page == "board"
    count = picture.models if board else picture.result.settings.universes

    def label(frame: int) -> str:
        if frame > count:
            return tr("Private scores")
        if board:
            return tr("Peek {peek} of {count}", peek=f"{frame:,}", count=f"{count:,}")
        return tr("Universe {frame} of {count}", frame=f"{frame:,}", count=f"{count:,}")

    stops = sorted({min(stop, count) for stop in (*STOPS, count)} | {count + board})
    return Timeline(1, count + board, label, tuple(stops), pace=10)


def _defaults_for(data: Data, given: Changes) -> Changes:
    suited = default_columns(data, given)
    if isinstance(data, Table):
        if data.rows < 4:
            raise UserError(tr("The leaderboard needs at least four rows, one for each set."))
        small = min(max(data.rows // 6, 1), 8)
        suited |= {
            "points": min(data.rows * 2 // 5, 20),
            "validation_points": small,
            "public_points": small,
            "private_points": min(data.rows, 1000),
        }
    return suited


def _implied_changes(now: LeaderboardValues, changes: Changes) -> Changes:
    # One page counts peeks and another universes.
    turned = now.changed(changes, "page")
    return {**forget_edits(now, changes), **({"frame": END} if turned else {})}


ACTIONS: tuple[Action[LeaderboardValues, LeaderboardPicture], ...] = (
    example(
        N_("One peek"),
        N_("With a single model nothing is chosen, so the public score is fair."),
        models=1,
        page="universes",
    ),
    example(
        N_("A thousand peeks"),
        N_("The more models are tried, the luckier the winner."),
        models=1000,
        show_truth=True,
    ),
    example(
        N_("A large public set"),
        N_("Many public rows leave little room for luck."),
        public_points=300,
        page="universes",
    ),
    Action(
        N_("Choose by cross-validation"),
        N_("Let every training row validate once."),
        {"penalty": 0, "max_degree": 10},
        demo="validation.folds",
        heading=GO_ON,
    ),
)

DEMO = Demo(
    settings=LeaderboardSettings,
    view=LeaderboardView,
    values=LeaderboardValues,
    uses=("formula", "regression"),
    opens_on="formula",
    order=("models", "public_points", "validation_points", "universes"),
    actions=ACTIONS,
    compute=run_contest,
    prepare=LeaderboardPicture,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("board", N_("Leaderboard"), describe, _timeline),
        Page("sets", N_("Four sets"), describe),
        Page("universes", N_("Many universes"), describe, _timeline),
        Page("tables", N_("The scores"), describe),
    ),
)
