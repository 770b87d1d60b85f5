"""The two lanes of folds at the top of the Leakage demo."""

import numpy as np

from bvstudio.demos.validation.leakage.compute import LeakageResult
from bvstudio.engine.basics import Ints
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import fixed, tr

# The wrong way, whose score is a training error in part, and the right way.
ROLES = ("train", "validation")
HEIGHT = 172
_LANE, _CELL, _GAP, _NAMES, _MEAN = 72, 36, 8, 150, 130


class Lanes:
    """The first universe's folds, twice. `held` validates; with None, all have."""

    def __init__(self, figure: Figure, result: LeakageResult, held: int | None) -> None:
        self.board: Plot = figure.board("strip")
        self.folds, self.held, count = result.folds, held, len(result.folds)
        self.rate = result.rate
        step = (self.board.inner.width() - _NAMES - _MEAN) / count
        self.starts = _NAMES + step * np.arange(count)
        self.stops = self.starts + step - _GAP
        self.board.respond(
            (_NAMES, 0, self.stops[-1], 2 * _LANE),
            click=lambda x, y: figure.edit(frame=int(self.starts.searchsorted(x))),
        )

    def _top(self, lane: int) -> float:
        return lane * _LANE + 28

    def _head(self, lane: int, name: str, note: str, role: str) -> None:
        top = self._top(lane)
        self.board.text(f"name {lane}", name, 0, top + _CELL / 2, role, "e", bold=True)
        self.board.text(f"note {lane}", note, _NAMES, top - 14, "muted", "e")

    def scores(self, lane: int, name: str, note: str, misses: Ints, role: str) -> None:
        """Each fold's misses over its rows, as far as they are known, and at last their mean."""
        board, top, held = self.board, self._top(lane), self.held
        self._head(lane, name, note, role)
        middle, sizes = top + _CELL / 2, np.diff(self.folds.edges)
        rest = np.arange(len(sizes)) != held
        starts, stops, bottom = self.starts, self.stops, top + _CELL
        board.boxes(f"rest {lane}", starts[rest], top, stops[rest], bottom, "train", alpha=0.14)
        board.boxes(f"held {lane}", starts[~rest], top, stops[~rest], bottom, role)
        for fold in range(len(sizes) if held is None else held + 1):
            text, x = f"{misses[fold]}/{sizes[fold]}", (starts[fold] + stops[fold]) / 2
            board.text(f"{lane} {fold}", text, x, middle, "ground" if fold == held else "ink")
        if held is None:
            mean = tr("mean {value}", value=fixed(self.rate(misses)))
            board.text(f"mean {lane}", mean, stops[-1] + 14, middle, role, "e", bold=True)

    def choices(self, lane: int, name: str, note: str, kept: list[int]) -> None:
        """The number of columns that each outer fold's inner folds chose."""
        board, top, held = self.board, self._top(lane), self.held
        self._head(lane, name, note, "ink")
        board.boxes("choices", self.starts, top, self.stops, top + _CELL, "", outline="faint")
        for fold in range(len(kept) if held is None else held + 1):
            x, now = (self.starts[fold] + self.stops[fold]) / 2, fold == held
            role = "chosen" if now else "ink"
            board.text(f"kept {fold}", str(kept[fold]), x, top + _CELL / 2, role, bold=now)
