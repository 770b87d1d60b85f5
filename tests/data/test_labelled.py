import csv

import pytest

from bvstudio.assets import resource
from bvstudio.data.builtin import builtin
from bvstudio.engine.basics import stream
from bvstudio.text import catalogue

# Saved scenes name a world and a seed, so these draws must never change.
PINNED = {
    "blobs": [[3.23, 6.61, 5.26, 2.9], [3.83, 3.53, 7.25, 3.97], [0, 1, 2, 0]],
    "moons": [[3.56, 5.75, 1.78, 8.94], [7.35, 2.93, 6.95, 5.07], [0, 1, 0, 1]],
    "xor": [[3.48, 6.63, 3.21, 8.86], [0.95, 2.51, 7.28, 7.26], [0, 1, 1, 0]],
}


@pytest.mark.parametrize("name", PINNED)
@pytest.mark.parametrize("rows", [4, 50])
def test_a_seed_keeps_its_points_however_many_follow(name, rows):
    table = builtin(name).draw(stream(1, "train"), rows, 0.5)
    assert [column.values[:4].tolist() for column in table.columns] == PINNED[name]


@pytest.mark.parametrize("name", ["late", "fruit", "lamp"])
def test_our_tables_are_in_chinese_too(name):
    lines = resource("data", f"{name}.csv").read_text(encoding="utf-8").splitlines()
    words = {cell for row in csv.reader(lines) for cell in row if not cell.isdigit()}
    assert words <= catalogue("zh_CN").keys()
