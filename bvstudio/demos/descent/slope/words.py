"""The captions, tables and working of descent on a curve."""

import math
from functools import partial

import numpy as np

from bvstudio.demos.core.description import (
    HELD_BACK,
    Cell,
    Description,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.demos.descent.common.stepping import (
    STATUSES,
    StepPhase,
    StepProgress,
    before_and_after,
    change_of_loss,
    progress_of,
    rate_cut,
    rounded,
    step_column,
    step_title,
    steps_around,
    steps_table,
    worked,
)
from bvstudio.demos.descent.common.trail import VISIBLE
from bvstudio.demos.descent.common.update import rate_lines
from bvstudio.demos.descent.slope.picture import SlopePicture, swings
from bvstudio.demos.descent.slope.settings import SlopeView
from bvstudio.text import aligned, bracket, exact, num, sentences, tr


def describe(picture: SlopePicture, view: SlopeView) -> Description:
    progress = progress_of(view)
    w, loss, derivative = picture.state(progress.at)
    facts = {
        "step": f"{progress.at:,}",
        "w": num(w),
        "loss": num(loss),
        "slope": progress.shown(num(derivative), StepPhase.DERIVATIVE),
        "rate": exact(picture.result.settings.rate),
        "rate_limit": exact(picture.rate_limit, 3),
    }
    caption = _caption(picture, view, progress, facts)
    words = partial(
        Description, facts=facts, spoilers=view.spoilers(progress.at, picture.result.runs[0].last)
    )
    if view.page == "compare":
        return words(caption, {"starts": _starts(picture, view, progress.at)})
    tables = {"steps": _steps(picture, view, progress)}
    return words(caption, tables, {"update": _working(picture, progress)})


def role_of(start: int) -> str:
    return f"class{start}" if start else "fit"


def _caption(
    picture: SlopePicture, view: SlopeView, progress: StepProgress, facts: dict[str, str]
) -> str:
    run, derivative = picture.result.runs[0], picture.state(progress.at)[2]
    if progress.stage is StepPhase.WAITING:
        return tr(
            "The run starts at w = {w}, where the loss is {loss}. Which way is down?", **facts
        )
    if not math.isfinite(derivative):
        return tr(
            "At w = {w} the curve has no finite derivative, so no step can be taken.", **facts
        )
    if progress.stage is StepPhase.DERIVATIVE:
        if derivative < 0:
            return tr(
                "At w = {w} the derivative is {slope}: negative, so the step goes right.", **facts
            )
        if derivative > 0:
            return tr(
                "At w = {w} the derivative is {slope}: positive, so the step goes left.", **facts
            )
        return tr("At w = {w} the derivative is 0, so the step goes nowhere.", **facts)
    if progress.stage is StepPhase.SCALED:
        rate = picture.result.settings.constants.rate_at(progress.step)
        text = tr(
            "With η = {rate}, the move will be {move}.",
            rate=exact(rate),
            move=num(-rate * derivative),
        )
        return sentences(text, tr("A larger derivative or a larger rate makes a longer step."))
    if progress.at >= run.last:
        return _ending(picture, view, facts | {"step": f"{run.last:,}"})
    return sentences(
        change_of_loss(progress.at, *run.loss[progress.at - 1 : progress.at + 1].tolist()),
        tr("It ends at w = {w}.", **facts),
    )


def _ending(picture: SlopePicture, view: SlopeView, facts: dict[str, str]) -> str:
    run, limit, settings = picture.result.runs[0], picture.rate_limit, picture.result.settings
    rate = settings.constants.rate_at(max(run.last, 1))
    facts = facts | {"rate": exact(rate)}
    too_fast = ""
    # The limit is that of the first valley, and explains only a run that still leaps across it.
    sides = np.sign(run.weights[-3:, 0] - picture.valley.w) if picture.valley else np.zeros(2)
    if limit and rate > limit and len(sides) > 1 and (sides[1:] * sides[:-1] < 0).all():
        too_fast = tr(
            "η = {rate} is above the limit {rate_limit}, so each step overshoots.", **facts
        )
    if run.status == "diverged":
        text = tr("The run diverges: by step {step} the loss is {loss}.", **facts)
        if run.beyond:
            text = tr("The run ends at step {step}, with w = {w}: it cannot go on.", **facts)
        return sentences(text, too_fast)
    text = tr("At step {step}, w = {w} and the loss is {loss}.", **facts)
    w, _, derivative = picture.state(run.last)
    minimum, (low, high) = picture.minimum_at(w), picture.result.stretch
    steepness = (picture.loss_range[1] - picture.loss_range[0]) / (high - low)
    stride = abs(w - picture.state(run.last - 1)[0]) / (high - low)
    if swings(run) and stride > VISIBLE:
        reason = too_fast or tr("Each step overshoots, so the run swings from side to side.")
    elif not view.show_minima:
        reason = ""
    elif minimum and minimum.lowest:
        reason = tr("This is the global minimum.")
    elif minimum:
        reason = tr("This is only a local minimum: descent cannot see the lower ground.")
    elif not low <= w <= high:
        reason = tr("It has left the stretch in which minima are marked.")
    elif run.loss[-1] > run.loss[-6:].min() and stride > VISIBLE:
        reason = tr("It has not settled: its last steps have raised the loss.")
    elif cut := rate_cut(settings, run.last):
        reason = cut
    elif stride <= VISIBLE and abs(derivative) < 0.1 * steepness and not _near(picture, w):
        reason = tr("This is no minimum: flat ground has stalled the run.", **facts)
    else:
        reason = tr("It is still on its way: the derivative is {slope}.", **facts)
    return sentences(text, reason)


def _near(picture: SlopePicture, w: float) -> bool:
    low, high = picture.result.stretch
    return any(abs(minimum.w - w) < 0.1 * (high - low) for minimum in picture.minima)


def _working(picture: SlopePicture, progress: StepProgress) -> Working:
    constants = picture.result.settings.constants
    rate = constants.rate_at(progress.step)
    w, _, derivative = picture.state(progress.step - 1)
    move = rate * derivative
    old, new = before_and_after(w, move, rounded(move))

    def shown(text: str, stage: StepPhase, role: str) -> Math:
        return Math("= " + progress.shown(text, stage), role, True)

    times = f"{worked(rate)} × {progress.shown(bracket(worked(derivative)), StepPhase.DERIVATIVE)}"
    minus = f"{old} − {progress.shown(bracket(worked(move)), StepPhase.SCALED)}"
    lines: list[Line] = [
        [
            Words(tr("Derivative: "), "muted"),
            "dL/dw ",
            shown(worked(derivative), StepPhase.DERIVATIVE, "slope"),
        ],
        *rate_lines(constants, progress.step),
        [
            Words(tr("Times η: "), "muted"),
            f"{times} ",
            shown(worked(move), StepPhase.SCALED, "slope"),
        ],
        [Words(tr("Move: "), "muted"), "w ← w − η · dL/dw"],
        [f"      = {minus} ", shown(new, StepPhase.MOVED, "fit")],
    ]
    return Working(step_title(progress), lines)


def _steps(picture: SlopePicture, view: SlopeView, progress: StepProgress) -> Grid:
    last = picture.result.runs[0].last
    steps = steps_around(progress.at, last)
    w, loss, derivative = zip(*map(picture.state, steps), strict=True)
    columns = {"w": step_column(w), "L": step_column(loss), "dL/dw": aligned(derivative)}
    if progress.stage is StepPhase.WAITING and not view.show_ahead:
        columns["dL/dw"] = [HELD_BACK] * len(steps)
    return steps_table(columns, steps, min(progress.at, last), view.show_ahead)


def _starts(picture: SlopePicture, view: SlopeView, at: int) -> Grid:
    rows: list[list[str | Cell]] = []
    for place, run in enumerate(picture.result.runs):
        w, loss, _ = picture.state(at, place)
        minimum = picture.minimum_at(w) if view.show_minima and run.status != "diverged" else None
        state = tr(STATUSES[run.status]) if at >= run.last else ""
        if minimum:
            state = tr("global minimum") if minimum.lowest else tr("local minimum")
        start = Cell(exact(picture.state(0, place)[0], 4), role_of(place), True)
        rows.append([start, num(w), num(loss), state])
    return Grid("", [tr("start"), "w", "L", ""], rows)
