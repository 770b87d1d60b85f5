"""Words and formulas that both Fit demos use."""

import math

import numpy as np

from bvstudio.data.table import date_text
from bvstudio.demos.common.families import penalty_of
from bvstudio.demos.common.sample import Sample
from bvstudio.demos.common.sweep import level_phrase, penalty_phrase
from bvstudio.demos.core.description import Line, Math, Words
from bvstudio.demos.fit.common.errors import ErrorCurves
from bvstudio.demos.fit.common.settings import FitSettings
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.model import Scale
from bvstudio.engine.selection.sweep import TIE
from bvstudio.text import N_, bracket, brief, exact, listing, tr

MEASURES = {
    "mse": N_("MSE"),
    "rmse": N_("RMSE"),
    "mae": N_("MAE"),
    "lecture": N_("lecture's error"),
}


def measure(metric: Metric) -> str:
    return tr(MEASURES[metric])


def x_text(sample: Sample, x: float) -> str:
    """A date if x is one. A point placed by hand may lie outside the calendar."""
    return date_text(x) if sample.x_dates and -719_000 < x < 2_932_000 else exact(x, 6)


def penalty_sum(kind: PenaltyKind, scale: Scale) -> str:
    if kind == "lasso":
        return "Σ|s·w|" if scale == "standard" else "Σ|w|"
    return "Σ(s·w)²" if scale == "standard" else "Σw²"


def kind_name(kind: PenaltyKind, scale: Scale) -> str:
    name = tr("Lasso: {sum}", sum=penalty_sum(kind, scale))
    return name if kind == "lasso" else tr("Ridge: {sum}", sum=penalty_sum(kind, scale))


def scale_note(scale: Scale) -> Line:
    """What the s of `penalty_sum` means."""
    note = tr("s is the standard deviation of the weight's column.")
    return [Words(note, "muted")] if scale == "standard" else []


def loss_line(squares: float, term: float, settings: FitSettings | None) -> Line:
    """The loss, with its two terms if it has a penalty."""
    if not (settings and settings.penalty):
        return ["L = Σ(y − ŷ)² = ", brief(squares)]
    if 0 < term < math.inf and 1e-4 < squares / term < 1e4:
        # Rounded at one place, at which the smaller keeps two digits, the terms add up.
        larger, smaller = (
            math.floor(math.log10(size)) for size in (squares + term, min(squares, term))
        )
        place = max(3 - larger, 1 - smaller, 0 if larger < 6 else -larger)
        squares, term = round(squares, place), round(term, place)
    elif not term:
        squares = float(f"{squares:.4g}") if squares < 1e4 else squares
    return [
        f"L = Σ(y − ŷ)² + λ {penalty_sum(settings.penalty_kind, settings.scale)}",
        f" = {exact(squares)} + {exact(term)}",
        f" = {exact(squares + term)}",
    ]


def difference(after: float, before: float, role: str = "hand") -> Line:
    """after − before = change, all rounded at one place so that the line adds up."""
    change, size = after - before, max(abs(after), abs(before))
    if 1e-8 * size < abs(change) < math.inf:
        place = 2 - math.floor(math.log10(abs(change)))
        # A further digit, where fewer would not give the change that the picture shows.
        place += round(round(after, place) - round(before, place), place) != round(change, place)
        after, before = round(after, place), round(before, place)
        change = round(after - before, place)
    terms = f"{exact(after, 12)} − {bracket(exact(before, 12))} = "
    return [terms, Math(exact(change, 5), role, True)]


def optimism_line() -> Line:
    note = tr("Choosing by the test error makes it optimistic. Cross-validation avoids that.")
    return [Words(note, "muted")]


def verdict_on(errors: ErrorCurves) -> str:
    """How the chosen model stands against the others, as far as the data can tell."""
    finding, own = errors.findings[errors.chosen], errors.sweep.models[errors.chosen]
    if errors.best is None or np.isnan(errors.test[errors.chosen]):
        return ""
    if own.averages:
        return tr("More trees steady the fit, and do not make it more flexible.")
    other = finding.better or own
    parts = [level_phrase(other)] * (other.level != own.level)
    better = listing(parts + [penalty_phrase(other)] * (penalty_of(other) != penalty_of(own)))
    if finding.verdict == "underfits" and finding.tested:
        return tr("It underfits: {better} tests better, beyond chance.", better=better)
    if finding.verdict == "underfits":
        return tr(
            "It underfits: {better} fits the training points better, beyond chance.", better=better
        )
    if finding.verdict == "overfits":
        return tr("It overfits: {better} tests better, beyond chance.", better=better)
    if finding.verdict == "adequate":
        return tr("No other choice here does better beyond chance.")
    if errors.test[errors.chosen] * (1 - TIE) <= errors.lowest:
        return tr("No choice here tests better, but the data cannot tell whether that is chance.")
    return tr("The data cannot tell whether it underfits or overfits.")
