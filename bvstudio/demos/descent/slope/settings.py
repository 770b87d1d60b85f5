"""The settings and view of descent on a curve, and its ready-made landscapes."""

from dataclasses import dataclass

from bvstudio.data.formula import read_formula
from bvstudio.demos.core.scene_values import SceneValues
from bvstudio.demos.core.settings import inherit, layer, number, typed
from bvstudio.demos.descent.common.starts import clean_starts
from bvstudio.demos.descent.common.stepping import DescentSettings, DescentView
from bvstudio.text import N_


@dataclass(frozen=True)
class Landscape:
    """A ready-made function, with a start and a rate that show its character."""

    title: str
    start: float
    rate: float
    starts: tuple[float, ...] = ()


BOWL = "(w - 2)^2 + 1"
LANDSCAPES = {
    BOWL: Landscape(N_("Bowl"), -1.5, 0.1),
    "w^4/4 - w^2 + w/2 + 3": Landscape(N_("Two valleys"), 2.3, 0.05, (-0.1,)),
    "4 - 3exp(-(w - 2)^2/2)": Landscape(N_("Plateau"), -1.2, 0.3),
    "w^4/4 - w^3 + 8": Landscape(N_("Saddle"), -1.2, 0.05),
    "|w - 1| + 1": Landscape(N_("Corner"), -2.3, 0.5),
}


def _clean_function(text: str) -> str:
    read_formula(text, "w")
    return text


@dataclass(frozen=True, kw_only=True)
class SlopeSettings(DescentSettings):
    function: str = typed(
        BOWL,
        N_("Loss L(w)"),
        N_("The curve to descend: a formula in w."),
        {text: landscape.title for text, landscape in LANDSCAPES.items()},
        main=True,
        clean=_clean_function,
    )
    rate: float = inherit(DescentSettings, "rate", LANDSCAPES[BOWL].rate, slider=(1e-4, 10))
    start: float = number(
        LANDSCAPES[BOWL].start,
        N_("Start w"),
        N_("Where the run begins. Or click the plot."),
        None,
        slider=(-5, 5),
        main=True,
    )
    starts: tuple[float, ...] = typed(
        (), N_("More starts"), N_("Further runs to compare, as in: -2, 0.5"), clean=clean_starts
    )


@dataclass(frozen=True, kw_only=True)
class SlopeView(DescentView):
    show_tangent: bool = layer(
        True,
        N_("Tangent"),
        N_("The line that touches the curve, and rises by dL/dw for each unit of w."),
    )
    show_minima: bool = layer(True, N_("Minima"), N_("The bottom of each valley."), answer=True)


class SlopeValues(SlopeSettings, SlopeView, SceneValues): ...
