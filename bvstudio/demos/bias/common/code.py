"""The lines of an experiment in many universes: the samples, and the terms of the error."""

from collections.abc import Sequence

import numpy as np

from bvstudio.data import evolution
from bvstudio.demos.bias.common.settings import UniverseValues
from bvstudio.demos.bias.common.universes import (
    BATCH_POINTS,
    BATCH_UNIVERSES,
    GRID,
    Resampled,
    Simulated,
    SimulatedWorld,
)
from bvstudio.demos.common.code.formula import write_formula_world
from bvstudio.demos.common.code.rows import write_inputs, write_table
from bvstudio.demos.common.inputs import load_regression
from bvstudio.demos.core.script import Script, shown
from bvstudio.text import tr

_EVOLUTION = """
turns, noise = $turns, $noise
lowest_cp, highest_cp = $lowest_cp, $highest_cp
lowest_factor, highest_factor = $lowest_factor, $highest_factor

def draw(shape, use):
    shares = np.moveaxis(stream(use).random_sample((*shape, 7)), -1, 0)
    angle, radius, luck, level = shares[[0, 1, 2, 6]]
    species = np.resize(turns, shape[1])
    cp = np.round(lowest_cp[species] + (highest_cp - lowest_cp)[species] * level)
    gift = 0.25 * level + 0.75 * luck
    factor = lowest_factor[species] + (highest_factor - lowest_factor)[species] * gift
    normal = np.sqrt(-2 * np.log1p(-radius)) * np.cos(2 * np.pi * angle)
    return cp, np.round(cp * factor + noise * normal, 1)
"""
_SIMULATED = """
grid, noise_variance = np.linspace($low, $high, $size), $noise_variance
true_curve = table["f"]  #if world
true_curve = truth(grid)  #unless world

def samples(points):
    together = min($batch_points // points, $batch_universes)
    for first in range(0, universes, together):
        shape = min(together, universes - first), points
        x, y = draw(shape, f"universes rows from {first}")  #if world
        uses = f"universes x from {first}", f"universes noise from {first}"  #unless world
        x, y = draw(shape, *uses)  #unless world
        yield from zip(x[:, :, None], y)

def experiment(points, **settings):
    curves, train_errors = [], []
    for X, y in samples(points):
        model = fit(X, y, **settings)
        curves.append(model.predict(grid[:, None]))
        train_errors.append(np.mean((y - model.predict(X)) ** 2))  #if trains
    curves = np.array(curves)
    bias_squared = np.mean((curves.mean(axis=0) - true_curve) ** 2)
    variance = curves.var(axis=0).mean()
    return curves, {
        "bias_squared": bias_squared,
        "variance": variance,
        "total": bias_squared + variance + noise_variance,
        "median_distance": np.median(((curves - true_curve) ** 2).mean(axis=1)),
        "train_error": np.mean(train_errors),  #if trains
    }
"""
_RESAMPLED = """
def resamples(points):
    together = min($batch_points // points, $batch_universes) or 1  #if single
    together = $batch_points // max(points * X.shape[1], len(y)) or 1  #unless single
    for first in range(0, universes, together):
        shape = min(together, universes - first), points
        yield from stream(f"universes rows from {first}").randint(len(y), size=shape)

def experiment(points, **settings):
    predictions, train_errors = [], []
    for rows in resamples(points):
        predicted = fit(X[rows], y[rows], **settings).predict(X)
        train_errors.append(np.mean((y - predicted)[rows] ** 2))  #if trains
        predictions.append(np.ma.array(predicted, mask=np.isin(np.arange(len(y)), rows)))
    left_out = np.ma.array(predictions)
    missed = np.mean((y - left_out.mean(axis=0)) ** 2)
    variance = left_out.var(axis=0).mean()
    return left_out.data, {
        "bias_squared_plus_noise": missed,
        "variance": variance,
        "total": missed + variance,
        "train_error": np.mean(train_errors),  #if trains
    }
"""
_BATCHES = {"batch_points": BATCH_POINTS, "batch_universes": BATCH_UNIVERSES}


def write_source(script: Script, universes: Simulated | Resampled, now: UniverseValues) -> bool:
    """Define the world or the table. Says whether there is a single input."""
    if not isinstance(universes, Resampled):
        write_world(script, universes)
        return True
    rows = load_regression(now.data, now, now.features)
    points = rows.sample.train
    order = np.argsort(points.y if now.features else points.x, kind="stable")
    write_table(script, rows.train[order], rows.sample.y_name, points.y[order])
    write_inputs(script, rows.train, "slice(None)")
    script.streams(universes.seed)
    return rows.train.single


def write_world(script: Script, universes: Simulated) -> None:
    if not isinstance(universes, SimulatedWorld):
        write_formula_world(script, universes.settings)
        return
    assert universes.world is evolution.TRUTH, "another world with a truth needs its own lines"
    script.streams(universes.seed)
    names = "turns", "lowest_cp", "highest_cp", "lowest_factor", "highest_factor"
    script.add(
        tr("Evolving multiplies a creature's CP by a factor that its species sets."),
        _EVOLUTION,
        noise=universes.settings.noise,
        **{name: getattr(evolution, name.upper()) for name in names},
    )
    comment = tr("The truth: the mean of y at each x of the grid below.")
    script.table(comment, {"f": universes.truth})


def write_experiment(
    script: Script, universes: Simulated | Resampled, trains: bool = False
) -> None:
    """Define `experiment`, which gives every universe's predictions and the terms."""
    if isinstance(universes, Resampled):
        comment = tr("The bootstrap. Each row is judged by the fits whose resample left it out.")
        script.add(comment, _RESAMPLED, **_BATCHES, single=universes.x.ndim == 1, trains=trains)
        return
    script.add(
        tr("Fit one sample in each universe: error = bias² + variance + noise."),
        _SIMULATED,
        **_BATCHES,
        low=universes.grid[0],
        high=universes.grid[-1],
        size=GRID,
        noise_variance=universes.noise,
        world=isinstance(universes, SimulatedWorld),
        trains=trains,
    )


def axis_labels(universes: Simulated | Resampled) -> Sequence[str]:
    return [shown(label) for label in universes.labels or ("x", "y")]
