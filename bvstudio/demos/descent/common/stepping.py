"""What all descent demos share: the rate, the steps, and the phases of a step."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from bvstudio.demos.core.demo import Settings, View
from bvstudio.demos.core.description import HELD_BACK, Cell, Grid
from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import check, choice, inherit, layer, number
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.descent.optimizers import Constants, Schedule
from bvstudio.engine.descent.run import Run
from bvstudio.notices import Notice
from bvstudio.text import N_, aligned, exact, num, tr

MIN_RATE, MAX_RATE = 1e-12, 100
MAX_STEPS = 1_000_000
FEWEST_DIGITS = 4

STATUSES = {
    "converged": N_("converged"),
    "diverged": N_("diverged"),
    "unfinished": N_("unfinished"),
}


@dataclass(frozen=True, kw_only=True)
class DescentSettings(Settings):
    rate: float = number(
        0.02,
        N_("Learning rate η"),
        N_("Each step moves by η times the derivative."),
        (MIN_RATE, MAX_RATE),
        slider=(1e-8, 10),
        log=True,
        main=True,
    )
    steps: int = number(
        30,
        N_("Number of steps"),
        N_("How many steps are taken."),
        (1, MAX_STEPS),
        log=True,
        main=True,
    )
    schedule: Schedule = choice(
        "constant",
        N_("Rate schedule"),
        N_("How the rate falls as the run goes on. t counts the steps taken, from 0."),
        {
            "constant": N_("Constant rate"),
            "inverse_root": N_("η / √(t + 1)"),
            "step": N_("Halved at intervals"),
        },
    )
    halve_every: int = number(
        10,
        N_("Halve every"),
        N_("The rate is halved after every so many steps."),
        (1, MAX_STEPS),
        slider=(1, 1000),
        log=True,
        when=Predicate["DescentValues"](lambda now: now.schedule == "step"),
    )

    @property
    def constants(self) -> Constants:
        return Constants(self.rate, schedule=self.schedule, halve_every=self.halve_every)


class DescentValues(DescentSettings, SceneValues): ...


@dataclass(frozen=True, kw_only=True)
class DescentView(View):
    frame: int = inherit(View, "frame", 0)
    in_phases: bool = check(
        False,
        N_("Step in phases"),
        N_("Unfold each step: find the derivative, multiply by η, then move."),
        main=True,
    )
    show_ahead: bool = layer(
        True, N_("Steps to come"), N_("The rest of the run, drawn faintly."), answer=True
    )

    def spoilers(self, step: int, last: int) -> tuple[str, ...]:
        return () if self.show_ahead or step >= last else ("diverged",)


class StepPhase(IntEnum):
    """How much of a step is known. DERIVATIVE and SCALED are the timeline's phases."""

    WAITING = -1
    DERIVATIVE = 0
    SCALED = 1
    MOVED = 2


@dataclass(frozen=True)
class StepProgress:
    """The step being worked (from 1), and how far it has got."""

    step: int
    stage: StepPhase

    @property
    def at(self) -> int:
        """How many steps are complete."""
        return self.step if self.stage is StepPhase.MOVED else self.step - 1

    def shown(self, text: str, stage: StepPhase) -> str:
        return text if self.stage >= stage else HELD_BACK


def progress_of(view: DescentView) -> StepProgress:
    if view.frame == 0:
        return StepProgress(1, StepPhase.WAITING if view.in_phases else StepPhase.DERIVATIVE)
    return StepProgress(view.frame, StepPhase.MOVED if view.phase == END else StepPhase(view.phase))


def step_timeline(last: int, view: DescentView) -> Timeline:
    def label(frame: int) -> str:
        return tr("step {step} of {last}", step=f"{frame:,}", last=f"{last:,}")

    # A clicker takes the first steps singly, and then ever longer strides.
    strides = (*range(6), 10, 20, 50, *(10**power for power in range(2, 7)))
    stops = (*(step for step in strides if step < last), last) if last > 10 else ()
    return Timeline(0, last, label, stops, phases=2 if view.in_phases else 0, pace=3.0)


def step_title(progress: StepProgress) -> str:
    titles = {
        StepPhase.WAITING: N_("Next: step {step}"),
        StepPhase.DERIVATIVE: N_("Step {step}: find the derivative"),
        StepPhase.SCALED: N_("Step {step}: multiply by η"),
        StepPhase.MOVED: N_("Step {step}"),
    }
    return tr(titles[progress.stage], step=f"{progress.step:,}")


def steps_around(at: int, last: int) -> range:
    """The seven steps that a table lists."""
    first = max(min(at - 3, last - 6), 0)
    return range(first, min(first + 6, last) + 1)


def step_column(values: Sequence[float], fewest: int = FEWEST_DIGITS) -> list[str]:
    """A number over some steps, with up to seven digits if it takes those to see it change."""
    change = (max(values) - min(values)) / len(values)
    digits = digits_for(max(map(abs, values)), change) - 1
    return aligned(values, max(digits, fewest) if digits <= 7 else fewest)


def steps_table(columns: Mapping[str, Sequence[str]], steps: range, at: int, ahead: bool) -> Grid:
    """Steps still to come are faint, or held back."""
    rows: list[list[str | Cell]] = []
    for step, *texts in zip(steps, *columns.values(), strict=True):
        texts = texts if step <= at or ahead else [HELD_BACK] * len(texts)
        role = "ink" if step <= at else "muted"
        rows.append([Cell(text, role) for text in (f"{step:,}", *texts)])
    return Grid("", [tr("step"), *columns], rows, current=at - steps.start, names=0)


def digits_for(value: float, move: float) -> int:
    """Enough digits of `value` for a `move` to show in them, unless that takes over ten."""
    if not (0 < abs(move) < abs(value) < math.inf):
        return FEWEST_DIGITS
    digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(abs(move))) + 2
    return FEWEST_DIGITS if digits > 11 else min(max(digits, FEWEST_DIGITS), 10)


def before_and_after(value: float, move: float, shown: float, fewest: int = 0) -> tuple[str, str]:
    """A weight and its next value, rounded so that the first less the `shown` move is the second.

    `shown` is the move that the printed factors give.
    """
    new = value - move
    size = max(abs(value), abs(new))
    if (
        not 1e-300 < size < math.inf
        or not math.isfinite(shown)
        or all(map(_short, (value, move, new)))
    ):
        return exact(value, max(fewest, 6)), exact(new, max(fewest, 6))
    # A move too small to show in seven digits leaves the printed weight as it was.
    digits = digits_for(value, move)
    digits = max(min(digits, 7) if digits <= 8 else FEWEST_DIGITS, fewest)
    first = digits - 1 - math.floor(math.log10(size))
    # Beside a much larger weight, the new one keeps two digits of its own.
    first = max(first, min(1 - math.floor(math.log10(abs(new) or size)), first + 2))
    # Below a million, every whole digit is printed.
    first = max(first, 0) if size < 1e6 else first
    places = (first, first + 1, *[first - 1] * (digits == FEWEST_DIGITS > fewest and first != 0))
    adding = (n for n in places if round(round(value, n) - shown, n) == round(new, n))
    place = next(adding, first)
    return exact(round(value, place), 15), exact(round(new, place), 15)


def _short(value: float) -> bool:
    return abs(value - float(f"{value:.5g}")) <= 1e-11 * abs(value)


def change_of_loss(step: int, before: float, after: float) -> str:
    digits = max(digits_for(before, after - before) - 1, 4) if num(before) == num(after) else 3
    values = {"step": f"{step:,}", "before": num(before, digits), "after": num(after, digits)}
    if values["before"] == values["after"]:
        return tr("Step {step} leaves the loss at {loss}.", step=f"{step:,}", loss=num(after))
    if after > before:
        return tr("Step {step} raises the loss from {before} to {after}.", **values)
    return tr("Step {step} lowers the loss from {before} to {after}.", **values)


def rate_cut(settings: DescentSettings, step: int) -> str:
    """The sentence for a run whose schedule has taken most of its rate, or none."""
    rate = settings.constants.rate_at(max(step, 1))
    text = tr("The schedule has cut η to {rate}.", rate=exact(rate, 3))
    return text if rate <= settings.rate / 2 else ""


def rounded(value: float, digits: int = FEWEST_DIGITS) -> float:
    """As it is printed. A short exact value stays whole, as a hand calculation gives it."""
    if _short(value) or not math.isfinite(value):
        return value
    return float(round(value) if 10**digits <= abs(value) < 1e6 else f"{value:.{digits}g}")


def worked(value: float, digits: int = FEWEST_DIGITS) -> str:
    return exact(rounded(value, digits), max(digits, 6))


def stop_notice(run: Run) -> Notice:
    """Why a diverged run ends where it does."""
    template = N_("The run diverges at step {step}: its loss has grown a millionfold.")
    if not math.isfinite(run.loss[0]):
        template = N_("The start is so far out that its loss is too large to compute.")
    elif run.beyond:
        template = N_("The run stops at step {step}: the next has no finite loss.")
    return Notice("diverged", template, step=f"{run.last:,}")
