"""A split's sums as a blackboard has them, with the counts as fractions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from bvstudio.demos.core.description import Fraction, Line, Math, Part, Words
from bvstudio.demos.split.common.conditions import branch_words, brief_words
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores
from bvstudio.engine.basics import Ints
from bvstudio.engine.information import TIE
from bvstudio.engine.trees.splits import Criterion
from bvstudio.text import fixed, subscript, tr

T = TypeVar("T", bound=Hashable)
Step = list[Line]

# Branches beyond this many get no line of their own, and sums stop at this many terms.
MAX_BRANCH_LINES = 20
MAX_TERMS = 8
# More branches than this, all pure, share a line.
MAX_PURE_LINES = 5
_INDENT = " " * 4
_WEIGHT = Fraction("|Dᵢ|", "|D|")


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
    for item, times in groups[:MAX_TERMS]:
        parts += [(f" {sign} " if parts else lead) + (f"{times} × " if times > 1 else "")]
        parts += term(item)
    return parts + [f" {sign} ⋯"] * (len(groups) > MAX_TERMS)


def _shares(counts: Ints, by_class: bool) -> list[Fraction]:
    """Zero counts add nothing to a sum, and are left out."""
    total, present = str(counts.sum()), counts.nonzero()[0].tolist()
    if by_class and len(present) <= 5:
        return [Fraction(str(counts[k]), total, class_role(k)) for k in present]
    share = {n: Fraction(str(n), total) for n in set(counts.tolist())}
    return [share[n] for n in counts.tolist() if n]


def entropy_line(name: str, counts: Ints, value: float, by_class: bool = True) -> Line:
    terms = _sum(_shares(counts, by_class), lambda p: [p, " log ", p], "−", " = −")
    return [name, *terms, Math(f" = {bits(value)}", bold=True)]


def gini_line(name: str, counts: Ints, value: float) -> Line:
    terms = _sum(_shares(counts, True), lambda p: ["(", p, ")²"], "−", " = 1 − ")
    return [name, *terms, Math(f" = {bits(value)}", bold=True)]


def _weighted(name: str, symbol: str, sizes: Ints, each: Iterable[float], value: float) -> Step:
    total = str(sizes.sum())
    pairs = [pair for pair in zip(sizes.tolist(), each, strict=True) if pair[0]]
    terms = _sum(
        pairs, lambda p: [Fraction(str(p[0]), total), f" × {bits(p[1])}"], "+", _INDENT + "= "
    )
    # An ID has a branch a row, too many to write out one by one.
    by_hand = sum(n * size * _written(h) for (size, h), n in Counter(pairs).items()) / int(total)
    return [
        [f"{name} = Σ ", _WEIGHT, f" × {symbol}(Dᵢ)"],
        [*terms, _comes_to(value, by_hand, "chosen" if symbol == "Gini" else "ink")],
    ]


def branch_steps(trial: SplitScores | None) -> int:
    return min(trial.split.branches, MAX_BRANCH_LINES) if trial and trial.split else 0


def last_step(trial: SplitScores | None, criterion: Criterion) -> int:
    """The working has a step for the node, one for each branch, and then the criterion's sums."""
    steps = branch_steps(trial)
    return steps and steps + {"gini": 1, "gain": 2, "gain_ratio": 4}[criterion]


def worked(
    scoring: NodeScores, trial: SplitScores | None, criterion: Criterion, step: int | None = None
) -> list[Line]:
    """The lines up to and with `step`, or all."""
    steps = islice(_steps(scoring, trial, criterion), None if step is None else step + 1)
    return list(chain.from_iterable(steps))


def _steps(scoring: NodeScores, trial: SplitScores | None, criterion: Criterion) -> Iterator[Step]:
    by_gini = criterion == "gini"
    symbol, line = ("Gini", gini_line) if by_gini else ("H", entropy_line)
    yield [line(f"{symbol}(D)", scoring.counts, scoring.gini if by_gini else scoring.entropy)]
    if trial is None or trial.split is None:
        return
    each, sizes = (trial.ginis if by_gini else trial.entropies).tolist(), trial.counts.sum(axis=1)
    alike = len(each) > MAX_PURE_LINES and not any(each)
    for i in range(branch_steps(trial)):
        if not alike or i == 0:
            yield [line(f"{symbol}(D{subscript(i + 1)})", trial.counts[i], each[i])]
        else:
            yield [[Words(tr("Every other branch also has")), f" {symbol}(Dᵢ) = 0"]] * (i == 1)
    if by_gini:
        yield _weighted("Gini(D, A)", symbol, sizes, each, trial.gini)
        return
    after, gain, information = trial.conditional_entropy, trial.gain, trial.split_information
    yield _weighted("H(D|A)", symbol, sizes, each, after)
    difference = " = H(D) − H(D|A)", f" = {bits(scoring.entropy)} − {bits(after)}"
    by_hand = _written(scoring.entropy) - _written(after)
    yield [[Words(tr("Gain")), *difference, _comes_to(gain, by_hand)]]
    if criterion == "gain":
        return
    yield [
        ["S = −Σ ", _WEIGHT, " log ", _WEIGHT],
        entropy_line(_INDENT[1:], sizes, information, by_class=False),
    ]
    ratio: Part = Words(" " + tr("(undefined, since S = 0)"), "warning")
    if information:
        ratio = _comes_to(trial.gain_ratio, _written(gain) / (_written(information) or np.nan))
    quotient = Fraction(bits(gain), bits(information))
    yield [[Words(tr("Gain ratio")), " = ", Fraction(tr("Gain"), "S"), " = ", quotient, ratio]]


def working_title(scoring: NodeScores, trial: SplitScores | None, criterion: Criterion) -> str:
    title = tr("The node D")
    if trial and trial.split:
        title = tr("A: {split}", split=brief_words(scoring.rows, trial.split))
    return title if criterion == "gini" else tr("{title} (logarithms to base 2)", title=title)


def branch_name(scoring: NodeScores, trial: SplitScores, branch: int, most: int = 40) -> str:
    assert trial.split
    return branch_words(scoring.rows, trial.split.condition(branch), most)
