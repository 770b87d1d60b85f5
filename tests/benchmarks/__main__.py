"""Time bvstudio against its baselines, check that they agree, and print Markdown tables."""

import argparse
import os
import platform
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path

# Each part's module, which has a function of the part's name.
PARTS = {
    "computing": "computing",
    "frames": "window",
    "sliders": "window",
    "models": "window",
    "stalls": "stalls",
    "files": "stalls",
    "start": "start",
    "growth": "growth",
}
LIBRARIES = "NumPy", "PySide6-Essentials", "pyqtgraph", "scikit-learn"


def heading(plan):
    line = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0]
    processor = line.strip("\t: ") or platform.machine()
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"Linux, {processor}, {os.cpu_count()} cores, software rendering. "
        f"Python {platform.python_version()}, {libraries}.\n"
        f"Times are median / 95th percentile, in {'processor' if plan.cpu else 'elapsed'} time.\n"
    )


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--demo", default="", help="only demos whose id starts with this")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    parser.add_argument("--quick", action="store_true", help="only check answers, on small cases")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}")
    if sys.platform != "linux":
        parser.error("the benchmarks read /proc, so they need Linux")
    # As the command does, and before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The offscreen platform warns of each window's size hints.
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    from bvstudio.demos import DEMOS
    from tests.benchmarks.timing import Plan, run_part

    plan, failed = Plan(args.quick, args.cpu, args.demo), False
    if not plan.picks(DEMOS):
        parser.error(f"no demo's id starts with {args.demo}")
    print(heading(plan), flush=True)
    for part in args.parts or PARTS:
        # A process each, because the window changes how Python collects and switches threads.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            try:
                print(process.submit(run_part, PARTS[part], part, plan).result(), flush=True)
            except Exception:
                traceback.print_exc()
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
