import pytest

from bvstudio.data.reader import read_table
from bvstudio.data.reader.options import ReadOptions


class Reading:
    """A table as plain values, to compare with what a person would read."""

    def __init__(self, table):
        self.table = table
        self.cells = {c.name: [c.cell(row) for row in range(table.rows)] for c in table.columns}
        self.codes = [notice.code for notice in table.notices]

    def said(self, code):
        return " ".join(notice.message for notice in self.table.notices if notice.code == code)


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and read it."""

    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Reading(read_table(path, ReadOptions(**options)))

    return read


@pytest.fixture
def column(read):
    """Read these cells as the second column of a tab-separated file."""

    def column(*cells, name="v", **options):
        rows = "".join(f"r{row}\t{cell}\n" for row, cell in enumerate(cells))
        reading = read(f"id\t{name}\n{rows}", **options)
        reading.values = reading.cells[name]
        return reading

    return column
