"""The one cache of results. A worker owns it, so that a drag redoes only its own part."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
T = TypeVar("T")
# The last arguments and result of each cached function.
Cache = dict[object, tuple[object, Any]]
# A worker sets this for its own thread. Elsewhere nothing is kept.
THREAD_CACHE: ContextVar[Cache] = ContextVar("cache")


def cached(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """The positional arguments are frozen, and are the key. Only `tick` is given by name."""

    def recall(*key: Arguments.args, **tick: Arguments.kwargs) -> T:
        cache = THREAD_CACHE.get({})
        if recall not in cache or cache[recall][0] != key:
            cache[recall] = key, function(*key, **tick)
        result: T = cache[recall][1]
        return result

    return recall
