"""Cutting text whose columns are set apart by spaces."""

import re
from collections import Counter
from dataclasses import dataclass

from bvstudio.data.reader.text.separators import PHRASE, WORD, commonest, is_value

_NUMBERS_TIGHT = re.compile(r"(?<!\S)-?[0-9.,]+ -?[0-9.,]+(?!\S)")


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
