"""The captions, table and verdict of the Choosing K demo. Each says what this run measured."""

import math
from collections.abc import Mapping

import numpy as np

from bvstudio.demos.core.description import HELD_BACK, Cell, Description, Grid, Words, Working
from bvstudio.demos.validation.choose_k.picture import ChooseKPicture
from bvstudio.demos.validation.choose_k.settings import HOLDOUT_FOLDS, ChooseKView
from bvstudio.engine.basics import Floats
from bvstudio.engine.selection.chance import beyond_chance, larger_p
from bvstudio.text import N_, exact, num, percent, sentences, tr

SPREAD = {
    "falls": N_("The spread falls from {first} to {last}, though textbooks say that it rises."),
    "rises": N_("The spread rises from {first} to {last}, as textbooks say."),
    "turns": N_("The spread goes from {first} to {last}, and is least in between."),
    "unclear": N_("The spread goes from {first} to {last}, which may be chance."),
}
TRENDS = {
    "falls": N_("Measured: it falls, from {first} to {last}."),
    "rises": N_("Measured: it rises, from {first} to {last}."),
    "turns": N_("Measured: from {first} to {last}, and least in between."),
    "unclear": N_("Measured: {first} to {last}, which may be chance."),
}


def describe(picture: ChooseKPicture, view: ChooseKView) -> Description:
    facts = _facts(picture, view)
    caption = _caption(picture, view, facts)
    if view.page == "fits":
        return Description(caption, facts=facts)
    working = {"verdict": _verdict(picture, view, facts)}
    return Description(caption, {"estimates": _table(picture, view)}, working, facts)


def trend(values: Floats, samples: Floats) -> str:
    """How values move from the least K to the greatest, as far as that is beyond chance.

    `samples`, of shape (values, universes), is what each universe adds to each value.
    """

    def above(high: int, low: int, tries: int) -> bool:
        p = larger_p(samples[high], samples[low])
        return bool(values[high] > values[low]) and beyond_chance(p, tries)

    if all(above(end, int(values.argmin()), len(values)) for end in (0, -1)):
        return "turns"
    return "falls" if above(0, -1, 2) else "rises" if above(-1, 0, 2) else "unclear"


def _trend_of(picture: ChooseKPicture, name: str) -> str:
    """Of the "pessimism" or the "spread"."""
    estimates = np.maximum(picture.result.estimates[:-1], picture.result.floor)
    if name == "pessimism":
        return trend(picture.mean[:-1], estimates)
    # One wild universe would move the mean away from all the others.
    return trend(picture.spread[:-1], np.abs(estimates - np.median(estimates, axis=1)[:, None]))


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
        if not view.show_verdict:
            return tr(
                "As K grows, one sample's fits agree more. Would another sample's agree with them?"
            )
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
            first_among=facts["first_among"],
            last_among=facts["last_among"],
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
            "From K = {least} to {most} the mean estimate goes from {first} to {last}.",
            least=least,
            most=most,
            first=facts["first_mean"],
            last=facts["last_mean"],
        ),
        tr("The true error is {true_error}.", **facts) * view.show_truth,
        tr(
            SPREAD[_trend_of(picture, "spread")],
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
        "first_variance": num(result.fit_variance[0]) if view.show_verdict else HELD_BACK,
        "last_variance": num(result.fit_variance[-1]) if view.show_verdict else HELD_BACK,
        "first_among": num(result.variance_among_folds[0]),
        "last_among": num(result.variance_among_folds[-1]),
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
    def measured(name: str, shown: bool) -> list[Words]:
        if not shown:
            return [Words(tr("Measured: ?"), bold=True)]
        if len(picture.result.folds) == 1:
            return [Words(tr("One value of K shows no trend."))]
        sentence = TRENDS[_trend_of(picture, name)]
        text = tr(sentence, first=facts[f"first_{name}"], last=facts[f"last_{name}"])
        return [Words(text, bold=True)]

    lines = [
        [Words(tr("Textbooks: the pessimism falls."), "muted")],
        measured("pessimism", view.show_verdict and view.show_truth),
        [Words(tr("Textbooks: the spread rises."), "muted")],
        measured("spread", view.show_verdict),
    ]
    asked = [[Words(tr(text), bold=True)] for text in (N_("Too high: ?"), N_("Spread: ?"))]
    return Working(tr("As K grows"), lines if view.show_verdict else [*asked])
