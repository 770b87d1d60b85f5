"""What the reader found out and what it has to say."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bvstudio.notices import Notice
from bvstudio.text import spans, tr


@dataclass
class Report:
    """The choices in force, found or given. One that does not apply stays None."""

    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    last_row: int | None = None
    sheet: str | None = None
    date_order: str | None = None
    sheets: tuple[str, ...] = ()
    # Each column's kind, or "" if it was not read.
    kinds: dict[str, str] = field(default_factory=dict)
    # Text has lines; a workbook or a mapping has rows.
    has_lines: bool = False
    notices: list[Notice] = field(default_factory=list)

    def say(self, code: str, template: str, lines: Iterable[int] = (), /, **values: object) -> None:
        """Add a notice. `lines`, in order, fill its {where}."""
        numbers = spans(lines)
        self.notices.append(Notice(code, template, where=lambda: self._where(numbers), **values))

    def _where(self, numbers: str) -> str:
        if numbers.isdigit():
            return tr("line {n}", n=numbers) if self.has_lines else tr("row {n}", n=numbers)
        return tr("lines {n}", n=numbers) if self.has_lines else tr("rows {n}", n=numbers)
