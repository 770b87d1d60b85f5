"""Reading one number as people type it."""

import math
import re
import unicodedata

_SIGNS = str.maketrans("−–—‐。×·⁄", "----.**/", " '’_")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_GROUPED = r"[+-]?[1-9]\d{{0,2}}(\{0}\d{{3}})+(\{1}\d*)?"
_MOST_CHARACTERS = 60


def readings(typed: str) -> list[float]:
    """What `0,5`, `50%`, `−3`, `1/3` or `2×10⁻⁶` means. `1,234` has two readings, a word none."""
    if len(typed) > _MOST_CHARACTERS:
        return []
    # Normalising would turn a raised power into plain digits.
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", r"^\g<0>", typed)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower().strip()
    if re.search(r"\d +(?!\d{3}(?!\d))\d", text):
        return []  # Two numbers, and no group of thousands.
    text = re.sub(r"[*x]10\^", "e", text.translate(_SIGNS))
    text = re.sub(r"^([+-]?)10\^", r"\g<1>1e", text)
    scale = 100 if text.endswith("%") else 1
    top, slash, bottom = text.removesuffix("%").partition("/")
    divisors = _decimals(bottom) if slash else [1.0]
    values = (each / divisor / scale for each in _decimals(top) for divisor in divisors if divisor)
    return [value for value in dict.fromkeys(values) if math.isfinite(value)]


def _decimals(text: str) -> list[float]:
    spellings = []
    if re.fullmatch(_GROUPED.format(",", "."), text):
        spellings.append(text.replace(",", ""))
    if "," in text and re.fullmatch(_GROUPED.format(".", ","), text):
        spellings.append(text.replace(".", "").replace(",", "."))
    spellings.append(text.replace(",", "."))
    return [float(spelling) for spelling in spellings if _DECIMAL.fullmatch(spelling)]
