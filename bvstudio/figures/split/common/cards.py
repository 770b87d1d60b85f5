"""The words in a tree's boxes, and how wide they make them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.split.common.amounts import quantity
from bvstudio.demos.split.common.blackboard import bits
from bvstudio.demos.split.common.conditions import branch_words, path_words
from bvstudio.demos.split.tree.picture import SMALL, Tree
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.split.common.parts import count_lines, counts_text, fitting
from bvstudio.text import exact, fixed, num

_WIDEST_BOX, WIDEST_LABEL = 250, 200
TIE_MARK = "*"


@dataclass(frozen=True)
class Drawing:
    """All that the words on a tree depend on. Hashable, so that they can be kept."""

    rows: LabelledRows
    tree: Tree
    by_gini: bool
    language: str

    def slot_width(self, node: int) -> float:
        card = card_of(self, node)
        return max(card.width, min(text_width(card.branch), WIDEST_LABEL))

    def hover(self, node: int, x: float, y: float) -> str:
        tree, rows = self.tree, self.rows
        lines = [path_words(rows, tree.path(node))] if node else []
        lines += count_lines(rows, tree.counts[node])
        if not rows.classes:
            mean, squares = exact(tree.estimates[node, 0]), exact(tree.impurities[node])
            return "\n".join([*lines, f"ȳ = {mean}, RSS = {squares}"])
        lines.append(f"H = {fixed(tree.entropies[node], 4)}, Gini = {fixed(tree.ginis[node], 4)}")
        return "\n".join(lines)


class Card(NamedTuple):
    """A node's words, the branch's above it, and its box's width."""

    question: str
    answer: str
    counts: str
    impurity: str
    branch: str
    width: float


def _name(word: Callable[[int], str], tied: bool) -> str:
    """A long name is cut short before its mark, which must stay."""
    return fitting(word, _WIDEST_BOX - 24, bold=True) + TIE_MARK * tied


@lru_cache(maxsize=128)
def card_of(drawing: Drawing, node: int) -> Card:
    tree, rows = drawing.tree, drawing.rows
    question = ""
    if fork := tree.forks.get(node):
        tied = fork.tied or bool(tree.rivals[node] >= 0)
        question = _name(partial(rows.feature_word, fork.split.feature), tied)
    answer = quantity(tree.estimates[node, 0])
    if rows.classes:
        tied = tree.answer_ties(node)
        answer = _name(partial(rows.class_word, int(tree.answers[node])), tied)
    # Homework is checked to three decimals. A large tree needs the width more.
    decimals = 3 if len(rows.numbers) < SMALL else 2
    counts = counts_text(tree.counts[node].tolist(), 125)
    impurity = f"H = {bits(tree.entropies[node], decimals)}"
    if drawing.by_gini:
        impurity = f"Gini {bits(tree.ginis[node], decimals)}"
    if not rows.classes:
        impurity = f"RSS {num(tree.impurities[node], decimals + 1)}"
    branch = ""
    if node:
        fork = tree.forks[int(tree.parents[node])]
        condition = fork.split.condition(node - fork.first_child)
        branch = fitting(partial(branch_words, rows, condition), WIDEST_LABEL)
    names = (text_width(name, bold=True) for name in (question, answer))
    width = min(max(*names, text_width(counts), text_width(impurity), 44) + 12, _WIDEST_BOX)
    return Card(question, answer, counts, impurity, branch, width)
