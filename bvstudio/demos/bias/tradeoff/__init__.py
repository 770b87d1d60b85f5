"""bias.tradeoff: bias², variance and their sum as the model, the penalty or the sample changes."""

from dataclasses import replace

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.bias.common.experiment import check_work, run_trials
from bvstudio.demos.bias.common.limits import SINGLE_CURVES, PlotLimits
from bvstudio.demos.bias.common.notices import notices_of
from bvstudio.demos.bias.common.universes import Resampled, default_universes, load_universes
from bvstudio.demos.bias.tradeoff.compute import TradeoffResult, stops_of
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import UNIVERSES, TradeoffSettings, TradeoffView
from bvstudio.demos.bias.tradeoff.words import describe
from bvstudio.demos.common.examples import example
from bvstudio.demos.common.sample import forget_edits
from bvstudio.demos.common.settings import on_formula
from bvstudio.demos.core.demo import Action, Changes, Demo
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.basics import Tick, part_of
from bvstudio.engine.decomposition import closest_polynomial
from bvstudio.engine.models.staircases import closest_staircases
from bvstudio.text import N_, tr


def _to_target(now: SceneValues, picture: TradeoffPicture) -> Changes:
    view = TradeoffView(frame=now.frame, page=now.page, marked=now.marked, show_best=now.show_best)
    trial = picture.sweep.trials[picture.marked(view)]
    return trial.model.changes | (
        {"points": trial.universes.points} if on_formula(now) and now.sweep == "points" else {}
    )


class Tradeoff(Demo[TradeoffSettings, TradeoffView, TradeoffResult, TradeoffPicture]):
    settings = TradeoffSettings
    view = TradeoffView
    uses = ("formula", "regression")
    opens_on = "formula"
    pages = {"curve": N_("Error curve"), "bundles": N_("Three models")}  # noqa: RUF012
    order = (
        "sweep",
        "model",
        "max_degree",
        "degree",
        "neighbours",
        "max_depth",
        "max_points",
        "points",
        "noise",
    )
    actions = (
        example(N_("The U"), N_("Polynomials from too simple to too flexible.")),
        example(
            N_("Penalty"), N_("A penalty trades variance for bias."), sweep="penalty", marked=(0,)
        ),
        example(
            N_("More data, flexible model"),
            N_("The learning curve where variance is the trouble."),
            sweep="points",
            degree=6,
        ),
        example(
            N_("More data, simple model"),
            N_("The learning curve where bias is the trouble."),
            sweep="points",
            degree=1,
        ),
        example(
            N_("Nearest neighbours"),
            N_("The same trade-off as k grows."),
            model="neighbours",
            points=40,
            noise=0.6,
        ),
        example(
            N_("Regression tree"),
            N_("The same trade-off as a tree deepens."),
            model="tree",
            points=60,
            noise=0.6,
            max_depth=10,
        ),
        Action(
            N_("Throw this model's darts"),
            N_("Open the marked model on the target."),
            _to_target,
            demo="bias.target",
            when=lambda now: now.page == "curve",
        ),
        Action(
            N_("Choose without the truth"),
            N_("With one sample and no truth, cross-validation estimates this curve."),
            demo="validation.folds",
            when=lambda now: now.model == "polynomial",
        ),
    )

    def compute(self, data: Data, settings: TradeoffSettings, tick: Tick) -> TradeoffResult:
        universes = load_universes(data, settings, settings.universes)
        stops = stops_of(settings, universes)
        # However small the sample, every row of a table is scored.
        scored = len(universes.x) if isinstance(universes, Resampled) else 0
        work = [max(stop.points, scored) for stop in stops]
        check_work(universes.count, sum(work))
        trials, done = [], 0
        for points in dict.fromkeys(stop.points for stop in stops):
            models = [stop.model for stop in stops if stop.points == points]
            share = len(models) * max(points, scored)
            limits = part_of(tick, done / sum(work), (done + share) / sum(work))
            sized = replace(universes, points=points)
            trials += run_trials(sized, models, limits, keep=SINGLE_CURVES, train=True)
            done += share
        values = [stop.value for stop in stops]
        notices = notices_of(trials, name_points=settings.sweep == "points")
        return TradeoffResult(
            sweep=settings.sweep, values=values, trials=trials, notices=tuple(notices)
        )

    def prepare(self, result: TradeoffResult, tick: Tick) -> TradeoffPicture:
        limits = PlotLimits.of(result.trials[0].universes)
        kind, closest = result.trials[0].model.kind, None
        if limits.truth is not None and kind == "polynomial":
            closest = [closest_polynomial(limits.truth, t.model.size) for t in result.trials]
        elif limits.truth is not None and kind == "tree":
            closest = closest_staircases(limits.truth, [2**t.model.size for t in result.trials])
        return TradeoffPicture(result, limits, closest)

    def describe(self, picture: TradeoffPicture, view: TradeoffView) -> Description:
        return describe(picture, view)

    def timeline(self, picture: TradeoffPicture, view: TradeoffView) -> Timeline | None:
        if view.page != "curve":
            return None
        count = len(picture.sweep.values)
        return Timeline(
            0,
            count,
            lambda frame: picture.sweep.name(frame) if frame < count else tr("The whole curve"),
            pace=1.0,
        )

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        suited = default_universes(data, given, UNIVERSES // 2)
        if isinstance(data, Table) and data.rows < 40:
            # Resamples of so few rows cannot carry high degrees.
            suited["max_degree"] = max(data.rows // 6, 3)
        return suited

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        further = dict(forget_edits(now, changes))
        sweep, model = changes.get("sweep", now.sweep), changes.get("model", now.model)
        if sweep == "penalty" and model != "polynomial":
            further |= {"model": "polynomial"} if "sweep" in changes else {"sweep": "degree"}
        if (sweep, model) != (now.sweep, now.model):
            further |= {"marked": (), "compare": (), "ranges": (), "frame": END}
        if changes.get("log_errors", now.log_errors) != now.log_errors:
            further["ranges"] = ()
        return further


DEMO = Tradeoff()
