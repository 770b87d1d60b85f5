"""An axis: its range, its scale and its ticks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import ArrayLike

from bvstudio.data.table import EPOCH, date_text
from bvstudio.engine.basics import Floats
from bvstudio.text import exact, superscript

Ticks = Sequence[tuple[float, str]]
LIMIT = 1e300
# The part of a log axis that lies below `low` when 0 has a place: the place, and a gap.
_ZERO_AT, _ZERO_SHARE = 0.03, 0.13
_FIRST_DAY, _LAST_DAY = -719_000, 2_932_000
_DAY = 86_400
# Round steps of the clock and the week, in seconds.
_CLOCK_STEPS = (
    *(unit * n for unit in (1, 60) for n in (1, 2, 5, 10, 15, 30)),
    *(3_600 * n for n in (1, 2, 3, 6, 12)),
    *(_DAY * n for n in (1, 2, 7, 14, 28)),
)


@dataclass(frozen=True)
class Axis:
    """`zero` gives 0 a labelled place on a log axis. `whole` keeps ticks to whole numbers.

    `ticks` replaces the automatic ones; () draws none. `dates` reads values as days since 1970.
    """

    low: float
    high: float
    label: str = ""
    log: bool = False
    zero: bool = False
    whole: bool = False
    dates: bool = False
    ticks: Ticks | None = None

    def sound(self) -> "Axis":
        """The axis with a finite range that is wide enough to draw, whatever it was given."""
        floor = 1 / LIMIT if self.log else -LIMIT
        low = min(max(float(self.low), floor), LIMIT) if self.low == self.low else 1.0
        high = min(max(float(self.high), floor), LIMIT) if self.high == self.high else low
        if abs(high - low) <= max(1e-13 * abs(low), 1e-305):
            half = 0.1 * abs(low) if abs(low) > 1e-290 else 1.0
            low, high = (low / 10, low * 10) if self.log else (low - half, low + half)
        ticks = None if self.ticks is None else tuple(self.ticks)
        return Axis(low, high, self.label, self.log, self.zero, self.whole, self.dates, ticks)

    def share(self, values: ArrayLike) -> Floats:
        """Where values lie along the axis: 0 at its start and 1 at its end."""
        v = np.asarray(values, dtype=np.float64)
        with np.errstate(all="ignore"):
            if not self.log:
                return (v - self.low) / (self.high - self.low)
            start = math.log(self.low)
            share = (np.log(np.maximum(v, 0)) - start) / (math.log(self.high) - start)
            if not self.zero:
                return np.asarray(share)
            below = _ZERO_AT + (_ZERO_SHARE - _ZERO_AT) * np.maximum(v, 0) / self.low
            return np.where(v < self.low, below, _ZERO_SHARE + (1 - _ZERO_SHARE) * share)

    def value(self, share: float) -> float:
        if not self.log:
            return self.low + share * (self.high - self.low)
        if self.zero:
            if share < (_ZERO_AT + _ZERO_SHARE) / 2:
                return 0.0
            share = max(share - _ZERO_SHARE, 0) / (1 - _ZERO_SHARE)
        power = math.log10(self.low) + share * (math.log10(self.high) - math.log10(self.low))
        return float(10 ** min(max(power, -300), 300))

    def rounded(self, value: float, digits: int = 3) -> float:
        """A dragged value, without the digits that are finer than a pixel."""
        return round(value, digits - math.floor(math.log10(abs(self.high - self.low)))) + 0.0

    def text(self, value: float) -> str:
        """A value in full, for hovering."""
        return date_text(value) if self.dates and _FIRST_DAY < value < _LAST_DAY else exact(value)

    def tick_choices(self, most: int) -> Iterator[Ticks]:
        """Sets of ticks, from about `most` to ever fewer, until one has room for its labels."""
        if self.ticks is not None:
            inside = [tick for tick in self.ticks if -1e-9 <= self.share(tick[0]) <= 1 + 1e-9]
            for step in range(1, len(inside) + 2):
                yield inside[::step]
            return
        for count in range(max(most, 2), 0, -1):
            low, high = sorted((self.low, self.high))
            if self.log and high / low > 8:
                ticks = _log_ticks(low, high, count)
            elif self.dates and low > _FIRST_DAY and high < _LAST_DAY:
                ticks = _date_ticks(low, high, count)
            else:
                ticks = _linear_ticks(low, high, count, self.whole)
            yield [(0.0, "0"), *ticks] if self.zero else ticks
        yield ()


def span(*values: ArrayLike, pad: float = 0.06, log: bool = False) -> tuple[float, float]:
    """The range that holds all finite values (all positive ones for `log`), with a margin."""
    v = np.concatenate([np.ravel(np.asarray(part, dtype=np.float64)) for part in values])
    v = np.clip(v[np.isfinite(v) & ((v > 0) | (not log))], -LIMIT, LIMIT)
    if not len(v):
        return (0.1, 10.0) if log else (0.0, 1.0)
    low, high = (math.log10(v.min()), math.log10(v.max())) if log else (v.min(), v.max())
    margin = pad * (high - low) or (0.5 if log else 0.1 * abs(low) or 1.0)
    low, high = float(low - margin), float(high + margin)
    return (10 ** max(low, -300), 10 ** min(high, 300)) if log else (low, high)


def _linear_ticks(low: float, high: float, most: int, whole: bool) -> Ticks:
    rough = (high - low) / most
    power = math.floor(math.log10(rough))
    step = next(m for m in (1, 2, 5, 10) if m * 10.0**power >= rough) * 10.0**power
    step = max(step, 1) if whole else step
    decimals = -math.floor(math.log10(step) + 1e-9)
    reach = max(abs(low), abs(high))
    digits = min(max(math.floor(math.log10(reach)) + decimals + 1, 1), 15)
    values = [
        k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]
    # One notation serves all the ticks: powers of ten only where they are shorter.
    if 1e-4 <= reach < 1e6 or (1e6 <= reach < 1e16 and digits > 4):
        spec = f"z{',' if reach >= 1e4 else ''}.{max(decimals, 0)}f"
        return [(v, format(v, spec).replace("-", "−") if v else "0") for v in values]
    return [(v, _in_powers(v, digits)) for v in values]


def _in_powers(value: float, digits: int) -> str:
    mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
    return f"{exact(float(mantissa), digits)}×10{superscript(int(power))}" if value else "0"


def _log_ticks(low: float, high: float, most: int) -> Ticks:
    first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
    plain = first >= -3 and last <= 4
    if last - first < 2:
        for leads in ((1, 2, 5), (1, 3)):
            values = [m * 10.0**p for p in range(first - 1, last + 1) for m in leads]
            values = [v for v in values if low * (1 - 1e-9) <= v <= high * (1 + 1e-9)]
            if 2 <= len(values) <= most:
                return [(v, exact(v) if plain else _in_powers(v, 1)) for v in values]
    step = max(math.ceil((last - first + 1) / most), 1)
    powers = [p for p in range(first, last + 1) if p % step == 0]
    return [(10.0**p, exact(10.0**p) if plain or not p else "10" + superscript(p)) for p in powers]


def _date_ticks(low: float, high: float, most: int) -> Ticks:
    months = (high - low) / 30.4 / most
    if months < 0.7 and high - low < 62:
        return _day_ticks(low, high, most)
    step = next(
        s for s in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 12_000, 120_000) if s >= months
    )
    start, end = (int(date_text(v)[:4]) * 12 for v in (low, high))
    days = [date(m // 12, m % 12 + 1, 1) for m in range(start + -start % step, end + 12, step)]
    ticks = [
        (float((d - EPOCH.date()).days), d.isoformat()[: 4 if step >= 12 else 7]) for d in days
    ]
    return [tick for tick in ticks if low <= tick[0] <= high]


def _day_ticks(low: float, high: float, most: int) -> Ticks:
    """Midnight is labelled with its date, and any other tick with its time of day."""
    step = next(s for s in _CLOCK_STEPS if s >= (high - low) * _DAY / most)
    # Weeks start on Monday, which 5 January 1970 was.
    start = 4 * _DAY
    first, last = ((v * _DAY - start) / step for v in (low, high))
    seconds = [
        start + k * step for k in range(math.ceil(first - 1e-6), math.floor(last + 1e-6) + 1)
    ]
    clock = slice(11, 19 if step < 60 else 16)
    return [(s / _DAY, date_text(s / _DAY)[clock if s % _DAY else slice(10)]) for s in seconds]
