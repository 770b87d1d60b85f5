"""A description's working and tables as a small LaTeX document."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from bvstudio.demos.core.description import (
    Cell,
    Description,
    Fraction,
    Grid,
    Line,
    Part,
    Typeset,
    Words,
    Working,
)
from bvstudio.scenes.lesson import NO_SLIDE, Slide
from bvstudio.scenes.markup import Span, read_row
from bvstudio.text import tr

MAX_ROWS = 200

_GREEK = {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδζηθικλμνξπρστυφχψω"
}
_SYMBOLS = _GREEK | {
    "ε": r"\varepsilon", "Δ": r"\Delta", "Σ": r"\sum", "∑": r"\sum", "Π": r"\prod",
    "−": "-", "×": r"\times", "·": r"\cdot", "÷": r"\div", "±": r"\pm", "∗": "*",
    "≈": r"\approx", "≠": r"\neq", "≤": r"\leq", "≥": r"\geq", "≡": r"\equiv",
    "≪": r"\ll", "≫": r"\gg", "∝": r"\propto", "∈": r"\in", "∉": r"\notin",
    "⊂": r"\subset", "⊆": r"\subseteq", "∧": r"\wedge", "‖": r"\|", "′": "'", "″": "''",
    "←": r"\leftarrow", "→": r"\rightarrow", "↑": r"\uparrow", "↓": r"\downarrow",
    "⇒": r"\Rightarrow", "∂": r"\partial", "∇": r"\nabla", "∞": r"\infty", "√": r"\surd",
    "…": r"\ldots", "⋯": r"\cdots", "⋮": r"\vdots", "°": r"{}^\circ", "½": r"\tfrac{1}{2}",
    "•": r"\bullet", "●": r"\bullet", "★": r"\bigstar", "✓": r"\checkmark", "ℓ": r"\ell",
    "\u2009": r"\,", "\u202f": r"\,", "\u2002": r"\enspace", "\u2003": r"\quad",
}  # fmt: skip
_HARMLESS = {
    *_SYMBOLS.values(),
    *re.findall(
        r"\S+",
        r"\frac \tfrac \sqrt \hat \bar \tilde \overline \text \mathrm \mathbf \mathbb \left \right"
        r" \log \ln \exp \min \max \arg \sin \cos \le \ge \ne \to \mid \dots \top \epsilon \Sigma"
        r" \operatorname \qquad \; \! \{ \} \%",
    ),
}
_ESCAPES = {
    **{char: "\\" + char for char in "&%$#_{}"},
    # After the \\ that ends a row, a bare [ or * would be its argument.
    **{char: "{" + char + "}" for char in "[]*"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}",
    "—": "---", "–": "--", "“": "``", "”": "''",
}  # fmt: skip
_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar"}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵏᵗᵈᵀ", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₜᵥₓ"
_SCRIPTS = f"[{_RAISED}{_LOWERED}]"
_ACCENTED = rf"[^\W\d_][{''.join(_ACCENTS)}]|[ŷȳŵŝ]"
_LETTER = rf"(?!{_ACCENTED}|{_SCRIPTS}|[{''.join(_SYMBOLS)}])[^\W\d]"
_FUNCTIONS = "log|ln|exp|sin|cos|tanh|tan|min|max"
# Two small letters are a product, such as wx, unless they are one of these words.
_WORD = rf"(?:{_LETTER}){{3,}}|[A-Z]{{2}}|\b(?:of|in|is|to|if|or|at|on|no|so)\b"
_MATH = re.compile(
    rf"(?P<accented>{_ACCENTED})|(?P<scripts>{_SCRIPTS}+)"
    r"|√(?P<root>\((?:[^()]|\([^()]*\))*\)|[\d.]+|[A-Za-z])"
    rf"| ?(?P<function>(?:{_FUNCTIONS})(?![A-Za-z_]))"
    rf"|(?P<word> ?(?:{_WORD})(?: (?:{_WORD}))* ?)"
    r"|(?P<comma>(?<=\d),(?=\d{3}))|(?P<gap> {2,})|.",
    re.DOTALL,
)
_IN_TEXT = re.compile(
    rf"((?:{_ACCENTED}|(?<![A-Za-z])[A-Za-z](?={_SCRIPTS})|{_SCRIPTS}|[{''.join(_SYMBOLS)}])+)"
)
_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


def _escape(text: str) -> str:
    spaced = (char if char.isprintable() else " " for char in text)
    return "".join(_ESCAPES.get(char, char) for char in spaced)


def text_latex(text: str) -> str:
    """Words as they read: nothing in them acts as a command."""
    pieces = _IN_TEXT.split(re.sub("-(?=-)", "-\u2009", text))
    return "".join(f"${math_latex(p)}$" if i % 2 else _escape(p) for i, p in enumerate(pieces))


def math_latex(text: str) -> str:
    """Mathematics in Unicode, such as ∂L/∂w₁, for LaTeX's mathematics mode."""
    spaced = _MATH.sub(_math_token, text)
    # A command needs a space after it only before a letter.
    return re.sub("\0(?=[A-Za-z])", " ", spaced).replace("\0", "")


def _math_token(match: re.Match[str]) -> str:
    token = match[0]
    match match.lastgroup:
        case "accented":
            apart = unicodedata.normalize("NFD", token)
            return f"{_ACCENTS[apart[-1]]}{{{math_latex(apart[0])}}}"
        case "scripts":
            runs = groupby(token, lambda char: "^" if char in _RAISED else "_")
            scripts = [f"{mark}{{{unicodedata.normalize('NFKC', ''.join(r))}}}" for mark, r in runs]
            # LaTeX allows one of each to a symbol.
            return ("{}" if len(scripts) > 2 else "").join(scripts).replace("−", "-")
        case "root":
            return rf"\sqrt{{{math_latex(match['root'].removeprefix('(').removesuffix(')'))}}}"
        case "function":
            return f"\\{match['function']}\0"
        case "comma":
            return "{,}"
        case "gap":
            return "\\quad\0"
    if token in _SYMBOLS:
        return _SYMBOLS[token] + "\0" * _SYMBOLS[token][-1].isalpha()
    if token == "*" and match.string[: match.start()][-1:].isalpha():
        return "{}^{*}{}"
    if re.fullmatch(r"[A-Za-z0-9 +\-=/()<>|,.:;!?*\[\]]", token):
        return token
    return rf"\text{{{_escape(token)}}}"


def _math_part(part: Part) -> str:
    if isinstance(part, Fraction):
        return rf"\frac{{{math_latex(part.top)}}}{{{math_latex(part.bottom)}}}"
    if isinstance(part, Typeset):
        return part.latex + " "
    text = part if isinstance(part, str) else part.text
    return re.sub(r"(\\[A-Za-z]+)$", r"\1 ", math_latex(text))


def line_latex(line: Line) -> str:
    pieces = []
    for wordy, run in groupby(line, lambda part: isinstance(part, Words)):
        parts = list(run)
        if wordy:
            pieces += [_cell(part) for part in parts if isinstance(part, Words)]
            continue
        math = "".join(map(_math_part, parts))
        style = r"\displaystyle " * any(isinstance(part, Fraction | Typeset) for part in parts)
        # Spaces beside words count only outside the dollars.
        lead, trail = " " * math.startswith(" "), " " * math.endswith(" ")
        pieces.append(f"{lead}${style}{math.strip()}${trail}" if math.strip() else math)
    return "".join(pieces).strip()


def _cell(cell: str | Cell | Words) -> str:
    if isinstance(cell, str):
        return text_latex(cell)
    return rf"\textbf{{{text_latex(cell.text)}}}" if cell.bold else text_latex(cell.text)


def _table(grid: Grid) -> Iterator[str]:
    total = len(grid.rows)
    first = max(min((grid.current or 0) - MAX_ROWS // 2, total - MAX_ROWS), 0)
    rows = [grid.rows[index] for index in range(first, min(first + MAX_ROWS, total))]
    width = max(len(row) for row in (grid.header, *rows, [""]))

    def row_latex(row: Sequence[str | Cell]) -> str:
        return " & ".join(map(_cell, row)) + r" \\"

    yield rf"\begin{{longtable}}[l]{{{('l' * grid.names + 'r' * width)[:width]}}}"
    yield r"\toprule"
    if grid.header:
        yield from (row_latex(grid.header), r"\midrule")
    yield from map(row_latex, rows)
    yield from (r"\bottomrule", r"\end{longtable}")
    if len(rows) < total:
        yield text_latex(
            tr(
                "Rows {first}–{last} of {count}",
                first=first + 1,
                last=first + len(rows),
                count=total,
            )
        )


def _span(span: Span) -> str:
    """A lesson's formula stays one only if it can do nothing but set mathematics."""
    if isinstance(span, Words):
        return _cell(span)
    rest = re.sub(r"\\(?:[A-Za-z]+|.)", lambda m: "" if m[0] in _HARMLESS else "\\", span.latex)
    depths = list(accumulate((char == "{") - (char == "}") for char in rest)) or [0]
    sound = rest.isascii() and min(depths) >= 0 == depths[-1]
    sound = sound and not re.search(r"[\\%#&$]|\^\^", rest)
    return f"${span.latex}$" if sound else text_latex(span.latex)


def latex_document(words: Description, caption: str = "", slide: Slide = NO_SLIDE) -> str:
    """`caption` is markup."""
    title = f"{slide.number}. {slide.title}" if slide.number else slide.title
    blocks = [rf"\section*{{{text_latex(title)}}}"] if title else []
    blocks += ["".join(map(_span, read_row(row))) for row in caption.splitlines()]
    items: list[Working | Grid] = [*words.working.values(), *words.tables.values()]
    for item in items:
        if item.title:
            blocks.append(rf"\subsection*{{{text_latex(item.title)}}}")
        if isinstance(item, Grid):
            blocks.append("\n".join(_table(item)))
        else:
            blocks += filter(None, map(line_latex, item.lines))
    body = "\n\n".join(blocks)
    chinese = bool(_CHINESE.search(body))
    preamble = [
        f"% !TeX program = {'xelatex' if chinese else 'pdflatex'}",
        rf"\documentclass{{{'ctexart' if chinese else 'article'}}}",
        r"\usepackage{amsmath,amssymb,booktabs,longtable,parskip}",
        r"\usepackage[margin=2cm]{geometry}",
        r"\begin{document}",
        r"\raggedright",
    ]
    return "\n".join([*preamble, "", body, "", r"\end{document}", ""])
