"""The settings and view of bias.target."""

from dataclasses import dataclass

from bvstudio.demos.bias.models import MAX_UNIVERSES, ModelSettings
from bvstudio.demos.demo import View
from bvstudio.demos.regression import on_formula
from bvstudio.demos.settings import check, choice, layer, number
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
        N_("The mean of all the universes' fits."),
        when=lambda now: now.page != "proof",
    )
    show_curves: bool = layer(
        True,
        N_("Single fits"),
        N_("The first universes' fits, one by one."),
        when=lambda now: now.page != "proof",
    )
    show_density: bool = layer(
        True,
        N_("All fits"),
        N_("Every universe's fit, as a shade that is darker where more pass."),
        when=lambda now: now.page != "proof",
    )
    median: str = choice(
        "wild",
        N_("Median and band"),
        N_("The median fit, and the band that holds the middle 90% of the fits."),
        {"wild": N_("When fits are wild"), "always": N_("Always"), "never": N_("Never")},
        when=lambda now: now.page != "proof",
    )
    rescale: bool = check(
        False,
        N_("Scale the target to the darts"),
        N_("The rings and bars follow this model, instead of holding still for comparison."),
        when=lambda now: now.page == "target",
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
        when=lambda now: now.page != "proof",
    )
