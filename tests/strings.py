"""Print the .po entries that are still missing: python -m tests.strings [PATH ...]"""

import ast
import sys
from pathlib import Path

import polib

from bvstudio.data.builtin import BUILTINS, builtin
from bvstudio.data.table import Table
from bvstudio.text import catalogue

SOURCE = Path(__file__).parents[1] / "bvstudio"


def marked(*paths):
    """Every translatable string in the source files, in order. A plural counts by its singular."""
    found = {}
    for path in map(Path, paths or [SOURCE]):
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                match node:
                    case ast.Call(ast.Name("tr" | "trn" | "N_"), [ast.Constant(str(text)), *_]):
                        found[text] = file
    return found


def table_words():
    """Names and classes in the built-in tables, which are translated where Chinese is given."""
    tables = [table for table in map(builtin, BUILTINS) if isinstance(table, Table)]
    return {word for table in tables for c in table.columns for word in (c.name, *c.levels)}


if __name__ == "__main__":
    for text in marked(*sys.argv[1:]):
        if text not in catalogue("zh_CN"):
            print(polib.POEntry(msgid=text, msgstr="").__unicode__(wrapwidth=0))
