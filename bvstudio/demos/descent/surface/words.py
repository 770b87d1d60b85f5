"""The captions and tables of the loss surface."""

from functools import partial

import numpy as np

from bvstudio.demos.core.description import HELD_BACK, Cell, Description, Grid
from bvstudio.demos.descent.common.optimizers import OPTIMIZERS
from bvstudio.demos.descent.common.stepping import (
    STATUSES,
    StepPhase,
    StepProgress,
    change_of_loss,
    rate_cut,
    step_column,
    steps_around,
    steps_table,
)
from bvstudio.demos.descent.common.trail import VISIBLE
from bvstudio.demos.descent.surface.picture import Shares, SurfacePicture
from bvstudio.demos.descent.surface.rates import top_rate
from bvstudio.demos.descent.surface.settings import SurfaceView
from bvstudio.demos.descent.surface.working import full_working, update_lines, weight_names
from bvstudio.engine.basics import Ints
from bvstudio.text import aligned, exact, num, sentences, tr

# Up to the first count every share is listed. Of more, the second count of the largest are.
MAX_SHARES, LARGEST = 40, 8
# A valley whose sides curve this many times more than its floor is what stalls plain descent.
NARROW = 100
# Contours drawn this many times longer than wide look like such a valley.
LOOKS_NARROW = 5


def describe(picture: SurfacePicture, view: SurfaceView) -> Description:
    progress = picture.progress(view)
    facts = _facts(picture, view, progress)
    words = partial(
        Description, facts=facts, spoilers=view.spoilers(progress.at, picture.result.run.last)
    )
    if view.page == "race":
        standings = _standings(picture, view, progress.at)
        return words(_race_caption(picture, progress.at), {"race": standings})
    if view.page == "shares":
        shares = picture.shares(progress.step)
        table = _shares_table(picture, view, shares)
        return words(_shares_caption(picture, view, shares), {"shares": table})
    caption = _caption(picture, view, progress, facts)
    if view.page == "update":
        tables = {"steps": _steps(picture, view, progress)}
        return words(caption, tables, {"update": full_working(picture, progress)})
    return words(caption, working={"update": update_lines(picture, progress)})


def _batches_differ(picture: SurfacePicture) -> bool:
    return len({0 if r.batches.whole else r.batches.size for r in picture.result.runners}) > 1


def _kind_of_run(picture: SurfacePicture, place: int) -> str:
    """The optimizer, the batch size or both: whichever tells the racers apart."""
    runners = picture.result.runners
    name, batches = tr(OPTIMIZERS[runners[place].optimizer]), runners[place].batches
    if not _batches_differ(picture):
        return name
    kind = tr("Stochastic") if batches.size == 1 else tr("Mini-batch {size}", size=batches.size)
    kind = tr("Full batch") if batches.whole else kind
    return kind if len({runner.optimizer for runner in runners}) == 1 else f"{name} · {kind}"


def racer_names(picture: SurfacePicture) -> list[str]:
    runners = picture.result.runners
    names = [_kind_of_run(picture, place) for place in range(len(runners))]
    return [
        f"{name}, η = {exact(runner.constants.rate, 3)}" if names.count(name) > 1 else name
        for name, runner in zip(names, runners, strict=True)
    ]


def _facts(picture: SurfacePicture, view: SurfaceView, progress: StepProgress) -> dict[str, str]:
    result, loss = picture.result, picture.loss
    w, b = picture.written(picture.weights_at(progress.at))
    best = (*picture.written(loss.best), num(loss.least))
    best_w, best_b, least = (text if view.show_best else HELD_BACK for text in best)
    gradient = (
        progress.shown(num(g), StepPhase.DERIVATIVE) for g in picture.gradient(progress.step)
    )
    return dict(zip(("slope_w", "slope_b"), gradient, strict=True)) | {
        "step": f"{progress.at:,}",
        "w": w,
        "b": b,
        "loss": num(result.run.loss[min(progress.at, result.run.last)]),
        "rate": exact(result.settings.rate),
        "rate_limit": exact(loss.rate_limit, 4),
        "best_w": best_w,
        "best_b": best_b,
        "least_loss": least,
    }


def _caption(
    picture: SurfacePicture, view: SurfaceView, progress: StepProgress, facts: dict[str, str]
) -> str:
    run = picture.result.run
    if view.frame == 0:
        return sentences(
            tr("Each point of the map is a line: w = {w}, b = {b} has loss {loss}.", **facts),
            tr("Steps go against the gradient."),
        )
    if progress.stage is StepPhase.DERIVATIVE and not picture.result.batches.whole:
        text = tr("This batch's gradient is ({slope_w}, {slope_b}).", **facts)
        return sentences(text, tr("Its opposite is the steepest way down for these rows alone."))
    if progress.stage is StepPhase.DERIVATIVE:
        text = tr("The gradient here is ({slope_w}, {slope_b}).", **facts)
        return sentences(text, tr("Its opposite, −∇L, is the steepest way down."))
    if progress.stage is StepPhase.SCALED:
        w, b = (num(-step.move) for step in picture.step(progress.step))
        rate = exact(picture.result.settings.constants.rate_at(progress.step))
        return tr("With η = {rate}, the move will be ({w}, {b}).", rate=rate, w=w, b=b)
    if progress.at == run.last:
        return _ending(picture, view, facts)
    return sentences(
        change_of_loss(progress.at, *run.loss[progress.at - 1 : progress.at + 1].tolist()),
        tr("The line now has w = {w} and b = {b}.", **facts),
    )


def _ending(picture: SurfacePicture, view: SurfaceView, facts: dict[str, str]) -> str:
    result, loss, run = picture.result, picture.loss, picture.result.run
    share = result.settings.rate / loss.rate_limit if result.limited else 0
    too_fast = tr("η = {rate} is above the limit {rate_limit}, so each step overshoots.", **facts)
    if run.status == "diverged":
        text = tr("The run diverges: by step {step} the loss is {loss}.", **facts)
        return sentences(text, too_fast if share > 1 else "")
    if run.status == "converged":
        text = tr("The run has converged to w = {w}, b = {b}, with loss {loss}.", **facts)
        convex = tr("This loss is convex, so every start ends here.")
        return sentences(text, convex if loss.spread else "")
    text = tr("At step {step} the loss is {loss}, with w = {w} and b = {b}.", **facts)
    if view.show_best:
        text = tr("At step {step} the loss is {loss}; the least possible is {least_loss}.", **facts)
    return sentences(text, too_fast if share > 1 else _reason(picture, view, facts))


def _reason(picture: SurfacePicture, view: SurfaceView, facts: dict[str, str]) -> str:
    """Why a run is unfinished, if its drawn path shows why."""
    result, loss, run = picture.result, picture.loss, picture.result.run
    plain, turns = result.settings.optimizer == "plain", picture.turns(view)
    if cut := rate_cut(result.settings, run.last):
        return cut
    if not result.batches.whole and plain and turns >= max(3, len(picture.trails[0].steps) / 10):
        return tr("Each batch pulls its own way, so the path jitters.")
    share = result.settings.rate / top_rate(result.problem, result.settings)
    zigzags = result.limited and share > 0.5 and turns >= 2
    steep, gentle = loss.curvatures
    away = np.hypot(*(run.weights[-1] - loss.best) / picture.map_sides(view)) > VISIBLE
    crawls = plain and away and steep > NARROW * gentle > 0 and share * run.last > 2
    if crawls and not (zigzags and share >= 0.9):
        if picture.elongation(view) >= LOOKS_NARROW:
            return tr("The valley is narrow: a rate that is safe across it crawls along it.")
        fast, slow = ("w", "b") if loss.sums[0] > loss.sums[2] else ("b", "w")
        if max(loss.sums[0], loss.sums[2]) > NARROW / 10 * min(loss.sums[0], loss.sums[2]):
            return tr("A rate that is safe for {fast} is slow for {slow}.", fast=fast, slow=slow)
    if zigzags:
        return tr("η is over half the limit {rate_limit}, so the path zigzags.", **facts)
    left, way = run.loss[[-1, 0]] - loss.least
    # A run that has climbed on its way, as one with momentum may, was not held back by its rate.
    falling = left < way and run.loss[-1] - run.loss.min() <= 0.01 * way
    small = share < (0.25 if plain else 0.02)
    if small and not turns and falling and left > 0.02 * way:
        return tr("η = {rate} is too small to get there in time.", **facts)
    return ""


def _steps(picture: SurfacePicture, view: SurfaceView, progress: StepProgress) -> Grid:
    result, steps = picture.result, steps_around(progress.at, picture.result.run.last)
    names, weights = weight_names(picture), [picture.weights_at(step) for step in steps]
    raw = [result.problem.raw(*pair) for pair in weights]
    digits = picture.digits(picture.weights_at(progress.at), 4)
    columns = {
        name: step_column(values, 4 if result.standard else digits)
        for name, values in zip(names, zip(*weights, strict=True), strict=True)
    }
    if result.standard:
        columns |= zip(
            "wb", (aligned(values, digits) for values in zip(*raw, strict=True)), strict=True
        )
    else:
        found = progress.step if progress.stage >= StepPhase.DERIVATIVE else progress.at
        gradients = zip(*(picture.gradient(step + 1) for step in steps), strict=True)
        for name, values in zip(names, gradients, strict=True):
            columns[f"∂L/∂{name}"] = [
                text if view.show_ahead or step < found else HELD_BACK
                for step, text in zip(steps, aligned(values), strict=True)
            ]
    columns["L"] = step_column(result.run.loss[steps].tolist())
    return steps_table(columns, steps, progress.at, view.show_ahead)


def listed_shares(picture: SurfacePicture, view: SurfaceView, shares: Shares) -> Ints:
    """The places in `shares` that the table lists: all, or the selected one and the largest."""
    if len(shares.index) <= MAX_SHARES:
        return np.arange(len(shares.index))
    sizes = np.nan_to_num(np.abs(shares.w))
    sizes[picture.result.problem.sample.train.rows[shares.index] == view.selected] = np.inf
    largest = np.argpartition(-sizes, LARGEST)[:LARGEST]
    return largest[np.argsort(-sizes[largest])]


def _shares_table(picture: SurfacePicture, view: SurfaceView, shares: Shares) -> Grid:
    listed = listed_shares(picture, view, shares)
    index = shares.index[listed]
    numbers = picture.result.problem.sample.train.rows[index].tolist()
    x, misses = (
        aligned(column.tolist(), 3) for column in (picture.loss.x[index], shares.residual[listed])
    )
    (sum_w, *by_w), (sum_b, *by_b) = (
        aligned([total, *column[listed].tolist()])
        for total, column in zip(_totals(shares), (shares.w, shares.b), strict=True)
    )
    rows: list[list[str | Cell]] = [
        [str(number), *texts] for number, *texts in zip(numbers, x, misses, by_w, by_b, strict=True)
    ]
    sums = (Cell(total, "slope", True) for total in (sum_w, sum_b))
    rows.insert(0, [Cell(tr("Sum"), bold=True), "", "", *sums])
    w, b = weight_names(picture)
    header = [tr("Row"), "z" if picture.result.standard else "x", "y − ŷ", f"∂L/∂{w}", f"∂L/∂{b}"]
    title = tr("Each point's share")
    if len(listed) < len(shares.index):
        title = tr("The largest of {count} shares", count=f"{len(shares.index):,}")
    current = numbers.index(view.selected) + 1 if view.selected in numbers else None
    return Grid(title, header, rows, current)


def _totals(shares: Shares) -> tuple[float, float]:
    with np.errstate(all="ignore"):
        return float(shares.w.sum()), float(shares.b.sum())


def _shares_caption(picture: SurfacePicture, view: SurfaceView, shares: Shares) -> str:
    w, b = map(num, _totals(shares))
    text = tr("The gradient ({w}, {b}) is the sum of one share from each point.", w=w, b=b)
    found = np.flatnonzero(picture.result.problem.sample.train.rows[shares.index] == view.selected)
    if not len(found):
        return sentences(
            text, tr("A point pulls the line towards itself, harder from further off.")
        )
    w, b = num(shares.w[found[0]]), num(shares.b[found[0]])
    return sentences(text, tr("Row {row} gives ({w}, {b}).", row=view.selected, w=w, b=b))


def _standings(picture: SurfacePicture, view: SurfaceView, at: int) -> Grid:
    loss = picture.loss
    rows: list[list[str | Cell]] = []
    for place, runner in enumerate(picture.result.runners):
        run = runner.run
        name = Cell(_kind_of_run(picture, place), f"class{place}", True)
        state = tr(STATUSES[run.status]) if at >= run.last else ""
        step = min(at, run.last)
        if _batches_differ(picture):
            used = f"{runner.batches.rows_used(step):,}"
            rows.append([name, exact(runner.constants.rate, 3), num(run.loss[step], 4), used])
            continue
        above = num(loss.excess(*run.weights[step]), 2) if view.show_best else HELD_BACK
        rows.append([name, exact(runner.constants.rate, 3), num(run.loss[step], 4), above, state])
    if _batches_differ(picture):
        return Grid("", ["", "η", tr("Loss"), tr("Rows read")], rows)
    title = ""
    if view.show_best:
        title = tr("“Converged” is within {gap} of the least loss", gap=num(loss.tolerance, 2))
    return Grid(title, [tr("Optimizer"), "η", tr("Loss"), tr("Above"), ""], rows)


def _race_caption(picture: SurfacePicture, at: int) -> str:
    runs = [runner.run for runner in picture.result.runners]
    if len(runs) == 1:
        return tr("Only one optimizer is running. Choose “Race all five”, or name others to race.")
    if at == 0:
        return tr("All start from the same place, with loss {loss}.", loss=num(runs[0].loss[0]))
    if all(run.status == "diverged" and at >= run.last for run in runs):
        return tr("Every run has diverged. Try smaller rates.")
    losses = [float(run.loss[min(at, run.last)]) for run in runs]
    lowest, arrived = min(losses), picture.loss.least + picture.loss.tolerance
    leaders = [
        p for p, loss in enumerate(losses) if loss <= arrived or num(loss, 4) == num(lowest, 4)
    ]
    values = {"step": f"{at:,}", "loss": num(lowest, 4), "name": racer_names(picture)[leaders[0]]}
    text = tr("At step {step}, {name} leads with loss {loss}.", **values)
    if len(leaders) > 1:
        text = tr("At step {step}, the lead is shared at loss {loss}.", **values)
    if _batches_differ(picture):
        return sentences(
            text, tr("A smaller batch reads fewer rows, and gives a noisier gradient.")
        )
    return sentences(text, tr("The order depends on the rates as much as on the rules."))
