"""The captions and working of bias.target."""

import math

import numpy as np

from bvstudio.demos.bias.common.evidence import has_bias
from bvstudio.demos.bias.common.experiment import WILD_SHARE
from bvstudio.demos.bias.target.picture import TargetFrame, TargetPicture
from bvstudio.demos.bias.target.proof import proof, proof_caption
from bvstudio.demos.bias.target.settings import TargetView
from bvstudio.demos.common.families import CONSTANT, FAMILY, model_name
from bvstudio.demos.core.description import (
    HELD_BACK,
    Cell,
    Description,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.text import bracket, exact, num, percent, sentences, tr, trn

# One term "rules" when it is this many times the other.
RULES = 2


def describe(picture: TargetPicture, view: TargetView) -> Description:
    moment = TargetFrame(picture, view)
    facts = _facts(moment)
    working = {}
    if view.page == "proof":
        caption, working = proof_caption(moment, facts), {"proof": proof(moment, facts)}
    elif view.page == "probe":
        caption, working = _probe_caption(moment, facts), {"probe": _probe_working(moment, facts)}
    elif view.page == "errors":
        caption = _errors_caption(moment)
    elif picture.limits.table:
        caption = _table_caption(moment, facts)
    else:
        caption = _caption(moment, facts)
    return Description(caption, {"terms": _terms_table(moment, facts)}, working, facts)


def _facts(moment: TargetFrame) -> dict[str, str]:
    trial, split, probe = moment.picture.trial, moment.split, moment.probe
    noise = split.noise or 0.0
    answers = {
        "bias_squared": num(split.bias_squared),
        "bias_squared_plus_noise": num(split.missed + noise),
        "total": num(split.total),
        "measured_error": num(moment.measured),
        "median_error": num(trial.median_error),
        "probe_truth": num(probe.truth),
        "probe_bias": num(probe.bias),
        "probe_bias_squared": num(None if probe.bias is None else probe.bias**2),
        "probe_total": num(
            None if probe.bias is None else probe.bias**2 + probe.variance + probe.noise
        ),
    }
    if moment.hides_bias:
        answers = dict.fromkeys(answers, HELD_BACK)
    return answers | {
        "model": model_name(trial.model),
        "universes": f"{moment.count:,}",
        "points": f"{trial.universes.points:,}",
        "variance": num(split.variance),
        "noise_variance": num(split.noise),
        "wild_share": percent(trial.wild_share),
        "probe": moment.picture.limits.x_text(probe.x),
        "probe_noise": num(probe.noise),
        "probe_mean": num(probe.mean),
        "probe_variance": num(probe.variance),
    }


def _terms_table(moment: TargetFrame, facts: dict[str, str]) -> Grid:
    """The terms, then their sum, then the measured error. The figure's bars take these words."""
    terms = [(tr("bias²"), "bias_squared", "bias"), (tr("variance"), "variance", "variance")]
    if moment.picture.limits.table:
        terms[0] = tr("bias² + noise"), "bias_squared_plus_noise", "bias"
    else:
        terms.append((tr("noise"), "noise_variance", "noise"))
    terms += [(tr("sum"), "total", "ink"), (tr("measured"), "measured_error", "test")]
    rows = [(Cell(name, role), facts[key]) for name, key, role in terms]
    return Grid(tr("Squared error"), (tr("Term"), tr("Value")), rows)


def _caption(moment: TargetFrame, facts: dict[str, str]) -> str:
    trial, split, universe = moment.picture.trial, moment.split, moment.universe
    if universe is not None and (moment.picked or moment.count == 1):
        drawn = trn(
            "Universe {universe:,} draws its own {n} point, and fits it.",
            "Universe {universe:,} draws its own {n} points, and fits them.",
            trial.universes.points,
            universe=universe + 1,
        )
        if moment.truth is None:
            return drawn
        own = tr(
            "This fit's mean squared distance from the truth is {error}.",
            error=num(trial.universes.tidy(trial.errors[universe], 2)),
        )
        return sentences(drawn, own)
    if moment.truth is None:
        return tr(
            "{model}, in {universes} universes: the variance is {variance}. Where is the truth?",
            **facts,
        )
    if not moment.shows_mean:
        return tr(
            "{model}, in {universes} universes: the variance is {variance}. Where is the mean fit?",
            **facts,
        )
    measured = tr(
        "{model}, in {universes} universes: bias² is {bias_squared} and variance is {variance}.",
        **facts,
    )
    if universe is not None:
        verdict = tr("Each universe draws another sample, and so gets another fit.")
    elif trial.wild and trial.wild_share and moment.finished:
        verdict = tr(
            "A few wild fits rule these means: the median fit's error is {median_error}, "
            "against {total} on average.",
            **facts,
        )
    elif FAMILY[trial.model.key] is CONSTANT:
        verdict = tr(CONSTANT.rule)
    elif not split.variance:
        verdict = tr("Every universe gives the same fit.")
    elif split.variance > RULES * split.missed:
        verdict = tr("Variance rules: the fits differ from each other more than their mean misses.")
    elif not has_bias(split, moment.count):
        verdict = tr("So few universes cannot tell this bias from chance.")
    elif split.missed > RULES * split.variance:
        verdict = tr("Bias rules: the fits agree with each other, and miss the truth together.")
    else:
        verdict = tr("Neither rules: the mean fit misses, and the fits scatter about as much.")
    return sentences(measured, verdict)


def _table_caption(moment: TargetFrame, facts: dict[str, str]) -> str:
    trial, universe = moment.picture.trial, moment.universe
    if universe is not None:
        drawn = tr(
            "Universe {universe:,} draws {points} rows with replacement, and leaves out {left:,}.",
            universe=universe + 1,
            points=facts["points"],
            left=int(trial.scored[universe]),
        )
        error = num(trial.universes.tidy(trial.errors[universe], 2))
        scored = tr("Its mean squared error on those is {error}.", error=error)
        return sentences(drawn, scored if trial.scored[universe] else "")
    if not moment.finished:
        return tr(
            "{model}, on {universes} resamples of the rows so far. "
            "The bars are for all {count:,} resamples.",
            count=trial.universes.count,
            **facts,
        )
    return sentences(
        tr(
            "{model}, on {universes} resamples: variance is {variance}, "
            "and bias² + noise is {bias_squared_plus_noise}.",
            **facts,
        ),
        tr("A long line means variance, and a dot far from the diagonal means bias or noise.")
        if moment.picture.limits.features
        else tr("With no known truth there is no bull's-eye: the darts show only the spread."),
    )


def _errors_caption(moment: TargetFrame) -> str:
    trial, errors = moment.picture.trial, moment.errors
    if moment.hides_bias:
        return tr("A fit's error is its distance from the truth. Where is the truth?")
    if len(errors) < 2:
        return tr("Each fit has an error of its own. Add universes to see how they differ.")
    median, mean, worst = (
        trial.universes.tidy(float(f(errors)), 2) for f in (np.median, np.mean, np.max)
    )
    told = tr(
        "Each fit's {error}: the median is {median}, the mean {mean} and the worst {worst}.",
        error=moment.picture.limits.error_name,
        median=num(median),
        worst=num(worst),
        mean=num(mean),
    )
    if not moment.finished or trial.wild_share <= WILD_SHARE:
        return told
    share = percent(min(int(100 * trial.wild_share), 99) / 100)
    return sentences(told, tr("The wildest 1% cause {share} or more of that mean.", share=share))


def _probe_caption(moment: TargetFrame, facts: dict[str, str]) -> str:
    spread = trn(
        "At x₀ = {probe} the {n} prediction has mean {probe_mean} and variance {probe_variance}.",
        "At x₀ = {probe} the {n} predictions have mean {probe_mean} and variance {probe_variance}.",
        moment.count,
        **facts,
    )
    if moment.truth is None:
        return sentences(spread, tr("Drag the probe to see where the fits disagree most."))
    return sentences(
        spread, tr("The truth there is {probe_truth}, so the bias is {probe_bias}.", **facts)
    )


def _probe_working(moment: TargetFrame, facts: dict[str, str]) -> Working:
    probe, title = moment.probe, tr("At x₀ = {probe}", **facts)
    mean = Words(tr("mean fit"), "mean_fit"), " = " + facts["probe_mean"]
    variance = Words(tr("variance"), "variance"), " = " + facts["probe_variance"]
    if moment.split.noise is None:
        return Working(title, [mean, variance, [Words(tr("The bias is unknown."), "muted")]])
    # Enough digits for the subtraction to come out as written.
    cancelled = abs(probe.mean / probe.bias) if probe.bias and probe.mean else 1.0
    digits = 4 + min(max(math.floor(math.log10(cancelled) + 0.5), 0), 4)
    truth = HELD_BACK if probe.truth is None else exact(probe.truth, digits)
    bias = HELD_BACK if probe.bias is None else exact(probe.bias, 4)
    noise = exact(probe.noise**0.5, 4)
    lines: list[Line] = [
        (Words(tr("truth")), f" = {truth}"),
        (mean[0], f" = {exact(probe.mean, digits)}"),
        (
            Words(tr("bias"), "bias"),
            f" = {exact(probe.mean, digits)} − {bracket(truth)} ",
            f"= {bias}",
        ),
        (),
        (Words(tr("bias²"), "bias"), f" = {bracket(bias)}² ", "= " + facts["probe_bias_squared"]),
        variance,
        (Words(tr("noise"), "muted"), f" = {noise}² ", "= " + facts["probe_noise"]),
        (Words(tr("sum"), bold=True), Math(" = " + facts["probe_total"], bold=True)),
    ]
    return Working(title, lines)
