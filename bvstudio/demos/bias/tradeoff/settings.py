"""The settings and view of bias.tradeoff."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bvstudio.demos.bias.common.settings import (
    UniverseSettings,
    UniverseValues,
    has_truth,
    universes_setting,
)
from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.settings import on_world
from bvstudio.demos.common.sweep import SweepSettings, SweepValues, Swept
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, on_page
from bvstudio.demos.core.settings import check, choice, gesture, inherit, layer, number, typed
from bvstudio.engine.models.model import Scale
from bvstudio.engine.models.polynomial import MAX_DEGREE
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

UNIVERSES = 2000
COMPARED = 3


If = Predicate["TradeoffValues"]


@dataclass(frozen=True, kw_only=True)
class TradeoffSettings(UniverseSettings, SweepSettings):
    sweep: Swept = choice(
        "degree",
        N_("Vary"),
        N_("What changes along the axis: the model's flexibility, the penalty or N."),
        {"degree": N_("Flexibility"), "penalty": N_("Penalty λ"), "points": N_("Points N")},
        main=True,
    )
    universes: int = universes_setting(UNIVERSES)
    points: int = inherit(
        UniverseSettings,
        "points",
        10,
        when=If(lambda now: on_world(now) and (now.sweep != "points" or not has_truth(now))),
    )
    max_degree: int = number(
        7,
        N_("Highest degree"),
        N_("The sweep runs from degree 0 to this one."),
        (1, MAX_DEGREE),
        main=True,
        when=If(lambda now: "degree" in now.taken and now.sweep == "degree"),
    )
    max_points: int = number(
        200,
        N_("Most points"),
        N_("The largest sample of the learning curve. On a table, at most all its rows."),
        (2, 10_000),
        log=True,
        main=True,
        when=If(lambda now: now.sweep == "points"),
    )
    degree: int = inherit(ModelSettings, "degree", 7)
    penalty: float = inherit(
        ModelSettings,
        "penalty",
        0.0,
        main=False,
        when=If(lambda now: "penalty" in now.taken and now.sweep != "penalty"),
    )
    scale: Scale = inherit(
        ModelSettings,
        "scale",
        "standard",
        when=If(lambda now: "scale" in now.taken and (now.penalty > 0 or now.sweep == "penalty")),
    )
    max_depth: int = inherit(ModelSettings, "max_depth", 8)

    usual_work: ClassVar[int] = 1_000_000

    def cost(self, rows: int) -> int:
        """That of the dearest model of the sweep."""
        model = self.chosen
        if self.sweep == "penalty" and "penalty" in self.taken:
            return replace(self, penalty=1.0).chosen.cost
        if self.sweep == "degree":
            return replace(model, **{model.flexibility: model.usual(rows)[-1]}).cost
        return model.cost

    @property
    def highest(self) -> int | None:
        """Where a sweep of the flexibility ends, if a setting says so."""
        return {"degree": self.max_degree, "max_depth": self.max_depth}.get(self.chosen.flexibility)


def _clean_compare(values: tuple[float, ...]) -> tuple[float, ...]:
    if len(values) > COMPARED:
        raise UserError(tr("At most three can be compared."))
    return values


@dataclass(frozen=True, kw_only=True)
class TradeoffView(View):
    marked: tuple[float, ...] = gesture(
        (), N_("The value whose fits and diagnosis are shown, or none for the best."), of_data=True
    )
    compare: tuple[float, ...] = typed(
        (),
        N_("Compare"),
        N_("Up to three values along the axis, such as 1,3,5. Leave it empty for the usual ones."),
        of_data=True,
        when=on_page("bundles"),
        clean=_clean_compare,
    )
    show_terms: bool = layer(
        True,
        N_("Bias² and variance"),
        N_("The terms that add up to the total error."),
        answer=True,
        when=If(lambda now: now.page == "curve" and not now.chosen.peaks),
    )
    show_train: bool = layer(
        False,
        N_("Training error"),
        N_("The mean squared error of each fit on its own sample."),
        when=If(lambda now: now.page == "curve" and now.sweep != "points"),
    )
    show_best: bool = layer(
        True,
        N_("Best and diagnosis"),
        N_("The least error, what is wrong with the marked model, and the cure."),
        answer=True,
        when=on_page("curve"),
    )
    show_truth: bool = layer(
        True, N_("Truth"), N_("The true function."), answer=True, when=has_truth
    )
    show_bundle: bool = layer(
        True,
        N_("Other universes"),
        N_("Many fits and their mean. Without them, one sample and its fit, as in real life."),
    )
    show_closest: bool = layer(
        False,
        N_("Best curve in the set"),
        N_("Of all the curves that the model can make, the closest to the truth."),
        when=If(lambda now: has_truth(now) and now.show_truth and now.chosen.closest),
    )
    log_errors: bool = check(
        False,
        N_("Errors on a log scale"),
        N_("Shows very small and very large errors together."),
        when=If(lambda now: now.page == "curve" and not now.chosen.peaks),
    )


class TradeoffValues(TradeoffSettings, TradeoffView, UniverseValues, SweepValues): ...
