"""The settings that the regression demos share."""

import re
from dataclasses import dataclass

from bvstudio.data.formula import check_defined
from bvstudio.data.table import MAX_ROWS, Table
from bvstudio.data.world import FORMULA, Design, World
from bvstudio.demos.core.demo import Seeded, Settings
from bvstudio.demos.core.scene_values import Predicate, SceneValues
from bvstudio.demos.core.settings import choice, column, gesture, number, typed
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.model import Scale
from bvstudio.notices import UserError
from bvstudio.text import N_, shorten, tr

TRUTHS = {
    "sin(pi*x) + 0.8*x^2": N_("Tilted wave"),
    "sin(pi*x)": N_("Sine"),
    "2*x + 1": N_("Line"),
    "x^2": N_("Parabola"),
    "exp(2*x)/3": N_("Growth"),
    "1/(1 + 25*x^2)": N_("Bump"),
    "tanh(10*x)": N_("Cliff"),
}
METRICS: dict[Metric, str] = {
    "mse": N_("Mean squared error"),
    "rmse": N_("Root mean squared error"),
    "mae": N_("Mean absolute error"),
    "lecture": N_("Lecture's error, √(Σe²) / N"),
}
SCALES: dict[Scale, str] = {"none": N_("Raw"), "standard": N_("Standardised")}


def on_formula(now: SceneValues) -> bool:
    return now.data is FORMULA


def on_world(now: SceneValues) -> bool:
    return isinstance(now.data, World)


def on_table(now: SceneValues) -> bool:
    return isinstance(now.data, Table)


def has_columns(now: SceneValues) -> bool:
    return now.data is not FORMULA


def _clean_truth(text: str) -> str:
    check_defined(text, "x", -1.0, 1.0)
    return text


def row_list(text: str) -> list[int]:
    """The rows, counted from 1, that text such as `4,12,20-25` names."""
    rows: set[int] = set()
    work = 0
    for item in filter(None, re.split(r"[,;，、\s]+", re.sub(r"\s*[-–]\s*", "-", text))):
        match = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", item)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        work += last - first + 1
        if not 1 <= first <= last <= MAX_ROWS or work > 2 * MAX_ROWS:
            message = tr(
                "“{item}” is not a row or a range of rows. Count from 1, as in 4,12,20-25.",
                item=shorten(item),
            )
            raise UserError(message)
        rows.update(range(first, last + 1))
    return sorted(rows)


def _clean_rows(text: str) -> str:
    row_list(text)
    return text.strip()


@dataclass(frozen=True, kw_only=True)
class WorldSettings(Seeded):
    truth: str = typed(
        next(iter(TRUTHS)),
        N_("Truth f(x)"),
        N_("The true function: a formula in x, on −1…1."),
        TRUTHS,
        when=on_formula,
        clean=_clean_truth,
    )
    noise: float = number(
        0.3,
        N_("Noise σ"),
        N_("The standard deviation of the noise added to the truth."),
        (0, 1000),
        slider=(0, 2),
        when=on_world,
    )
    points: int = number(
        20,
        N_("Points N"),
        N_("How many training points are drawn."),
        (1, 10_000),
        slider=(2, 500),
        log=True,
        when=on_world,
    )
    design: Design = choice(
        "spread",
        N_("Where x falls"),
        N_("How the training points' x are chosen."),
        {"spread": N_("One in each bin"), "fixed": N_("Evenly spaced"), "random": N_("Anywhere")},
        when=on_formula,
    )


@dataclass(frozen=True, kw_only=True)
class SampleSettings(WorldSettings):
    """Points from any regression data. All rows train."""

    x: str = column(
        N_("Input x"), N_("The column to predict from."), "number", "date", when=has_columns
    )
    y: str = column(N_("Output y"), N_("The column to predict."), "number", when=has_columns)
    moved: tuple[tuple[int, float, float], ...] = gesture(
        (),
        N_("Training points placed by hand: row, x, y. A row past the data's last is a new point."),
        of_data=True,
    )
    deleted: tuple[int, ...] = gesture((), N_("Rows deleted by hand."), of_data=True)


@dataclass(frozen=True, kw_only=True)
class HoldoutSettings(SampleSettings):
    """Points from any regression data, with some kept for testing."""

    test_points: int = number(
        100,
        N_("Test points"),
        N_("How many test points are drawn, apart from the training points."),
        (0, 10_000),
        slider=(0, 500),
        when=on_world,
    )
    test_share: float = number(
        0.25,
        N_("Test share"),
        N_("The share of the rows held out at random for testing."),
        (0, 0.9),
        of_data=True,
        when=Predicate["HoldoutValues"](
            lambda now: on_table(now) and not (now.train_rows or now.test_rows)
        ),
    )
    train_rows: str = typed(
        "",
        N_("Training rows"),
        N_("The rows that train, counted from 1, as in 4,12,20-25."),
        of_data=True,
        when=on_table,
        clean=_clean_rows,
    )
    test_rows: str = typed(
        "",
        N_("Test rows"),
        N_("The rows that test, counted from 1, as in 4,12,20-25."),
        of_data=True,
        when=on_table,
        clean=_clean_rows,
    )


class SampleValues(SampleSettings, SceneValues): ...


class HoldoutValues(HoldoutSettings, SampleValues): ...


@dataclass(frozen=True, kw_only=True)
class PenaltySettings(Settings):
    penalty: float = number(
        0.0,
        N_("Penalty λ"),
        N_("Adds λ Σw² to the loss. The intercept is never penalised."),
        (0, 1e12),
        slider=(1e-6, 1e12),
        log=True,
        main=True,
    )
    scale: Scale = choice(
        "standard",
        N_("Penalised weights"),
        N_("Penalise the raw weights, or those of columns standardised on the training rows."),
        SCALES,
    )


@dataclass(frozen=True, kw_only=True)
class MetricSettings(Settings):
    metric: Metric = choice("mse", N_("Error measure"), N_("How errors are scored."), METRICS)
