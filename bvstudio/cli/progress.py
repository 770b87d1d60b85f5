"""Showing progress on a terminal."""

import signal
import sys
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from bvstudio.engine.basics import Tick
from bvstudio.text import tr

T = TypeVar("T")


class _Line:
    """The last line of standard error, rewritten in place. A pipe or a log gets nothing."""

    def __init__(self) -> None:
        self._watched, self._text = sys.stderr.isatty(), ""

    def show(self, text: str) -> None:
        if self._watched and text != self._text:
            columns = sum(1 + (unicodedata.east_asian_width(c) == "W") for c in self._text)
            self._text = text
            print(f"\r{' ' * columns}\r{text}", end="", file=sys.stderr, flush=True)


def watched(work: Callable[[Callable[[str], None]], T]) -> T:
    """Run `work(show)`, where `show(text)` says how far it is."""
    line = _Line()
    # Being told to end should clear the drafts away, as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return work(line.show)
    finally:
        signal.signal(signal.SIGTERM, before)
        line.show("")


def computing(share: float) -> str:
    return tr("Computing {share:.0%}", share=share)


def computed(work: Callable[[Tick], T]) -> T:
    return watched(lambda show: work(lambda share: show(computing(share))))
