"""Printed equations that give their curve to three digits.

Far from x = 0, as with years, the terms of b + w₁x + … nearly cancel, and rounding them gives
another curve. Then more digits are printed, or powers of (x − centre).
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.polynomial.polynomial import polyval, polyvander

from bvstudio.engine.basics import Floats
from bvstudio.text import exact, superscript

ALL_DIGITS = 15
# So many further digits are easier to read than a centre.
SPARE_DIGITS = 2


def power_of(name: str, power: int) -> str:
    return "" if not power else name if power == 1 else name + superscript(power)


@dataclass(frozen=True)
class Equation:
    """Σ weights[k] · (x − centre)ᵏ, which needs `digits` digits."""

    weights: tuple[float, ...]
    centre: float
    digits: int
    # Whether terms with weight 0 are left out, as the lasso's are.
    sparse: bool = False

    def terms(self, most: int = 16, name: str = "x") -> list[str]:
        """`2.5`, ` − 3·x`, …, between which a line may break. Past `most`, the middle is `…`."""
        if self.centre:
            name = f"({name} {'−' if self.centre > 0 else '+'} {exact(abs(self.centre), 17)})"
        # With terms left out nothing can be calculated, so further digits would be clutter.
        count = 1 + np.count_nonzero(self.weights[1:]) if self.sparse else len(self.weights)
        digits = self.digits if count <= most else min(self.digits, 4)
        parts: list[str] = []
        for power, weight in enumerate(self.weights):
            if power and not weight and self.sparse:
                continue
            sign = ((" − ", " + ") if power else ("−", ""))[not weight < 0]
            parts.append(sign + exact(abs(weight), digits) + "·" * bool(power))
            parts[-1] += power_of(name, power)
        return parts if len(parts) <= most else [*parts[: most - 2], " + …", parts[-1]]

    def typed(self) -> str:
        """The form that a spreadsheet or a calculator reads."""
        name = "x"
        if self.centre:
            name = f"(x {'-' if self.centre > 0 else '+'} {abs(self.centre):.17g})"
        text = f"{self.weights[0] + 0.0:.{self.digits}g}"
        for power, weight in enumerate(self.weights[1:], 1):
            text += f" {'-' if weight < 0 else '+'} {abs(weight):.{self.digits}g}*{name}"
            text += f"^{power}" * (power > 1)
        return text


def from_powers(weights: Floats | Sequence[float], x: Floats) -> Floats:
    """b + w₁x + …, worked out as it stands."""
    return np.asarray(polyval(x, weights), dtype=np.float64)


def leeway(heights: Floats) -> Floats:
    """How far a value may lie from each height, and agree to three digits.

    Near 0 the usual height sets the digits, and high above 0 the rise of the curve does.
    """
    sizes = np.abs(heights)
    usual = np.sort(sizes)[len(sizes) // 2]
    with np.errstate(over="ignore", invalid="ignore"):
        rise = np.maximum(np.ptp(heights), sizes / 100)
        return np.asarray(1e-3 * np.minimum(np.maximum(sizes, usual / 10), rise))


def agrees(values: Floats, heights: Floats) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return bool((np.abs(values - heights) <= leeway(heights)).all())


def equation_of(
    weights: Floats | Sequence[float],
    x: Floats,
    curve: Callable[[Floats], Floats] | None = None,
    digits: int = 4,
    *,
    centred: bool = True,
    within: float = math.inf,
) -> Equation:
    """The polynomial with these weights of 1, x, x², …, to be read at and between the points x.

    `curve` is what is drawn, if the weights may have lost digits. `digits` is the fewest to print.
    `centred` allows a centre. A part of a sum must also stay `within` its share of the leeway.
    """
    raw = Equation(tuple(map(float, weights)), 0.0, digits)
    if curve is None:
        curve = partial(from_powers, raw.weights)
    low, high = float(x.min()), float(x.max())
    places = x[:: 1 + len(x) // 200], np.linspace(low, high, 41)
    with np.errstate(all="ignore"):
        at = np.concatenate(places)
        wanted = curve(at)
        allowed = np.concatenate([leeway(part) for part in np.split(wanted, [len(places[0])])])
        allowed = np.fmin(allowed, within)

        def needed(form: Equation) -> int:
            powers = polyvander(at - form.centre, len(form.weights) - 1)
            for count in range(digits, ALL_DIGITS + 1):
                rounded = [float(f"{weight:.{count}g}") for weight in form.weights]
                if (np.abs(powers @ rounded - wanted) <= allowed).all():
                    return count
            return ALL_DIGITS + 1

        best, count = raw, needed(raw)
        if centred and count > min(digits + SPARE_DIGITS, ALL_DIGITS) and high > low:
            other = _centred(curve, len(raw.weights), low, high)
            if (fewer := needed(other)) < count:
                best, count = other, fewer
    return replace(best, digits=min(count, ALL_DIGITS))


def _centred(curve: Callable[[Floats], Floats], count: int, low: float, high: float) -> Equation:
    """About a round number near the middle, from the curve's heights at Chebyshev's nodes."""
    half = (high - low) / 2
    centre = round(low + half, -math.floor(math.log10(half)))
    nodes = low + half * (1 + np.cos(np.pi * (np.arange(count) + 0.5) / count))
    heights = curve(nodes)
    shares = polyvander((nodes - centre) / half, count - 1)
    scaled = np.linalg.lstsq(shares, np.nan_to_num(heights), rcond=None)[0]
    scaled[np.abs(scaled) < 1e-13 * np.abs(heights).max()] = 0
    return Equation(tuple((scaled / half ** np.arange(count)).tolist()), centre, ALL_DIGITS)
