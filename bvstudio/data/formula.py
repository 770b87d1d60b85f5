"""Typed formulas, and where they are undefined."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from bvstudio.data.expression import Expression
from bvstudio.data.notation import parse
from bvstudio.engine.basics import Floats
from bvstudio.engine.descent.search import edge, lowest_near, valleys
from bvstudio.notices import UserError
from bvstudio.text import exact, listing, tr

SAMPLES = 2001
# Squares and sums of squares of values up to this size stay finite.
MAX_VALUE = 1e100

# From and to. A single point has both the same.
Gap = tuple[float, float]


@lru_cache(maxsize=64)
def read_formula(text: str, *variables: str) -> Expression:
    """The function of arrays that `text` spells. It is not finite where it is undefined."""
    return parse(text, *variables)


@lru_cache(maxsize=64)
def undefined_parts(function: Expression, low: float, high: float) -> tuple[Gap, ...]:
    """Where there is no finite value from `low` to `high`. Poles between samples are found too."""
    x = np.linspace(low, high, SAMPLES)
    bad = np.concatenate([[False], ~np.isfinite(function(x)), [False]])
    first, last = np.flatnonzero(bad[1:] & ~bad[:-1]), np.flatnonzero(bad[:-1] & ~bad[1:]) - 1
    gaps = []
    if len(first):
        outer = np.clip([first - 1, last + 1], 0, SAMPLES - 1)
        starts, ends = edge(lambda at: np.isfinite(function(at)), x[[first, last]], x[outer])
        gaps = list(zip(starts.tolist(), ends.tolist(), strict=True))
    near = 1e-7 * (high - low)
    for divisor in function.divisors():
        for zero in _zeros(divisor, x).tolist():
            if not any(start - near <= zero <= end + near for start, end in gaps):
                gaps.append((zero, zero))
    tidy = [[end if abs(end) > near else 0.0 for end in gap] for gap in sorted(gaps)]
    return tuple((start, end if end - start > near else start) for start, end in tidy)


def _zeros(function: Expression, x: Floats) -> Floats:
    """Where a function crosses or touches 0: its size falls a millionfold between two samples."""

    def size(at: Floats) -> Floats:
        return np.abs(function(at))

    sizes = size(x)
    dips = valleys(np.concatenate([[np.inf], sizes, [np.inf]]))[:50] - 1
    left, right = np.maximum(dips - 1, 0), np.minimum(dips + 1, len(x) - 1)
    places = lowest_near(size, x[left], x[right])
    return places[size(places) < 1e-6 * np.minimum(np.fmax(sizes[left], sizes[right]), 1e3)]


def gaps_text(gaps: Sequence[Gap], variable: str) -> str:
    """The sentence that says where a formula is undefined."""
    places = (
        f"{variable} = {exact(start, 4)}"
        if start == end
        else tr("{variable} from {a} to {b}", variable=variable, a=exact(start, 4), b=exact(end, 4))
        for start, end in gaps
    )
    return tr("The formula is undefined for {places}.", places=listing(places, 4))


def check_defined(text: str, variable: str, low: float, high: float) -> None:
    """Refuse a formula that has no usable value somewhere from `low` to `high`, saying where."""
    function = read_formula(text, variable)
    if gaps := undefined_parts(function, low, high):
        raise UserError(gaps_text(gaps, variable))
    x = np.linspace(low, high, SAMPLES)
    sizes = np.abs(function(x))
    if sizes.max() > MAX_VALUE:
        place = exact(float(x[sizes.argmax()]), 4)
        message = tr("The formula passes ±1e100 at {variable} = {at}.", variable=variable, at=place)
        raise UserError(message)
