"""The captions, working and proof of bias.target."""

from bvstudio.demos.bias.target_picture import Moment, Picture
from bvstudio.demos.bias.target_settings import TargetView
from bvstudio.demos.description import (
    HELD_BACK,
    Cell,
    Description,
    Grid,
    Line,
    Math,
    Typeset,
    Words,
    Working,
)
from bvstudio.text import bracket, exact, num, percent, sentences, tr, trn

PROOF_LINES = 7
# One term "rules" when it is this many times the other.
RULES = 2


def describe(picture: Picture, view: TargetView) -> Description:
    moment = Moment(picture, view)
    facts = _facts(moment)
    working = {}
    if view.page == "proof":
        caption, working = _proof_caption(moment, facts), {"proof": _proof(moment, facts)}
    elif view.page == "probe":
        caption, working = _probe_caption(moment, facts), {"probe": _probe_working(moment, facts)}
    elif picture.stage.table:
        caption = _table_caption(moment, facts)
    else:
        caption = _caption(moment, facts)
    return Description(caption, {"terms": _terms_table(moment, facts)}, working, facts)


def _facts(moment: Moment) -> dict[str, str]:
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
        "probe_total": num(None if probe.bias is None else probe.bias**2 + probe.variance + noise),
    }
    if moment.truth is None and not moment.picture.stage.table:
        answers = dict.fromkeys(answers, HELD_BACK)
    return answers | {
        "model": trial.model.name,
        "universes": f"{moment.count:,}",
        "points": f"{trial.universes.points:,}",
        "variance": num(split.variance),
        "noise_variance": num(split.noise),
        "wild_share": percent(trial.wild_share),
        "probe": moment.picture.stage.x_text(probe.x),
        "probe_mean": num(probe.mean),
        "probe_variance": num(probe.variance),
    }


def _terms_table(moment: Moment, facts: dict[str, str]) -> Grid:
    """The terms, then their sum, then the measured error. The figure's bars take these words."""
    terms = [(tr("bias²"), "bias_squared", "bias"), (tr("variance"), "variance", "variance")]
    if moment.picture.stage.table:
        terms[0] = tr("bias² + noise"), "bias_squared_plus_noise", "bias"
    else:
        terms.append((tr("noise"), "noise_variance", "noise"))
    terms += [(tr("sum"), "total", "ink"), (tr("measured"), "measured_error", "test")]
    rows = [(Cell(name, role), facts[key]) for name, key, role in terms]
    return Grid(tr("Squared error"), (tr("Term"), tr("Value")), rows)


def _caption(moment: Moment, facts: dict[str, str]) -> str:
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
    measured = tr(
        "{model}, in {universes} universes: bias² is {bias_squared} and variance is {variance}.",
        **facts,
    )
    if universe is not None:
        verdict = tr("Each universe draws another sample, and so throws another dart.")
    elif trial.wild and trial.wild_share and moment.finished:
        verdict = tr(
            "A few wild fits rule these means: the median fit's error is {median_error}, "
            "against {total} on average.",
            **facts,
        )
    elif trial.model.kind == "constant":
        verdict = tr("It ignores the data, so every dart lands on one spot.")
    elif not split.variance:
        verdict = tr("Every universe gives the same fit.")
    elif split.missed > RULES * split.variance:
        verdict = tr("Bias rules: the fits agree with each other, and miss the truth together.")
    elif split.variance > RULES * split.missed:
        verdict = tr("Variance rules: the fits differ from each other more than their mean misses.")
    else:
        verdict = tr("Neither rules: the mean fit misses, and the fits scatter about as much.")
    return sentences(measured, verdict)


def _table_caption(moment: Moment, facts: dict[str, str]) -> str:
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
        tr("With no known truth the bias is unknown, so the darts are centred."),
    )


def _probe_caption(moment: Moment, facts: dict[str, str]) -> str:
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


def _probe_working(moment: Moment, facts: dict[str, str]) -> Working:
    probe, title = moment.probe, tr("At x₀ = {probe}", **facts)
    mean = Words(tr("mean fit"), "mean_fit"), " = " + facts["probe_mean"]
    variance = Words(tr("variance"), "variance"), " = " + facts["probe_variance"]
    if moment.split.noise is None:
        return Working(title, [mean, variance, [Words(tr("The bias is unknown."), "muted")]])
    truth = HELD_BACK if probe.truth is None else exact(probe.truth, 4)
    bias = HELD_BACK if probe.bias is None else exact(probe.bias, 4)
    noise = exact(moment.split.noise**0.5)
    lines: list[Line] = [
        (Words(tr("truth")), f" = {truth}"),
        (mean[0], f" = {exact(probe.mean, 4)}"),
        (Words(tr("bias"), "bias"), f" = {exact(probe.mean, 4)} − {bracket(truth)} ", f"= {bias}"),
        (),
        (Words(tr("bias²"), "bias"), f" = {bracket(bias)}² ", "= " + facts["probe_bias_squared"]),
        variance,
        (Words(tr("noise"), "muted"), f" = {noise}² ", "= " + facts["noise_variance"]),
        (Words(tr("sum"), bold=True), Math(" = " + facts["probe_total"], bold=True)),
    ]
    return Working(title, lines)


def _proof_caption(moment: Moment, facts: dict[str, str]) -> str:
    last = tr(
        "At x₀ = {probe} the terms add up to {probe_total}. "
        "The proof needs squared loss: other losses do not split like this.",
        **facts,
    )
    if moment.picture.stage.table:
        last = tr(
            "On a table f is unknown, so bias² and noise are measured together. "
            "The proof needs squared loss: other losses do not split like this."
        )
    return (
        tr("At one x, a new y is the truth f plus noise ε. E is the mean over all universes."),
        tr("Add and subtract the mean fit. The miss now has three parts: a, b and ε."),
        tr("Square the sum: three squares, and three cross terms. The part a is a fixed number."),
        tr("The fits average to the mean fit, so b averages to 0."),
        tr("New noise averages to 0, and knows nothing of the sample that made the fit."),
        tr("Every cross term is gone. What is left is bias², variance and noise."),
        last,
    )[moment.view.frame - 1]


def _proof(moment: Moment, facts: dict[str, str]) -> Working:
    plus, equals = Math("  +  "), Math("=  ")
    numbers: Line = (
        equals,
        Math(facts["probe_bias_squared"], "bias"),
        plus,
        Math(facts["probe_variance"], "variance"),
        plus,
        Math(facts["noise_variance"], "muted"),
        Math("  =  " + facts["probe_total"], bold=True),
    )
    if moment.picture.stage.table:
        numbers = (
            Words(tr("Over the rows left out:") + "  "),
            Math(facts["bias_squared_plus_noise"], "bias"),
            plus,
            Math(facts["variance"], "variance"),
            Math("  =  " + facts["total"], bold=True),
        )
    steps: list[list[Line]] = [
        [(Typeset(r"E[(y - f^*)^2] = E[(f + \varepsilon - f^*)^2]"),)],
        [
            (
                equals,
                Typeset(r"E[(a + b + \varepsilon)^2],"),
                "     ",
                Typeset(r"a = f - \bar{f},", "bias"),
                "   ",
                Typeset(r"b = \bar{f} - f^*", "variance"),
            )
        ],
        [
            (
                equals,
                Typeset(r"a^2 + E[b^2] + E[\varepsilon^2]"),
                " ",
                Typeset(r"{} + 2aE[b] + 2aE[\varepsilon] + 2E[b\varepsilon]", "muted"),
            )
        ],
        [("        ", Typeset(r"E[b] = \bar{f} - E[f^*] = 0", "muted"))],
        [
            (
                "        ",
                Typeset(
                    r"E[\varepsilon] = 0, \quad E[b\varepsilon] = E[b]E[\varepsilon] = 0", "muted"
                ),
            )
        ],
        [
            (
                equals,
                Typeset(r"(f - \bar{f})^2", "bias"),
                plus,
                Typeset(r"E[(\bar{f} - f^*)^2]", "variance"),
                plus,
                Typeset(r"\sigma^2", "muted"),
            ),
            (
                equals,
                Words(tr("bias²"), "bias"),
                plus,
                Words(tr("variance"), "variance"),
                plus,
                Words(tr("noise"), "muted"),
            ),
        ],
        [numbers],
    ]
    # Blank lines set off the two side remarks, and the numbers.
    for step in (3, 5, 6):
        steps[step].insert(0, ())
    lines = [line for step in steps[: moment.view.frame] for line in step]
    return Working(tr("Why the error splits in three"), lines)
