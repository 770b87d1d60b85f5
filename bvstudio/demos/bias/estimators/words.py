"""The captions, table and working of bias.estimators."""

from bvstudio.demos.bias.estimators.picture import FEW, Estimates, SampleStatistics
from bvstudio.demos.bias.estimators.settings import EstimatorView
from bvstudio.demos.core.description import (
    HELD_BACK,
    Description,
    Fraction,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.text import bracket, exact, num, sentences, tr, trn

# A sample of up to this many draws is written out.
WRITTEN = 6


def describe(picture: Estimates, view: EstimatorView) -> Description:
    facts = _facts(picture, view)
    if view.page == "average":
        working = {"average": _average_working(picture, view, facts)}
        return Description(_average_caption(view, facts), working=working, facts=facts)
    caption = (
        _means_caption(view, facts)
        if view.page == "means"
        else _spread_caption(picture, view, facts)
    )
    return Description(
        caption, {"results": _table(view, facts)}, {"theory": _theory(picture, view, facts)}, facts
    )


def _facts(picture: Estimates, view: EstimatorView) -> dict[str, str]:
    count, distribution = view.frame, picture.distribution

    def theory(value: float) -> str:
        return exact(value, 4) if view.show_theory else HELD_BACK

    facts = {
        "universes": f"{count:,}",
        "true_mean": theory(distribution.mean),
        "true_variance": theory(distribution.variance),
        "average": num(picture.running[count - 1], 4),
    }
    for prefix, samples in zip(("", "other_"), picture.samples, strict=True):
        n, factor = samples.points, samples.factor(view.corrected)
        facts |= {
            f"{prefix}points": f"{n:,}",
            f"{prefix}mean_of_means": num(samples.means[:count].mean()),
            f"{prefix}variance_of_means": num(samples.means[:count].var()),
            f"{prefix}mean_of_s2": num(samples.spreads[:count].mean() * factor),
        }
        expected = {
            "expected_variance_of_means": distribution.variance / n,
            "expected_s2": distribution.variance * (n - 1) / n * factor,
        }
        facts |= {
            prefix + key: num(value) if view.show_theory else HELD_BACK
            for key, value in expected.items()
        }
    return facts


def _average_caption(view: EstimatorView, facts: dict[str, str]) -> str:
    average = trn(
        "The average of {n} draw is {average}.",
        "The average of {n} draws is {average}.",
        view.frame,
        **facts,
    )
    if not view.show_theory:
        return sentences(average, tr("Where will it settle?"))
    fixed = tr(
        "By the law of large numbers it settles at the expectation, {true_mean}, "
        "which needs no draws at all.",
        **facts,
    )
    return sentences(average, fixed)


def _means_caption(view: EstimatorView, facts: dict[str, str]) -> str:
    if view.frame == 1:
        return tr(
            "One universe draws a sample of {points}. Its mean m is {mean_of_means}.", **facts
        )
    return sentences(
        tr("In {universes} universes the sample mean m averages {mean_of_means}.", **facts),
        tr("μ is {true_mean}.", **facts) * view.show_theory,
        tr(
            "The variance of m is {variance_of_means} for samples of {points}, "
            "and {other_variance_of_means} for samples of {other_points}.",
            **facts,
        ),
    )


def _spread_caption(picture: Estimates, view: EstimatorView, facts: dict[str, str]) -> str:
    if view.corrected and picture.samples[0].points == 1:
        return tr("With one draw N − 1 is 0: a single value says nothing about the spread.")
    if view.frame == 1:
        return tr("One universe draws a sample of {points}. Its s² is {mean_of_s2}.", **facts)
    measured = tr("In {universes} samples of {points}, s² averages {mean_of_s2}.", **facts)
    if not view.show_theory:
        return sentences(measured, tr("Is that the true variance?"))
    measured = sentences(measured, tr("σ² is {true_variance}.", **facts))
    if view.corrected:
        return sentences(measured, tr("With the divisor N − 1, any gap that is left is chance."))
    if picture.samples[0].spreads[: view.frame].mean() >= picture.distribution.variance:
        return sentences(
            measured, tr("Theory expects too little; by chance this run shows none of that.")
        )
    return sentences(
        measured, tr("It is biased low, because draws lie closer to their own mean than to μ.")
    )


def _table(view: EstimatorView, facts: dict[str, str]) -> Grid:
    def row(name: str, *keys: str) -> list[str]:
        return [name, *(facts[key] for key in keys)]

    if view.page == "means":
        rows = [
            row(tr("mean of m"), "mean_of_means", "other_mean_of_means"),
            row(tr("theory: μ"), "true_mean", "true_mean"),
            row(tr("variance of m"), "variance_of_means", "other_variance_of_means"),
            row(
                tr("theory: σ² / N"),
                "expected_variance_of_means",
                "other_expected_variance_of_means",
            ),
        ]
    else:
        rows = [
            row(tr("mean of s²"), "mean_of_s2", "other_mean_of_s2"),
            row(tr("theory"), "expected_s2", "other_expected_s2"),
            row(tr("true σ²"), "true_variance", "true_variance"),
        ]
    if not view.show_theory:
        rows = rows[::2] if view.page == "means" else rows[:1]
    if view.frame == 1:
        # One estimate has no mean or variance to speak of.
        rows[0][0] = "m" if view.page == "means" else "s²"
        rows = [cells for cells in rows if cells[0] != tr("variance of m")]
    header = "", "N = " + facts["points"], "N = " + facts["other_points"]
    return Grid(tr("Simulation and theory") if view.show_theory else "", header, rows)


def _newest(samples: SampleStatistics, view: EstimatorView) -> list[Line]:
    """m, and on its page s², worked out for the newest sample while there are few."""
    if view.frame > FEW or samples.points > WRITTEN:
        return []
    index, n = view.frame - 1, samples.points
    draws, mean = samples.first[index], samples.means[index]
    if view.page == "means":
        top = " + ".join(bracket(exact(draw, 3)) for draw in draws)
        return [("= ", Fraction(top, str(n)), Math(" = " + exact(mean, 3), "fit"))]
    squares = " + ".join(exact((draw - mean) ** 2, 3) for draw in draws)
    spread = exact(samples.spreads[index] * samples.factor(view.corrected), 3)
    return [("= ", Fraction(squares, str(n - view.corrected)), Math(" = " + spread, "fit"))]


def _theory(picture: Estimates, view: EstimatorView, facts: dict[str, str]) -> Working:
    n, variance = facts["points"], facts["true_variance"]
    lines: list[Line]
    if view.page == "means":
        lines = [
            ("m = ", Fraction("Σ x", "N")),
            (f"E[m] = μ = {facts['true_mean']}",),
            (
                "Var[m] = ",
                Fraction("σ²", "N"),
                " = ",
                Fraction(variance, n),
                " = " + facts["expected_variance_of_means"],
            ),
        ]
    elif view.corrected:
        lines = [("s² = ", Fraction("Σ (x − m)²", "N − 1")), (f"E[s²] = σ² = {variance}",)]
    else:
        lines = [
            ("s² = ", Fraction("Σ (x − m)²", "N")),
            ("E[s²] = ", Fraction("N − 1", "N"), " σ²"),
            ("= ", Fraction(f"{n} − 1", n), f" × {variance} = {facts['expected_s2']}"),
        ]
    definition, *theory = lines
    return Working(
        f"N = {n}", [definition, *_newest(picture.samples[0], view), *theory * view.show_theory]
    )


def _average_working(picture: Estimates, view: EstimatorView, facts: dict[str, str]) -> Working:
    count, sum_of = view.frame, exact(float(picture.draws[: view.frame].sum()))
    formula: Line = {
        "die": ("Σ x·p = ", Fraction("1 + 2 + 3 + 4 + 5 + 6", "6")),
        "normal": ("∫ x·p(x) dx",),
        "skewed": ("∫ x·e⁻ˣ dx",),
    }[picture.name]
    lines: list[Line] = [
        (Words(tr("Average: from the draws"), "fit", True),),
        (Fraction(sum_of, f"{count:,}", "fit"), Math(" = " + facts["average"], "fit")),
    ]
    if view.show_theory:
        lines.append((Words(tr("Expectation: from the probabilities"), bold=True),))
        lines.append((*formula, " = " + facts["true_mean"]))
    return Working("", lines)
