"""What every demo is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from bvstudio.data.table import Table
from bvstudio.data.world import Data, Use, World
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.scene_values import Changes, SceneValues
from bvstudio.demos.core.settings import When, gesture, number
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.basics import Tick, stream
from bvstudio.engine.models.model import Model
from bvstudio.notices import Notice
from bvstudio.text import N_

MAX_SEED = 999_999


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A demo's inputs. Changing one recomputes."""


@dataclass(frozen=True, kw_only=True)
class Seeded(Settings):
    """Settings with chance in them. They get a Resample button while the seed's `when` holds."""

    seed: int = number(
        1, N_("Seed"), N_("The same seed gives the same random draws."), (0, MAX_SEED)
    )


@dataclass(frozen=True, kw_only=True)
class View:
    """How a result is looked at. Its names differ from the settings', so that an edit can mix them.

    `describe` and figures are given a real page and frame: never "" or END.
    """

    frame: int = gesture(END, N_("The frame of the timeline; -1 is the last."))
    phase: int = gesture(END, N_("The phase within the frame; -1 is the frame completed."))
    page: str = gesture("", N_("The page of the figure."))
    ranges: tuple[tuple[str, float, float, float, float], ...] = gesture(
        (), N_("Plots zoomed by hand: name, left, right, bottom, top."), of_data=True
    )
    axis_labels: tuple[tuple[str, str], ...] = gesture(
        (), N_("Axes renamed by hand: the usual label, and the one to show."), of_data=True
    )
    # The one view value that starts a job, since each value has a result of its own.
    compared: tuple[str, ...] = gesture(
        (), N_("A setting's name, and two to six values to show side by side."), of_data=True
    )
    compared_panel: str = gesture("", N_("The panel that is compared, if not the main plot."))


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(ABC):
    """Numbers and codes, never words."""

    notices: tuple[Notice, ...] = ()

    @abstractmethod
    def numbers(self) -> Mapping[str, object]:
        """The public result. Arrays become lists, and NaN and infinities become null."""


S = TypeVar("S", bound=Settings)
V = TypeVar("V", bound=View)
R = TypeVar("R", bound=Result)
P = TypeVar("P")
A = TypeVar("A", bound=SceneValues)
Reads = TypeVar("Reads", contravariant=True)
EXAMPLES = N_("Examples")


@dataclass(frozen=True)
class Action(Generic[Reads, P]):
    """A button: an example, a link to another demo, or a deed such as pinning a curve."""

    label: str
    help: str
    changes: Changes | Callable[[Reads, P], Changes] = field(default_factory=dict)
    # Start from this built-in data and its defaults, instead of from the current scene.
    data: str = ""
    # Open this demo, on the same rows and with the same model.
    demo: str = ""
    # Put this working of the current description on the clipboard, as text.
    copies: str = ""
    # Buttons with one heading stand together.
    heading: str = ""
    when: Callable[[Reads], object] | None = None


def example(label: str, help: str, *, data: str = "formula", **changes: object) -> Action[Any, Any]:
    return Action(label, help, changes, data=data, heading=EXAMPLES)


@dataclass(frozen=True)
class Page(Generic[P, V]):
    """`describe` runs on every frame, so it is cheap. `when` may read the settings alone."""

    key: str
    title: str
    describe: Callable[[P, V], Description]
    timeline: Callable[[P, V], Timeline | None] | None = None
    when: When | None = None


@dataclass(frozen=True, kw_only=True)
class Demo(Generic[S, V, R, P, A]):
    """Pure functions from data and settings to a result R, a picture P and words."""

    settings: type[S]
    view: type[V]
    values: type[A]
    # The public numbers. It raises UserError for inputs that cannot work together.
    compute: Callable[[Data, S, Tick], R]
    # All that the words and the figure need. Without it, the picture is the result itself.
    prepare: Callable[[R, Tick], P] | None = None
    # The first page opens. A demo's only page has the key "".
    pages: tuple[Page[P, V], ...]
    actions: tuple[Action[A, P], ...] = ()
    uses: tuple[Use, ...] = ()
    # The built-in data that it opens on. The settings' declared defaults are those for this data.
    opens_on: str = ""
    # Whether a control has an effect here, beyond its own `when`.
    applies: Callable[[A, str], bool] = lambda now, name: True
    # The controls that come first, in this order. The rest follow as declared.
    order: tuple[str, ...] = ()
    # Defaults that depend on the data and on the values given. UserError refuses the data.
    defaults_for: Callable[[Data, Changes], Changes] = lambda data, given: {}
    # What else an edit changes, such as forgetting the points moved on another column.
    implied_changes: Callable[[A, Changes], Changes] = lambda now, changes: {}
    # A value to mark on a setting's slider, and the ends of sliders that depend on the data.
    slider_marks: Callable[[P], Mapping[str, tuple[float, str]]] = lambda picture: {}
    slider_ranges: Callable[[P], Mapping[str, tuple[float, float]]] = lambda picture: {}
    # The model on show, which a link takes along; and, given the values that came with a model,
    # what more it takes to show it here.
    model_shown: Callable[[A, P], Model] | None = None
    showing: Callable[[Model, Changes], Changes] = lambda model, given: {}
    # Further values that a link takes along, where the other demo has such settings.
    carries: Callable[[A], Changes] = lambda now: {}

    def defaults(self, data: Data, given: Changes) -> Changes:
        other_world = (
            data.defaults if isinstance(data, World) and data.name != self.opens_on else {}
        )
        return {**other_world, **self.defaults_for(data, given)}


AnyDemo = Demo[Any, Any, Any, Any, Any]


def table_of(data: Data) -> Table | None:
    """A table with the data's columns: itself, or a few rows of a world that draws tables."""
    if isinstance(data, World):
        return _few_rows(data)
    return data


@cache
def _few_rows(world: World) -> Table | None:
    return world.draw(stream(0, "columns"), 2, 0.0) if world.draw else None
