"""Choosing K: what the number of folds does to the estimate, measured over many universes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from bvstudio.data.formula import read_formula
from bvstudio.data.world import Data
from bvstudio.demos.demo import Action, Demo, View
from bvstudio.demos.description import HELD_BACK, Cell, Description, Grid, Words, Working
from bvstudio.demos.settings import layer
from bvstudio.demos.validation.choose_k_model import (
    HOLDOUT_FOLDS,
    MOST_DOTS,
    ChooseKResult,
    ChooseKSettings,
    compare,
)
from bvstudio.demos.validation.shared import EXAMPLES, GO_ON, GRID_POINTS, rounded
from bvstudio.engine import fold_count
from bvstudio.engine.basics import Floats, Tick, stream
from bvstudio.engine.validation import Model
from bvstudio.text import N_, exact, num, percent, sentences, tr

MOST_CURVES = 30
# A change smaller than this factor is not called a rise or a fall.
CLEAR = 1.05

SPREAD = {
    "falls": N_("Its spread falls from {first} to {last}, though textbooks say that it rises."),
    "rises": N_("Its spread rises from {first} to {last}, as textbooks say."),
    "turns": N_("Its spread goes from {first} to {last}, and is least in between."),
    "level": N_("Its spread stays near {last}, though textbooks say that it rises."),
}
TRENDS = {
    "falls": N_("Measured: it falls, from {first} to {last}."),
    "rises": N_("Measured: it rises, from {first} to {last}."),
    "turns": N_("Measured: from {first} to {last}, and least in between."),
    "level": N_("Measured: little change, from {first} to {last}."),
}


@dataclass(frozen=True, kw_only=True)
class ChooseKView(View):
    show_truth: bool = layer(
        True,
        N_("Truth"),
        N_("The true function, and the true error of the model that is fitted on all N points."),
        answer=True,
    )
    show_verdict: bool = layer(
        True,
        N_("Means and verdict"),
        N_("Each K's mean and spread, beside what textbooks say."),
        answer=True,
        when=lambda now: now.page == "estimate",
    )
    show_holdout: bool = layer(
        False,
        N_("One hold-out"),
        N_("The estimate from a single validation set of a fifth of the rows."),
        when=lambda now: now.page == "estimate",
    )


@dataclass(frozen=True, eq=False)
class ChooseKPicture:
    """`bundles` holds the first universe's fits on `grid`, for the least and the greatest K."""

    result: ChooseKResult
    mean: Floats
    spread: Floats
    pessimism: Floats
    # Sideways shifts that keep the universes' dots apart.
    jitter: Floats
    top: float
    grid: Floats
    truth: Floats
    bundles: Mapping[int, Floats]

    def name(self, index: int) -> str:
        """The name of a line of the estimates."""
        folds = self.result.folds
        if index == len(folds):
            return tr("hold-out")
        return (
            f"{folds[index]} = N"
            if folds[index] == self.result.settings.points
            else str(folds[index])
        )

    def lines(self, view: ChooseKView) -> list[int]:
        """The lines of the estimates that show, from left to right."""
        count = len(self.result.folds)
        return [count] * view.show_holdout + list(range(count))


def trend(values: Floats) -> str:
    """How positive values move from the least K to the greatest."""
    first, last, least = values[0], values[-1], values.min()
    if min(first, last) > CLEAR * least:
        return "turns"
    return "falls" if first > CLEAR * last else "rises" if last > CLEAR * first else "level"


def _signed(share: float) -> str:
    if abs(share) >= 100:
        return f"+{num(100 * share, 2)}%"
    return "+" * bool(share >= 0.005) + percent(share)


def _summary(picture: ChooseKPicture, view: ChooseKView, line: int) -> tuple[str, str, str]:
    """The mean, pessimism and spread of a line of the estimates."""
    if not view.show_verdict:
        return HELD_BACK, HELD_BACK, HELD_BACK
    pessimism = _signed(picture.pessimism[line]) if view.show_truth else HELD_BACK
    return num(picture.mean[line]), pessimism, num(picture.spread[line])


def _caption(picture: ChooseKPicture, view: ChooseKView, facts: Mapping[str, str]) -> str:
    result, least, most = picture.result, facts["least_k"], facts["most_k"]
    if view.page == "fits":
        if len(result.folds) == 1:
            return tr(
                "With K = {k} the fits have variance {variance}.",
                k=least,
                variance=facts["first_variance"],
            )
        return tr(
            "From K = {least} to {most} the variance of the fits goes from {first} to {last}. "
            "Among one sample's folds it goes from {first_among} to {last_among}.",
            least=least,
            most=most,
            first=facts["first_variance"],
            last=facts["last_variance"],
            first_among=num(result.variance_among_folds[0]),
            last_among=num(result.variance_among_folds[-1]),
        )
    if not view.show_verdict:
        return tr("Each dot is one universe's estimate of the error. What does a larger K change?")
    if (picture.mean <= result.floor).all():
        return tr("Every fit is exact, so every K gives an error of 0.")
    if len(result.folds) == 1:
        return tr(
            "With K = {k} the estimate is {mean} on average, with spread {spread}.",
            k=least,
            mean=facts["first_mean"],
            spread=facts["first_spread"],
        )
    return sentences(
        tr(
            "From K = {least} to {most} the mean estimate goes from {first} to {last}, "
            "against a true error of {truth}.",
            least=least,
            most=most,
            first=facts["first_mean"],
            last=facts["last_mean"],
            truth=facts["true_error"],
        ),
        tr(
            SPREAD[trend(picture.spread[:-1])],
            first=facts["first_spread"],
            last=facts["last_spread"],
        ),
    )


def _facts(picture: ChooseKPicture, view: ChooseKView) -> dict[str, str]:
    result = picture.result
    facts = {
        "universes": f"{result.settings.universes:,}",
        "least_k": str(result.folds[0]),
        "most_k": str(result.folds[-1]),
        "true_error": num(result.true_error) if view.show_truth else HELD_BACK,
        "first_variance": num(result.fit_variance[0]),
        "last_variance": num(result.fit_variance[-1]),
    }
    for name, index in (("first", 0), ("last", -2), ("holdout", -1)):
        keys = f"{name}_mean", f"{name}_pessimism", f"{name}_spread"
        facts.update(zip(keys, _summary(picture, view, index), strict=True))
    return facts


def _table(picture: ChooseKPicture, view: ChooseKView) -> Grid:
    points = picture.result.settings.points
    fitted = [points - points / count for count in picture.result.folds]
    fitted.append(points - math.ceil(points / HOLDOUT_FOLDS))
    rows: list[list[str | Cell]] = []
    for line in picture.lines(view):
        mean, *rest = _summary(picture, view, line)
        rows.append(
            [picture.name(line), exact(fitted[line], 3), Cell(mean, "validation", True), *rest]
        )
    header = ["K", tr("Rows fitted"), tr("Mean"), tr("Too high"), tr("Spread")]
    return Grid("", header, rows)


def _verdict(picture: ChooseKPicture, view: ChooseKView, facts: Mapping[str, str]) -> Working:
    def measured(values: Floats, name: str, shown: bool) -> list[Words]:
        if not shown:
            return [Words(HELD_BACK, bold=True)]
        if len(values) == 1:
            return [Words(tr("One value of K shows no trend."))]
        sentence = TRENDS[trend(np.maximum(values, picture.result.floor))]
        text = tr(sentence, first=facts[f"first_{name}"], last=facts[f"last_{name}"])
        return [Words(text, bold=True)]

    lines = [
        [Words(tr("Textbooks: the pessimism falls."), "muted")],
        measured(picture.mean[:-1], "pessimism", view.show_verdict and view.show_truth),
        [Words(tr("Textbooks: the spread rises."), "muted")],
        measured(picture.spread[:-1], "spread", view.show_verdict),
    ]
    return Working(tr("As K grows"), lines)


class ChooseK(Demo[ChooseKSettings, ChooseKView, ChooseKResult, ChooseKPicture]):
    settings = ChooseKSettings
    view = ChooseKView
    uses = ("formula",)
    opens_on = "formula"
    pages: ClassVar[Mapping[str, str]] = {"estimate": N_("The estimate"), "fits": N_("The fits")}
    order = ("degree", "points", "penalty", "universes")
    actions = (
        Action(
            N_("A line on a sine"),
            N_("A stable learner on 20 points."),
            {"truth": "sin(pi*x)", "degree": 1, "points": 20},
            data="formula",
            heading=EXAMPLES,
        ),
        Action(
            N_("Plenty of data"),
            N_("With 150 points, K hardly matters."),
            {"points": 150},
            data="formula",
            heading=EXAMPLES,
        ),
        Action(
            N_("Against one hold-out"),
            N_("A single validation set gives a far less steady estimate."),
            {"show_holdout": True},
            data="formula",
            heading=EXAMPLES,
        ),
        Action(
            N_("Walk through the folds"),
            N_("Cross-validate one sample of this world."),
            demo="validation.folds",
            heading=GO_ON,
        ),
    )

    def compute(self, data: Data, settings: ChooseKSettings, tick: Tick) -> ChooseKResult:
        return compare(settings, tick)

    def prepare(self, result: ChooseKResult, tick: Tick) -> ChooseKPicture:
        settings, grid = result.settings, np.linspace(-1.0, 1.0, GRID_POINTS)
        model = Model(settings.degree, settings.penalty)
        bundles = {
            count: fold_count.cross_validate(
                *result.first, count, model, settings.scale, grid, tick
            ).fits[0, :MOST_CURVES]
            for count in (result.folds[0], result.folds[-1])
        }
        # The median shrugs off wild universes, which leave the frame instead.
        typical = float(np.median(result.estimates[-2]))
        return ChooseKPicture(
            result,
            result.mean,
            result.spread,
            result.pessimism,
            stream(0, "jitter").uniform(-1, 1, min(settings.universes, MOST_DOTS)),
            4 * rounded(0.7 * typical, up=True) if typical > result.floor else 1.0,
            grid,
            read_formula(settings.truth, "x")(grid),
            bundles,
        )

    def describe(self, picture: ChooseKPicture, view: ChooseKView) -> Description:
        facts = _facts(picture, view)
        caption = _caption(picture, view, facts)
        if view.page == "fits":
            return Description(caption, facts=facts)
        working = {"verdict": _verdict(picture, view, facts)}
        return Description(caption, {"estimates": _table(picture, view)}, working, facts)


DEMO = ChooseK()
