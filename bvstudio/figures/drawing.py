"""Joining a function that draws to its demo's pages, with their types checked."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from bvstudio.demos.core.demo import Demo, P, V
from bvstudio.demos.core.description import Description
from bvstudio.figures.kit.figure import Figure

Draw = Callable[[Figure, P, V, Description], None]


@dataclass(frozen=True)
class PageDrawing:
    pages: tuple[str, ...]
    draw: Draw[Any, Any]


def draws(demo: Demo[Any, V, Any, P, Any], *pages: str) -> Callable[[Draw[P, V]], PageDrawing]:
    """Marks the function that draws these pages, or all."""
    return lambda draw: PageDrawing(pages or tuple(page.key for page in demo.pages), draw)


def drawing_of(demo_id: str, page: str) -> Draw[Any, Any]:
    """A figure's module is imported when it is first needed, which keeps the start quick."""
    members = vars(import_module(f"bvstudio.figures.{demo_id}")).values()
    [draw] = (m.draw for m in members if isinstance(m, PageDrawing) and page in m.pages)
    return draw
