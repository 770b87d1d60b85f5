"""Training: the model, its weights, and its errors step by step."""

from typing import Any

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.descent.common.stepping import progress_of
from bvstudio.demos.descent.training import DEMO
from bvstudio.demos.descent.training.picture import TrainingPicture, row_losses, total_of
from bvstudio.demos.descent.training.settings import TrainingView
from bvstudio.demos.descent.training.words import RISEN, chosen_weight
from bvstudio.figures.descent.common.paths import draw_path, loss_plot
from bvstudio.figures.descent.training.model import OtherModel, draw_model, draw_weights
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.text import exact, percent, tr


def _best(picture: TrainingPicture, view: TrainingView, at: int) -> int | None:
    """The step to stop at, if it is shown and comes before the run's end."""
    best = picture.result.best_step
    if best is None or not view.show_best or best == picture.result.run.last:
        return None
    return best if view.show_ahead or best <= at else None


def _error_axis(picture: TrainingPicture) -> Axis:
    name = tr("mean log loss") if picture.result.settings.classifies else tr("mean squared error")
    trails = [picture.train, *([picture.validation] if picture.validation else [])]
    errors = np.concatenate([trail.loss(trail.steps) for trail in trails])
    low, high = span(errors, log=True)
    if high > 30 * low:
        return Axis(max(low, high / 1e8), high, name, log=True)
    return Axis(0, span(errors)[1], name)


@draws(DEMO, "training")
def draw_training(
    figure: Figure, picture: TrainingPicture, view: TrainingView, words: Description
) -> None:
    _training(figure, picture, view)


def _training(figure: Figure, picture: TrainingPicture, view: TrainingView) -> None:
    at, result = progress_of(view).at, picture.result
    figure.arrange("model", "loss", "weights", main=0.54, upper=0.54)
    best, other = _best(picture, view, at), None
    trails = [picture.train, *([picture.validation] if picture.validation else [])]
    roles, axis = ["train", "validation"][: len(trails)], _error_axis(picture)
    plot = loss_plot(figure, trails, roles, axis, result.settings.steps, at, view.show_ahead)
    if best is not None and result.validation_error is not None:
        plot.vertical("best step", best, "chosen")
        errors = result.validation_error
        risen = errors[-1] > (1 + RISEN) * errors[best]
        label = tr("stop here") if risen else tr("least error")
        plot.label("best label", label, best, plot.y.value(0.92), "chosen", "e")
        name = tr("step {step}", step=f"{best:,}")
        if risen and best != at:
            other = OtherModel(
                name, total_of(picture.model_frame.columns, picture.weights_at(best)), "chosen"
            )
    for place, name in enumerate((tr("training"), tr("validation"))[: len(trails)]):
        key = f"loss{place} ahead"
        plot.label_curve(key if key in plot.marks else f"loss{place}", name, along=0.75)
    draw_model(figure, picture, at, other)
    draw_weights(figure, picture, at)


@draws(DEMO, "stopping")
def draw_stopping(
    figure: Figure, picture: TrainingPicture, view: TrainingView, words: Description
) -> None:
    fits, trail, at = picture.penalised, picture.validation, progress_of(view).at
    if fits is None or trail is None:
        _training(figure, picture, view)
        return
    side = "weights" if picture.model_frame.kind == "totals" else "model"
    figure.arrange("sizes", side, main=0.55)

    def places(steps: Any) -> tuple[Any, Any]:
        return picture.sizes[steps], trail.loss(steps)

    sizes, errors = places(trail.steps)
    # Before the intercept has settled, the errors would dwarf all that follows.
    top = 1.1 * max(fits.errors[0], errors[-1])
    x = Axis(*span([0], sizes, pad=0.04), tr("size of the weights, √Σw²"))
    y = Axis(0, span([0, top])[1], tr("validation error"))
    keys = [
        Key(tr("descent, step by step"), "fit"),
        Key(tr("ridge, as λ falls"), "ghost"),
    ]
    # The two curves are meant to coincide, so names beside them would not tell them apart.
    plot = figure.plot("sizes", x, y, legend=keys, crowded=True)
    draw_path(plot, "path", trail, places, at, "fit", ahead=view.show_ahead, dots=False, width=3.5)
    plot.curve("ridge", fits.sizes, fits.errors, "ghost", 2.5)
    like, other, marked = picture.like_penalty(at), None, None
    if like is not None:
        name = f"λ = {exact(fits.penalties[like])}"
        other, marked = OtherModel(name, fits.totals[like], "ghost"), (name, fits.weights[like])
        plot.points("like", fits.sizes[like], fits.errors[like], "ghost", 20, hollow=True)
    if (best := _best(picture, view, at)) is not None:
        plot.points("best", *places(best), "chosen", 18, symbol="star")
        name = tr("least error: step {step}", step=f"{best:,}")
        plot.label("best label", name, *places(best), "chosen", "s", gap=16)

    def go(size: float, error: float) -> None:
        figure.edit(frame=int(np.abs(picture.sizes - size).argmin()))

    plot.respond(click=go, drag=go)
    if side == "model":
        draw_model(figure, picture, at, other)
    else:
        draw_weights(figure, picture, at, penalised=marked)


@draws(DEMO, "losses")
def draw_losses(
    figure: Figure, picture: TrainingPicture, view: TrainingView, words: Description
) -> None:
    figure.arrange("loss", "shapes", main=0.56)
    roles, names = ("fit", "ghost"), (tr("log loss"), tr("squared loss"))
    ticks = [(share, percent(share)) for share in (0, 0.25, 0.5, 0.75, 1)]
    axis = Axis(-0.03, 1.03, tr("misclassification rate"), ticks=ticks)
    at, steps = progress_of(view).at, picture.result.settings.steps
    rates = loss_plot(figure, picture.mistakes, roles, axis, steps, at, view.show_ahead)
    x = Axis(-6, 6, tr("log odds of the true class"))
    shapes = figure.plot("shapes", x, Axis(-0.1, 4, tr("one row's loss")))
    odds = np.linspace(shapes.x.low, shapes.x.high, 121)
    shapes.boxes("wrong", shapes.x.low, shapes.y.low, 0, shapes.y.high, "shade")
    for losses, role in zip(row_losses(odds), roles, strict=True):
        shapes.curve(role, odds, losses, role)
    shapes.label("wrong label", tr("misclassified"), -3, 0.2, "muted", "c")
    for place, (role, name) in enumerate(zip(roles, names, strict=True)):
        shapes.label_curve(role, name, along=0.13)
        key = f"loss{place} ahead"
        rates.label_curve(key if key in rates.marks else f"loss{place}", name, along=0.7)


@draws(DEMO, "update")
def draw_update(
    figure: Figure, picture: TrainingPicture, view: TrainingView, words: Description
) -> None:
    upper = 0.36 if picture.result.settings.optimizer == "plain" else 0.6
    figure.arrange("weights", "update", "steps", main=0.42, upper=upper)
    draw_weights(figure, picture, progress_of(view).at, chosen_weight(picture, view))
    figure.working("update", words.working["update"], 22)
    figure.table("steps", words.tables["steps"])
