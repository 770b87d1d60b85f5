"""The user's overrides of what the reader would find by itself."""

import re
from dataclasses import dataclass

from bvstudio.notices import UserError
from bvstudio.text import shorten, tr

SPACES = " "
# No line holds a line break, so this separator leaves one column.
NO_SEPARATOR = "\n"
DATE_ORDERS = ("dmy", "mdy", "ymd")
_DELIMITERS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "space": SPACES,
    "spaces": SPACES,
    "whitespace": SPACES,
    "pipe": "|",
    "bar": "|",
    "colon": ":",
    "none": NO_SEPARATOR,
}
_DECIMALS = {".": ".", "point": ".", "dot": ".", "period": ".", ",": ",", "comma": ","}
_WHOLE = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader. Values may be the command line's text.

    `header_row` is a line number from 1, or 0 for no header. `sheet` is a name or a number from 1.
    """

    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header_row: int | str | None = None
    sheet: int | str | None = None
    date_order: str | None = None

    def __post_init__(self) -> None:
        for name, check in _CHECKS.items():
            value = getattr(self, name)
            if value is not None:
                object.__setattr__(self, name, check(str(value)))

    @property
    def header_line(self) -> int | None:
        return None if self.header_row is None else int(self.header_row)


def _encoding(text: str) -> str:
    try:
        # Unlike codecs.lookup, this also refuses codecs that are not for text, such as zip.
        "a".encode(text)
    except (LookupError, ValueError):
        message = tr(
            "“{value}” is not a known encoding. Try utf-8, utf-16, gbk, big5 or cp1252.",
            value=shorten(text),
        )
        raise UserError(message, "encoding") from None
    return text


def _delimiter(text: str) -> str:
    mark = _DELIMITERS.get(text.lower(), text)
    if len(mark) != 1 or mark.isalnum() or mark in '"\r':
        message = tr(
            "The separator (--delimiter) must be one sign, or comma, semicolon, tab, space "
            "or none, not “{value}”.",
            value=shorten(text),
        )
        raise UserError(message, "delimiter")
    return mark


def _decimal(text: str) -> str:
    if text.lower() not in _DECIMALS:
        message = tr("The decimal mark must be point or comma, not “{value}”.", value=shorten(text))
        raise UserError(message, "decimal")
    return _DECIMALS[text.lower()]


def _header_row(text: str) -> int:
    if text.lower() == "none":
        return 0
    if not _WHOLE.fullmatch(text.strip()):
        message = tr(
            "The header row must be a line number, or 0 for no header, not “{value}”.",
            value=shorten(text),
        )
        raise UserError(message, "header_row")
    return int(text)


def _date_order(text: str) -> str:
    order = {"day": "dmy", "month": "mdy", "year": "ymd"}.get(
        re.sub(r"[-_ ]?first$", "", text.lower()), text.lower()
    )
    if order not in DATE_ORDERS:
        message = tr("The date order must be dmy, mdy or ymd, not “{value}”.", value=shorten(text))
        raise UserError(message, "date_order")
    return order


_CHECKS = {
    "encoding": _encoding,
    "delimiter": _delimiter,
    "decimal": _decimal,
    "header_row": _header_row,
    "date_order": _date_order,
}
