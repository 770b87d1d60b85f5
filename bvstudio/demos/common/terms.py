"""The printed name of a product of inputs."""

import re
from collections.abc import Sequence

from bvstudio.data.table import Table
from bvstudio.engine.models.encoding import Product
from bvstudio.text import shorten, subscript, superscript


def _input_name(table: Table, inputs: Sequence[str], index: int, most: int) -> str:
    """A long `column=level` shares its room, or the level would be cut off."""
    name = inputs[index]
    columns = (c for c in table.columns if name.startswith(c.name + "=") and len(name) > most)
    column = next(columns, None)
    if column is None or (level := name[len(column.name) + 1 :]) not in column.levels:
        return table.word(name, most, tuple(inputs))
    level = table.word(level, max(most - len(column.name), most // 2), column.levels)
    return f"{table.word(column.name, most - len(level))}: {level}"


def term_text(table: Table, inputs: Sequence[str], term: Product, most: int = 22) -> str:
    """Such as x₁²·x₂."""
    names = []
    for index in dict.fromkeys(term):
        name, power = _input_name(table, inputs, index, most), term.count(index)
        name = re.sub(r"^x(\d)$", lambda digit: "x" + subscript(int(digit[1])), name)
        names.append(name + superscript(power) * (power > 1))
    return shorten("·".join(names), 2 * most)
