"""What every demo is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from bvstudio.data.table import Table
from bvstudio.data.world import Data, Use, World
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues, When, gesture, number
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.basics import Tick, stream
from bvstudio.notices import Notice
from bvstudio.text import N_

Changes = Mapping[str, Any]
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(ABC):
    """Numbers and codes, never words."""

    notices: tuple[Notice, ...] = ()

    @abstractmethod
    def numbers(self) -> Mapping[str, object]:
        """The public result. Arrays become lists, and NaN and infinities become null."""


@dataclass(frozen=True)
class Action:
    """A button: an example, a link to another demo, or a deed such as pinning a curve.

    `changes` may be a function of the scene's Now and the current picture.
    """

    label: str
    help: str
    changes: Changes | Callable[[SceneValues, Any], Changes] = field(default_factory=dict)
    # Start from this built-in data and its defaults, instead of from the current scene.
    data: str = ""
    # Open this demo, carrying along the data and the settings that it shares.
    demo: str = ""
    # Put this working of the current description on the clipboard, as text.
    copies: str = ""
    # Buttons with one heading stand together.
    heading: str = ""
    when: When | None = None


S = TypeVar("S", bound=Settings)
V = TypeVar("V", bound=View)
R = TypeVar("R", bound=Result)
P = TypeVar("P")


class Demo(ABC, Generic[S, V, R, P]):
    """Pure functions from data and settings to a result R, a picture P and words.

    A demo's module ends with `DEMO = TheDemo()`, and has a line in the registry.
    """

    settings: type[S]
    view: type[V]
    uses: ClassVar[tuple[Use, ...]] = ()
    # The built-in data that it opens on. The settings' declared defaults are those for this data.
    opens_on: ClassVar[str] = ""
    # Page keys and titles. The first page opens.
    pages: ClassVar[Mapping[str, str]] = {}
    actions: ClassVar[tuple[Action, ...]] = ()
    # The controls that come first, in this order. The rest follow as declared.
    order: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def compute(self, data: Data, settings: S, tick: Tick) -> R:
        """The public numbers. Raises UserError for inputs that cannot work together."""

    @abstractmethod
    def prepare(self, result: R, tick: Tick) -> P:
        """All that `describe` and the figure need, such as curves, densities and ranges."""

    @abstractmethod
    def describe(self, picture: P, view: V) -> Description:
        """This position's caption, tables and working. Runs on every frame, so it is cheap."""

    def timeline(self, picture: P, view: V) -> Timeline | None:
        """The frames of the view's page, if it has any."""
        return None

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        """Defaults that depend on the data, such as its columns. `given` will override them.

        Raises UserError if the demo cannot use the data.
        """
        if isinstance(data, World) and data.name != self.opens_on:
            return data.defaults
        return {}

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        """Further changes that an edit implies, such as forgetting edits to another column."""
        return {}

    def slider_marks(self, picture: P) -> Mapping[str, tuple[float, str]]:
        """A value to mark on a setting's slider, with its label."""
        return {}

    def slider_ranges(self, picture: P) -> Mapping[str, tuple[float, float]]:
        """The ends of sliders whose useful values depend on the data."""
        return {}


AnyDemo = Demo[Any, Any, Any, Any]


def table_of(data: Data) -> Table | None:
    """A table with the data's columns: itself, or a few rows of a world that draws tables."""
    if isinstance(data, World):
        return data.draw(stream(0, "columns"), 2, 0.0) if data.draw else None
    return data
