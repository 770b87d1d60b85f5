"""A panel: a rectangle of the figure whose items are made once, by key, and then updated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.fonts import SMALL, elide
from bvstudio.figures.kit.shapes import Shape, Sketch, Text
from bvstudio.figures.kit.theme import Theme, pen

T = TypeVar("T")
TITLE_HEIGHT = 30


@dataclass(frozen=True, eq=False)
class Spots:
    """Points that answer the pointer. Each callback is given the index of the nearest one."""

    at: Floats
    hover: Callable[[int], str] | None = None
    click: Callable[[int], None] | None = None
    right_click: Callable[[int], None] | None = None
    drag: Callable[[int, float, float], None] | None = None


@dataclass(frozen=True, eq=False)
class Region:
    """A rectangle that answers the pointer. Callbacks are given a place in the figure's units."""

    rect: QRectF
    hover: Callable[[float, float], str] | None = None
    click: Callable[[float, float], None] | None = None
    double_click: Callable[[float, float], None] | None = None
    # Given the place, and how far the pointer has come since the press.
    drag: Callable[[float, float, float, float], None] | None = None


@dataclass(eq=False)
class _Slot:
    item: Any
    state: object = None
    used: bool = True
    depth: int = 0

    def changes(self, *state: object) -> bool:
        """Note what the item should show, and say whether it shows something else."""
        before, self.state = self.state, state
        return before != state


@dataclass(eq=False)
class Panel:
    root: QGraphicsItem
    theme: Theme
    rect: QRectF = field(default_factory=QRectF)
    targets: list[Spots | Region] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._slots: dict[tuple[str, object, bool], _Slot] = {}
        self._made: dict[object, tuple[object, Any]] = {}
        self._depth = 0
        self.under, self.clip, self.over = (QGraphicsRectItem(self.root) for _ in range(3))
        for layer in (self.under, self.clip, self.over):
            layer.setPen(pen("", 0))
            layer.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self.clip.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)

    def begin(self) -> None:
        self.targets = []
        self._made_before, self._made = self._made, {}
        self._depth = 0
        for slot in self._slots.values():
            slot.used = False

    def end(self) -> None:
        """Take away what this pass did not draw."""
        for key, slot in list(self._slots.items()):
            if not slot.used:
                slot.item.scene().removeItem(slot.item)
                del self._slots[key]

    def reused(self, key: object, inputs: object, make: Callable[[], T]) -> T:
        """What the last pass made under the key, if from equal inputs. Most of a frame is."""
        before = self._made_before.get(key)
        made: T = before[1] if before and before[0] == inputs else make()
        self._made[key] = inputs, made
        return made

    def slot(self, key: str, make: Callable[[], Any], layer: QGraphicsItem) -> _Slot:
        """The key's item. Items lie in the order in which a pass asks for them."""
        full_key = key, make, layer is self.clip
        slot = self._slots.get(full_key)
        if slot is None:
            slot = self._slots[full_key] = _Slot(make())
            slot.item.setParentItem(layer)
        else:
            assert not slot.used, f"{key} is drawn twice"
        slot.used = True
        self._depth += 1
        if slot.depth != self._depth:
            slot.depth = self._depth
            slot.item.setZValue(self._depth)
        return slot

    def sketch(self, key: str, shapes: Sequence[Shape], layer: QGraphicsItem | None = None) -> None:
        slot = self.slot(key, Sketch, layer or self.over)
        slot.state = None
        slot.item.set(shapes)

    def heading(self, title: str) -> QRectF:
        """Draw the title, if there is one, and return the room under it."""
        if not title:
            return self.rect
        text = elide(title, self.rect.width(), SMALL, True)
        colour = self.theme.colour("ink")
        self.sketch(
            "title", [Text(text, self.rect.left(), self.rect.top() + 11, colour, SMALL, True)]
        )
        return self.rect.adjusted(0, TITLE_HEIGHT, 0, 0)

    def shapes(self) -> list[Shape]:
        items = (slot.item for slot in self._slots.values())
        return [shape for item in items if isinstance(item, Sketch) for shape in item.shapes]

    @property
    def showing(self) -> bool:
        return bool(self._slots)
