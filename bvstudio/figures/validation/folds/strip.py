"""The strip of rows in the Folds demo."""

import numpy as np

from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.shapes import Text
from bvstudio.text import tr, trn

# The cells lie between these heights, with their folds' names above.
TOP, BOTTOM = 34, 72
MOST_CELLS = 100


def draw_strip(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    """The training rows in the order in which they were dealt, and then the sealed test rows."""
    board, stage, result = figure.board("strip"), picture.stage(view), picture.result
    rows, tests, folds = len(picture.sample.train), len(picture.sample.test), picture.folds
    right = board.inner.width()
    width = right - 190 * bool(tests)
    parted = folds <= MOST_CELLS
    gap = min(12, 0.12 * width / folds) if parted else 0
    cell = (width - gap * (folds - 1)) / rows

    def ends(fold: int) -> tuple[float, float]:
        return result.edges[fold] * cell + fold * gap, result.edges[fold + 1] * cell + fold * gap

    # One item for all these words is several times quicker than an item each.
    words: list[Text] = []

    def write(text: str, x: float, y: float, role: str, bold: bool = False) -> None:
        start = board.inner.left() + x - text_width(text, bold=bold) / 2
        words.append(Text(text, start, board.inner.top() + y, figure.theme.colour(role), bold=bold))

    held = view.frame - 1 if stage == FoldsStage.FOLD else -1
    if rows <= MOST_CELLS:
        fold_of = np.repeat(np.arange(folds), np.diff(result.edges))
        starts = np.arange(rows) * cell + fold_of * gap
        stops = starts + cell - min(2, 0.15 * cell)
    else:
        fold_of = np.arange(folds) if parted else np.array([folds])
        starts, stops = np.array([ends(k) for k in range(folds)] if parted else [(0, width)]).T
    trains = fold_of != held
    board.boxes("train", starts[trains], TOP, stops[trains], BOTTOM, "train", alpha=0.2, radius=3)
    if held >= 0:
        low, high = (starts[~trains], stops[~trains]) if parted else ends(held)
        high = np.maximum(high, np.add(low, 3))
        board.boxes("validation", low, TOP, high, BOTTOM, "validation", radius=3 * parted)
    if rows <= MOST_CELLS and text_width(str(picture.sample.train.rows.max())) + 4 < cell:
        numbers = picture.sample.train.rows[result.order].tolist()
        for row, x, dark in zip(numbers, (starts + stops) / 2, trains, strict=True):
            write(str(row), x, (TOP + BOTTOM) / 2, "ink" if dark else "ground")

    if text_width(tr("Fold {fold}", fold=folds), bold=True) + 6 < cell * (rows // folds):
        named = list(range(folds))
    else:
        named = [held] * (held >= 0)
    for fold in named:
        name = tr("Fold {fold}", fold=f"{fold + 1:,}")
        half = text_width(name, bold=True) / 2
        x = min(max(sum(ends(fold)) / 2, half), width - half)
        role = "validation" if fold == held else "muted"
        write(name, x, TOP / 2, role, bold=fold == held)
    if not named:
        write(tr("{folds} folds", folds=f"{folds:,}"), width / 2, TOP / 2, "muted")

    def fold_at(x: float) -> int:
        return min(int(x / width * folds), folds - 1) + 1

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
    board.sketch("words", words, bounds=board.inner)
