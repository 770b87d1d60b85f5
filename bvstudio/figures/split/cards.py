"""The words in a tree's boxes, and how wide they make them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bvstudio.demos.split.blackboard import bits
from bvstudio.demos.split.conditions import branch_words, path_words
from bvstudio.demos.split.rows import Rows
from bvstudio.demos.split.tree_picture import Tree
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.split.parts import count_lines, counts_text
from bvstudio.text import fixed

_WIDEST_BOX, WIDEST_LABEL = 190, 200


@dataclass(frozen=True)
class Drawing:
    """All that the words on a tree depend on. Hashable, so that they can be kept."""

    rows: Rows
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


@lru_cache(maxsize=128)
def card_of(drawing: Drawing, node: int) -> Card:
    tree, rows = drawing.tree, drawing.rows
    question = rows.feature_word(tree.forks[node].split.feature) if node in tree.forks else ""
    answer = rows.class_word(int(tree.answers[node]))
    counts = counts_text(tree.counts[node].tolist(), 125)
    impurity = f"H = {bits(tree.entropies[node], 2)}"
    if drawing.by_gini:
        impurity = f"Gini {bits(tree.ginis[node], 2)}"
    branch = ""
    if node:
        fork = tree.forks[int(tree.parents[node])]
        branch = branch_words(rows, fork.split.condition(node - fork.first_child))
    names = (text_width(name, bold=True) for name in (question, answer))
    width = min(max(*names, text_width(counts), text_width(impurity), 44) + 12, _WIDEST_BOX)
    return Card(question, answer, counts, impurity, branch, width)
