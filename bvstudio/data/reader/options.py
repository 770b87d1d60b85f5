"""The user's overrides of what the reader would find by itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bvstudio.notices import UserError
from bvstudio.text import N_, shorten, tr

SPACES = " "
# No line holds a line break, so this separator leaves one column.
NO_SEPARATOR = "\n"
DATE_ORDERS = ("dmy", "mdy", "ymd")
END = 10**9 - 1
# Other words for an option's values.
_WORDS = {
    "delimiter": {"comma": ",", "semicolon": ";", "colon": ":", "pipe": "|", "bar": "|"}
    | {"tab": "\t", "\\t": "\t", "none": NO_SEPARATOR}
    | dict.fromkeys(("space", "spaces", "whitespace"), SPACES),
    "decimal": {"point": ".", "dot": ".", "period": ".", "comma": ","},
    "header_row": {"none": "0"},
    "last_row": {"end": str(END)},
    "date_order": {"day": "dmy", "month": "mdy", "year": "ymd"} | {o: o for o in DATE_ORDERS},
}
_FORMS = {
    "delimiter": r'(?!["\r])[\W_]',
    "decimal": "[.,]",
    "header_row": " *[0-9]{1,9} *",
    "last_row": " *[1-9][0-9]{0,8} *",
    "date_order": "|".join(DATE_ORDERS),
    "kind": "(?i).+= *(number|date|text)",
}
_REFUSALS = {
    "encoding": N_("“{value}” is not a known encoding. Try utf-8, utf-16, gbk, big5 or cp1252."),
    "delimiter": N_(
        "The separator (--delimiter) must be one sign, or comma, semicolon, tab, space "
        "or none, not “{value}”."
    ),
    "decimal": N_("The decimal mark must be point or comma, not “{value}”."),
    "header_row": N_("The header row must be a line number, or 0 for no header, not “{value}”."),
    "last_row": N_("The last row must be a line number, or end, not “{value}”."),
    "date_order": N_("The date order must be dmy, mdy or ymd, not “{value}”."),
    "kind": N_("A kind is COLUMN=number, COLUMN=date or COLUMN=text, not “{value}”."),
}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader. Values may be the command line's text.

    Rows are line numbers from 1; a `header_row` of 0 is none. `sheet` is a name or a number from 1.
    `kind` holds COLUMN=KIND; `missing` and `not_missing` hold CELL or COLUMN=CELL.
    """

    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header_row: int | str | None = None
    last_row: int | str | None = None
    sheet: int | str | None = None
    date_order: str | None = None
    kind: Sequence[str] = ()
    missing: Sequence[str] = ()
    not_missing: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name, words in _WORDS.items():
            if (value := getattr(self, name)) is not None:
                word = re.sub(r"[-_ ]?first$", "", str(value).lower())
                text = _checked(name, words.get(word, str(value)))
                object.__setattr__(self, name, int(text) if name.endswith("_row") else text)
        for entry in self.kind:
            _checked("kind", entry)
        try:
            # Unlike codecs.lookup, this also refuses codecs that are not for text, such as zip.
            "a".encode(self.encoding or "ascii")
        except (LookupError, ValueError):
            raise UserError(tr(_REFUSALS["encoding"], value=self.encoding), "encoding") from None

    def by_column(self, option: str, names: list[str]) -> dict[str, list[str]]:
        """An option's values for each column. One that names no column is for all."""
        found: dict[str, list[str]] = {name: [] for name in names}
        for entry in getattr(self, option):
            name, _, value = map(str.strip, entry.rpartition("="))
            alike = [own for own in names if name.casefold() in ("", own.casefold())]
            if not alike:
                raise UserError(tr("There is no column “{name}”.", name=shorten(name)), option)
            for own in [name] if name in found else alike:
                found[own].append(value)
        return found


def _checked(name: str, text: str) -> str:
    if not re.fullmatch(_FORMS[name], text):
        raise UserError(tr(_REFUSALS[name], value=shorten(text)), name)
    return text
