"""The markup of a lesson's captions and cards. docs/format.md describes it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bvstudio.demos.core.description import Typeset, Words

Span = Words | Typeset

# The colours that words can take, by the names of their marks.
COLOURS = {
    **{name: name for name in ("truth", "fit", "mean_fit", "train", "validation", "test")},
    **{name: name for name in ("bias", "variance", "noise", "chosen", "hand", "slope")},
    **{f"class{index + 1}": f"class{index}" for index in range(8)},
}

_SPECIAL = r"[\\*$\[\]?？]"
ESCAPE = rf"\\(?P<escaped>{_SPECIAL})"
# As in Pandoc, a formula hugs its dollars, so "$5 and $10" stays text.
FORMULA = r"\$\$(?P<displayed>.+?)\$\$|\$(?=\S)(?P<latex>[^$\n]*[^$\s])\$(?!\d)"
_TOKEN = re.compile(
    rf"{ESCAPE}|{FORMULA}|(?P<bold>\*\*)|(?P<open>\[)|\]\((?P<colour>{'|'.join(COLOURS)})\)|."
)
_SENTENCE_END = re.compile(
    rf"{ESCAPE}|{FORMULA}|(?P<end>(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)"
    r"[.?!](?:\*\*)?(?: +(?![a-z]| )|$)|[。？！](?:\*\*)?(?![”）]) *)"
)


def escaped(text: str) -> str:
    """Markup that shows as this text."""
    return re.sub(_SPECIAL, r"\\\g<0>", text)


def unescaped(markup: str) -> str:
    return re.sub(ESCAPE, r"\g<escaped>", markup)


def _styled(row: str) -> list[tuple[int, Span]]:
    """Each character or formula with its place in the row. A mark with no partner is text."""
    tokens = list(_TOKEN.finditer(row))
    bold, roles, marks = [False] * len(tokens), ["ink"] * len(tokens), set[int]()
    starts: dict[str, int] = {}
    for index, token in enumerate(tokens):
        kind = token.lastgroup
        if kind == "bold" and kind in starts and row[token.start() - 1] != " ":
            start = starts.pop(kind)
            bold[start:index] = [True] * (index - start)
            marks |= {start, index}
        elif kind == "open" or (kind == "bold" and row[token.end() :][:1].strip()):
            starts[kind] = index
        elif kind == "colour" and "open" in starts:
            start = starts.pop("open")
            roles[start:index] = [COLOURS[token[kind]]] * (index - start)
            marks |= {start, index}
        elif token[0] == "]":
            starts.pop("open", None)
    return [
        (
            token.start(),
            Typeset(latex, roles[index])
            if (latex := token["displayed"] or token["latex"])
            else Words(token["escaped"] or token[0], roles[index], bold[index]),
        )
        for index, token in enumerate(tokens)
        if index not in marks
    ]


def _joined(spans: list[Span]) -> list[Span]:
    line: list[Span] = []
    for span in spans:
        last = line[-1] if line else None
        if (
            isinstance(span, Words)
            and isinstance(last, Words)
            and (last.role, last.bold) == (span.role, span.bold)
        ):
            line[-1] = replace(last, text=last.text + span.text)
        else:
            line.append(span)
    return line


def read_row(row: str) -> list[Span]:
    return _joined([span for _, span in _styled(row)])


def is_question(row: str) -> bool:
    return bool(re.search(r"(?<!\\)[?？](\*\*)? *$", row))


def read_sentences(row: str) -> Iterator[tuple[bool, list[Span]]]:
    """A row as runs of statements and of questions, each with whether it asks."""
    asks: list[bool] = []
    ends = [match.end() for match in _SENTENCE_END.finditer(row) if match["end"]]
    for end in (*ends, len(row)):
        asks += [is_question(row[len(asks) : end])] * (end - len(asks))
    for asking, run in groupby(_styled(row), lambda placed: asks[placed[0]]):
        yield asking, _joined([span for _, span in run])


def plain(markup: str) -> str:
    """The words without their marks, and formulas as their LaTeX."""
    return "\n".join(
        "".join(span.text if isinstance(span, Words) else span.latex for span in read_row(row))
        for row in markup.splitlines()
    )
