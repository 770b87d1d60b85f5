"""The settings and view of bias.target."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.bias.common.settings import (
    MAX_UNIVERSES,
    UniverseSettings,
    UniverseValues,
    has_truth,
)
from bvstudio.demos.common.families import CONSTANT, ModelSettings, takes, titles
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, on_page
from bvstudio.demos.core.settings import check, choice, inherit, layer, number
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import N_

If = Predicate["TargetValues"]
_shows_curves = If(lambda now: now.page in ("target", "probe") and not now.features)


@dataclass(frozen=True, kw_only=True)
class TargetSettings(UniverseSettings):
    model: str = inherit(
        ModelSettings,
        "model",
        Polynomial.key,
        choices=titles("numbers") | {CONSTANT.model.key: CONSTANT.title},
    )
    penalty: float = inherit(
        ModelSettings,
        "penalty",
        0.0,
        when=If(lambda now: "penalty" in now.taken and (now.degree > 0 or now.features)),
    )
    constant: float = number(
        0.0,
        N_("Constant"),
        N_("What is predicted everywhere, whatever the data."),
        (-1e100, 1e100),
        slider=(-2, 2),
        main=True,
        when=takes("constant"),
    )


@dataclass(frozen=True, kw_only=True)
class TargetView(View):
    show_truth: bool = layer(
        True,
        N_("Truth"),
        N_("The true function, the bull's-eye and the bias."),
        answer=True,
        when=has_truth,
    )
    show_mean: bool = layer(
        True,
        N_("Mean fit"),
        N_("The mean of all the universes' fits, and so the bias."),
        answer=True,
        when=on_page("target"),
    )
    show_curves: bool = layer(
        True,
        N_("Single fits"),
        N_("The first universes' fits, one by one."),
        when=_shows_curves,
    )
    show_density: bool = layer(
        True,
        N_("All fits"),
        N_("Every universe's fit, as a shade that is darker where more pass."),
        when=_shows_curves,
    )
    show_darts: bool = layer(
        True,
        N_("Target"),
        N_("Every universe's fit, as a dart on a target."),
        when=on_page("target"),
    )
    show_bars: bool = layer(
        True,
        N_("Error as bars"),
        N_("The sum of the terms, beside the error measured on fresh points."),
        when=on_page("target"),
    )
    median: Literal["wild", "always", "never"] = choice(
        "wild",
        N_("Median and band"),
        N_("The median fit, and the band that holds the middle 90% of the fits."),
        {"wild": N_("When fits are wild"), "always": N_("Always"), "never": N_("Never")},
        when=_shows_curves,
    )
    rescale: bool = check(
        False,
        N_("Scale the target to the darts"),
        N_("The rings and bars follow this model, instead of holding still for comparison."),
        when=If(lambda now: now.page == "target" and (now.show_darts or now.show_bars)),
    )
    probe: float = number(
        0.5,
        N_("Probe x₀"),
        N_("Where the predictions are looked at. Drag it in the plot."),
        None,
        of_data=True,
        when=on_page("probe", "proof"),
    )
    selected: int = number(
        0,
        N_("Picked universe"),
        N_("The universe whose sample and fit are shown, or 0 for none. Click a dart to pick it."),
        (0, MAX_UNIVERSES),
        log=True,
        slider=(1, 5000),
        when=on_page("target", "probe", "errors"),
    )


class TargetValues(TargetSettings, TargetView, UniverseValues): ...
