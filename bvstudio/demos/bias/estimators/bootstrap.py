"""The caption and working of the bootstrap."""

from bvstudio.demos.bias.estimators.picture import FEW, Estimates
from bvstudio.demos.bias.estimators.settings import EstimatorView
from bvstudio.demos.core.description import HELD_BACK, Description, Fraction, Line, Words, Working
from bvstudio.text import exact, num, percent, sentences, superscript, tr


def describe_bootstrap(picture: Estimates, view: EstimatorView) -> Description:
    resamples, count = picture.resamples, view.frame
    points, (low, high) = len(resamples.sample), resamples.interval(count)
    true_error = (picture.distribution.variance / points) ** 0.5
    facts = {
        "resamples": f"{count:,}",
        "points": f"{points:,}",
        "mean": num(resamples.sample.mean()),
        "standard_error": num(resamples.standard_error(count)),
        "low": num(low),
        "high": num(high),
        "left_out": percent(resamples.left_out[:count].mean(), 1),
        "true_standard_error": num(true_error) if view.show_theory else HELD_BACK,
    }
    working = Working("", _working(picture, view, facts))
    return Description(_caption(picture, count, facts), working={"bootstrap": working}, facts=facts)


def _caption(picture: Estimates, count: int, facts: dict[str, str]) -> str:
    resamples = picture.resamples
    if count <= FEW:
        return tr(
            "Resample {number} draws {points} values from the one sample, with replacement. "
            "It leaves out {left:,}, and its mean is {own}.",
            number=count,
            left=int((resamples.picks[count - 1] == 0).sum()),
            own=num(resamples.means[count - 1]),
            **facts,
        )
    if resamples.sample[0] == resamples.sample[-1]:
        return tr("The sample's values are all equal, so its resamples can show no spread.")
    return sentences(
        tr("{resamples} resamples of one sample stand in for the sampling distribution.", **facts),
        tr(
            "The mean {mean} has a standard error of {standard_error}, "
            "and a 95% interval from {low} to {high}.",
            **facts,
        ),
    )


def _working(picture: Estimates, view: EstimatorView, facts: dict[str, str]) -> list[Line]:
    resamples, n = picture.resamples, facts["points"]
    total = exact(float(resamples.sample.sum()), 4)
    lines: list[Line] = [
        (Words(tr("The sample's mean"), "mean_fit", True),),
        ("m = ", Fraction(total, n), " = " + facts["mean"]),
    ]
    if view.frame > 1:
        lines += [
            (),
            (Words(tr("Standard error"), "fit", True),),
            (Words(tr("spread of the means: {standard_error}", **facts)),),
        ]
        if view.show_theory:
            sigma = exact(picture.distribution.variance**0.5, 4)
            true = " = " + facts["true_standard_error"]
            lines.append((Fraction("σ", "√N"), " = ", Fraction(sigma, "√" + n), true))
    lines += [
        (),
        (Words(tr("Left out"), "test", True),),
        (Words(tr("on average: {left_out}", **facts)),),
    ]
    if view.show_theory:
        power, expected = superscript(len(resamples.sample)), resamples.expected_left_out
        lines.append((f"(1 − 1/{n}){power} = {percent(expected, 1)}",))
        lines.append((Words(tr("for a large N: 1/e = 36.8%")),))
    return lines
