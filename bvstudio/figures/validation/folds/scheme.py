"""Plain folds above the chosen ones: a line for each fold, over the rows in their natural order."""

import numpy as np

from bvstudio.demos.validation.folds.contrast import MOST_LINES
from bvstudio.demos.validation.folds.picture import FoldsPicture
from bvstudio.demos.validation.folds.settings import SCHEMES, FoldsView
from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import elide, text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.validation.folds.errors import draw_contrast
from bvstudio.text import tr

# The width of the folds' names, and the height of the band over their lines.
NAMES, BAND = 76, 26


def draw_scheme(figure: Figure, picture: FoldsPicture, view: FoldsView) -> None:
    found, scheme = picture.contrast, picture.result.settings.scheme
    assert found
    width = 0.56 if found.counts is None else 1
    figure.place(plain=(0, 0, width, 0.5), scheme=(0, 0.5, width, 0.5))
    legend = [
        Key(tr("training"), "train", "area", alpha=0.2),
        Key(tr("validation"), "validation", "area"),
    ]
    for index, folds in enumerate((found.plain, picture.dealt)):
        title = tr(SCHEMES[scheme if index else "plain"])
        if index and scheme == "groups" and not _fits(name := _key_name(picture)):
            title = tr("{setting}: {value}", setting=title, value=name)
        if len(folds) > MOST_LINES:
            title = tr("{folds}: the first {count}", folds=title, count=MOST_LINES)
        board = figure.board(
            "scheme" if index else "plain", title=title, legend=[] if index else legend
        )
        _lines(board, picture, index)
    if found.counts is None:
        figure.place(curve=(width, 0, 1 - width, 1))
        draw_contrast(figure, picture, view)


def _lines(board: Plot, picture: FoldsPicture, index: int) -> None:
    """`index` is 0 for the plain folds, and 1 for the chosen ones."""
    found = picture.contrast
    assert found
    folds = (found.plain, picture.dealt)[index]
    count, counts = (
        min(len(folds), MOST_LINES),
        None if found.counts is None else found.counts[index],
    )
    right = board.inner.width() - (0 if counts is None else 120)
    edges = np.linspace(NAMES, right, len(found.shown) + 1)
    step = min((board.inner.height() - BAND - 6) / count, 44)
    tops = BAND + 6 + step * np.arange(count)
    gap = min(1.5, 0.2 * (edges[1] - edges[0]))
    of_row, lines = folds.of_row[found.shown], np.arange(count)[:, None]
    trains = of_row < lines if folds.in_time else of_row != lines
    for role, cells, alpha in (("train", trains, 0.2), ("validation", of_row == lines, 1.0)):
        line, at = np.nonzero(cells)
        top = tops[line]
        board.boxes(role, edges[at], top, edges[at + 1] - gap, top + 0.82 * step, role, alpha=alpha)
    _band(board, picture, edges)
    for fold in range(0, count, 1 if step >= 21 else 2):
        y = tops[fold] + 0.41 * step
        board.text(f"fold {fold}", tr("Fold {fold}", fold=fold + 1), 0, y, "muted", "e")
        if counts is not None:
            role = "ink" if counts[fold] else "warning"
            board.text(f"count {fold}", f"{counts[fold]:,}", right + 60, y, role, bold=True)
    if counts is not None and (labelled := picture.rows.labelled):
        name = labelled.class_word(found.rarest, 11)
        board.text("rarest", name, right + 60, BAND / 2, class_role(found.rarest), bold=True)


def _band(board: Plot, picture: FoldsPicture, edges: Floats) -> None:
    """What the rows are in order of."""
    found, rows = picture.contrast, picture.rows
    assert found
    starts = np.flatnonzero(np.diff(found.kinds, prepend=-1))
    low, high = edges[starts], edges[np.append(starts[1:], len(found.kinds))]
    if found.counts is not None and rows.labelled:
        for kind, left, right in zip(found.kinds[starts].tolist(), low, high, strict=True):
            # Tinted, since solid cells are those that validate.
            role = class_role(kind)
            board.boxes(f"class {kind}", left, 0, right - 3, BAND, role, alpha=0.15, outline=role)
            if text_width(name := rows.labelled.class_word(kind, 20)) + 8 < right - left:
                board.text(f"name {kind}", name, (left + right) / 2, BAND / 2)
        return
    name = _key_name(picture)
    if picture.dealt.in_time:
        name = elide(name, edges[-1] / 2)
        start = max(edges[0], text_width(name) + 8)
        board.arrow("time", start, BAND / 2, edges[-1], BAND / 2, "muted", 2)
    else:
        name = name if _fits(name) else tr("Group")
        for key, part, alpha in (("odd", np.s_[::2], 0.9), ("even", np.s_[1::2], 0.45)):
            board.boxes(key, low[part], 4, high[part], BAND - 2, "train", alpha=alpha)
    board.text("key", name, 0, BAND / 2, "ink", "e")


def _key_name(picture: FoldsPicture) -> str:
    """The column of the groups or the times."""
    rows = picture.rows
    return rows.sample.table.word(rows.key.name) if rows.key else tr("Time")


def _fits(name: str) -> bool:
    return text_width(name) <= NAMES - 6
