"""LaTeX as runs of text, for slides: on one line, with raised and lowered scripts."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from bvstudio.figures.kit.typeset import MAX_LATEX

_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "˙": "\u0307"}
_SPACED = set("=≈≠<>≤≥←→+−×±∈")
_SCRIPTS = {
    **dict.fromkeys(("msub", "munder"), (-1,)),
    **dict.fromkeys(("msup", "mover"), (1,)),
    **dict.fromkeys(("msubsup", "munderover"), (-1, 1)),
}
_STACKED = {"mfrac", "msqrt", "mroot", "mtable", "munder", "munderover", "msubsup"}


@dataclass(frozen=True)
class MathRun:
    text: str
    # 1 is raised, and −1 lowered.
    level: int = 0


def as_mathml(latex: str) -> Element | None:
    try:
        return convert_to_element(latex) if len(latex) <= MAX_LATEX else None
    except Exception:  # The library has no error type of its own, and teachers type the LaTeX.
        return None


def is_stacked(latex: str) -> bool:
    """Whether one line of text would do the formula badly, as it does a fraction."""
    root = as_mathml(latex)
    return root is not None and any(node.tag in _STACKED for node in root.iter())


def math_runs(latex: str) -> list[MathRun]:
    """LaTeX that cannot be read stays as it was typed."""
    root = as_mathml(latex)
    return [MathRun(latex)] if root is None else list(_runs(root, 0))


def _runs(node: Element, level: int) -> Iterator[MathRun]:
    parts = list(node)
    if not parts:
        text = " " if node.tag == "mspace" else unescape(node.text or "")
        if node.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():
            text = f"{text}\u2009"
        yield MathRun(text, level)
    elif node.tag == "mover" and (accent := _ACCENTS.get(unescape(parts[-1].text or ""))):
        for run in _runs(parts[0], level):
            yield replace(run, text=unicodedata.normalize("NFC", run.text + accent))
    elif node.tag in _SCRIPTS:
        yield from _runs(parts[0], level)
        for script, way in zip(parts[1:], _SCRIPTS[node.tag], strict=False):
            if level:  # Text has only one height of script.
                yield MathRun("^" if way > 0 else "_", level=level)
            yield from _grouped(script, level) if level else _runs(script, way)
    elif node.tag == "mfrac":
        # A choice, n over k, is a fraction without its bar.
        bar = ", " if node.get("linethickness") == "0" else "/"
        yield from _grouped(parts[0], level)
        yield MathRun(bar, level=level)
        yield from _grouped(parts[-1], level)
    elif node.tag in ("msqrt", "mroot"):
        for index in parts[1:]:
            yield from _runs(index, 1)
        yield MathRun("√", level=level)
        yield from _grouped(parts[0], level)
    else:
        yield from _in_a_row(parts, {"mtable": "; ", "mtr": "  "}.get(node.tag, ""), level)


def _in_a_row(parts: list[Element], between: str, level: int) -> Iterator[MathRun]:
    before = "("
    for index, part in enumerate(parts):
        runs = list(_runs(part, level))
        text = "".join(run.text for run in runs)
        after = unescape(parts[index + 1].text or "") if index + 1 < len(parts) else "."
        if index and between:
            yield MathRun(between, level=level)
        # A sign that follows an operator or an opening bracket belongs to its number.
        if text in _SPACED and not level and before not in _SPACED and before not in "([,":
            runs = [MathRun(f" {text} ")]
        elif text == "," and not level:
            runs = [MathRun(", ")]
        elif part.tag == "mfrac" and after not in {*_SPACED, *",.)]"}:
            # Or 1/N x would read as 1/(Nx).
            runs = [MathRun("(", level=level), *runs, MathRun(")", level=level)]
        yield from runs
        before = text or before


def _grouped(node: Element, level: int) -> list[MathRun]:
    """In brackets, unless it is one symbol with its scripts."""
    runs = list(_runs(node, level))
    if sum(run.level == level for run in runs if run.text != "∂") <= 1:
        return runs
    return [MathRun("(", level=level), *runs, MathRun(")", level=level)]
