"""Training a polynomial or logistic regression by gradient descent."""

from collections.abc import Mapping
from dataclasses import replace

from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes, Predicate
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.descent.common.rates import limit_mark, rates_around
from bvstudio.demos.descent.common.stepping import step_timeline
from bvstudio.demos.descent.training.compute import compute, has_limit
from bvstudio.demos.descent.training.defaults import defaults_for, implied_changes
from bvstudio.demos.descent.training.picture import TrainingPicture, prepare
from bvstudio.demos.descent.training.settings import (
    TrainingSettings,
    TrainingValues,
    TrainingView,
    applies,
)
from bvstudio.demos.descent.training.words import describe
from bvstudio.text import N_


def _timeline(picture: TrainingPicture, view: TrainingView) -> Timeline:
    in_phases = view.in_phases and view.page == "update"
    return step_timeline(picture.result.run.last, replace(view, in_phases=in_phases))


def _good_rate(now: TrainingValues, picture: TrainingPicture) -> Changes:
    return {"rate": picture.good_rate}


def _stop_early(now: TrainingValues, picture: TrainingPicture) -> Changes:
    best = picture.result.best_step
    return {"page": "stopping"} if best is None else {"frame": best, "show_best": True}


def _slider_marks(picture: TrainingPicture) -> Mapping[str, tuple[float, str]]:
    result = picture.result
    return limit_mark(result.loss.rate_limit if has_limit(result.settings) else None, 3)


ACTIONS: tuple[Action[TrainingValues, TrainingPicture], ...] = (
    Action(N_("Stop early"), N_("Go to the step with the least validation error."), _stop_early),
    Action(N_("Pick a rate"), N_("A rate that suits this optimizer and data."), _good_rate),
    example(N_("Overtraining"), N_("A flexible curve gets worse on new points as it trains on.")),
    example(N_("With a penalty"), N_("The same run, with its weights held small."), penalty=0.2),
    example(
        N_("Several features"),
        N_("The weights of five features grow together."),
        data="auto",
        x="weight",
        y="mpg",
        features=("horsepower", "year", "acceleration", "cylinders"),
    ),
    example(
        N_("A curved boundary"),
        N_("Logistic regression on all products up to degree 3."),
        data="moons",
        degree=3,
        optimizer="adam",
        rate=0.2,
        steps=2000,
    ),
    example(
        N_("Log loss against squared loss"),
        N_("From a start that is badly wrong, only one of the two losses learns quickly."),
        data="moons",
        start="wrong",
        rate=1.0,
        steps=100,
        page="losses",
    ),
)

DEMO = Demo(
    settings=TrainingSettings,
    view=TrainingView,
    values=TrainingValues,
    uses=("formula", "regression", "labelled"),
    opens_on="formula",
    order=(
        "model",
        "degree",
        "rate",
        "steps",
        "penalty",
        "x",
        "y",
        "label",
        "positive",
        "features",
    ),
    actions=ACTIONS,
    compute=compute,
    prepare=prepare,
    applies=applies,
    defaults_for=defaults_for,
    implied_changes=implied_changes,
    slider_ranges=lambda picture: {"rate": rates_around(10 * picture.good_rate)},
    slider_marks=_slider_marks,
    pages=(
        Page("training", N_("Training"), describe, _timeline),
        Page("stopping", N_("Early stopping"), describe, _timeline),
        Page(
            "losses",
            N_("Two losses"),
            describe,
            _timeline,
            Predicate[TrainingSettings](lambda now: now.classifies),
        ),
        Page("update", N_("Update"), describe, _timeline),
    ),
)
