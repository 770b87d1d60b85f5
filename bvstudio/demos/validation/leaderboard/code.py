"""The script of validation.leaderboard."""

import numpy as np

from bvstudio.demos.common.code.families import write_fit
from bvstudio.demos.common.code.rows import (
    write_error,
    write_inputs,
    write_table,
)
from bvstudio.demos.core.script import Script
from bvstudio.demos.validation.leaderboard.compute import LeaderboardResult
from bvstudio.demos.validation.leaderboard.settings import LeaderboardSettings
from bvstudio.engine.metrics import rounding_error
from bvstudio.engine.models.encoding import RawInputs
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import tr

_CONTEST = """
train, validation, public, private = np.split(np.arange(len(y)), $ends)
degrees = 1 + np.arange($models) % $max_degree
lots = stream("rows of models").random_sample(($models, len(train)))
subsets = np.sort(lots.argsort(axis=1)[:, :$kept], axis=1)
models = [fit(X[rows], y[rows], degree) for rows, degree in zip(subsets, degrees)]

def errors_on(rows, models=models):
    return np.array([error(y[rows], model.predict(X[rows])) for model in models])

def leader(errors):
    return np.argmax(errors * (1 - 1e-9) <= max(errors.min(), $floor))
"""
_CHOOSE = """
winner, chosen = leader(errors_on(public)), leader(errors_on(validation))
both = np.append(train, validation)
refit = fit(X[both], y[both], degrees[chosen])

def numbers(index, model):
    errors = {"public_error": errors_on(public, [model])[0]}
    return {"model": index + 1, **errors, "private_error": errors_on(private, [model])[0]}
"""
_RESULT = """
result = {
    "validation_errors": errors_on(validation),
    "public_errors": errors_on(public),
    "private_errors": errors_on(private),
    "winner": numbers(winner, models[winner]),
    "honest": numbers(chosen, refit),
}
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
axes.plot(result["public_errors"], result["private_errors"], ".", color="grey")
axes.axline((0, 0), slope=1, color="black", linewidth=0.7)
for way, label in $ways.items():
    axes.plot(result[way]["public_error"], result[way]["private_error"], "o", label=label)
top = 1.5 * np.quantile([result["public_errors"], result["private_errors"]], 0.9)
axes.set(xlim=(0, top), ylim=(0, top))
axes.set(xlabel=$public, ylabel=$private)
axes.legend()
"""


def write(script: Script, result: LeaderboardResult, now: LeaderboardSettings) -> None:
    x, y = (np.concatenate(values) for values in zip(*result.sets, strict=True))
    inputs = RawInputs((result.sample.x_name,), ((),), ((0,),), x[:, None])
    write_table(script, inputs, result.sample.y_name, y)
    write_inputs(script, inputs)
    write_fit(script, Polynomial(1, now.penalty, now.scale), True)
    write_error(script, "mse")
    script.streams(now.seed)
    script.add(
        tr("The four sets of the universe on show. Each model fits some of the training rows."),
        _CONTEST,
        ends=np.cumsum([len(own.y) for own in result.sets[:3]]).tolist(),
        models=now.models,
        max_degree=now.max_degree,
        kept=result.entries.rows.shape[1],
        floor=float(f"{rounding_error(y, 'mse'):.2g}"),
    )
    script.add(
        tr("The public winner, and the validation set's choice, which is refitted."), _CHOOSE
    )
    script.result(_RESULT)
    ways = {"winner": tr("public winner"), "honest": tr("chosen by validation")}
    script.plot(_PLOT, ways=ways, public=tr("public error"), private=tr("private error"))
