"""The printed name of a product of inputs."""

import re
from collections.abc import Sequence

from bvstudio.data.table import Table
from bvstudio.engine.models.encoding import Product
from bvstudio.text import shorten, subscript, superscript


def term_text(table: Table, inputs: Sequence[str], term: Product, most: int = 22) -> str:
    """Such as x₁²·x₂."""
    names = []
    for index in dict.fromkeys(term):
        name, power = table.word(inputs[index], most, tuple(inputs)), term.count(index)
        name = re.sub(r"^x(\d)$", lambda digit: "x" + subscript(int(digit[1])), name)
        names.append(name + superscript(power) * (power > 1))
    return shorten("·".join(names), 2 * most)
