"""Which sign separates the cells of a text, and where spaces do."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bvstudio.data.reader.options import NO_SEPARATOR, SPACES
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.values.dates import read_date
from bvstudio.data.reader.values.numerals import lacks_value, read_number
from bvstudio.text import N_, shorten

_SIGNS = "\t;,|，；"
_QUOTED = re.compile(r'"[^"]*"')
WORD = re.compile(r'"[^"]*"(?!\S)|^# \S+|\S+')
# Words with single spaces between them.
PHRASE = re.compile(r'"[^"]*"(?!\S)|\S+(?: [^\s"]\S*)*')
_NUMBERS_APART = re.compile(r"[0-9.] {2,}-?[0-9]")
_NUMBERS_TIGHT = re.compile(r"(?<!\S)-?[0-9.,]+ -?[0-9.,]+(?!\S)")


def find_separator(sample: list[str], decimal: str | None, report: Report) -> str:
    """`sample` holds the first lines that are neither empty nor comments."""
    lines = [_QUOTED.sub("Q", line) for line in sample]
    support = {sign: commonest(line.count(sign) for line in lines)[1] for sign in _SIGNS}
    best = max(support.values())
    signs = [sign for sign in _SIGNS if support[sign] >= max(0.6 * best, min(2, len(lines)), 1)]
    spaced = max(
        commonest(len(cut.findall(line)) - 1 for line in lines)[1] for cut in (WORD, PHRASE)
    )

    if decimal == "," and all(is_value(line.strip()) for line in lines[1:]) and signs == [","]:
        return NO_SEPARATOR
    if _is_one_column(lines):
        split = next((line for line in lines if re.fullmatch(r"-?[0-9]+,[0-9]+", line)), None)
        if split:
            hint = N_("“{cell}” is read as one number. If it is two, set the separator to comma.")
            report.say("ambiguous_separator", hint, cell=shorten(split))
        return NO_SEPARATOR
    # Commas may be decimal marks, between other separators.
    for other in [sign for sign in _SIGNS if sign != "," and support[sign] and "," in signs]:
        if _commas_are_inside(lines, re.compile(f"[^{other}]+").findall):
            return SPACES if other == "\t" and _tabs_align(lines) else other
    if "," in signs and 2 * spaced > len(lines) and _commas_are_inside(lines, WORD.findall):
        return SPACES
    if signs == ["\t"] and _tabs_align(lines):
        return SPACES
    if 2 * spaced > len(lines) and (not signs or 2 * best < spaced):
        return SPACES if _has_columns(lines, spaced) else NO_SEPARATOR
    if signs:
        return max(signs, key=lambda sign: (support[sign], _values(lines, sign)))
    if spaced > 1 and any(sum(map(is_value, line.split())) > 1 for line in lines):
        return SPACES
    # Ragged lines agree on no count, but still share a sign.
    shared = (sign for sign in _SIGNS if 2 * sum(sign in line for line in lines) > len(lines))
    return next(shared, NO_SEPARATOR)


def _values(lines: list[str], sign: str) -> int:
    """How many cells are values, or padding that a spreadsheet left."""
    cells = (cell.strip() for line in lines[:20] for cell in line.split(sign))
    return sum(not cell or is_value(cell) for cell in cells)


def commonest(counts: Iterable[int]) -> tuple[int, int]:
    """The commonest count above 0, and how many lines have it."""
    tally = Counter(count for count in counts if count > 0)
    return max(tally.items(), key=lambda item: (item[1], item[0]), default=(0, 0))


def is_value(cell: str) -> bool:
    return bool(read_number(cell) or read_date(cell))


def _is_one_column(lines: list[str]) -> bool:
    """Whether whole lines are values, such as 1,5 or 12 kg, under a name that is not cut alike."""
    lines = [line.strip() for line in lines]
    values = [line for line in lines if "，" not in line and is_value(line)]
    if not values:
        return False
    first = lines.index(values[0])
    others = [line for line in lines[first:] if not is_value(line) and not lacks_value(line)]
    if 2 * len(others) > len(values) or sum("," in line for line in others) > 1:
        return False
    name = lines[first - 1] if first else None
    if any("," in line for line in values):
        if name is None:
            return len({line.count(",") for line in values}) > 1 or all(map(read_date, values))
        return not any(sign in name for sign in _SIGNS)
    if name is not None and any(sign in name for sign in "\t;"):
        return False
    words = {len(line.split()) for line in values}
    if words == {1} or len(words) > 1:
        return True
    return (
        len(name.split()) not in words if name else not values[0][-1].isdigit() or ":" in values[0]
    )


def _commas_are_inside(lines: list[str], cut: Callable[[str], list[str]]) -> bool:
    """Whether, cut this way, the lines that a comma would split evenly have it only in values."""
    usual = commonest(line.count(",") for line in lines)[0]
    rows = [cut(line) for line in lines if line.count(",") == usual]
    return all(
        len(row) > 1 and all(is_value(cell.strip()) for cell in row if "," in cell) for row in rows
    )


def _tabs_align(lines: list[str]) -> bool:
    """Whether tabs pad the columns, or share that work with spaces."""
    lines = [line.rstrip() for line in lines if "\t" in line]
    if all(_NUMBERS_APART.search(line) for line in lines[1:] or lines):
        return True
    runs = {len(re.findall("\t+", line)) for line in lines}
    return len(runs) == 1 and len({line.count("\t") for line in lines}) > 1


def _has_columns(lines: list[str], agreeing: int) -> bool:
    """Whether spaces separate columns, and are not those of one column of names."""
    if agreeing == len(lines) or 2 * sum("  " in line.strip() for line in lines) > len(lines):
        return True
    if all(len(line.split()) > 1 and all(map(is_value, line.split())) for line in lines[1:]):
        return True
    numeric = sum(any(map(is_value, line.split())) for line in lines)
    return 2 * numeric >= len(lines) and (len(lines[0].split()) > 1 or len(lines[1].split()) > 2)


@dataclass(frozen=True)
class Alignment:
    cut: re.Pattern[str]
    count: int
    # Where each column starts and ends, if the columns line up.
    places: tuple[tuple[int, int], ...]

    @staticmethod
    def of(sample: list[str]) -> "Alignment":
        def agreeing(cut: re.Pattern[str]) -> int:
            return commonest(len(cut.findall(line)) - 1 for line in sample)[1]

        # In padded text, a line without padding is a title or has tight columns.
        wide = [line for line in sample if "  " in line.strip() or "\t" in line]
        padded = 2 * len(wide) > len(sample)
        sample = wide if padded else sample
        tight = any(_NUMBERS_TIGHT.search(line) for line in sample)
        cuts = (WORD, PHRASE) if tight else (PHRASE, WORD)
        cut = max(cuts, key=agreeing) if padded else WORD
        rows = [[cell.span() for cell in cut.finditer(line.expandtabs())] for line in sample]
        tally = Counter(map(len, rows))
        # Lines with empty cells may be the commonest, so the fullest that are not rare count.
        common = [n for n, lines in tally.items() if lines >= max(2, len(rows) / 4)]
        count = max(common or tally, default=1)
        full = [row for row in rows if len(row) == count]
        columns = zip(*full[len(full) > 2 :], strict=True)
        places = tuple((min(a for a, _ in c), max(b for _, b in c)) for c in columns)
        apart = all(places[i][1] < places[i + 1][0] for i in range(len(places) - 1))
        return Alignment(cut, count, places if padded and apart else ())

    def split(self, line: str) -> list[str]:
        cells = self.cut.findall(line)
        if len(cells) != self.count:
            cells = self._mend(line, cells)
        return [cell.strip('"') for cell in cells] if '"' in line else cells

    def _mend(self, line: str, cells: list[str]) -> list[str]:
        """Cut a line with spaces in its cells, or with empty cells, or a title."""
        for other in (PHRASE.findall(line), WORD.findall(line)):
            if len(other) == self.count:
                return other
        if len(cells) > 4 * self.count + 8:
            return [line]
        if self.places and ("  " in line or "\t" in line):
            placed: list[list[str]] = [[] for _ in self.places]
            for cell in self.cut.finditer(line.expandtabs()):
                overlaps = [min(b, cell.end()) - max(a, cell.start()) for a, b in self.places]
                placed[overlaps.index(max(overlaps))].append(cell[0])
            return [" ".join(words) for words in placed]
        prose = 2 * sum(map(is_value, cells)) < len(cells) != self.count - 1
        return [line] if prose else cells
