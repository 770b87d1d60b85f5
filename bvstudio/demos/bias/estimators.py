"""bias.estimators: bias and variance of the simplest estimates, a sample's mean and its spread."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.bias.experiment import check_work
from bvstudio.demos.bias.models import universes_setting
from bvstudio.demos.bias.universes import universes_timeline
from bvstudio.demos.demo import Demo, Result, Seeded, View
from bvstudio.demos.description import (
    HELD_BACK,
    Description,
    Fraction,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.demos.settings import check, choice, layer, number
from bvstudio.demos.timeline import Timeline
from bvstudio.engine.basics import Floats, Tick, part_of, stream
from bvstudio.engine.estimators import DISTRIBUTIONS, Distribution, estimate
from bvstudio.text import N_, exact, num, sentences, tr, trn

BINS = 60


@dataclass(frozen=True, kw_only=True)
class EstimatorSettings(Seeded):
    distribution: str = choice(
        "die",
        N_("Distribution"),
        N_("What is drawn: a fair die, the standard normal, or the exponential with mean 1."),
        {"die": N_("Die"), "normal": N_("Normal"), "skewed": N_("Skewed")},
        main=True,
    )
    points: int = number(
        4,
        N_("Points N"),
        N_("How many draws make one sample."),
        (1, 10_000),
        slider=(1, 200),
        log=True,
        main=True,
        when=lambda now: now.page != "average",
    )
    other_points: int = number(
        20,
        N_("A second N"),
        N_("Another size of sample, shown beside the first."),
        (1, 10_000),
        slider=(1, 200),
        log=True,
        main=True,
        when=lambda now: now.page != "average",
    )
    universes: int = universes_setting(5000, main=True)


@dataclass(frozen=True, kw_only=True)
class EstimatorView(View):
    corrected: bool = check(
        False,
        N_("Divide by N − 1"),
        N_("Divide the sum of squares by N − 1 instead of N."),
        main=True,
        when=lambda now: now.page == "spread",
    )
    show_theory: bool = layer(
        True, N_("Theory"), N_("The true values, and what theory expects."), answer=True
    )


@dataclass(frozen=True, eq=False)
class Samples:
    """m and s² (divisor N) of one sample of `points` draws in each universe."""

    points: int
    means: Floats
    spreads: Floats

    def factor(self, corrected: bool) -> float:
        """What turns s² into the estimate with the chosen divisor. One draw has no N − 1."""
        if not corrected:
            return 1.0
        return self.points / (self.points - 1) if self.points > 1 else math.nan

    def numbers(self, variance: float) -> dict[str, object]:
        return {
            "mean_of_means": self.means.mean(),
            "variance_of_means": self.means.var(),
            "mean_of_s2": self.spreads.mean(),
            "mean_of_corrected_s2": self.spreads.mean() * self.factor(True),
            "expected_variance_of_means": variance / self.points,
            "expected_s2": variance * (self.points - 1) / self.points,
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class Estimates(Result):
    """`draws` holds one single draw a universe, and `running` the average of those so far."""

    name: str
    draws: Floats
    running: Floats
    samples: tuple[Samples, Samples]

    @property
    def distribution(self) -> Distribution:
        return DISTRIBUTIONS[self.name]

    def numbers(self) -> Mapping[str, object]:
        first, other = (samples.numbers(self.distribution.variance) for samples in self.samples)
        return first | {
            "true_mean": self.distribution.mean,
            "true_variance": self.distribution.variance,
            "mean_of_draws": self.running[-1],
            "other": other,
        }

    def mean_edges(self, points: int) -> Floats:
        """Bins for means of `points` draws, narrow enough to show the shape of their pile."""
        low, high = self.distribution.reach
        width = min((high - low) / BINS, math.sqrt(self.distribution.variance / points) / 2.5)
        width = max(width, (high - low) / 300)
        if self.distribution.whole:
            # Such means are multiples of 1/N, and every bin must hold equally many of them.
            low, width = 1 - 0.5 / points, max(round(width * points), 1) / points
        return low + width * np.arange(math.ceil((high - low) / width) + 1)

    @property
    def spread_edges(self) -> Floats:
        # The small shift keeps a die's values, which repeat exactly, off the edges.
        return np.linspace(0, 3 * self.distribution.variance, 31) - 1e-9


def densities(values: Floats, edges: Floats) -> Floats:
    """Bar heights whose areas are shares of all the values."""
    return np.asarray(np.histogram(values, edges)[0] / (len(values) * np.diff(edges)))


class Estimators(Demo[EstimatorSettings, EstimatorView, Estimates, Estimates]):
    settings = EstimatorSettings
    view = EstimatorView
    pages = {  # noqa: RUF012
        "means": N_("Sample mean"),
        "spread": N_("Sample variance"),
        "average": N_("Expectation and average"),
    }
    order = ("distribution", "points", "other_points", "corrected", "universes")

    def compute(self, data: Data, settings: EstimatorSettings, tick: Tick) -> Estimates:
        distribution, count = DISTRIBUTIONS[settings.distribution], settings.universes
        check_work(count, settings.points + settings.other_points)
        share = settings.points / (settings.points + settings.other_points)
        first, other = (
            Samples(
                points, *estimate(distribution, stream(settings.seed, use), count, points, stage)
            )
            for use, points, stage in (
                ("samples", settings.points, part_of(tick, 0, share)),
                ("other samples", settings.other_points, part_of(tick, share, 1)),
            )
        )
        draws = distribution.draw(stream(settings.seed, "draws"), (count,))
        running = draws.cumsum() / np.arange(1, count + 1)
        return Estimates(
            name=settings.distribution, draws=draws, running=running, samples=(first, other)
        )

    def prepare(self, result: Estimates, tick: Tick) -> Estimates:
        return result

    def describe(self, picture: Estimates, view: EstimatorView) -> Description:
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
            caption, {"results": _table(view, facts)}, {"theory": _theory(view, facts)}, facts
        )

    def timeline(self, picture: Estimates, view: EstimatorView) -> Timeline:
        return universes_timeline(len(picture.draws))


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
        "The average changes with every draw; the expectation, {true_mean}, needs no draws at all.",
        **facts,
    )
    return sentences(average, fixed)


def _means_caption(view: EstimatorView, facts: dict[str, str]) -> str:
    if view.frame == 1:
        return tr(
            "One universe draws a sample of {points}. Its mean m is {mean_of_means}.", **facts
        )
    return tr(
        "In {universes} universes the sample mean m averages {mean_of_means}; μ is {true_mean}. "
        "Its variance is {variance_of_means} for samples of {points}, "
        "and {other_variance_of_means} for samples of {other_points}.",
        **facts,
    )


def _spread_caption(picture: Estimates, view: EstimatorView, facts: dict[str, str]) -> str:
    if view.corrected and picture.samples[0].points == 1:
        return tr("With one draw N − 1 is 0: a single value says nothing about the spread.")
    if view.frame == 1:
        return tr("One universe draws a sample of {points}. Its s² is {mean_of_s2}.", **facts)
    measured = tr(
        "In {universes} samples of {points}, s² averages {mean_of_s2}; σ² is {true_variance}.",
        **facts,
    )
    if not view.show_theory:
        return measured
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
    header = "", "N = " + facts["points"], "N = " + facts["other_points"]
    return Grid(tr("Simulation and theory"), header, rows)


def _theory(view: EstimatorView, facts: dict[str, str]) -> Working:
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
    return Working("", lines if view.show_theory else lines[:1])


def _average_working(picture: Estimates, view: EstimatorView, facts: dict[str, str]) -> Working:
    count, sum_of = view.frame, exact(float(picture.draws[: view.frame].sum()))
    formula: Line = {
        "die": ("Σ x·p = ", Fraction("1 + 2 + 3 + 4 + 5 + 6", "6")),
        "normal": ("∫ x·p(x) dx",),
        "skewed": ("∫ x·e⁻ˣ dx",),
    }[picture.name]
    return Working(
        "",
        [
            (Words(tr("Expectation: from the probabilities"), bold=True),),
            (*formula, " = " + facts["true_mean"]),
            (Words(tr("Average: from the draws"), "fit", True),),
            (Fraction(sum_of, f"{count:,}", "fit"), Math(" = " + facts["average"], "fit")),
        ],
    )


DEMO = Estimators()
