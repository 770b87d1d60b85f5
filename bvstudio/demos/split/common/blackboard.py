"""A split's sums as a blackboard has them, with the counts as fractions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from bvstudio.demos.core.description import Fraction, Line, Math, Part, Words
from bvstudio.demos.split.common.amounts import amount, row_weight
from bvstudio.demos.split.common.conditions import branch_words, cell_words
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores
from bvstudio.engine.basics import Bools
from bvstudio.engine.information import TIE
from bvstudio.engine.trees.nodes import Tally
from bvstudio.engine.trees.splits import Criterion, Weights
from bvstudio.text import bracket, exact, fixed, num, subscript, tr

T = TypeVar("T", bound=Hashable)
Step = list[Line]

# Branches beyond this many get no line of their own, and sums stop at this many terms.
MAX_BRANCH_LINES = 20
MAX_TERMS = 8
# A sum or a finished working with more terms or branches than that shows only this many.
_SAMPLES = 3
# A sum over more classes than this shows its first and last terms.
_MAX_CLASS_TERMS = 4
# More branches than this, all pure, share a line.
MAX_PURE_LINES = 5
_INDENT = " " * 4
# Stands for lines that are left out.
GAP: Line = [Math("⋮", "muted")]
# The rows that have the feature.
KNOWN = "D̃"
# A sum of squares writes out this many terms, if they are among the node's first rows.
_SQUARES_WRITTEN, _ROWS_SEARCHED = 2, 500


def class_role(index: int) -> str:
    return f"class{index}"


def bits(value: float, decimals: int = 4) -> str:
    """Working has one decimal more than tables, so that it adds up to theirs."""
    return str(round(value)) if abs(value - round(value)) <= TIE else fixed(value, decimals)


def _comes_to(value: float, by_hand: float, role: str = "chosen") -> Math:
    """A result. It takes ≈ where the rounded numbers before it would give another last digit."""
    sign = "=" if fixed(by_hand, 4) == fixed(value, 4) else "≈"
    return Math(f" {sign} {bits(value)}", role, bold=True)


def _written(value: float) -> float:
    return float(fixed(value, 4))


def _sum(items: Sequence[T], term: Callable[[T], list[Part]], sign: str, lead: str) -> list[Part]:
    """Terms joined by a sign. A long sum gathers equal terms, and a very long one is cut short."""
    groups = list(Counter(items).items()) if len(items) > 5 else [(item, 1) for item in items]
    parts: list[Part] = []
    for item, times in groups if len(groups) <= MAX_TERMS else [(i, 1) for i in items[:_SAMPLES]]:
        parts += [(f" {sign} " if parts else lead) + (f"{times} × " if times > 1 else "")]
        parts += term(item)
    return parts + [f" {sign} ⋯"] * (len(groups) > MAX_TERMS)


def _class_sum(counts: Weights, term: Callable[[Fraction], list[Part]], lead: str) -> list[Part]:
    """Zero counts add nothing to a sum, and are left out."""
    total, present = amount(counts.sum()), counts.nonzero()[0].tolist()
    shares = [Fraction(amount(counts[k]), total, class_role(k)) for k in present]
    if len(shares) <= _MAX_CLASS_TERMS:
        return _sum(shares, term, "−", lead)
    if len(set(counts[present].tolist())) == 1:
        return [f"{lead}{len(shares)} × ", *term(Fraction(amount(counts.max()), total))]
    return [lead, *term(shares[0]), " − ⋯", " − ", *term(shares[-1])]


def _entropy_term(p: Fraction) -> list[Part]:
    return [p, " log ", p]


def entropy_line(name: str, counts: Weights, value: float) -> Line:
    return [name, *_class_sum(counts, _entropy_term, " = −"), Math(f" = {bits(value)}", bold=True)]


def gini_line(name: str, counts: Weights, value: float) -> Line:
    terms = _class_sum(counts, lambda p: ["(", p, ")²"], " = 1 − ")
    return [name, *terms, Math(f" = {bits(value)}", bold=True)]


def _split_information_line(sizes: Weights, value: float) -> Line:
    total = amount(sizes.sum())
    terms = _sum(
        [n for n in sizes.tolist() if n],
        lambda n: _entropy_term(Fraction(amount(n), total)),
        "−",
        " = −",
    )
    return [_INDENT[1:], *terms, Math(f" = {bits(value)}", bold=True)]


def _weighted(
    name: str, symbol: str, d: str, sizes: Weights, each: Iterable[float], value: float, role: str
) -> Step:
    total = amount(sizes.sum())
    pairs = [pair for pair in zip(sizes.tolist(), each, strict=True) if pair[0]]
    terms = _sum(
        pairs, lambda p: [Fraction(amount(p[0]), total), f" × {bits(p[1])}"], "+", _INDENT + "= "
    )
    # An ID has a branch a row, too many to write out one by one.
    by_hand = sum(n * size * _written(h) for (size, h), n in Counter(pairs).items()) / sizes.sum()
    return [
        [f"{name} = Σ ", Fraction(f"|{d}ᵢ|", f"|{d}|"), f" × {symbol}({d}ᵢ)"],
        [*terms, _comes_to(value, by_hand, role)],
    ]


def branch_steps(trial: SplitScores | None) -> int:
    return min(trial.split.branches, MAX_BRANCH_LINES) if trial and trial.split else 0


def last_step(trial: SplitScores | None, criterion: Criterion) -> int:
    """The working has a step for the node, one for each branch, and then the criterion's sums."""
    steps = branch_steps(trial)
    return steps and steps + {"gini": 1, "gain": 2, "gain_ratio": 4, "squares": 1}[criterion]


def worked(
    scoring: NodeScores, trial: SplitScores | None, criterion: Criterion, step: int | None = None
) -> list[Line]:
    """The lines up to and with `step`, or all."""
    steps = (_squares_steps if criterion == "squares" else _steps)(scoring, trial, criterion)
    shown = list(islice(steps, None if step is None else step + 1))
    after = branch_steps(trial) + 1
    if len(shown) > after and sum(map(bool, shown[1:after])) > MAX_TERMS:
        shown[_SAMPLES + 1 : after] = [[GAP]]
    lines = list(chain.from_iterable(shown))
    if trial and trial.shares_rows and (step is None or step >= last_step(trial, criterion)):
        lines.append(_sharing_line(trial))
    return lines


def _rho(scoring: NodeScores, trial: SplitScores) -> Fraction:
    return Fraction(amount(trial.counts.sum()), amount(scoring.counts.sum()))


def _known_line(scoring: NodeScores, trial: SplitScores) -> Line:
    words = Words(" " + tr("holds the rows that have A:") + " ")
    return [KNOWN, words, "ρ = ", Fraction(f"|{KNOWN}|", "|D|"), " = ", _rho(scoring, trial)]


def _sharing_line(trial: SplitScores) -> Line:
    sizes = trial.branches.weights
    parts: list[Part] = [Words(tr("The others go down every branch, weighted") + " ")]
    for size in sizes[:MAX_TERMS].tolist():
        parts += [Fraction(amount(size), amount(sizes.sum())), ", "]
    return parts[:-1] if len(sizes) <= MAX_TERMS else [*parts, "⋯"]


def _steps(scoring: NodeScores, trial: SplitScores | None, criterion: Criterion) -> Iterator[Step]:
    by_gini = criterion == "gini"
    symbol, line = ("Gini", gini_line) if by_gini else ("H", entropy_line)
    before = scoring.gini if by_gini else scoring.entropy
    first = [line(f"{symbol}(D)", scoring.counts, before)]
    if trial is None or trial.split is None:
        yield first
        return
    d, sizes = KNOWN if trial.shares_rows else "D", trial.branches.weights
    if trial.shares_rows:
        before = trial.known_impurity(criterion)
        known = line(f"{symbol}({d})", trial.known.counts[0], before)
        first = [*first * by_gini, _known_line(scoring, trial), known]
    yield first
    each = (trial.ginis if by_gini else trial.entropies).tolist()
    alike = len(each) > MAX_PURE_LINES and not any(each)
    for i in range(branch_steps(trial)):
        if not alike or i == 0:
            yield [line(f"{symbol}({d}{subscript(i + 1)})", trial.counts[i], each[i])]
        else:
            yield [[Words(tr("Every other branch also has")), f" {symbol}({d}ᵢ) = 0"]] * (i == 1)
    after = float(sizes @ each / sizes.sum()) if by_gini else trial.conditional_entropy
    fall, difference = _written(before) - _written(after), f"{bits(before)} − {bits(after)}"
    if by_gini and not trial.shares_rows:
        yield _weighted("Gini(D, A)", symbol, d, sizes, each, trial.gini, "chosen")
        return
    if by_gini:
        by_hand = _written(scoring.gini) - trial.known_share * fall
        yield [
            *_weighted(f"Gini({d}, A)", symbol, d, sizes, each, after, "ink"),
            [
                f"Gini(D, A) = {bits(scoring.gini)}",
                " − ",
                _rho(scoring, trial),
                f" × ({difference})",
                _comes_to(trial.gini, by_hand),
            ],
        ]
        return
    gain, information = trial.gain, trial.split_information
    yield _weighted(f"H({d}|A)", symbol, d, sizes, each, after, "ink")
    terms: list[Part] = [" = H(D) − H(D|A)", f" = {difference}"]
    if trial.shares_rows:
        terms = [f" = ρ × (H({d}) − H({d}|A))", " = ", _rho(scoring, trial), f" × ({difference})"]
    yield [[Words(tr("Gain")), *terms, _comes_to(gain, trial.known_share * fall)]]
    if criterion == "gain":
        return
    weight = Fraction("|Dᵢ|", "|D|")
    formula: list[Part] = ["S = −Σ ", weight, " log ", weight]
    if trial.shares_rows:
        formula.append(Words("  " + tr("(rows without A count as a branch)"), "muted"))
    sizes = np.append(sizes, trial.lacking.sum())
    yield [formula, _split_information_line(sizes, information)]
    ratio: Part = Words(" " + tr("(undefined, since S = 0)"), "warning")
    if information:
        ratio = _comes_to(trial.gain_ratio, _written(gain) / (_written(information) or np.nan))
    quotient = Fraction(bits(gain), bits(information))
    yield [[Words(tr("Gain ratio")), " = ", Fraction(tr("Gain"), "S"), " = ", quotient, ratio]]


def _digits(value: float) -> str:
    return exact(value, 5)


def _squares_lines(scoring: NodeScores, name: str, mark: str, own: Tally, held: Bools) -> Step:
    """The mean and the sum of squares of some rows. `held` marks them among the node's first."""
    weight, mean, squares = float(own.weights[0]), float(own.means[0]), float(own.squares[0])
    if not weight:
        return [[f"RSS({name})", Math(" = 0", bold=True)]]
    node, places = scoring.node, held.nonzero()[0][:_SQUARES_WRITTEN]
    terms: list[Part] = []
    for y, w in zip(scoring.rows.train.y[node.rows[places]], node.weights[places], strict=True):
        times = "" if w == 1 else f"{row_weight(w)} × "
        terms.append(f" {'+' if terms else '='} {times}({exact(y)} − {bracket(_digits(mean))})²")
    if terms and node.weights[places].sum() < weight - 1e-9:
        terms.append(" + ⋯")
    return [
        [f"ȳ{mark} = ", Fraction(exact(mean * weight), amount(weight)), f" = {_digits(mean)}"],
        [f"RSS({name})", *terms, Math(f" = {_digits(squares)}", bold=True)],
    ]


def _squares_steps(
    scoring: NodeScores, trial: SplitScores | None, criterion: Criterion
) -> Iterator[Step]:
    rows = scoring.members[:_ROWS_SEARCHED]
    first = _squares_lines(scoring, "D", "", scoring.tally, rows >= 0)
    if trial is None or trial.split is None:
        yield first
        return
    d = KNOWN if trial.shares_rows else "D"
    branch = trial.split.branch_of(scoring.rows.train.x[trial.feature, rows])
    known, each = float(trial.known.squares[0]), trial.branches.squares
    words = Words(" " + tr("holds the rows that have A:") + " ")
    yield first + [[d, words, f"RSS({d}) = {_digits(known)}"]] * trial.shares_rows
    for i in range(branch_steps(trial)):
        mark = subscript(i + 1)
        yield _squares_lines(scoring, d + mark, mark, trial.branches[i : i + 1], branch == i)
    terms = _sum(each.tolist(), lambda value: [_digits(value)], "+", " = ")
    name, written = "RSS(D, A)", sum(float(f"{value:.5g}") for value in each[:MAX_BRANCH_LINES])
    if trial.shares_rows:
        name += f" = RSS(D) − RSS({d}) + Σ RSS({d}ᵢ)"
        terms = [f" = {_digits(scoring.squares)} − {_digits(known)}", " + ", *terms[1:]]
        written += float(f"{scoring.squares:.5g}") - float(f"{known:.5g}")
    sign = "=" if _digits(written) == _digits(trial.squares) else "≈"
    yield [[name, *terms, Math(f" {sign} {num(trial.squares, 5)}", "chosen", bold=True)]]


def working_title(scoring: NodeScores, trial: SplitScores | None, criterion: Criterion) -> str:
    title = tr("The node D")
    if trial and trial.split:
        title = tr("A: {split}", split=cell_words(scoring.rows, trial.split, 34))
    if criterion == "squares":
        return tr("{title} (RSS: sum of squares)", title=title)
    return title if criterion == "gini" else tr("{title} (logarithms to base 2)", title=title)


def branch_name(scoring: NodeScores, trial: SplitScores, branch: int, most: int = 40) -> str:
    assert trial.split
    return branch_words(scoring.rows, trial.split.condition(branch), most)
