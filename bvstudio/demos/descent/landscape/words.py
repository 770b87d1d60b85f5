"""The captions, table and working of descent on a surface."""

import math

from bvstudio.demos.core.description import Cell, Description, Grid, Working
from bvstudio.demos.descent.common.stepping import (
    STATUSES,
    StepPhase,
    StepProgress,
    change_of_loss,
    progress_of,
    rate_cut,
    step_column,
    step_title,
    steps_around,
    steps_table,
)
from bvstudio.demos.descent.common.update import derivative_found, rate_lines, weight_lines
from bvstudio.demos.descent.landscape.picture import LandscapePicture
from bvstudio.demos.descent.landscape.settings import LandscapeView
from bvstudio.engine.descent.basins import NOWHERE
from bvstudio.text import exact, num, sentences, tr


def describe(picture: LandscapePicture, view: LandscapeView) -> Description:
    progress, run = progress_of(view), picture.result.runs[0]
    w, b, loss = picture.state(progress.at)
    facts = {
        "step": f"{min(progress.at, run.last):,}",
        "w": num(w),
        "b": num(b),
        "loss": num(loss),
        "rate": exact(picture.result.settings.constants.rate_at(progress.step)),
    }
    caption, spoilers = (
        _caption(picture, view, progress, facts),
        view.spoilers(progress.at, run.last),
    )
    if view.page == "starts":
        tables = {"starts": _starts(picture, view, progress.at)}
        return Description(caption, tables, facts=facts, spoilers=spoilers)
    listed = steps_around(progress.at, run.last)
    columns = map(step_column, zip(*map(picture.state, listed), strict=True))
    steps = steps_table(
        dict(zip("wbL", columns, strict=True)), listed, progress.at, view.show_ahead
    )
    working = {"update": _working(picture, progress)}
    return Description(caption, {"steps": steps}, working, facts, spoilers)


def role_of(picture: LandscapePicture, view: LandscapeView, start: int) -> str:
    """A run has the colour of its basin, unless that would give its end away."""
    if picture.basins is None or not view.show_basins:
        return "train" if start else "fit"
    return "ink" if picture.ends[start] == NOWHERE else f"class{picture.ends[start]}"


def minimum_name(picture: LandscapePicture, minimum: int) -> str:
    return tr("global minimum") if picture.lowest(minimum) else tr("local minimum")


def _caption(
    picture: LandscapePicture, view: LandscapeView, progress: StepProgress, facts: dict[str, str]
) -> str:
    run = picture.result.runs[0]
    if view.page == "starts" and not progress.at and run.last:
        text = tr("The run starts at w = {w}, b = {b}, where the loss is {loss}.", **facts)
        if picture.basins is not None and view.show_basins:
            return sentences(text, tr("Each colour holds the starts that reach one minimum."))
        return sentences(text, tr("Steps go against the gradient."))
    if progress.at >= run.last:
        return _ending(picture, view, facts)
    if progress.stage is StepPhase.WAITING:
        return tr("The run starts at w = {w}, b = {b}, where the loss is {loss}.", **facts)
    if progress.stage is StepPhase.DERIVATIVE:
        by_w, by_b = map(num, picture.gradient(progress.step))
        text = tr("The gradient here is ({slope_w}, {slope_b}).", slope_w=by_w, slope_b=by_b)
        return sentences(text, tr("Its opposite, −∇L, is the steepest way down."))
    if progress.stage is StepPhase.SCALED:
        w, b = (num(-step.move) for step in picture.step(progress.step))
        return tr("With η = {rate}, the move will be ({w}, {b}).", rate=facts["rate"], w=w, b=b)
    return change_of_loss(progress.at, *run.loss[progress.at - 1 : progress.at + 1].tolist())


def _ending(picture: LandscapePicture, view: LandscapeView, facts: dict[str, str]) -> str:
    run, end = picture.result.runs[0], picture.ends[0]
    if run.beyond:
        return tr("The run ends at step {step}, with w = {w}: it cannot go on.", **facts)
    if run.status == "diverged":
        return tr("The run diverges: by step {step} the loss is {loss}.", **facts)
    text = tr("At step {step} the loss is {loss}, with w = {w} and b = {b}.", **facts)
    if not view.show_minima:
        return text
    if picture.at_saddle:
        return sentences(
            text, tr("This is a saddle point: level, but with lower ground beside it.")
        )
    if end == NOWHERE:
        cut = rate_cut(picture.result.settings, run.last)
        return sentences(text, tr("It has not settled at a marked minimum."), cut)
    if not picture.lowest(end):
        text = sentences(text, tr("This is only a local minimum."))
    else:
        text = sentences(text, tr("This is the global minimum."))
    if view.page == "starts" and len(set(picture.ends) - {NOWHERE}) > 1:
        return sentences(text, tr("Where a run ends depends on where it starts."))
    return text


def _starts(picture: LandscapePicture, view: LandscapeView, at: int) -> Grid:
    rows: list[list[str | Cell]] = []
    for place, (run, end) in enumerate(zip(picture.result.runs, picture.ends, strict=True)):
        state = tr(STATUSES[run.status]) if at >= run.last else ""
        if state and view.show_minima and run.status != "diverged":
            if end != NOWHERE:
                state = minimum_name(picture, end)
            elif picture.at_saddle and not place:
                state = tr("saddle point")
        w, b, _ = picture.state(0, place)
        start = Cell(f"({exact(w, 3)}, {exact(b, 3)})", role_of(picture, view, place), True)
        loss = picture.state(at, place)[2]
        rows.append([start, num(loss if math.isfinite(loss) else None), state])
    return Grid("", [tr("start"), "L", ""], rows)


def _working(picture: LandscapePicture, progress: StepProgress) -> Working:
    lines = rate_lines(picture.result.settings.constants, progress.step)
    for name, step in zip("wb", picture.step(progress.step), strict=True):
        lines += weight_lines(
            name, [f"∂L/∂{name} ", derivative_found(step, progress)], step, progress
        )
    return Working(step_title(progress), lines)
