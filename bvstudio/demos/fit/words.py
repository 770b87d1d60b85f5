"""Words and formulas that both Fit demos use."""

from collections.abc import Iterable, Sequence

from bvstudio.data.table import date_text
from bvstudio.demos.description import Line, Words
from bvstudio.demos.fit.sweep import Sweep
from bvstudio.demos.sample import Sample
from bvstudio.engine.basics import Floats
from bvstudio.text import N_, exact, num, superscript, tr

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


def power_of(name: str, power: int) -> str:
    return "" if not power else name if power == 1 else name + superscript(power)


def signed_terms(terms: Iterable[tuple[float, str]], digits: int, lead: bool = True) -> list[str]:
    """`2.5`, ` − 3·x`, …: parts between which a line may break."""
    parts: list[str] = []
    for weight, name in terms:
        size = num(abs(weight), digits, trim=True) + (name and "·" + name)
        first = lead and not parts
        signs = ("−", "") if first else (" − ", " + ")
        parts.append(signs[not weight < 0] + size)
    return parts


def polynomial(weights: Floats | Sequence[float], digits: int = 4, most: int = 16) -> list[str]:
    """b + w₁·x + …, with its middle left out if it has more than `most` terms."""
    shown = [float(w) for w in weights]
    parts = signed_terms(((w, power_of("x", k)) for k, w in enumerate(shown)), digits)
    return parts if len(parts) <= most else [*parts[: most - 2], " + …", parts[-1]]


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


def verdict_on(sweep: Sweep, value: float) -> str:
    """One sentence on how the chosen model stands against the best."""
    if sweep.best is None:
        return ""
    values = {"best": choice_name(sweep.setting, sweep.best), "error": num(sweep.lowest)}
    return {
        "best": tr("No choice here tests better."),
        "tie": tr("It ties for the lowest test error, and the simplest is {best}.", **values),
        "near": tr("Nearly best: {best} scores {error}.", **values),
        "underfits": tr("It underfits: {best} scores {error}.", **values),
        "overfits": tr("It overfits: {best} scores {error}.", **values),
        "unknown": "",
    }[sweep.verdict(value)]
