"""Leaderboard: the score that picks a winner is too good to be true."""

from collections.abc import Mapping
from typing import ClassVar

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.examples import example
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Changes, Demo
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.validation.common.notices import GO_ON
from bvstudio.demos.validation.leaderboard import words as leaderboard_words
from bvstudio.demos.validation.leaderboard.compute import LeaderboardResult, run_contest
from bvstudio.demos.validation.leaderboard.picture import LeaderboardPicture
from bvstudio.demos.validation.leaderboard.settings import LeaderboardSettings, LeaderboardView
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

STOPS = (1, 2, 10, 100)


class Leaderboard(
    Demo[LeaderboardSettings, LeaderboardView, LeaderboardResult, LeaderboardPicture]
):
    settings = LeaderboardSettings
    view = LeaderboardView
    uses = ("formula", "regression")
    opens_on = "formula"
    pages: ClassVar[Mapping[str, str]] = {
        "board": N_("Leaderboard"),
        "sets": N_("Four sets"),
        "universes": N_("Many universes"),
    }
    order = ("models", "public_points", "validation_points", "universes")
    actions = (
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

    def compute(self, data: Data, settings: LeaderboardSettings, tick: Tick) -> LeaderboardResult:
        return run_contest(data, settings, tick)

    def prepare(self, result: LeaderboardResult, tick: Tick) -> LeaderboardPicture:
        return LeaderboardPicture(result)

    def describe(self, picture: LeaderboardPicture, view: LeaderboardView) -> Description:
        return leaderboard_words.describe(picture, view)

    def timeline(self, picture: LeaderboardPicture, view: LeaderboardView) -> Timeline | None:
        if view.page == "sets":
            return None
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

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        suited = {**super().defaults_for(data, given), **default_columns(data, given)}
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

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        # One page counts peeks and another universes.
        turned = changes.get("page", now.page) != now.page
        return {**forget_edits(now, changes), **({"frame": END} if turned else {})}


DEMO = Leaderboard()
