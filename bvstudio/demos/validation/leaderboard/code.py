"""The script of validation.leaderboard."""

from bvstudio.demos.core.script import Script, Source, shown
from bvstudio.text import tr
import numpy as np
from bvstudio.engine.metrics import rounding_error
from bvstudio.demos.common.code.families import write_fit, write_universes
from bvstudio.demos.common.code.formula import function_source, write_formula_world
from bvstudio.demos.common.code.rows import joined, write_error, write_inputs, write_labelled, write_likeliest, write_table
from bvstudio.demos.common.code.sweeps import write_sweep
from bvstudio.demos.common.inputs import load_regression
from bvstudio.engine.models.encoding import RawInputs, weight_names
from bvstudio.demos.validation.leaderboard.compute import LeaderboardResult
from bvstudio.demos.validation.leaderboard.settings import LeaderboardSettings
from bvstudio.engine.models.polynomial import Polynomial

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
axes.loglog(result["public_errors"], result["private_errors"], ".", color="grey")
axes.axline((1, 1), (2, 2), color="black", linewidth=0.7)
for way, label in $ways.items():
    axes.plot(result[way]["public_error"], result[way]["private_error"], "o", label=label)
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
        tr("The four sets of the universe on show. Each model fits some of the training rows.‖所示宇宙的四个数据集。每个模型只拟合一部分训练行。"),
        _CONTEST,
        ends=np.cumsum([len(own.y) for own in result.sets[:3]]).tolist(),
        models=now.models,
        max_degree=now.max_degree,
        kept=result.entries.rows.shape[1],
        floor=float(f"{rounding_error(y, 'mse'):.2g}"),
    )
    script.add(tr("The public winner, and the validation set's choice, which is refitted.‖公开榜的第一名，以及由验证集选出并重新拟合的模型。"), _CHOOSE)
    script.result(_RESULT)
    ways = {"winner": tr("public winner‖公开榜第一名"), "honest": tr("chosen by validation‖由验证集选出")}
    script.plot(_PLOT, ways=ways, public=tr("public error‖公开榜误差"), private=tr("private error‖私有榜误差"))
