"""A node's rows as tokens, flowing from the parent to its children."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from bvstudio.demos.split.blackboard import bits, branch_name, branch_steps
from bvstudio.demos.split.conditions import path_words
from bvstudio.demos.split.node_picture import NodePicture
from bvstudio.demos.split.survey import Trial
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Shape
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.parts import centred, class_keys, counts_text
from bvstudio.text import spans, subscript, tr

_LINE = 23
_PAD = 5
_PITCHES = (28, 24, 20, 17, 14, 12)
_ROWS_PER_TOKEN = [lead * 10**power for power in range(7) for lead in (1, 2, 5)]
_EASE = (1 - np.cos(np.linspace(0, np.pi, 17))) / 2


def draw_flow(figure: Figure, picture: NodePicture, trial: Trial | None, step: int | None) -> None:
    """At `step` 0 the rows are in the parent; each further step fills a child. None fills all."""
    survey = picture.survey
    rows, by_gini = survey.rows, survey.method.criterion == "gini"
    board = figure.board("flow", legend=class_keys(rows))
    width, height = board.inner.width(), board.inner.height()
    trial = trial if trial and trial.split else None
    filled = step if trial and step is not None and step < branch_steps(trial) else math.inf
    current = step - 1 if trial and step and step <= branch_steps(trial) else None
    branches, counts = _visible(picture, trial, width, current or 0)

    box_height = max(min(0.23 * height, 110), 30)
    slot = width / len(counts)
    parent = QRectF(0.17 * width, _LINE + 6, 0.66 * width, box_height * (0.85 if trial else 2.2))
    child_width = min(slot - min(14, slot / 6), 210)
    children = [
        QRectF(slot * (i + 0.5) - child_width / 2, 0, child_width, box_height).translated(
            0, height - 2 * _LINE - box_height - 2
        )
        for i in range(len(counts))
    ]
    tokens, per_token, pitch = _tokens(counts, parent, children[0] if trial else parent)
    # The parent's tokens lie class by class, and within a class branch by branch.
    in_class, in_branch = (
        np.repeat(a.T.ravel(), tokens.T.ravel()) for a in np.indices(tokens.shape)[::-1]
    )
    above = _grid(parent, len(in_class), pitch)
    parent = _around(parent, above, pitch)
    below = np.zeros_like(above)

    symbol, ink, muted = "Gini" if by_gini else "H", *map(figure.theme.colour, ("ink", "muted"))
    origin = board.inner.topLeft()
    texts: list[Shape] = []

    def write(
        text: str, x: float, y: float, room: float, colour: str = ink, bold: bool = False
    ) -> None:
        texts.append(centred(text, origin.x() + x, origin.y() + y, colour, room, bold))

    impurity = bits(survey.gini if by_gini else survey.entropy, 3)
    summary = f"{counts_text(survey.counts.tolist(), width / 3)},  {symbol} = {impurity}"
    name = "D"
    if survey.path:
        name = f"D ({path_words(rows, survey.path)})"
        if text_width(f"{name}:  {summary}") > width:
            name = f"D (⋯, {path_words(rows, survey.path[-1:])})"
    write(f"{name}:  {summary}", width / 2, parent.top() - 14, width)
    _box(board, "parent", parent, step == 0)
    if per_token > 1:
        note = tr("One mark: {count} rows", count=f"{per_token:,}")
        if trial:
            side = parent.left() - 8
            board.text("scale", note, side / 2, parent.center().y(), "muted", width=max(side, 90))
        else:
            write(note, width / 2, parent.bottom() + 18, width, muted)

    if trial:
        sizes = counts.sum(axis=1)
        edges = width / 2 + min(parent.width() - 16, 190) * (
            np.r_[0, sizes.cumsum()] / sizes.sum() - 0.5
        )
        for i, (branch, box) in enumerate(zip(branches, children, strict=True)):
            done, middle = (
                (branch or 0) < filled and (branch is not None or filled == math.inf),
                box.center().x(),
            )
            half = min((edges[i + 1] - edges[i]) / 2, box.width() / 2)
            _ribbon(
                board,
                i,
                edges[i : i + 2],
                middle,
                half,
                parent.bottom(),
                box.top() - _LINE - 3,
                branch == current and branch is not None,
            )
            _box(board, f"child {i}", box, branch is not None and branch == current)
            below[in_branch == i] = _grid(box, int(tokens[i].sum()), pitch) if done else np.nan
            if branch is None:
                more = f"+{len(trial.counts) - len(branches) + 1:,}"
                write(more, middle, box.top() - 13, slot - 4, muted)
                continue
            label = branch_name(survey, trial, branch)
            named = f"D{subscript(branch + 1)}: {label}"
            write(
                named if text_width(named, bold=True) <= slot - 8 else label,
                middle,
                box.top() - 13,
                slot - 4,
                bold=True,
            )
            if done:
                write(counts_text(counts[i].tolist(), slot - 6), middle, box.bottom() + 14, slot)
                value = bits((trial.ginis if by_gini else trial.entropies)[branch], 3)
                fitting = (t for t in (f"{symbol} = {value}", value) if text_width(t) <= slot - 6)
                write(next(fitting, ""), middle, box.bottom() + 14 + _LINE, slot, muted)
            board.respond(
                (box.left(), box.top() - _LINE, box.right(), box.bottom()),
                hover=partial(_child_words, picture, trial, branch),
                click=partial(_descend, figure, picture, trial, branch),
            )
        if current in branches:
            moving = in_branch == branches.index(current)
            for k in np.unique(in_class[moving]).tolist():
                start, end = (at[moving & (in_class == k)][:, :, None] for at in (above, below))
                x = start[:, 0] + (end[:, 0] - start[:, 0]) * _EASE
                y = start[:, 1] + (end[:, 1] - start[:, 1]) * np.linspace(0, 1, len(_EASE))
                board.curves(f"moving {k}", x, y, class_role(k), alpha=0.7)
        feature = rows.feature_word(trial.feature)
        board.text(
            "feature",
            feature + "?",
            width / 2,
            parent.bottom() + 18,
            bold=True,
            backed=True,
            width=width / 2,
        )

    for k in np.unique(in_class).tolist():
        mine, size = in_class == k, 0.68 * pitch
        gone = mine & np.isfinite(below[:, 0]) if trial else np.zeros_like(mine)
        # While rows are on their way, those that have left show as outlines.
        left = gone & (current is not None)
        board.points(f"parent {k}", *above[mine & ~left].T, class_role(k), size)
        board.points(f"left {k}", *above[left].T, class_role(k), size * 0.85, hollow=True)
        board.points(f"children {k}", *below[gone].T, class_role(k), size)
    board.sketch("words", texts)
    if survey.path:
        board.respond(
            (parent.left(), 0, parent.right(), parent.bottom()),
            hover=lambda x, y: path_words(rows, survey.path) + "\n" + tr("Click to go up."),
            click=lambda x, y: figure.edit(path=picture.parent_path),
        )


def _visible(
    picture: NodePicture, trial: Trial | None, width: float, current: int
) -> tuple[list[int | None], Ints]:
    """The branches that get a box, and each box's counts. None gathers those that do not fit."""
    if trial is None:
        return [None], picture.survey.counts[None]
    total = len(trial.counts)
    names = (branch_name(picture.survey, trial, i) for i in range(branch_steps(trial)))
    fit = max(int(width / max(min(max(text_width(n, bold=True) for n in names) + 8, 130), 30)), 3)
    if total <= fit:
        return list(range(total)), trial.counts
    start = min(current // (fit - 1) * (fit - 1), total - fit + 1)
    shown = trial.counts[start : start + fit - 1]
    rest = picture.survey.counts - shown.sum(axis=0)
    return [*range(start, start + fit - 1), None], np.vstack([shown, rest])


def _tokens(counts: Ints, parent: QRectF, child: QRectF) -> tuple[Ints, int, float]:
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


def _ribbon(
    board: Plot,
    i: int,
    edges: Floats,
    middle: float,
    half: float,
    top: float,
    end: float,
    lit: bool,
) -> None:
    """As wide as the branch's share of the rows."""
    y = np.linspace(top, end, len(_EASE))
    left = edges[0] + (middle - half - edges[0]) * _EASE
    right = edges[1] + (middle + half - edges[1]) * _EASE
    x, y = np.r_[left, right[::-1]], np.r_[y, y[::-1]]
    role = "chosen" if lit else "faint"
    board.area(f"ribbon {i}", x, y, role, alpha=0.2 if lit else 0.4, outline="" if half else "grid")


def _child_words(picture: NodePicture, trial: Trial, branch: int, x: float, y: float) -> str:
    rows = picture.survey.rows
    counts = enumerate(trial.counts[branch].tolist())
    lines = [branch_name(picture.survey, trial, branch)]
    lines += [f"{rows.class_word(k)}: {count:,}" for k, count in counts if count]
    if len(numbers := picture.child_rows(trial, branch)):
        lines.append(tr("Table rows: {rows}", rows=spans(numbers, 16)))
    return "\n".join([*lines, tr("Click to open this node.")])


def _descend(
    figure: Figure, picture: NodePicture, trial: Trial, branch: int, x: float, y: float
) -> None:
    figure.edit(path=picture.child_path(trial, branch))
