"""Translation and number formats."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache, lru_cache
from os.path import commonprefix

from bvstudio.assets import resource

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
UNDEFINED = "—"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")
_language = "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language for a while."""
    before = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


@cache
def catalogue(code: str) -> dict[str, str]:
    """English text to its translation, read from the language's .po files."""
    if code == "en":
        return {}
    import polib

    return {
        entry.msgid: entry.msgstr or entry.msgstr_plural[0]
        for path in sorted(resource("translations", code).glob("*.po"))
        for entry in polib.pofile(str(path), encoding="utf-8").translated_entries()
    }


def N_(text: str) -> str:
    """Mark text that `tr` will translate when it is shown."""
    return text


def tr(text: str, /, **values: object) -> str:
    """Translate our own text and fill its {fields}. Users' text goes in `values` only."""
    translated = catalogue(_language).get(text, text)
    return translated.format(**values) if values else translated


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """`tr` for text with a count, which fills {n}."""
    translated = catalogue(_language).get(one, one if n == 1 else many)
    return translated.format(n=f"{n:,}", **values)


def sentences(*parts: str) -> str:
    """Join sentences, leaving out empty ones. Chinese puts no space between them."""
    return ("" if _language == "zh_CN" else " ").join(part for part in parts if part)


def listing(items: Iterable[str], most: int = 8) -> str:
    """`a, b, c`, cut short with an ellipsis after `most` items."""
    words = list(items)
    shown = words[:most] + ["…"] * (len(words) > most)
    return ("、" if _language == "zh_CN" else ", ").join(shown)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def _written(value: float, style: str) -> str:
    """`format`, but a half rounds away from zero, as by hand: 0.3125 gives 0.313."""
    with localcontext(rounding=ROUND_HALF_UP):
        return format(Decimal(repr(float(value))), style)


def num(value: float | None, digits: int = 3, *, trim: bool = False) -> str:
    """A readout with `digits` significant digits: 0.250, −188, 12,345, 2.66×10⁻⁶.

    `trim` drops trailing zeros, for values that are exact. Never "NaN" or "−0".
    """
    if value is None or math.isnan(value):
        return UNDEFINED
    sign = "−" if value < 0 else ""
    if math.isinf(value):
        return sign + "∞"
    if value == 0:
        return "0"
    mantissa, _, exponent = _written(abs(value), f".{digits - 1}e").partition("e")
    power = int(exponent)
    plain = -4 <= power < max(6, digits)
    if plain:
        grouping = "," if power >= 4 else ""
        mantissa = _written(abs(value), f"{grouping}.{max(0, digits - 1 - power)}f")
    if trim and "." in mantissa:
        mantissa = mantissa.rstrip("0").rstrip(".")
    if plain:
        return sign + mantissa
    return sign + ("" if mantissa == "1" else mantissa + "×") + "10" + superscript(power)


def exact(value: float | None, digits: int = 6) -> str:
    """A number for worked lines and typed values: up to `digits` digits, no padding zeros."""
    return num(value, digits, trim=True)


def brief(value: float | None, digits: int = 3) -> str:
    """`digits` digits, but a short exact value whole, as a hand calculation gives it: 1.1336."""
    whole = exact(value)
    return whole if whole == exact(value, 11) else num(value, digits)


def aligned(values: Sequence[float], digits: int = 4) -> list[str]:
    """A table's column, rounded at one place so that its points line up.

    The largest has `digits` digits, and short exact values stay whole. Values of unlike sizes
    would lose their digits, so each of those keeps its own.
    """
    sizes = [abs(value) for value in values if value]
    if not sizes or not all(1e-4 <= size < 1e6 for size in sizes) or max(sizes) > 1e3 * min(sizes):
        return [exact(value, digits) for value in values]
    texts, power = [exact(size) for size in sizes], math.floor(math.log10(max(sizes)))
    decimals = max(digits - 1 - power, 0)
    if all(text == exact(size, 11) for text, size in zip(texts, sizes, strict=True)):
        whole = max(len(text.partition(".")[2]) for text in texts)
        decimals = whole if whole <= decimals + 1 else decimals
    style = f"z{',' * (power >= 4)}.{decimals}f"
    return [_written(value, style).replace("-", "−") for value in values]


def fixed(value: float | None, decimals: int = 3) -> str:
    """A number with fixed decimals, as textbooks print entropies."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    return _written(value, f"z.{decimals}f").replace("-", "−")


def percent(share: float | None, decimals: int = 0) -> str:
    text = fixed(None if share is None else 100 * share, decimals)
    return text if text == UNDEFINED else text + "%"


def bracket(number: str) -> str:
    """Put a negative number in brackets, for use after an operator."""
    return f"({number})" if number.startswith("−") else number


def spans(rows: Iterable[int], most: int = 8) -> str:
    """Row or line numbers as `2, 5–9, …`."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and row == runs[-1][1] + 1:
            runs[-1][1] = row
        elif len(runs) > most:
            break
        else:
            runs.append([row, row])
    return listing((str(a) if a == b else f"{a}–{b}" for a, b in runs), most)


def shorten(text: str, most: int = 40) -> str:
    """Users' text on one line and cut to a length that fits in a sentence."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def shorten_among(text: str, names: tuple[str, ...], most: int = 40) -> str:
    """`shorten` for one of several names that stand side by side, and so must still differ."""
    short = shorten(text, most)
    return short if short == text else _shortened_apart(names, most).get(text, short)


@lru_cache(maxsize=64)
def _shortened_apart(names: tuple[str, ...], most: int) -> dict[str, str]:
    """Names that would be cut alike lose the words that they share: `How…second half of…`."""
    lines = {name: " ".join(name.split()) for name in names}
    short = {name: shorten(name, most) for name in names}
    for _ in range(3):
        for group in _alike(short):
            shared = commonprefix([lines[name] for name in group])  # noqa: RUF071
            head = shared.split(" ")[0][: most // 4]
            word = shared.rfind(" ") + 1
            start = word if len(shared) - word <= most // 3 else len(shared) - most // 4
            for name in group:
                if start > len(head) and len(lines[name]) > most:
                    short[name] = shorten(f"{head}…{lines[name][start:]}", most)
    for group in _alike(short):
        for number, name in enumerate(group, 1):
            short[name] = f"{number}: {shorten(short[name], most - len(str(number)) - 2)}"
    return short


def _alike(short: dict[str, str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for name, text in short.items():
        groups.setdefault(text, []).append(name)
    return [group for group in groups.values() if len(group) > 1]
