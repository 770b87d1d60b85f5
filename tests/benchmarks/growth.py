"""How time and memory grow when the work is ten times as large."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from bvstudio.data.reader import read_table
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.benchmarks.computing import grown, labelled
from tests.benchmarks.timing import figure, table
from tests.data.reader.measure import plain


def demo(demo_id, name, **settings):
    """The worker's whole job: the numbers and what the picture needs."""
    return lambda size, _: partial(run, new_scene(demo_id, None, settings | {name: size}))


def tree(size, _):
    return partial(grown, *labelled(size))


def features(size, _):
    return partial(grown, *labelled(2000, size))


def reader(size, folder):
    path = folder / f"{size}.csv"
    plain(path, size)

    def read():
        assert read_table(path).rows == size

    return read


CASES = [
    ("`bias.target`, universes", 5000, demo("bias.target", "universes", degree=5)),
    ("`bias.tradeoff`, universes", 2000, demo("bias.tradeoff", "universes")),
    ("`fit.curve`, rows", 1000, demo("fit.curve", "points", degree=5)),
    ("`validation.folds`, rows", 1000, demo("validation.folds", "points")),
    ("`descent.surface`, steps", 10_000, demo("descent.surface", "steps", rate=1e-6)),
    ("A tree of depth 6 on 10 features, rows", 10_000, tree),
    ("A tree of depth 6 on 2,000 rows, features", 20, features),
    ("`split.ensemble`, trees of a forest", 10, demo("split.ensemble", "trees")),
    ("Reading a CSV file of 10 columns, rows", 20_000, reader),
]


def megabytes(work):
    """The most that Python and NumPy hold at once for the work."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def growth(plan):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, size, make in CASES:
            size = min(size, 20) if plan.quick else size
            works = [make(count, Path(folder)) for count in (size, 10 * size)]
            small, large = plan.race(3, *works)
            less, more = map(megabytes, works)
            times = [f"{small} → {large}", f"{figure(large.median / small.median)}×"]
            sizes = [f"{figure(less)} → {figure(more)}", f"{figure(more / less)}×"]
            rows.append([name, f"{size:,} → {10 * size:,}", *times, *sizes])
    header = ["work", "size", "time, ms", "grows", "peak memory, MB", "grows"]
    return table("At ten times the size", header, rows)
