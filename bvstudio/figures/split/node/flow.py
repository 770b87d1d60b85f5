"""A node's rows as tokens, flowing from the parent to its children."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from bvstudio.demos.split.common.amounts import amount, quantity
from bvstudio.demos.split.common.blackboard import KNOWN, bits, branch_name, branch_steps
from bvstudio.demos.split.common.conditions import path_words
from bvstudio.demos.split.common.node_scores import SplitScores
from bvstudio.demos.split.node.picture import NodePicture
from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, elide, text_width
from bvstudio.figures.kit.lines import two_rows
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Box, Shape
from bvstudio.figures.split.common.legend import class_board
from bvstudio.figures.split.common.parts import (
    centred,
    count_lines,
    counts_text,
    counts_texts,
    fitting,
    row_role,
)
from bvstudio.text import UNDEFINED, shorten, spans, subscript, tr

_LINE = 23
_PAD = 5
_PITCHES = (28, 24, 20, 17, 14, 12)
_ROWS_PER_TOKEN = [lead * 10**power for power in range(7) for lead in (1, 2, 5)]
_EASE = (1 - np.cos(np.linspace(0, np.pi, 17))) / 2


def draw_flow(
    figure: Figure, picture: NodePicture, trial: SplitScores | None, step: int | None
) -> None:
    """At `step` 0 the rows are in the parent; each further step fills a child. None fills all."""
    trial = trial if trial and trial.split else None
    flow = _Flow(figure, picture, trial, step)
    flow.draw_parent()
    if trial:
        flow.draw_children(trial)
    flow.draw_tokens()


class _Flow:
    """Places are in the board's units. `above` and `below` are the tokens' in parent and child."""

    def __init__(
        self, figure: Figure, picture: NodePicture, trial: SplitScores | None, step: int | None
    ) -> None:
        self.figure, self.picture, self.scoring, self.step = figure, picture, picture.scoring, step
        self.board = class_board(figure, "flow", self.scoring.rows)
        self.width, height = self.board.inner.width(), self.board.inner.height()
        self.symbol = "Gini" if self.scoring.method.criterion == "gini" else "H"
        self.current = step - 1 if step and step <= branch_steps(trial) else None
        self.branches, self.counts = _visible(picture, trial, self.width, self.current or 0)
        self.texts: list[Shape] = []

        tall, self.slot = max(min(0.23 * height, 110), 30), self.width / len(self.counts)
        depth = 0.85 * tall if trial else min(max(height - _LINE - 24, 30), 130)
        parent = QRectF(0.2 * self.width, _LINE + 6, 0.6 * self.width, depth)
        wide, top = min(self.slot - min(14, self.slot / 6), 210), height - 2 * _LINE - tall - 2
        lefts = (self.slot * (i + 0.5) - wide / 2 for i in range(len(self.counts)))
        self.children = [QRectF(left, top, wide, tall) for left in lefts]
        child = self.children[0] if trial else parent
        # The rows that lack the feature make a last box, which is never drawn: they stay above.
        self.shares_rows = bool(trial and trial.shares_rows)
        boxed = (
            np.vstack([self.counts, trial.lacking]) if trial and self.shares_rows else self.counts
        )
        tokens, self.per_token, self.pitch = _tokens(boxed, parent, child)
        # The parent's tokens lie class by class, and within a class box by box.
        cells = np.repeat(np.arange(tokens.size), tokens.T.ravel())
        self.token_class, self.token_box = np.divmod(cells, len(tokens))
        self.above = _grid(parent, len(cells), self.pitch)
        self.below = np.full_like(self.above, np.nan)
        self.parent = _around(parent, self.above, self.pitch)

    def _write(self, text: str, x: float, y: float, role: str = "ink", bold: bool = False) -> None:
        """Text over the parent may be as wide as the board, and a child's as wide as its slot."""
        at, colour = self.board.inner.topLeft(), self.figure.theme.colour(role)
        room = self.width if y < self.parent.top() else self.slot - 4
        self.texts.append(centred(text, at.x() + x, at.y() + y, colour, room, bold))

    def draw_parent(self) -> None:
        scoring, board, box = self.scoring, self.board, self.parent
        impurity = bits(scoring.gini if self.symbol == "Gini" else scoring.entropy, 3)
        counts = counts_text(scoring.counts.tolist(), self.width / 3)
        summary, way = (
            f"{counts},  {self.symbol} = {impurity}",
            path_words(scoring.rows, scoring.path),
        )
        if not scoring.rows.classes:
            summary = f"{counts},  ȳ = {quantity(scoring.mean)}" if scoring.weight else counts
        title = f"D ({way}):  {summary}" if way else f"D:  {summary}"
        if text_width(title) > self.width:
            title = f"D (⋯, {shorten(path_words(scoring.rows, scoring.path[-1:]), 26)}):  {summary}"
        self._write(title, self.width / 2, box.top() - 14)
        _box(board, "parent", box, self.step == 0)
        if self.per_token > 1:
            note = tr("One mark:\n{count} rows", count=f"{self.per_token:,}")
            board.text("scale", note, box.left() / 2, box.center().y(), "muted", width=box.left())
        if self.shares_rows:
            note, room = tr("Hollow:\nlacks A"), self.width - box.right()
            board.text("gaps", note, box.right() + room / 2, box.center().y(), "muted", width=room)
        if way:
            board.respond(
                (box.left(), 0, box.right(), box.bottom()),
                hover=lambda x, y: way + "\n" + tr("Click to go up."),
                click=lambda x, y: self.figure.edit(path=self.picture.parent_path),
            )

    def draw_children(self, trial: SplitScores) -> None:
        board, top, sizes = self.board, self.parent.bottom(), self.counts.sum(axis=1)
        neck = min(self.parent.width() - 16, 190)
        edges = self.width / 2 + neck * (np.r_[0, sizes.cumsum()] / sizes.sum() - 0.5)
        filled = branch_steps(trial) if self.step is None else self.step
        counts = counts_texts(self.counts.tolist(), self.slot - 6)
        for i, (branch, box) in enumerate(zip(self.branches, self.children, strict=True)):
            lit = branch is not None and branch == self.current
            _ribbon(board, i, edges[i : i + 2], top, box, lit)
            _box(board, f"child {i}", box, lit)
            full = filled >= branch_steps(trial) or (branch is not None and branch < filled)
            if full:
                mine = self.token_box == i
                self.below[mine] = _grid(box, int(mine.sum()), self.pitch)
            if branch is None:
                more = f"+{len(trial.counts) - len(self.branches) + 1:,}"
                self._write(more, box.center().x(), box.top() - 13, "muted")
            else:
                self._label_child(trial, branch, box, full)
            if full:
                self._write(counts[i], box.center().x(), box.bottom() + 14)
            if lit:
                self._draw_flight(self.token_box == i)
        name, middle = self.scoring.rows.feature_word(trial.feature), self.width / 2
        question = elide(name, self.width - 40, SMALL, True) + "?"
        board.text("feature", question, middle, top + 18, bold=True, backed=True)

    def _label_child(self, trial: SplitScores, branch: int, box: QRectF, full: bool) -> None:
        x, room = box.center().x(), self.slot - 6
        label = fitting(partial(branch_name, self.scoring, trial, branch), room, bold=True)
        named = f"{KNOWN if trial.shares_rows else 'D'}{subscript(branch + 1)}: {label}"
        label = named if text_width(named, bold=True) <= room else label
        lines = [label]
        if "…" in label and box.top() - self.parent.bottom() > 3 * _LINE + 8:
            # Bold type is about a tenth wider than the plain type that `two_rows` measures.
            halves = two_rows(branch_name(self.scoring, trial, branch), room / 1.1, SMALL)
            lines = lines if halves[-1].endswith("…") else halves
        for up, line in enumerate(reversed(lines)):
            self._write(line, x, box.top() - 13 - up * (_LINE - 2), bold=True)
            if branch == self.current or up:
                # The ribbon and the rows' flight pass behind the name.
                backing = self.texts[-1].rect.adjusted(-4, -1, 4, 1)
                self.texts.insert(-1, Box(backing, self.figure.theme.colour("ground"), radius=4))
        if full:
            value = bits((trial.ginis if self.symbol == "Gini" else trial.entropies)[branch], 3)
            symbol = self.symbol
            if not self.scoring.rows.classes:
                mean = quantity(trial.branches.means[branch])
                symbol, value = "ȳ", mean if trial.counts[branch].any() else UNDEFINED
            forms = (t for t in (f"{symbol} = {value}", value) if text_width(t) <= room)
            self._write(next(forms, ""), x, box.bottom() + 14 + _LINE, "muted")
        self.board.respond(
            (box.left(), box.top() - _LINE, box.right(), box.bottom()),
            hover=partial(_child_words, self.picture, trial, branch),
            click=lambda x, y: self.figure.edit(path=self.picture.child_path(trial, branch)),
        )

    def _draw_flight(self, moving: Bools) -> None:
        for k in np.unique(self.token_class[moving]).tolist():
            mine = moving & (self.token_class == k)
            start, way = self.above[mine], (self.below - self.above)[mine]
            x = start[:, :1] + way[:, :1] * _EASE
            y = start[:, 1:] + way[:, 1:] * np.linspace(0, 1, len(_EASE))
            self.board.curves(f"moving {k}", x, y, row_role(self.scoring.rows, k), alpha=0.7)

    def draw_tokens(self) -> None:
        arrived = np.isfinite(self.below[:, 0])
        # While rows are on their way, those that have left the parent show there as outlines.
        left = arrived & (self.current is not None) & (not self.shares_rows)
        left |= self.token_box == len(self.children)
        for k in np.unique(self.token_class).tolist():
            for key, at, which in (
                ("parent", self.above, ~left),
                ("left", self.above, left),
                ("children", self.below, arrived),
            ):
                x, y = at[which & (self.token_class == k)].T
                if len(x):
                    size, hollow = 0.68 * self.pitch, key == "left"
                    self.board.points(
                        f"{key} {k}", x, y, row_role(self.scoring.rows, k), size, hollow=hollow
                    )
        self.board.sketch("words", self.texts)


def _visible(
    picture: NodePicture, trial: SplitScores | None, width: float, current: int
) -> tuple[list[int | None], Floats]:
    """The branches that get a box, and each box's counts. None gathers those that do not fit."""
    if trial is None:
        return [None], picture.scoring.counts[None]
    total = len(trial.counts)
    names = (branch_name(picture.scoring, trial, i) for i in range(branch_steps(trial)))
    slot = min(max(text_width(name, bold=True) for name in names) + 8, 130)
    if total * max(slot, 30) > width:
        slot = max(slot, text_width(f"+{total:,}") + 6)
    fit = max(int(width / max(slot, 30)), 3)
    if total <= fit:
        return list(range(total)), trial.counts
    start = min(current // (fit - 1) * (fit - 1), total - fit + 1)
    shown = trial.counts[start : start + fit - 1]
    rest = np.maximum(trial.known.counts[0] - shown.sum(axis=0), 0)
    return [*range(start, start + fit - 1), None], np.vstack([shown, rest])


def _tokens(counts: Floats, parent: QRectF, child: QRectF) -> tuple[Ints, int, float]:
    """Tokens by box and class, the rows that each stands for, and their spacing."""

    def holds(box: QRectF, pitch: float) -> int:
        return int((box.width() - _PAD) // pitch) * int((box.height() - _PAD) // pitch)

    for per_token in _ROWS_PER_TOKEN:
        tokens = np.where(counts > 0, np.maximum(np.rint(counts / per_token), 1), 0).astype(np.intp)
        for pitch in _PITCHES:
            if tokens.sum() <= holds(parent, pitch) and tokens.sum(axis=1).max() <= holds(
                child, pitch
            ):
                return tokens, per_token, pitch
        if tokens.max() <= 1:
            break
    return tokens, per_token, 7


def _grid(box: QRectF, count: int, pitch: float) -> Floats:
    """(count, 2): places in even rows about the middle of a box."""
    lines = max(math.ceil(count / max((box.width() - _PAD) // pitch, 1)), 1)
    across = max(math.ceil(count / lines), 1)
    line, place = np.divmod(np.arange(count), across)
    x = box.center().x() + pitch * (place - (across - 1) / 2)
    return np.stack([x, box.center().y() + pitch * (line - (lines - 1) / 2)], axis=-1)


def _around(box: QRectF, at: Floats, pitch: float) -> QRectF:
    """The box, no wider than its tokens need."""
    half = max(float(np.ptp(at[:, 0])) / 2 + pitch * 0.8, 70) if len(at) else 70
    spare = max(box.width() / 2 - half, 0)
    return box.adjusted(spare, 0, -spare, 0)


def _box(board: Plot, key: str, box: QRectF, current: bool) -> None:
    corners = box.left(), box.top(), box.right(), box.bottom()
    outline, width = ("chosen", 3) if current else ("faint", 1.5)
    board.boxes(key, *corners, "ground", outline=outline, width=width, radius=8)


def _ribbon(board: Plot, i: int, edges: Floats, top: float, child: QRectF, lit: bool) -> None:
    """As wide as the branch's share of the rows."""
    middle, half = child.center().x(), min(edges[1] - edges[0], child.width()) / 2
    y = np.linspace(top, child.top() - _LINE - 3, len(_EASE))
    left = edges[0] + (middle - half - edges[0]) * _EASE
    right = edges[1] + (middle + half - edges[1]) * _EASE
    x, y = np.r_[left, right[::-1]], np.r_[y, y[::-1]]
    role = "chosen" if lit else "faint"
    board.area(f"ribbon {i}", x, y, role, alpha=0.2 if lit else 0.4, outline="" if half else "grid")


def _child_words(picture: NodePicture, trial: SplitScores, branch: int, x: float, y: float) -> str:
    rows = picture.scoring.rows
    lines = [branch_name(picture.scoring, trial, branch), *count_lines(rows, trial.counts[branch])]
    if len(numbers := picture.child_rows(trial, branch)):
        lines.append(tr("Table rows: {rows}", rows=spans(numbers, 16)))
    if trial.shares_rows:
        share = f"{amount(trial.counts[branch].sum())}/{amount(trial.counts.sum())}"
        lines.append(
            tr("Rows without the feature come here with {share} of their weight.", share=share)
        )
    return "\n".join([*lines, tr("Click to open this node.")])
