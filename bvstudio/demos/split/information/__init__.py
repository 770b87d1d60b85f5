"""split.information: surprise, entropy and Gini of a set of class counts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bvstudio.data.roles import MAX_CLASSES
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Action, Demo, Page, Result, Settings, View
from bvstudio.demos.core.description import HELD_BACK, Cell, Description, Grid, Typeset, Working
from bvstudio.demos.core.scene_values import Changes, Predicate, SceneValues
from bvstudio.demos.core.settings import layer, typed
from bvstudio.demos.split.common.blackboard import class_role, entropy_line, gini_line
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.information import entropy, entropy_terms, gini, shares, surprise
from bvstudio.notices import UserError
from bvstudio.text import N_, UNDEFINED, exact, fixed, sentences, tr

MAX_COUNT = 1_000_000_000
# Not letters: in the formulas A is a feature, D a node and H the entropy.
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
CLASS_NAMES = tuple("X" * (k // 10) + _UNITS[k % 10] for k in range(1, MAX_CLASSES + 1))


def _clean_counts(counts: tuple[int, ...]) -> tuple[int, ...]:
    if not 1 <= len(counts) <= MAX_CLASSES:
        raise UserError(tr("counts needs from 1 to {most} classes, as in 9,5.", most=MAX_CLASSES))
    if not all(0 <= count <= MAX_COUNT for count in counts):
        raise UserError(tr("Each of counts must be from 0 to {most}.", most=f"{MAX_COUNT:,}"))
    if not any(counts):
        raise UserError(tr("At least one of counts must be above 0."))
    return counts


If = Predicate["InformationValues"]


@dataclass(frozen=True, kw_only=True)
class InformationSettings(Settings):
    counts: tuple[int, ...] = typed(
        (12, 4),
        N_("Class counts"),
        N_("How many rows each class has, as whole numbers with commas. Or drag the bars."),
        main=True,
        clean=_clean_counts,
    )


@dataclass(frozen=True, kw_only=True)
class InformationView(View):
    show_entropy: bool = layer(
        True,
        N_("Entropy"),
        N_("Turn it off to let the class work it out first."),
        answer=True,
        when=If(lambda now: now.page != "surprise"),
    )
    show_curve: bool = layer(
        True,
        N_("The curve"),
        N_("Turn it off to let the class guess how surprise depends on p."),
        answer=True,
        when=If(lambda now: now.page == "surprise"),
    )
    show_gini: bool = layer(
        True, N_("Gini"), N_("1 − Σp², CART's impurity."), when=If(lambda now: now.page == "arch")
    )
    show_half: bool = layer(
        True,
        N_("Half the entropy"),
        N_("It peaks at 0.5, as Gini does, so the shapes can be compared."),
        when=If(lambda now: now.page == "arch" and now.show_entropy),
    )


class InformationValues(InformationSettings, InformationView, SceneValues): ...


@dataclass(frozen=True, kw_only=True, eq=False)
class InformationResult(Result):
    """A class that never occurs has no surprise: NaN."""

    counts: Ints
    shares: Floats
    surprises: Floats
    terms: Floats
    entropy: float
    gini: float

    def numbers(self) -> Mapping[str, object]:
        names = "entropy", "gini", "shares", "surprises", "terms"
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, eq=False)
class InformationPicture:
    """`pair` is the first class against the rest. The curves are given at the shares `p`."""

    result: InformationResult
    pair: InformationResult
    # The entropy that equal classes would have.
    most: float
    p: Floats
    surprise: Floats
    entropy: Floats
    gini: Floats


def _measure(counts: Ints) -> InformationResult:
    p = shares(counts)
    return InformationResult(
        counts=counts,
        shares=p,
        surprises=surprise(np.where(p > 0, p, np.nan)),
        terms=entropy_terms(p),
        entropy=float(entropy(counts)),
        gini=float(gini(counts)),
    )


def _example(label: str, help: str, *counts: int) -> Action[Any, Any]:
    return Action(label, help, {"counts": counts}, heading=N_("Examples"))


def _without_last(counts: tuple[int, ...]) -> Changes:
    return {"counts": counts[:-1] if any(counts[:-1]) else (1, *counts[1:-1])}


def _implied_changes(now: InformationValues, changes: Changes) -> Changes:
    return {"ranges": ()} if "counts" in changes else {}


def _compute(data: Data, settings: InformationSettings, tick: Tick) -> InformationResult:
    return _measure(np.array(settings.counts))


def _prepare(result: InformationResult, tick: Tick) -> InformationPicture:
    first = result.counts[0]
    pair = _measure(np.array([first, result.counts.sum() - first]))
    # The curves are steep at their ends, so the points crowd there.
    p = (1 - np.cos(np.linspace(0, np.pi, 161))) / 2
    two = np.stack([p, 1 - p], axis=-1)
    curves = surprise(np.maximum(p, 1e-12)), entropy(two), gini(two)
    return InformationPicture(result, pair, float(np.log2(len(result.counts))), p, *curves)


def _describe(picture: InformationPicture, view: InformationView) -> Description:
    result = picture.pair if view.page == "arch" else picture.result
    known = view.show_entropy
    facts = {
        "entropy": fixed(result.entropy) if known else HELD_BACK,
        "half": fixed(result.entropy / 2) if known else HELD_BACK,
        "gini": fixed(result.gini),
        "p": fixed(result.shares[0]),
        "most": exact(picture.most, 4),
        "classes": str(len(result.counts)),
    }
    line = entropy_line("H", result.counts, result.entropy)
    lines = [
        [Typeset(r"H = {-}\sum p_k \log_2 p_k")],
        line if known else [*line[:-1], f" = {HELD_BACK}"],
    ]
    if view.page == "arch" and view.show_gini:
        lines.append([Typeset(r"\mathrm{Gini} = 1 - \sum p_k^2 = 2p(1-p)")])
        lines.append(gini_line("Gini", result.counts, result.gini))
    return Description(
        _caption(picture, view, facts),
        {"classes": _table(result, view)},
        {"sums": Working("", lines)},
        facts,
    )


def _caption(picture: InformationPicture, view: InformationView, facts: dict[str, str]) -> str:
    result = picture.result
    if view.page == "surprise":
        rarest = int(np.nanargmax(result.surprises))
        if not view.show_curve:
            return tr("The rarer a class, the more it tells you. What curve do the points lie on?")
        return tr(
            "The rarer a class, the more it tells you. Class {name} has p = {p}, so seeing it "
            "brings −log₂ p = {bits} bits.",
            name=CLASS_NAMES[rarest],
            p=fixed(result.shares[rarest]),
            bits=fixed(result.surprises[rarest]),
        )
    if not view.show_entropy:
        return tr("Entropy is the average surprise. How many bits do these counts have?")
    if view.page == "average":
        return tr(
            "Each box is p wide and −log₂ p high. The widths add up to 1, so the whole area, "
            "{entropy} bits, is also the average height.",
            **facts,
        )
    if view.page == "entropy":
        return tr(
            "Entropy is the average surprise: {entropy} bits here. Equal classes would give the "
            "most, {most}.",
            **facts,
        )
    first = tr("At p = {p} the entropy is {entropy} bits.", **facts)
    if len(result.counts) > 2:
        first = tr("Class I against the rest has p = {p} and entropy {entropy}.", **facts)
    if view.show_gini and view.show_half:
        more = tr(
            "Half of that is {half} and Gini is {gini}: the arches are alike, not equal.", **facts
        )
        return sentences(first, more)
    return sentences(first, tr("It peaks at one bit, where the two classes are equal."))


def _table(result: InformationResult, view: InformationView) -> Grid:
    known = view.show_entropy
    rows: list[list[str | Cell]] = [
        [
            Cell(CLASS_NAMES[k], class_role(k), bold=True),
            f"{count:,}",
            fixed(result.shares[k]),
            fixed(result.surprises[k]) if count else UNDEFINED,
            fixed(result.terms[k]) if known else HELD_BACK,
        ]
        for k, count in enumerate(result.counts.tolist())
    ]
    total = Cell(fixed(result.entropy) if known else HELD_BACK, bold=True, shaded=True)
    rows.append([Cell("Σ", bold=True), f"{result.counts.sum():,}", fixed(1), "", total])
    header = [tr("Class"), tr("Count"), "p", "−log₂ p", "−p log₂ p"]
    if view.page != "surprise":
        return Grid("", header, rows)
    last = header[3] if view.show_curve else tr("Surprise")
    return Grid("", [*header[:3], last], [row[:-1] for row in rows])


ACTIONS: tuple[Action[InformationValues, InformationPicture], ...] = (
    Action(
        N_("Add a class"),
        N_("One more class, with four rows."),
        lambda now, _: {"counts": (*now.counts, 4)},
        when=lambda now: len(now.counts) < MAX_CLASSES,
    ),
    Action(
        N_("Remove a class"),
        N_("Take away the last class."),
        lambda now, _: _without_last(now.counts),
        when=lambda now: len(now.counts) > 1,
    ),
    _example(N_("A fair coin"), N_("Two equal classes: exactly one bit."), 8, 8),
    _example(N_("Certainty"), N_("One class only: no surprise, and no entropy."), 16, 0),
    _example(N_("Halves"), N_("Surprises of 1, 2, 3 and 3 bits."), 8, 4, 2, 2),
    _example(N_("Eight equal classes"), N_("Three yes-or-no questions: three bits."), *[2] * 8),
)

DEMO = Demo(
    settings=InformationSettings,
    view=InformationView,
    values=InformationValues,
    actions=ACTIONS,
    implied_changes=_implied_changes,
    compute=_compute,
    prepare=_prepare,
    pages=(
        Page("entropy", N_("Entropy"), _describe),
        Page("surprise", N_("Surprise"), _describe),
        Page("average", N_("Average surprise"), _describe),
        Page("arch", N_("The two-class arch"), _describe),
    ),
)
