"""The settings and view of bias.target."""

from dataclasses import dataclass

from bvstudio.demos.bias.common.settings import MAX_UNIVERSES, ModelSettings
from bvstudio.demos.common.settings import on_formula
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.settings import SceneValues, check, choice, layer, number
from bvstudio.text import N_


@dataclass(frozen=True, kw_only=True)
class TargetSettings(ModelSettings):
    constant: float = number(
        0.0,
        N_("Constant"),
        N_("What is predicted everywhere, whatever the data."),
        (-1e100, 1e100),
        slider=(-2, 2),
        main=True,
        when=lambda now: now.model == "constant",
    )


def _on_target(now: SceneValues) -> bool:
    return bool(now.page == "target")


def _has_curves(now: SceneValues) -> bool:
    return bool(now.page != "proof")


@dataclass(frozen=True, kw_only=True)
class TargetView(View):
    show_truth: bool = layer(
        True,
        N_("Truth"),
        N_("The true function, the bull's-eye and the bias."),
        answer=True,
        when=on_formula,
    )
    show_mean: bool = layer(
        True,
        N_("Mean fit"),
        N_("The mean of all the universes' fits, and so the bias."),
        answer=True,
        when=_on_target,
    )
    show_curves: bool = layer(
        True,
        N_("Single fits"),
        N_("The first universes' fits, one by one."),
        when=_has_curves,
    )
    show_density: bool = layer(
        True,
        N_("All fits"),
        N_("Every universe's fit, as a shade that is darker where more pass."),
        when=_has_curves,
    )
    show_darts: bool = layer(
        True, N_("Target"), N_("Every universe's fit, as a dart on a target."), when=_on_target
    )
    show_bars: bool = layer(
        True,
        N_("Error as bars"),
        N_("The sum of the terms, beside the error measured on fresh points."),
        when=_on_target,
    )
    median: str = choice(
        "wild",
        N_("Median and band"),
        N_("The median fit, and the band that holds the middle 90% of the fits."),
        {"wild": N_("When fits are wild"), "always": N_("Always"), "never": N_("Never")},
        when=_has_curves,
    )
    rescale: bool = check(
        False,
        N_("Scale the target to the darts"),
        N_("The rings and bars follow this model, instead of holding still for comparison."),
        when=lambda now: _on_target(now) and (now.show_darts or now.show_bars),
    )
    probe: float = number(
        0.5,
        N_("Probe x₀"),
        N_("Where the predictions are looked at. Drag it in the plot."),
        None,
        of_data=True,
        when=lambda now: now.page != "target",
    )
    selected: int = number(
        0,
        N_("Picked universe"),
        N_("The universe whose sample and fit are shown, or 0 for none. Click a dart to pick it."),
        (0, MAX_UNIVERSES),
        log=True,
        slider=(1, 5000),
        when=_has_curves,
    )
