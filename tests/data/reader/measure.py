"""Time and memory of the table reader, on Linux: python -m tests.data.reader.measure [FOLDER]

Files already in FOLDER are used again. Each is read in a new process.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import date, timedelta
from pathlib import Path

from bvstudio.data.reader import read_table
from bvstudio.demos import DEMOS, load_demo
from bvstudio.notices import UserError
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene


def rows(count):
    """A date, eight numbers and a class."""
    chance = random.Random(0)
    yield ["day", *"abcdefgh", "class"]
    for row in range(count):
        numbers = [round(chance.uniform(0, 9_999), 2) for _ in range(8)]
        yield [date(2000, 1, 1) + timedelta(row % 9_000), *numbers, chance.choice(["yes", "no"])]


def plain(path, count):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows(count)))


def european(path, count):
    def cell(value):
        if isinstance(value, float):
            return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))
        return f"{value:%d.%m.%Y}" if isinstance(value, date) else value

    path.write_text("".join(";".join(map(cell, row)) + "\n" for row in rows(count)))


def written(form, path, count):
    lines = ((form.format(v) if isinstance(v, float) else str(v) for v in r) for r in rows(count))
    path.write_text("\n".join(map(",".join, lines)))


def priced(path, count):
    written("${}", path, count)


def with_units(path, count):
    written("{} kg", path, count)


def workbook(path, count):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows(count):
        sheet.append(row)
    book.save(path)


def packed(path, megabytes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part", bytes(megabytes * 2**20))


CASES = {
    **{
        f"{make.__name__}-{count}": (make, count)
        for make in (plain, european, priced, with_units, workbook)
        for count in (20_000, 200_000)
    },
    "widest": (lambda path, count: path.write_text(("12," * 499 + "34\n") * count), 34_000),
    "past-rows": (plain, 550_000),
    "past-rows-workbook": (workbook, 250_000),
    "past-columns": (lambda path, count: path.write_text(("12," * 500 + "3\n") * count), 34_000),
    "past-size": (lambda path, size: path.write_bytes(b"1" * size * 2**20), 51),
    "past-unpacked": (packed, 201),
}


def measure(path):
    import resource  # Windows lacks it, and the benchmarks import this file for its tables.

    def seconds():
        return sum(use.ru_utime + use.ru_stime for use in usage())

    def usage():
        return [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]

    start, table = seconds(), None
    try:
        table = read_table(path)
        outcome = f"{table.rows} rows"
    except UserError as refusal:
        outcome = str(refusal)
    print(
        f"{path.name:20} {path.stat().st_size / 2**20:5.1f} MB {seconds() - start:5.2f} s CPU "
        f"peak {peak()} MB "
        f"(child process {usage()[1].ru_maxrss // 1024} MB): {outcome}"
    )
    if table and path.name.startswith("plain"):
        open_in_demos(table)


def open_in_demos(table):
    for demo in DEMOS:
        if {"regression", "labelled"} & set(load_demo(demo).uses):
            start = time.process_time()
            run(new_scene(demo, table))
            print(f"    {demo:24} {time.process_time() - start:5.2f} s CPU, peak {peak()} MB")


def peak():
    # ru_maxrss would count the memory of the process that started this one.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def main(folder):
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    for name, (make, size) in CASES.items():
        if not (folder / name).exists():
            make(folder / name, size)
        subprocess.run(
            [sys.executable, "-m", __spec__.name, folder / name], check=True, env=one_thread
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(sys.argv[1] if sys.argv[1:] else scratch)
        (measure if place.is_file() else main)(place)
