"""A tree as boxes and branches. What does not fit is folded, and a click unfolds it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QRectF

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.split.common.conditions import path_words
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.tree.picture import Tree
from bvstudio.figures.common.plane import label_share
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.panel import Region
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Box, OnScreen, Rule, Text
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.common.cards import TIE_MARK, Drawing, card_of
from bvstudio.figures.split.common.enlarge import Enlarger, Piece
from bvstudio.figures.split.common.layout import MORE_WIDTH, Layout, lay_out, tidy
from bvstudio.figures.split.common.legend import add_legend
from bvstudio.figures.split.common.parts import centred
from bvstudio.text import language, tr

_HEIGHT = 74
_LEAST_PITCH, _ROOMY_PITCH, _MOST_PITCH = 116, 128, 170
# Under the lowest boxes, for the badges of folded nodes; over the highest, for the way up.
_FOOT, _HEAD = 24, 30
# A tree that shows whole is enlarged, up to this size of type, and then spreads out a little.
_LARGEST, _MOST_STRETCH = 24, 2.2

# Gets the node, and the pointer's x and y.
NodeClick = Callable[[int, float, float], None]


@lru_cache(maxsize=12)
def _layout(
    drawing: Drawing, focus: int, folded: tuple[int, ...], width: float, height: float
) -> Layout:
    def laid(room: float) -> Layout:
        levels = max(int((room - _HEIGHT) // _LEAST_PITCH) + 1, 2)
        return lay_out(drawing.tree, focus, folded, width, levels, drawing.slot_width)

    # The deepest level has nothing to fold, and so needs no room for badges.
    all_fit = drawing.tree.depth * _LEAST_PITCH + _HEIGHT + 4 <= height
    layout = laid(height if all_fit else height - _FOOT)
    return laid(height - _FOOT - _HEAD) if layout.top else layout


@lru_cache(maxsize=12)
def _written_out(
    drawing: Drawing, focus: int, folded: tuple[int, ...], width: float, height: float
) -> tuple[Drawing, Layout]:
    """Long names are written out, from the top down, where that folds no more of the tree away."""
    layout = _layout(drawing, focus, folded, width, height)
    widths = {node: drawing.slot_width(node) if node >= 0 else MORE_WIDTH for node in layout.x}
    for node in [node for node in layout.x if node >= 0 and drawing.cut_short(node)]:
        roomy = replace(drawing, roomy=drawing.roomy | {node})
        wider = widths | {node: roomy.slot_width(node)}
        x, whole = tidy(drawing.tree, layout.top, layout.children, wider.__getitem__)
        if whole <= width:
            drawing, widths, layout = roomy, wider, replace(layout, x=x, width=whole)
    return drawing, layout


def draw_tree(
    figure: Figure,
    rows: LabelledRows,
    tree: Tree,
    by_gini: bool,
    view: FoldingView,
    *,
    splits: int | None = None,
    current: int | None = None,
    lit: Collection[int] = (),
    click: NodeClick | None = None,
    legend: bool = False,
    title: str = "",
    take_rival: Callable[[int], None] | None = None,
    faded: Collection[int] = (),
) -> None:
    """The tree after its first `splits`. `current` is ringed and kept in sight, and the branches
    that lead to the nodes `lit` are picked out. A click on a tied split's mark calls `take_rival`.
    The nodes `faded` have been pruned away.
    """
    board = figure.board("tree")
    spare = add_legend(board, rows, title) if legend or title else QRectF()
    drawing, room = Drawing(rows, tree, by_gini, language()), board.inner
    size = len(tree.parents) if splits is None else tree.size_after(splits)
    opened = view.opened if 0 <= view.opened < size else None
    focus = opened or 0
    layout = _layout(drawing, focus, view.folded, room.width(), room.height())
    if opened is None and current is not None and not layout.shows(tree, current):
        focus = current
    drawing, layout = _written_out(drawing, focus, view.folded, room.width(), room.height())
    painter = _Painter(figure, board, drawing, layout, view, size)
    painter.take_rival, painter.faded, painter.spare = take_rival, faded, spare
    painter.paint(current, lit, click)


class _Painter:
    """Places are from the board's corner, before the tree is enlarged."""

    def __init__(
        self,
        figure: Figure,
        board: Plot,
        drawing: Drawing,
        layout: Layout,
        view: FoldingView,
        size: int,
    ) -> None:
        self.figure, self.board, self.drawing, self.layout = figure, board, drawing, layout
        self.tree, self.view, self.size, self.colour = drawing.tree, view, size, figure.theme.colour
        self.shapes: list[Piece] = []
        self.notes: set[str] = set()
        self.take_rival: Callable[[int], None] | None = None
        self.faded: Collection[int] = ()
        self.spare = QRectF()  # Beside the legend.
        self.top, scale = _HEAD if layout.top else 2, 1.0
        room, levels = board.inner, max(self._level(node) for node in layout.x)
        whole = len(layout.children) == len(self.tree.forks)
        fixed = self.top + _HEIGHT + (2 if whole else _FOOT)
        if whole:
            most = min(
                room.width() / (layout.width + 20), room.height() / (fixed + levels * _ROOMY_PITCH)
            )
            scale = min(max(int(SMALL * most), SMALL), _LARGEST) / SMALL
        self.width, spare = room.width() / scale, room.height() / scale - fixed
        self.enlarger = Enlarger(room.topLeft(), scale)
        self.stretch = min(max(self.width / layout.width, 1.0), _MOST_STRETCH)
        self.pitch = max(min(spare / max(levels, 1), _MOST_PITCH), _LEAST_PITCH)

    def _level(self, node: int) -> int:
        depths = self.tree.depths
        return int((depths[node] if node >= 0 else depths[~node] + 1) - depths[self.layout.top])

    def _rect(self, node: int) -> QRectF:
        width = card_of(self.drawing, node).width if node >= 0 else MORE_WIDTH
        left = (self.width - width) / 2 + (
            self.layout.x[node] - self.layout.width / 2
        ) * self.stretch
        return QRectF(left, self.top + self._level(node) * self.pitch, width, _HEIGHT)

    def _has_split(self, node: int) -> bool:
        fork = self.tree.forks.get(node)
        return (
            fork is not None and fork.first_child < self.size and fork.first_child not in self.faded
        )

    def paint(self, current: int | None, lit: Collection[int], click: NodeClick | None) -> None:
        rects = {node: self._rect(node) for node in self.layout.x}
        grown = [n for n in rects if (n < self.size if n >= 0 else self._has_split(~n))]
        for node in filter(self.faded.__contains__, rects):
            self._faded(node, rects[int(self.tree.parents[node])], rects[node])
        grown = [node for node in grown if node not in self.faded]
        # Picked-out branches share their first stretch with their siblings, so they go on top.
        for node in sorted(grown, key=lambda node: node in lit):
            if node != self.layout.top:
                parent = int(self.tree.parents[node]) if node >= 0 else ~node
                self._branch(node, rects[parent], rects[node], node in lit)
        for node in grown:
            if node < 0:
                self._more(~node, rects[node])
                continue
            self._box(node, rects[node], node == current)
            self.board.targets.append(
                Region(
                    self.enlarger.rect(rects[node]),
                    hover=partial(self.drawing.hover, node),
                    click=partial(click, node) if click else None,
                )
            )
        for node in grown:
            if node >= 0 and self._has_split(node) and self.tree.rivals[node] >= 0:
                self._tie_button(node, rects[node])
            if node > 0 and node != self.layout.top and self._has_split(node):
                self._badge(node, rects[node])
        if self.layout.top:
            self._way_up(rects[self.layout.top])
        shapes = [*map(self.enlarger.piece, self.shapes), *self._footnotes(rects[self.layout.top])]
        self.board.sketch("tree", shapes)

    def _footnotes(self, root: QRectF) -> list[Text]:
        """What the marks mean, beside the legend or in the corner further from the root."""
        row, muted = "    ".join(sorted(self.notes)), self.colour("muted")
        if row and text_width(row) + 30 < self.spare.width():
            return [Text(row, self.spare.right() - text_width(row), self.spare.center().y(), muted)]
        room, root = self.board.inner, self.enlarger.rect(root).adjusted(-30, 0, 30, 0)
        widest = max(map(text_width, self.notes), default=0)
        if max(root.left() - room.left(), room.right() - root.right()) < widest:
            return []
        x = room.left() if root.center().x() > room.center().x() + 1 else room.right() - widest
        return [
            Text(note, x, room.top() + 13 + 23 * i, muted)
            for i, note in enumerate(sorted(self.notes))
        ]

    def _branch(self, node: int, parent: QRectF, child: QRectF, lit: bool) -> None:
        colour, width = (self.colour("chosen"), 4.0) if lit else (self.colour("faint"), 2.0)
        if node in self.faded:
            colour = self.colour("grid")
        start, end = parent.center().x(), child.center().x()
        gap = child.top() - parent.bottom()
        rail, label = parent.bottom() + 0.27 * gap, child.top() - max(0.32 * gap, 15)
        self.shapes += [
            Rule(start, parent.bottom(), start, rail, colour, width),
            Rule(start, rail, end, rail, colour, width),
            Rule(end, rail, end, label - 12 if node >= 0 else child.top(), colour, width),
        ]
        if node >= 0:
            ink = self.colour("chosen" if lit else "faint" if node in self.faded else "ink")
            self.shapes += [
                Rule(end, label + 12, end, child.top(), colour, width),
                centred(card_of(self.drawing, node).branch, end, label, ink),
            ]

    def _faded(self, node: int, parent: QRectF, rect: QRectF) -> None:
        card, faint = card_of(self.drawing, node), self.colour("faint")
        x, y, room = rect.center().x(), rect.center().y(), rect.width() - 8
        self.notes.add(tr("Faint: not in the tree"))
        self._branch(node, parent, rect, False)
        self.shapes += [
            Box(rect, self.colour("ground"), self.colour("grid"), 1.5, 6),
            centred(
                (card.question or card.answer).removesuffix(TIE_MARK),
                x,
                y - 12,
                faint,
                room,
                bold=True,
            ),
            centred(card.counts, x, y + 14, faint),
        ]

    def _box(self, node: int, rect: QRectF, current: bool) -> None:
        """A leaf is tinted by its answer. The strip shows the classes' shares, or the mean."""
        card, split = card_of(self.drawing, node), self._has_split(node)
        rows = self.drawing.rows
        role = class_role(int(self.tree.answers[node])) if rows.classes else "fit"
        fill, outline = (
            (self.colour("ground"), "muted") if split else (self.colour(role, 0.12), role)
        )
        ring = self.colour("chosen" if current else outline)
        self.shapes.append(Box(rect, fill, ring, 4 if current else 1.5, 6))
        counts = self.tree.counts[node].tolist()
        left, scale = rect.left() + 6, (rect.width() - 12) / (sum(counts) or 1)
        if not rows.classes:
            share = float(label_share(rows, self.tree.estimates[node])[0])
            for length, paint in ((1.0, "grid"), (share, "fit")):
                strip = QRectF(left, rect.top() + 25, length * (rect.width() - 12), 5)
                self.shapes.append(Box(strip, self.colour(paint)))
        for k, count in enumerate(counts if rows.classes else ()):
            if count:
                strip = QRectF(left, rect.top() + 25, count * scale, 5)
                self.shapes.append(Box(strip, self.colour(class_role(k))))
                left += count * scale
        by_hand = split and self.tree.forks[node].by_hand
        # A grey name would fade into its grey tint.
        plain = split or self.figure.theme.grey
        name = self.colour("hand" if by_hand else "ink" if plain else role)
        x, top, room = rect.center().x(), rect.top(), rect.width() - 8
        words = card.question if split else card.answer
        if words.endswith(TIE_MARK) and not by_hand:
            self.notes.add(tr("* came first in a tie"))
        self.shapes += [
            centred(words, x, top + 13, name, room, bold=True),
            centred(card.counts, x, top + 42, self.colour("ink")),
            centred(card.impurity, x, top + 62, self.colour("muted")),
        ]

    def _tie_button(self, node: int, rect: QRectF) -> None:
        if not (take := self.take_rival):
            return
        words, room = card_of(self.drawing, node).question, rect.width() - 8
        end = rect.center().x() + min(text_width(words, bold=True), room) / 2
        name = self.drawing.rows.feature_word(int(self.tree.rivals[node]))
        self.board.targets.append(
            Region(
                self.enlarger.rect(QRectF(end - 12, rect.top() - 4, 24, 26)),
                hover=lambda x, y: tr("A tie. Click to split on {name} instead.", name=name),
                click=lambda x, y: take(node),
            )
        )

    def _badge(self, node: int, rect: QRectF) -> None:
        """Under a node: − folds it, and + with the number of leaves inside unfolds it."""
        x, folded = rect.center().x(), tuple(n for n in self.view.folded if n != node)
        if node in self.layout.children:
            y = rect.bottom() + 0.27 * (self.pitch - _HEIGHT)
            place, muted = QRectF(x - 7, y - 7, 14, 14), self.colour("muted")
            ring = Box(place, self.colour("ground"), self.colour("faint"), 1.5, 7)
            self.shapes += [OnScreen(ring), OnScreen(Rule(x - 3.5, y, x + 3.5, y, muted, 1.5))]
            parent = int(self.tree.parents[node])
            self._button(place, tr("Fold this part"), folded=(*folded, node), opened=parent)
            return
        text = "+"
        if self.size == len(self.tree.parents):
            text += f"{self.tree.leaves_below[node]:,}"
            self.notes.add(tr("+ leaves folded away"))
        self._button(
            self._pill(text, x, rect.bottom() + 12),
            tr("Unfold this part"),
            folded=folded,
            opened=node,
        )

    def _more(self, node: int, rect: QRectF) -> None:
        shown, everyone = self.layout.children[node][:-1], self.tree.forks[node].children
        more = tr("{count} more", count=f"{len(everyone) - len(shown):,}")
        place = self._pill(more, rect.center().x(), rect.top() + 11)
        following = shown[-1] + 1 if shown[-1] + 1 in everyone else everyone.start
        self._button(place, tr("More branches"), opened=following)

    def _way_up(self, rect: QRectF) -> None:
        top = self.layout.top
        text = "↑ " + tr("At depth {depth}", depth=self.tree.depths[top])
        half = text_width(text) / 2 + 8
        x = min(max(rect.center().x(), half), self.width - half)
        way = path_words(self.drawing.rows, self.tree.path(top))
        self._button(self._pill(text, x, rect.top() - 16), way, opened=int(self.tree.parents[top]))

    def _pill(self, text: str, x: float, y: float) -> QRectF:
        width = text_width(text) + 16
        place = QRectF(x - width / 2, y - 11, width, 22)
        self.shapes.append(Box(place, self.colour("shade"), self.colour("muted"), 1.2, 11))
        self.shapes.append(centred(text, x, y, self.colour("ink")))
        return place

    def _button(self, place: QRectF, hint: str, **changes: object) -> None:
        self.board.targets.append(
            Region(
                self.enlarger.rect(place.adjusted(-4, -3, 4, 3)),
                hover=lambda x, y: hint,
                click=lambda x, y: self.figure.edit(**changes),
            )
        )
