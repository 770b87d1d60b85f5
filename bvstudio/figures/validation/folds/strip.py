"""The strip of rows in the Folds demo."""

import numpy as np

from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import tr, trn

# The cells lie between these heights, with their folds' names above.
TOP, BOTTOM = 34, 72
MOST_CELLS = 100


def draw_strip(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    """The training rows in the order in which they were dealt, and then the sealed test rows."""
    board, stage, dealt = figure.board("strip"), picture.stage(view), picture.dealt
    rows, tests, folds = len(picture.sample.train), len(picture.sample.test), picture.folds
    right = board.inner.width()
    width = right - 190 * bool(tests)
    parted = folds <= MOST_CELLS
    gap = min(12, 0.12 * width / folds) if parted else 0
    cell = (width - gap * (folds - 1 + dealt.in_time)) / rows

    def ends(fold: int) -> tuple[float, float]:
        shift = (fold + dealt.in_time) * gap
        return (dealt.edges[fold] * cell if fold >= 0 else 0) + shift, dealt.edges[
            fold + 1
        ] * cell + shift

    # One item for all these words is several times quicker than an item each.
    words: list[Text] = []

    def write(text: str, x: float, y: float, role: str, bold: bool = False) -> None:
        start = board.inner.left() + x - text_width(text, bold=bold) / 2
        words.append(Text(text, start, board.inner.top() + y, figure.theme.colour(role), bold=bold))

    held = view.frame - 1 if stage == FoldsStage.FOLD else -1
    if rows <= MOST_CELLS:
        fold_of = dealt.of_row[dealt.order]
        starts = np.arange(rows) * cell + (fold_of + dealt.in_time) * gap
        stops = starts + cell - min(2, 0.15 * cell)
    elif parted:
        fold_of = np.arange(-dealt.in_time, folds)
        starts, stops = np.array([ends(k) for k in fold_of.tolist()]).T
    else:
        turn = ends(held)[0] if dealt.in_time and held >= 0 else width
        fold_of, starts, stops = np.array([-2, folds]), np.array([0, turn]), np.array([turn, width])
    trains = fold_of != held if held >= 0 else np.ones(len(fold_of), dtype=bool)
    later = (fold_of > held) & (dealt.in_time and held >= 0)
    for key, some, alpha in (("train", trains & ~later, 0.2), ("later", later, 0.05)):
        board.boxes(key, starts[some], TOP, stops[some], BOTTOM, "train", alpha=alpha, radius=3)
    if parted:
        _underline(board, picture, cell, gap)
    if held >= 0:
        low, high = (starts[~trains], stops[~trains]) if parted else ends(held)
        high = np.maximum(high, np.add(low, 3))
        board.boxes("validation", low, TOP, high, BOTTOM, "validation", radius=3 * parted)
    if rows <= MOST_CELLS and text_width(str(picture.sample.train.rows.max())) + 4 < cell:
        numbers = picture.sample.train.rows[dealt.order].tolist()
        for row, x, dark in zip(numbers, (starts + stops) / 2, trains, strict=True):
            write(str(row), x, (TOP + BOTTOM) / 2, "ink" if dark else "ground")
    elif rows > MOST_CELLS and parted:
        sizes = [trn("{n} row", "{n} rows", size) for size in np.diff(dealt.edges).tolist()]
        if text_width(sizes[0]) + 12 < cell * np.diff(dealt.edges).min():
            for fold, size in enumerate(sizes):
                role = "ground" if fold == held else "ink"
                write(size, sum(ends(fold)) / 2, (TOP + BOTTOM) / 2, role)

    if text_width(tr("Fold {fold}", fold=folds), bold=True) + 6 < cell * np.diff(dealt.edges).min():
        named = list(range(folds))
    else:
        named = [held] * (held >= 0)
    for fold in named:
        name = tr("Fold {fold}", fold=f"{fold + 1:,}")
        half = text_width(name, bold=True) / 2
        x = min(max(sum(ends(fold)) / 2, half), width - half)
        role = "validation" if fold == held else "muted"
        write(name, x, TOP / 2, role, bold=fold == held)
    if dealt.in_time and len(named) == folds and text_width(tr("past")) < ends(-1)[1]:
        write(tr("past"), ends(-1)[1] / 2, TOP / 2, "muted")
    if not named:
        write(tr("{folds} folds", folds=f"{folds:,}"), width / 2, TOP / 2, "muted")

    def fold_at(x: float) -> int:
        starts = dealt.edges[:-1] * cell + gap * (np.arange(folds) + dealt.in_time)
        return max(int(starts.searchsorted(x)), 1)

    board.respond(
        (0, 0, width, BOTTOM),
        click=lambda x, y: figure.edit(frame=fold_at(x)),
        hover=lambda x, y: tr("Fold {fold}", fold=f"{fold_at(x):,}"),
    )
    if tests:
        opened, middle = stage == FoldsStage.TEST, right - 80
        board.boxes(
            "test", right - 160, TOP, right, BOTTOM, "test" * opened, outline="test", radius=3
        )
        write(trn("{n} test row", "{n} test rows", tests), middle, TOP / 2, "test")
        seal, role = (tr("opened"), "ground") if opened else (tr("sealed"), "test")
        write(seal, middle, (TOP + BOTTOM) / 2, role)
    board.sketch("words", words)


def _underline(board: Plot, picture: FoldsPicture, cell: float, gap: float) -> None:
    """Under the cells, the runs of one class in its colour, or a bar for each group."""
    kinds, starts, stops = picture.runs
    shift = (picture.dealt.of_row[picture.dealt.order[starts]] + picture.dealt.in_time) * gap
    low, high = starts * cell + shift, stops * cell + shift - min(3, 0.3 * cell)
    if picture.result.settings.scheme == "groups":
        board.boxes("groups", low, BOTTOM + 4, high, BOTTOM + 10, "train")
        return
    for k in range(picture.rows.classes):
        own = kinds == k
        board.boxes(f"class {k}", low[own], BOTTOM + 4, high[own], BOTTOM + 12, class_role(k))
