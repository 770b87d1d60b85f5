"""Long exports are generators, because painting must stay on the GUI thread.

A job yields the share that is done, or else work that needs no painter, whose result is sent back.
The window steps a job from a timer and gives that work to a thread. Closing a job cancels it.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar

from bvstudio.engine.basics import Tick, no_tick

T = TypeVar("T")
Job = Generator[float | Callable[[Tick], Any], Any, T]


def aside(work: Callable[[Tick], T]) -> Job[T]:
    """`yield from aside(work)` gives what `work(tick)` returns, computed off the GUI thread."""
    result: T = yield work
    return result


def pause() -> Job[None]:
    """Give the window a turn between two slow steps."""
    yield from aside(lambda _: None)


def run_out(job: Job[T], progress: Tick = no_tick, within: Tick = no_tick) -> T:
    """Run a job to its end on this thread. `within` hears how far each piece of work aside is."""
    with closing(job):
        try:
            step = next(job)
            while True:
                if not callable(step):
                    progress(step)
                    step = next(job)
                    continue
                try:
                    answer = step(within)
                except Exception as error:
                    step = job.throw(error)
                else:
                    step = job.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
