"""A column of classes."""

import re
import unicodedata
from itertools import islice

from bvstudio.data.reader.grid import tidy
from bvstudio.data.reader.values.cells import Cells
from bvstudio.data.reader.values.numerals import MISSING
from bvstudio.data.table import Column
from bvstudio.text import N_, listing, shorten

_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def text_column(column: Cells) -> Column:
    """Spellings of one class take the commonest of them."""
    # Beside "+", "-" is a class.
    absent = MISSING - {"-", "--"} if "+" in column.counts else MISSING
    shown = {cell: tidy(cell) for cell in column.paced(column.counts) if cell not in absent}
    keys = {cell: _class_key(word) for cell, word in column.paced(shown.items())}
    leaders: dict[str, str] = {}

    def rank(cell: str) -> tuple[int, bool, bool]:
        return column.counts[cell], shown[cell].casefold() == keys[cell], not cell.isupper()

    for cell, key in column.paced(keys.items()):
        leader = leaders.setdefault(key, cell)
        if leader != cell and rank(cell) > rank(leader):
            leaders[key] = cell
    merged = {c: k for c, k in column.paced(keys.items()) if shown[c] != shown[leaders[k]]}
    if merged:
        pairs = [
            (shorten(shown[cell], 24), shorten(shown[leaders[key]], 24))
            for cell, key in islice(merged.items(), 5)
        ]
        column.say(
            "classes_merged",
            N_("In “{name}”, spellings of one class are merged: {pairs} ({where})."),
            merged,
            pairs=lambda: listing((f"“{old}” → “{new}”" for old, new in pairs), 4),
        )
    if not shown:
        column.report.say("empty_column", N_("“{name}” has no values."), name=shorten(column.name))
    index = {key: float(code) for code, key in enumerate(column.paced(leaders))}
    codes = column.values({cell: index[key] for cell, key in column.paced(keys.items())}, "text")
    return Column(column.name, "text", codes, tuple(shown[cell] for cell in leaders.values()))


def _class_key(word: str) -> str:
    """What is left of a class without its letter case, its letters' width and a full stop."""
    key = unicodedata.normalize("NFKC", word).casefold()
    if _GENOTYPE.fullmatch(key):  # AA, Aa and aa differ
        return word
    return key[:-1] if key[-1:] in (".", "。") and key[-2:-1].isalpha() else key
