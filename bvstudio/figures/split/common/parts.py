"""What the split figures share: counts, centred text, and a table's room and hint."""

from collections.abc import Callable, Sequence
from functools import partial

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.split.common.amounts import amount, row_count
from bvstudio.demos.split.common.node_scores import NodeScores
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.layout import rows_share
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, elide, text_width
from bvstudio.figures.kit.panel import Panel, Region
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.theme import class_role


def centred(
    text: str, x: float, y: float, colour: str, width: float = 1e4, bold: bool = False
) -> Text:
    """Text with its middle at a place in the figure's units, cut short to `width`."""
    text = elide(text, width, SMALL, bold)
    return Text(text, x - text_width(text, SMALL, bold) / 2, y, colour, SMALL, bold)


def fitting(word: Callable[[int], str], width: float, bold: bool = False) -> str:
    """The longest `word(most)` that fits. Unlike `elide`, it keeps similar names different."""
    for most in range(40, 7, -4):
        if text_width(text := word(most), SMALL, bold) <= width:
            break
    return elide(text, width, SMALL, bold)


def counts_texts(nodes: Sequence[Sequence[float]], width: float) -> list[str]:
    """`5 : 2` for each node, or the totals where the classes would not fit. All take one form."""

    def each(counts: Sequence[float], between: str) -> str:
        return between.join(
            amount(n, 2 if n < 10 else 1) if n < 100 else str(round(n)) for n in counts
        )

    forms: list[Callable[[Sequence[float]], str]] = [
        lambda counts: f"n = {row_count(sum(counts))}",
        lambda counts: row_count(sum(counts)),
    ]
    if all(len(counts) > 1 for counts in nodes):
        # Long numbers with no spaces between them cannot be read.
        tight = all(n < 100 and n == round(n) for counts in nodes for n in counts)
        forms[:0] = [partial(each, between=between) for between in (" : ", ":")[: 1 + tight]]
    for form in forms:
        texts = [form(counts) for counts in nodes]
        if all(text_width(text) <= width for text in texts):
            return texts
    return [""] * len(nodes)


def counts_text(counts: Sequence[float], width: float) -> str:
    return counts_texts([counts], width)[0]


def table_share(figure: Figure, rows: int) -> float:
    """The share of the height for a table under a diagram. Up to eight rows show at once."""
    most = 0.3 if figure.tall else 0.34 if rows <= 6 else 0.4
    return min(rows_share(figure, rows), most)


def place_sums(figure: Figure, name: str, scoring: NodeScores, table: float) -> None:
    """A diagram, its working, and a table with this share of the height under one of them.

    It goes under the working if that is short for every split, and so never moves on a click.
    """
    data, method = scoring.rows.everyone, scoring.method
    two_ways = method.binary or data.is_number.all()
    short = two_ways and not data.has_gaps and data.classes <= 3
    if short and method.criterion != "gain_ratio":
        figure.place(**{name: (0, 0, 0.53, 1)}, sums=(0.53, 0, 0.47, 1 - table))
        figure.place(scores=(0.53, 1 - table, 0.47, table))
    else:
        figure.place(**{name: (0, 0, 0.53, 1 - table)}, sums=(0.53, 0, 0.47, 1))
        figure.place(scores=(0, 1 - table, 0.53, table))


def hint(figure: Figure, table: str, text: str) -> None:
    """Say on hovering what a click on a table does. Written out, it would be printed too."""
    if panel := figure.panels.get((table, Panel)):
        panel.targets.append(Region(panel.rect, hover=lambda x, y: text))


def count_lines(rows: LabelledRows, counts: Floats) -> list[str]:
    """A line for each class that occurs, for a tooltip."""
    if not rows.classes:
        return [f"n = {amount(counts.sum())}"]
    return [f"{rows.class_word(k)}: {amount(n)}" for k, n in enumerate(counts.tolist()) if n]


def row_role(rows: LabelledRows, k: int) -> str:
    """The colour of a class's rows, or of all rows if the label holds numbers."""
    return class_role(k) if rows.classes else "train"
