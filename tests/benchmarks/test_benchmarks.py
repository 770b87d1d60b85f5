"""That the benchmarks still run, and that their answers agree. No time is judged here."""

import subprocess
import sys
from pathlib import Path

import pytest

from bvstudio.demos import DEMOS
from bvstudio.scenes.scene import declarations
from tests.benchmarks.timing import Lap, at_most


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")
def test_every_part_prints_its_table(qapp):
    printed = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks", "--quick", "--demo", "bias.quadrants"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
    )
    assert printed.returncode == 0, printed.stderr
    assert printed.stdout.count("\n### ") == 8
    assert printed.stdout.count("| `bias.quadrants` |") == 4


def test_every_demo_that_can_be_slow_has_a_heavy_job(qapp):
    from tests.benchmarks.stalls import HEAVY

    assert DEMOS.keys() - HEAVY.keys() == {"split.information"}
    for demo, changes in HEAVY.items():
        assert changes.keys() <= declarations(demo).keys(), demo


def test_a_result_gives_median_95th_percentile_and_verdict():
    assert str(Lap([ms / 1000 for ms in range(101)])) == "50.0 / 95.0"
    assert at_most(3.51, 3.5) == ["3.51×", "≤ 3.5×", "**missed**"]
