"""Words and formulas that both Fit demos use."""

import numpy as np

from bvstudio.data.table import date_text
from bvstudio.demos.common.sample import Sample
from bvstudio.demos.core.description import Line, Words
from bvstudio.demos.fit.common.errors import ErrorCurves
from bvstudio.text import N_, exact, listing, tr

MEASURES = {
    "mse": N_("MSE"),
    "rmse": N_("RMSE"),
    "mae": N_("MAE"),
    "lecture": N_("lecture's error"),
}


def measure(metric: str) -> str:
    return tr(MEASURES[metric])


def x_text(sample: Sample, x: float) -> str:
    """A date if x is one. A point placed by hand may lie outside the calendar."""
    return date_text(x) if sample.x_dates and -719_000 < x < 2_932_000 else exact(x, 6)


def loss_lines(squares: float, penalty: float, term: float, scale: str) -> list[Line]:
    """The loss, with its two terms if it has a penalty."""
    if not penalty:
        return [["L = Σ(y − ŷ)² = ", exact(squares, 5)]]
    weights = "Σ(s·w)²" if scale == "standard" else "Σw²"
    total = exact(squares + term, 5)
    return [
        [f"L = Σ(y − ŷ)² + λ {weights}"],
        [f"   = {exact(squares, 5)} + {exact(term, 5)}", f" = {total}"],
    ]


def optimism_line() -> Line:
    note = tr("Choosing by the test error makes it optimistic. Cross-validation avoids that.")
    return [Words(note, "muted")]


def choice_name(setting: str, value: float) -> str:
    if setting == "degree":
        return tr("degree {degree}", degree=int(value))
    return f"λ = {exact(value, 3)}"


def verdict_on(sweep: ErrorCurves, value: float) -> str:
    """How the chosen model stands against the others, as far as the data can tell."""
    if sweep.best is None or np.isnan(sweep.test[sweep.values == value][0]):
        return ""
    finding = sweep.finding(value)
    better = listing(choice_name(*change) for change in finding.better)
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
    if value in sweep.winners:
        return tr("No choice here tests better, but the data cannot tell whether that is chance.")
    return tr("The data cannot tell whether it underfits or overfits.")
