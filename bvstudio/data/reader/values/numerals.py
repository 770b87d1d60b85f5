"""One cell as a number, and the words that mean "missing"."""

import math
import re
from typing import NamedTuple

from bvstudio.data.reader.workbook.sheet_dump import EXACT

# Missing in any column. The letter case matters: Na is sodium.
MISSING = frozenset(
    {"", "NA", "N/A", "n/a", "N/a", "N.A.", "n.a.", "NaN", "nan", "NaT", "<NA>", "\\N"}
    | {"NULL", "Null", "null", "na", "NAN"}
    | {"?", "？", "-", "--", "---", "–", "—", "——", ".", "..", "...", "…"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!", "#CALC!"}
)
# Missing among numbers and dates, but a class like any other in a text column.
_NO_VALUE = re.compile(
    r"(?i)n[./]?[ad]\.?|-?nan|null|none|nil|missing|unknown|无|無|缺失|未知|[-*?#./_:]+"
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₫₪฿¢]|USD|EUR|GBP|JPY|CNY|RMB|CHF|TWD|元)"
CURRENCY = re.compile(_CURRENCY)
UNIT = re.compile(
    r"(?:[kcmµμn]?m|ft|in)[23²³]?|[kmµμ]?g|[mµμn]?s|m?[lL]|[kMG]?(?:Hz|Wh?|Pa|J|B)|hPa|mV|mA|"
    r"h|hrs?|min|sec|yrs?|lbs?|oz|mph|mpg|hp|rpm|ppm|k?cal|mol|bar|dB|deg|pcs|[kKM]"
)

# Full-width signs and digits, dashes and odd spaces. NFKC would also turn 10² into 102.
PLAIN_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑\xa0\u2007\u2009\u202f\u3000’￥￡", "----     '¥£"
)
_WRITTEN = re.compile(
    rf"(?P<front>[-+(]?) ?(?P<currency>{_CURRENCY})? ?(?P<sign>[-+(]?)"
    r"(?P<digits>[0-9.,' ]*[0-9]\.?)(?P<power>[eE][-+]?[0-9]+|D[-+][0-9]+)?(?P<back>[-)]?)"
    r"(?P<space> ?)(?P<unit>[%‰€£¥₹₩₽₺₫₪฿¢$]|(?:[^\W\d_]|[°℃℉㎡㎏㎝㎞])[^\s\d,;()]{0,9}[23]?)?"
    r"(?P<close>\)?)"
)
# As in 2023(r) for revised, 12.5* and 7[2].
_MARKED = re.compile(r"([-0-9.,]+) ?(?:\([rpef]\)|\[\w\]|[*†‡]+)")
FOOTNOTE = "*"
_SIMPLE = re.compile(r"-?(?:[0-9]+|[0-9]*\.[0-9]+)")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_UNGROUPED = re.compile(r"[0-9]*([.,]?)[0-9]*")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<group>[.,' ])(?:[0-9]{3}(?P=group)|[0-9]{2},)*[0-9]{3})"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<part>[0-9]*))?"
)


class Number(NamedTuple):
    """`mark` is the decimal mark that the cell shows or implies, if any.

    A cell such as 1,234 shows none for sure. Its `value` takes `mark` as decimal, and `whole`
    is its value if that is a thousands separator.
    """

    value: float
    mark: str = ""
    whole: float | None = None
    grouped: bool = False
    unit: str = ""
    # A negative number as accountants write it: (5) or 5-.
    accounting: bool = False

    def by_mark(self, mark: str) -> float:
        return self.value if self.whole is None or self.mark == mark else self.whole


def lacks_value(cell: str) -> bool:
    """Whether a cell is missing if its column holds numbers or dates."""
    return cell in MISSING or _NO_VALUE.fullmatch(cell) is not None


def read_number(cell: str) -> Number | None:
    if cell[-4:-3] != "." and len(cell) < 300 and _SIMPLE.fullmatch(cell):
        return Number(float(cell), "." if "." in cell else "")
    if cell.endswith(EXACT):
        return Number(float(cell[:-1]), ".")
    if len(cell) > 80:
        return None
    if (marked := _MARKED.fullmatch(cell)) and (bare := read_number(marked[1])):
        return bare._replace(unit=FOOTNOTE)
    match = _WRITTEN.fullmatch(cell if cell.isascii() else cell.translate(PLAIN_SIGNS))
    if not match:
        return None
    front, currency, sign, digits, power, back, space, unit, close = match.groups("")
    signs = front + sign + back + close
    if unit == "k" and not (power or _EITHER.fullmatch(digits)):
        power, unit = "e3", ""
    # Letters that touch a number are more often a code, as in 4wd or 2B, than a unit.
    code = unit.isascii() and unit[:1].isalpha() and not space
    if signs not in ("", "+", "-", "()") or (currency and unit):
        return None
    if code and (unit == "B" or not (UNIT.fullmatch(unit) or CURRENCY.fullmatch(unit))):
        return None

    factor = -1 if signs in ("-", "()") else 1
    whole, grouped = None, False
    if plain := _UNGROUPED.fullmatch(digits):
        mark, text = plain[1], digits.replace(",", ".")
        if not power and _EITHER.fullmatch(digits):
            whole = factor * float(digits.replace(mark, ""))
    elif groups := _GROUPED.fullmatch(digits):
        mark = groups["mark"] or {".": ",", ",": "."}.get(groups["group"], "")
        text, grouped = re.sub(r"\D", "", groups["whole"]) + "." + (groups["part"] or ""), True
    else:
        return None
    value = factor * float(text + power.replace("D", "e"))
    if not math.isfinite(value):
        return None
    return Number(value, mark, whole, grouped, currency or unit, bool(back or close))
