"""Time bvstudio against its baselines, check that they agree, and print Markdown tables."""

import argparse
import os
from importlib import import_module

# Each part's module, which has a function of the part's name.
PARTS = {
    "computing": "computing",
    "frames": "window",
    "sliders": "window",
    "stalls": "window",
    "start": "start",
    "growth": "growth",
}


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--demo", default="", help="only demos whose id starts with this")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}")
    # As the command does, and before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from tests.benchmarks.timing import Plan

    for part in args.parts or PARTS:
        run = getattr(import_module(f"tests.benchmarks.{PARTS[part]}"), part)
        print(run(Plan(cpu=args.cpu, only=args.demo)), flush=True)


if __name__ == "__main__":
    main()
