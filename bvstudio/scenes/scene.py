"""A scene: one demo with its data, settings and view. It holds no results."""

from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from bvstudio.data.builtin import BUILTINS, builtin
from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos import load_demo
from bvstudio.demos.core.demo import Action, AnyDemo, Page, Settings, View
from bvstudio.demos.core.scene_values import Changes, SceneValues
from bvstudio.demos.core.settings import Setting, declared
from bvstudio.engine.models.model import Model
from bvstudio.notices import UserError
from bvstudio.text import listing, shorten, tr


@dataclass(frozen=True)
class Scene:
    demo_id: str
    data: Data
    settings: Settings
    view: View

    @property
    def demo(self) -> AnyDemo:
        return load_demo(self.demo_id)

    @property
    def inputs(self) -> tuple[str, Data, Settings, tuple[str, ...]]:
        """All that the result depends on."""
        return self.demo_id, self.data, self.settings, self.view.compared

    @property
    def values(self) -> dict[str, Any]:
        return vars(self.settings) | vars(self.view)

    @property
    def has_edited_points(self) -> bool:
        return bool(self.values.get("moved") or self.values.get("deleted"))

    @cached_property
    def pages(self) -> dict[str, Page[Any, Any]]:
        """The pages that these settings have."""
        return {p.key: p for p in self.demo.pages if p.when is None or p.when(self.settings)}

    def page(self, view: View) -> Page[Any, Any]:
        return self.pages.get(view.page) or self.demo.pages[0]

    @cached_property
    def now(self) -> SceneValues:
        values: type[SceneValues] = self.demo.values
        return values.of(self.values | {"data": self.data, "page": self.page(self.view).key})

    def applies(self, item: Setting | Action[Any, Any]) -> bool:
        if isinstance(item, Setting) and not self.demo.applies(self.now, item.name):
            return False
        return item.when is None or bool(item.when(self.now))

    def edited(self, changes: Changes) -> "Scene":
        """The scene with these settings and view values changed, and what follows from that."""
        checked = read_values(self.demo_id, changes, self.data)
        return self.with_values({**self.demo.implied_changes(self.now, checked), **checked})

    def with_values(self, values: Changes) -> "Scene":
        """The scene with exactly these values, which are valid already."""
        own = declared(type(self.settings))
        settings = {name: value for name, value in values.items() if name in own}
        view = {name: value for name, value in values.items() if name not in own}
        return replace(
            self,
            settings=replace(self.settings, **settings) if settings else self.settings,
            view=replace(self.view, **view),
        )

    def on_data(self, data: Data, changes: Changes | None = None) -> "Scene":
        """The scene on other data. Values that do not depend on the data are kept."""
        given = read_values(self.demo_id, changes or {}, data)
        suited = {
            *self.demo.defaults(self.data, vars(self.settings)),
            *self.demo.defaults(data, given),
            *given,
        }
        kept = {
            name: self.values[name]
            for name, setting in declarations(self.demo_id).items()
            if not setting.of_data and name not in suited
        }
        # Defaults such as a learning rate depend on what is kept, such as the optimizer.
        own = declared(type(self.settings))
        changed = {n: v for n, v in kept.items() if n in own and v != own[n].default}
        return new_scene(self.demo_id, data, changed | given).with_values(kept)

    def carried_to(self, demo_id: str, changes: Changes, model: Model | None) -> "Scene":
        """Another demo on this data, with the settings that both inherit, and with this model."""
        demo = load_demo(demo_id)
        bases = (b for b in type(self.settings).__mro__[:-1] if issubclass(demo.settings, b))
        carried = {name: self.values[name] for base in bases for name in declared(base)}
        carried |= self.demo.carries(self.now)
        if model:
            carried |= {"model": model.key, **vars(model)}
            carried |= demo.showing(model, carried)
        known, fitting = declarations(demo_id), {}
        for name in carried.keys() & known.keys():
            # Where the other demo has narrower limits, it keeps its default.
            with suppress(UserError):
                fitting[name] = known[name].read(carried[name])
        return new_scene(demo_id, self.data if demo.uses else None, fitting | dict(changes))

    def after(self, action: Action[Any, Any], picture: Any) -> "Scene":
        """The scene that an action's button leads to."""
        changes = action.changes(self.now, picture) if callable(action.changes) else action.changes
        scene = (
            new_scene(self.demo_id, builtin(action.data), {} if action.demo else changes)
            if action.data
            else self
        )
        if not action.demo:
            return scene if action.data else self.edited(changes)
        # With no picture, as on a table that is too small, no model shows to be taken along.
        shown = None if picture is None else self.demo.model_shown
        return scene.carried_to(action.demo, changes, shown(self.now, picture) if shown else None)


def declarations(demo_id: str) -> dict[str, Setting]:
    """A demo's settings and view values, by name."""
    demo = load_demo(demo_id)
    return declared(demo.settings) | declared(demo.view)


def read_values(demo_id: str, given: Changes, data: Data = None) -> dict[str, Any]:
    known = declarations(demo_id)
    for name in given.keys() - known.keys():
        message = tr("{demo} has no setting “{name}”.", demo=demo_id, name=shorten(name))
        if close := get_close_matches(name[:50], known, 1):
            raise UserError(message + " " + tr("Did you mean {name}?", name=close[0]))
        names = listing(declared(load_demo(demo_id).settings), 50)
        raise UserError(message + " " + tr("Its settings are: {names}.", names=names))
    values = {name: known[name].read(value) for name, value in given.items()}
    if isinstance(data, Table):
        for name, value in values.items():
            if known[name].control == "column":
                values[name] = data.spelling(value)
            elif known[name].control == "columns":
                values[name] = tuple(map(data.spelling, value))
    if "ranges" in values:
        # A range with no width is left to the plot.
        values["ranges"] = tuple(
            (plot, *sorted((left, right)), *sorted((bottom, top)))
            for plot, left, right, bottom, top in values["ranges"]
            if left != right and bottom != top
        )
    pages = [page.key for page in load_demo(demo_id).pages]
    if values.get("page") and values["page"] not in pages:
        raise UserError(
            tr(
                "{demo} has no page “{name}”. Its pages are: {names}.",
                demo=demo_id,
                name=shorten(values["page"]),
                names=listing(pages),
            )
        )
    return values


def accepts(demo: AnyDemo, data: Table | World) -> bool:
    """Whether the demo takes this kind of data. A table may still lack the columns for it."""
    if isinstance(data, World):
        return any(use in demo.uses for use in BUILTINS[data.name].uses)
    return "regression" in demo.uses or "labelled" in demo.uses


def new_scene(demo_id: str, data: Data = None, changes: Changes | None = None) -> Scene:
    """A demo on this data, or its own, with the defaults that suit it and then `changes`."""
    demo = load_demo(demo_id)
    if data is None:
        data = builtin(demo.opens_on) if demo.opens_on else None
    elif not demo.uses:
        raise UserError(tr("{demo} takes no data.", demo=demo_id))
    elif not accepts(demo, data):
        names = [name for name, entry in BUILTINS.items() if set(entry.uses) & set(demo.uses)]
        raise UserError(
            tr(
                "{demo} cannot use {data}. It can use: {names}.",
                demo=demo_id,
                data=shorten(data.name),
                names=listing(names, 20),
            )
        )
    known = declarations(demo_id)
    given = read_values(demo_id, changes or {}, data)
    # A needed column that is named "" is still to be chosen.
    given = {
        name: value
        for name, value in given.items()
        if value != "" or known[name].control != "column" or known[name].optional
    }
    suited = {name: value for name, value in demo.defaults(data, given).items() if name in known}
    scene = Scene(demo_id, data, demo.settings(), demo.view()).with_values(suited | given)
    if given.get("page") and given["page"] not in scene.pages:
        raise UserError(tr("This model has no page “{name}”.", name=given["page"]), "model")
    return scene
