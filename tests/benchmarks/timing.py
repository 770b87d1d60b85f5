"""Timing things turn by turn, and printing the results as Markdown."""

import time
from dataclasses import dataclass
from importlib import import_module

import numpy as np


@dataclass(frozen=True)
class Plan:
    """`quick` runs small cases once, to check the answers only. `only` picks demos by prefix."""

    quick: bool = False
    cpu: bool = False
    only: str = ""

    def now(self):
        return time.process_time() if self.cpu else time.perf_counter()

    def timed(self, work):
        """The seconds that `work()` takes, and its answer."""
        start = self.now()
        answer = work()
        return self.now() - start, answer

    def race(self, rounds, *works):
        """Each work's times and last answer. They take turns, so that a busy spell slows all."""
        turns = [[self.timed(work) for work in works] for _ in range(1 if self.quick else rounds)]
        return [Lap([s for s, _ in lap], lap[-1][1]) for lap in zip(*turns, strict=True)]

    def picks(self, demos):
        return [demo for demo in demos if demo.startswith(self.only)]


def run_part(module, part, plan):
    return getattr(import_module(f"tests.benchmarks.{module}"), part)(plan)


@dataclass(frozen=True)
class Lap:
    times: list
    answer: object = None

    @property
    def median(self):
        return float(np.median(self.times))

    @property
    def p95(self):
        return float(np.percentile(self.times, 95))

    def __str__(self):
        return f"{milliseconds(self.median)} / {milliseconds(self.p95)}"


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def milliseconds(seconds):
    return figure(1000 * seconds)


def verdict(met):
    return "met" if met else "**missed**"


def at_most(ratio, target):
    """The cells for a ratio to the baseline."""
    return [f"{figure(ratio)}×", f"≤ {target:g}×", verdict(ratio <= target)]


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
