"""The settings and view of descent on a surface, and its named surfaces."""

from dataclasses import dataclass

from bvstudio.data.formula import read_formula
from bvstudio.demos.core.scene_values import SceneValues, on_page
from bvstudio.demos.core.settings import gesture, inherit, layer, number, typed
from bvstudio.demos.core.timeline import END
from bvstudio.demos.descent.common.optimizers import OptimizerSettings
from bvstudio.demos.descent.common.starts import clean_starts
from bvstudio.demos.descent.common.stepping import DescentView
from bvstudio.engine.descent.basins import Window
from bvstudio.text import N_

Start = tuple[float, float]
# Windows have the shape of the map, so that angles are about true.
USUAL_WINDOW = (-4.2, 4.2, -3.0, 3.0)


@dataclass(frozen=True)
class NamedSurface:
    """A ready-made function, with starts and a rate that show its character."""

    title: str
    window: Window
    rate: float
    steps: int
    start: Start
    starts: tuple[Start, ...] = ()


TWO_BASINS = "w^4/4 - w^2 + w/2 + (b - w/2)^2/2 + 3"
SURFACES = {
    TWO_BASINS: NamedSurface(
        N_("Two basins"), (-3.2, 3.2, -2.3, 2.3), 0.1, 60, (0.9, -1.9), ((-0.4, 1.9), (2.4, 1.9))
    ),
    "w^2/2 + b^4/4 - b^2 + 2": NamedSurface(
        N_("Saddle point"), (-3.2, 3.2, -2.3, 2.3), 0.1, 60, (-2.8, 0), ((2.8, 0.02), (2.6, -0.3))
    ),
    "w^2/4 + 5b^2": NamedSurface(N_("Narrow valley"), USUAL_WINDOW, 0.18, 60, (-3.8, 1.8)),
    "(1 - w)^2 + 100(b - w^2)^2": NamedSurface(
        N_("Rosenbrock's valley"), (-2.1, 2.1, -0.9, 2.1), 0.001, 20_000, (-1.2, 1)
    ),
}
_FIRST = SURFACES[TWO_BASINS]


def _clean_function(text: str) -> str:
    read_formula(text, "w", "b")
    return text


@dataclass(frozen=True, kw_only=True)
class LandscapeSettings(OptimizerSettings):
    function: str = typed(
        TWO_BASINS,
        N_("Loss L(w, b)"),
        N_("The surface to descend: a formula in w and b."),
        {text: surface.title for text, surface in SURFACES.items()},
        main=True,
        clean=_clean_function,
    )
    rate: float = inherit(OptimizerSettings, "rate", _FIRST.rate, slider=(1e-5, 10))
    steps: int = inherit(OptimizerSettings, "steps", _FIRST.steps)
    start_w: float = number(
        _FIRST.start[0], N_("Start w"), N_("Where the run begins. Or click the plot."), None
    )
    start_b: float = number(
        _FIRST.start[1], N_("Start b"), N_("Where the run begins. Or click the plot."), None
    )
    starts: tuple[tuple[float, float], ...] = gesture(
        _FIRST.starts, N_("Further starts to compare: w, b."), clean=clean_starts
    )


@dataclass(frozen=True, kw_only=True)
class LandscapeView(DescentView):
    frame: int = inherit(DescentView, "frame", END)
    show_minima: bool = layer(True, N_("Minima"), N_("The bottom of each valley."), answer=True)
    show_basins: bool = layer(
        True,
        N_("Basins"),
        N_("Colour each start by the minimum that it reaches."),
        answer=True,
    )
    show_arrow: bool = layer(
        True, N_("Downhill arrow"), N_("The direction of −∇L at this step."), when=on_page("update")
    )


class LandscapeValues(LandscapeSettings, LandscapeView, SceneValues): ...
