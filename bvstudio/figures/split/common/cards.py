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

# The most that a box and a branch's label may take, and the most where there is room to spare.
_WIDEST_BOX, _WIDEST_LABEL, _ROOMY = 250, 200, 400
TIE_MARK = "*"
# With more classes than this a box gives its total, and leaves their shares to its strip.
_MOST_COUNTS = 5


@dataclass(frozen=True)
class Drawing:
    """All that the words on a tree depend on. Hashable, so that they can be kept."""

    rows: LabelledRows
    tree: Tree
    by_gini: bool
    language: str
    # The nodes whose words may take more room.
    roomy: frozenset[int] = frozenset()

    def slot_width(self, node: int) -> float:
        card = card_of(self, node)
        return max(card.width, text_width(card.branch))

    def cut_short(self, node: int) -> bool:
        card = card_of(self, node)
        return "…" in card.question + card.answer + card.branch

    def hover(self, node: int, x: float, y: float) -> str:
        tree, rows = self.tree, self.rows
        lines = [path_words(rows, tree.path(node))] if node else []
        lines += count_lines(rows, tree.counts[node])
        if fork := tree.forks.get(node):
            lines.append(rows.feature_word(fork.split.feature, 200) + "?")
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


def _name(word: Callable[[int], str], tied: bool, widest: float) -> str:
    """A long name is cut short before its mark, which must stay."""
    return fitting(word, widest - 24, bold=True) + TIE_MARK * tied


@lru_cache(maxsize=256)
def card_of(drawing: Drawing, node: int) -> Card:
    tree, rows = drawing.tree, drawing.rows
    widest, widest_label = (
        (_ROOMY, _ROOMY) if node in drawing.roomy else (_WIDEST_BOX, _WIDEST_LABEL)
    )
    question = ""
    if fork := tree.forks.get(node):
        tied = fork.tied or bool(tree.rivals[node] >= 0)
        question = _name(partial(rows.feature_word, fork.split.feature), tied, widest)
    answer = quantity(tree.estimates[node, 0])
    if rows.classes:
        tied = tree.answer_ties(node)
        answer = _name(partial(rows.class_word, int(tree.answers[node])), tied, widest)
    # Homework is checked to three decimals. A large tree needs the width more.
    decimals = 3 if len(rows.numbers) < SMALL else 2
    each = tree.counts[node].tolist()
    counts = counts_text(each if len(each) <= _MOST_COUNTS else [sum(each)], 150)
    impurity = f"H = {bits(tree.entropies[node], decimals)}"
    if drawing.by_gini:
        impurity = f"Gini {bits(tree.ginis[node], decimals)}"
    if not rows.classes:
        impurity = f"RSS {num(tree.impurities[node], decimals + 1)}"
    branch = ""
    if node:
        fork = tree.forks[int(tree.parents[node])]
        condition = fork.split.condition(node - fork.first_child)
        branch = fitting(partial(branch_words, rows, condition), widest_label)
    names = (text_width(name, bold=True) for name in (question, answer))
    width = min(max(*names, text_width(counts), text_width(impurity), 44) + 12, widest)
    return Card(question, answer, counts, impurity, branch, width)
