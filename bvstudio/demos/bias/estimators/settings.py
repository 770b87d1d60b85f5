"""The settings and view of bias.estimators."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.bias.common.settings import universes_setting
from bvstudio.demos.core.demo import Seeded, View
from bvstudio.demos.core.scene_values import Predicate, SceneValues, on_page
from bvstudio.demos.core.settings import check, choice, layer, number
from bvstudio.text import N_

If = Predicate["EstimatorValues"]


@dataclass(frozen=True, kw_only=True)
class EstimatorSettings(Seeded):
    distribution: Literal["die", "normal", "skewed"] = choice(
        "die",
        N_("Distribution"),
        N_("What is drawn: a fair die, the standard normal, or the exponential with mean 1."),
        {"die": N_("Die"), "normal": N_("Normal"), "skewed": N_("Skewed")},
        main=True,
    )
    points: int = number(
        4,
        N_("Points N"),
        N_("How many draws make one sample."),
        (1, 10_000),
        slider=(1, 200),
        log=True,
        main=True,
        when=on_page("means", "spread"),
    )
    other_points: int = number(
        20,
        N_("A second N"),
        N_("Another size of sample, shown beside the first."),
        (1, 10_000),
        slider=(1, 200),
        log=True,
        main=True,
        when=on_page("means", "spread"),
    )
    sample_points: int = number(
        20,
        N_("Points in the sample"),
        N_("The size of the one sample that the bootstrap resamples."),
        (2, 1000),
        slider=(2, 200),
        log=True,
        main=True,
        when=on_page("bootstrap"),
    )
    universes: int = universes_setting(5000, main=True)


@dataclass(frozen=True, kw_only=True)
class EstimatorView(View):
    corrected: bool = check(
        False,
        N_("Divide by N − 1"),
        N_("Divide the sum of squares by N − 1 instead of N."),
        main=True,
        when=If(lambda now: now.page == "spread"),
    )
    show_theory: bool = layer(
        True, N_("Theory"), N_("The true values, and what theory expects."), answer=True
    )


class EstimatorValues(EstimatorSettings, EstimatorView, SceneValues): ...
