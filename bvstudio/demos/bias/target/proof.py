"""The proof that error = bias² + variance + noise, a line at a time."""

from bvstudio.demos.bias.target.picture import TargetFrame
from bvstudio.demos.core.description import Line, Math, Typeset, Words, Working
from bvstudio.text import tr

PROOF_LINES = 7


def proof_caption(moment: TargetFrame, facts: dict[str, str]) -> str:
    last = tr(
        "At x₀ = {probe} the terms add up to {probe_total}. "
        "The proof needs squared loss: other losses do not split like this.",
        **facts,
    )
    if moment.picture.limits.table:
        last = tr(
            "On a table f is unknown, so bias² and noise are measured together. "
            "The proof needs squared loss: other losses do not split like this."
        )
    return (
        tr("At one x, a new y is the truth f plus noise ε. E is the mean over all universes."),
        tr("Add and subtract the mean fit. The miss now has three parts: u, v and ε."),
        tr("Square the sum: three squares, and three cross terms. The part u is a fixed number."),
        tr("The fits average to the mean fit, so v averages to 0."),
        tr("New noise averages to 0, and knows nothing of the sample that made the fit."),
        tr("Every cross term is gone. Left are bias², variance, and noise: the irreducible error."),
        last,
    )[moment.view.frame - 1]


def proof(moment: TargetFrame, facts: dict[str, str]) -> Working:
    plus, equals = Math("  +  "), Math("=  ")
    numbers: Line = (
        equals,
        Math(facts["probe_bias_squared"], "bias"),
        plus,
        Math(facts["probe_variance"], "variance"),
        plus,
        Math(facts["probe_noise"], "muted"),
        Math("  =  " + facts["probe_total"], bold=True),
    )
    if moment.picture.limits.table:
        numbers = (
            Words(tr("Over the rows left out:") + "  "),
            Math(facts["bias_squared_plus_noise"], "bias"),
            plus,
            Math(facts["variance"], "variance"),
            Math("  =  " + facts["total"], bold=True),
        )
    steps: list[list[Line]] = [
        [(Typeset(r"E[(f^* - y)^2] = E[(f^* - f - \varepsilon)^2]"),)],
        [
            (
                equals,
                Typeset(r"E[(u + v - \varepsilon)^2],"),
                "     ",
                Typeset(r"u = \bar{f} - f,", "bias"),
                "   ",
                Typeset(r"v = f^* - \bar{f}", "variance"),
            )
        ],
        [
            (
                equals,
                Typeset(r"u^2 + E[v^2] + E[\varepsilon^2]"),
                " ",
                Typeset(r"{} + 2uE[v] - 2uE[\varepsilon] - 2E[v\varepsilon]", "muted"),
            )
        ],
        [("        ", Typeset(r"E[v] = E[f^*] - \bar{f} = 0", "muted"))],
        [
            (
                "        ",
                Typeset(
                    r"E[\varepsilon] = 0, \quad E[v\varepsilon] = E[v]E[\varepsilon] = 0", "muted"
                ),
            )
        ],
        [
            (
                equals,
                Typeset(r"(\bar{f} - f)^2", "bias"),
                plus,
                Typeset(r"E[(f^* - \bar{f})^2]", "variance"),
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
