"""A scene's values as one object, so that the type checker sees every read of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from bvstudio.data.world import Data

Changes = Mapping[str, Any]
A = TypeVar("A", contravariant=True)


class SceneValues:
    """The data, settings and view. A demo derives a class from its settings, its view and this."""

    data: Data
    page: str

    @classmethod
    def of(cls, values: Changes) -> Self:
        made = object.__new__(cls)
        vars(made).update(values)
        return made

    def changed(self, changes: Changes, *names: str) -> set[str]:
        """Which of these values, or of all, an edit really changes."""
        return {n for n in names or changes if n in changes and changes[n] != getattr(self, n)}


@dataclass(frozen=True)
class Predicate(Generic[A]):
    """Gives a lambda its type: after `If = Predicate["CurveValues"]`, write `when=If(lambda…)`."""

    test: Callable[[A], object]

    def __call__(self, now: A) -> bool:
        return bool(self.test(now))


def on_page(*pages: str) -> Predicate[SceneValues]:
    return Predicate(lambda now: now.page in pages)
