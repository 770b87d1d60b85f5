"""The demos: a folder each, in a folder a tab. This is their registry."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

if TYPE_CHECKING:
    from bvstudio.demos.core.demo import AnyDemo

TABS = {
    "fit": N_("Fit"),
    "descent": N_("Descent"),
    "bias": N_("Bias / Variance"),
    "validation": N_("Cross-validation"),
    "split": N_("Decision split"),
}

# An id is also the demo's module here and in bvstudio.figures, and the name of its help page.
DEMOS = {
    "fit.curve": N_("Curve"),
    "fit.features": N_("Features"),
    "fit.boundary": N_("Boundary"),
    "descent.surface": N_("Loss surface"),
    "descent.slope": N_("One weight"),
    "descent.landscape": N_("Landscape"),
    "descent.training": N_("Training"),
    "bias.target": N_("Target"),
    "bias.tradeoff": N_("Trade-off"),
    "bias.quadrants": N_("Four targets"),
    "bias.estimators": N_("Estimators"),
    "validation.folds": N_("Folds"),
    "validation.leaderboard": N_("Leaderboard"),
    "validation.choose_k": N_("Choosing K"),
    "validation.leakage": N_("Leakage"),
    "split.node": N_("One node"),
    "split.information": N_("Information"),
    "split.tree": N_("Tree"),
    "split.prune": N_("Pruning"),
    "split.ensemble": N_("Many trees"),
}


def tab_of(demo_id: str) -> str:
    return demo_id.partition(".")[0]


def title_of(demo_id: str) -> str:
    return tr("{tab}: {demo}", tab=tr(TABS[tab_of(demo_id)]), demo=tr(DEMOS[demo_id]))


@cache
def load_demo(demo_id: str) -> "AnyDemo":
    """Import a demo when it is first needed, which keeps the start quick."""
    if demo_id not in DEMOS:
        raise UserError(
            tr(
                "There is no demo “{name}”. The demos are: {names}.",
                name=shorten(str(demo_id)),
                names=listing(DEMOS, len(DEMOS)),
            )
        )
    demo: AnyDemo = import_module(f"{__name__}.{demo_id}").DEMO
    return demo
