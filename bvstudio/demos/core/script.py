"""A script that a student can run: paragraphs of Python, each under one comment.

A paragraph is a template. `$name` becomes a literal, so users' text can only ever be text, unless
the value is our own `Source`. A line that ends in `#if name` or `#unless name` depends on a value.
"""

import ast
import math
import re
from collections.abc import Iterable, Mapping
from string import Template
from textwrap import dedent

import numpy as np

from bvstudio.engine.basics import Floats
from bvstudio.text import shorten, tr

# A table with more cells is read from a file, where there is one to write.
MOST_HELD = 1500
_WIDTH = 88
# A script imports those of these names that it uses.
_IMPORTS = {
    "itertools": "import itertools",
    "warnings": "import warnings",
    "zlib": "import zlib",
    "Path": "from pathlib import Path",
    "SimpleNamespace": "from types import SimpleNamespace",
    "plt": "import matplotlib.pyplot as plt",
    "np": "import numpy as np",
    **{
        name: f"from {module} import {name}"
        for module, names in {
            "numpy.polynomial": "Legendre Polynomial",
            "scipy.interpolate": "CubicSpline",
            "sklearn.ensemble": "RandomForestClassifier RandomForestRegressor",
            "sklearn.linear_model": "Lasso LassoLars LogisticRegression Ridge",
            "sklearn.metrics": "confusion_matrix roc_auc_score",
            "sklearn.preprocessing": "PolynomialFeatures StandardScaler",
        }.items()
        for name in names.split()
    },
}
_CONDITION = re.compile(r"(.*?) *#(if|unless) (\w+)")
_CHINESE_FONTS = """
plt.rcParams["font.sans-serif"] = [
    "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans CJK JP",
    "WenQuanYi Zen Hei", "DejaVu Sans",
]"""


class Source(str):
    """Python that we wrote. Never make one of users' text."""


def literal(value: object) -> str:
    if isinstance(value, Source):
        return value
    if isinstance(value, np.ndarray):
        return f"np.array({literal(value.tolist())})"
    if isinstance(value, np.generic):
        return literal(value.item())
    if isinstance(value, float):
        if not math.isfinite(value):
            return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
        return repr(value)
    if isinstance(value, Mapping):
        items = [f"{literal(key)}: {literal(item)}" for key, item in value.items()]
        if len(line := ", ".join(items)) < 60:
            return "{" + line + "}"
        return "{\n" + "".join("    " + i.replace("\n", "\n    ") + ",\n" for i in items) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(literal, value)) + "," * (len(value) == 1) + ")"
    if isinstance(value, list):
        return _listed(map(literal, value))
    text = repr(value)
    plain = isinstance(value, str) and not {'"', "'"} & set(value)
    return f'"{text[1:-1]}"' if plain else text


def _listed(items: Iterable[str]) -> str:
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _WIDTH:
            lines.append("")
        lines[-1] += item + ", "
    if len(lines) == 1:
        return f"[{lines[0][:-2]}]"
    return "[\n" + "".join(f"    {line.rstrip()}\n" for line in lines) + "]"


def shown(text: str) -> str:
    """Users' text for Matplotlib, which reads $…$ as mathematics and hides a label after _."""
    return " " * text.startswith("_") + shorten(text, 60).replace("$", r"\$")


class Script:
    """`file` is the Python for the path of a CSV beside the script, or "" if there can be none."""

    def __init__(self, title: str, file: Source) -> None:
        self.title, self._file = title, file
        self._paragraphs: list[str] = []
        # The columns of that CSV, if the script reads it.
        self.filed: Mapping[str, Floats] = {}
        self._chinese = False

    def add(self, comment: str, template: str, /, **values: object) -> None:
        """The comment is our own text. A paragraph that is there already is not repeated."""
        lines = []
        for line in dedent(template).strip("\n").rstrip().split("\n"):
            if not (found := _CONDITION.fullmatch(line)):
                lines.append(line)
            elif bool(values[found[3]]) == (found[2] == "if"):
                lines.append(found[1])
        code = Template("\n".join(lines))
        text = code.substitute({name: literal(values[name]) for name in code.get_identifiers()})
        self._chinese |= bool(re.search("[\u3000-\u9fff]", text))
        paragraph = "".join(f"# {line}\n" for line in comment.splitlines()) + text
        if paragraph not in self._paragraphs:
            self._paragraphs.append(paragraph)

    def table(self, comment: str, columns: Mapping[str, Floats]) -> None:
        """Define `table`, a dictionary of equally long columns of floats. A script has one."""
        if self._file and sum(map(len, columns.values())) > MOST_HELD:
            self.filed = columns
            template = """
            cells = np.loadtxt($file, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
            table = dict(zip($names, cells.T))
            """
            self.add(comment, template, file=self._file, names=list(columns))
            return

        def array(values: Floats) -> Source:
            cells = (literal(value).removesuffix(".0") for value in values.tolist())
            return Source(f"np.array({_listed(cells)}, float)")

        self.add(comment, "table = $table", table={k: array(v) for k, v in columns.items()})

    def streams(self, seed: int) -> None:
        """Define `stream`, which gives the figure's own random numbers."""
        template = """
        def stream(use):
            return np.random.RandomState([$seed, zlib.crc32(use.encode())])
        """
        comment = tr("Each use of chance has its own random numbers, the same as in the figure.")
        self.add(comment, template, seed=seed)

    def result(self, template: str, /, **values: object) -> None:
        """The template defines `result`."""
        printing = """
            np.set_printoptions(precision=5, threshold=30, legacy="1.25")
            for key, value in result.items():
                print(key, "=", value)
        """
        self.add(tr("The numbers."), dedent(template).rstrip() + dedent(printing), **values)

    def plot(self, template: str, /, **values: object) -> None:
        self.add(tr("The plot."), dedent(template).rstrip() + "\nplt.show()", **values)

    def paragraphs(self) -> list[str]:
        """The imports come first."""
        # The table's cells can be many, and name nothing but NumPy.
        code = "\n".join(own for own in self._paragraphs if len(own) < 100_000)
        used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        imports = "\n".join(line for name, line in _IMPORTS.items() if name in used)
        fonts = "\n" + _CHINESE_FONTS if self._chinese else ""
        return [imports + fonts, *self._paragraphs]
