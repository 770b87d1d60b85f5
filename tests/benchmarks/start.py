"""From starting Python to the first painted figure. Memory is read from Linux's /proc."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.timing import Lap, at_most, figure, table

CASES = {"`bvstudio`": [], "`bvstudio --lang zh_CN`": ["--lang", "zh_CN"]}


def launch(plan, *words):
    """Seconds and megabytes."""
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        printed = subprocess.check_output(
            [sys.executable, "-m", "tests.benchmarks.child", *words],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"BVSTUDIO_HOME": home},
            stderr=subprocess.DEVNULL,
            timeout=60,
        )
        cpu, memory = map(float, printed.split())
        return cpu if plan.cpu else time.perf_counter() - began, memory


def start(plan):
    commands = [["bare"], *(["bvstudio", *words] for words in CASES.values())]
    rounds = [[launch(plan, *c) for c in commands] for _ in range(1 if plan.quick else 7)]
    (bare, bare_memory), *cases = (
        [Lap(values) for values in zip(*laps, strict=True)] for laps in zip(*rounds, strict=True)
    )
    rows = []
    for name, (ours, memory) in zip(CASES, cases, strict=True):
        sizes = [figure(lap.median) for lap in (memory, bare_memory)]
        rows += [
            [name, "time, ms", ours, bare, *at_most(ours.median / bare.median, 1.74)],
            [name, "memory, MB", *sizes, *at_most(memory.median / bare_memory.median, 1.2)],
        ]
    header = ["command", "", "bvstudio", "bare window", "ratio", "target", ""]
    return table("From the start to the first painted figure", header, rows)
