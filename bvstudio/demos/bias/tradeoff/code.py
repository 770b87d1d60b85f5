"""The script of bias.tradeoff."""

from bvstudio.demos.bias.common.code import write_experiment, write_source
from bvstudio.demos.bias.tradeoff.compute import TradeoffResult
from bvstudio.demos.bias.tradeoff.settings import TradeoffValues
from bvstudio.demos.common.code.families import write_fit, write_universes
from bvstudio.demos.common.code.sweeps import write_sweep
from bvstudio.demos.core.script import Script, Source
from bvstudio.text import tr

_RESULT = """
terms = [experiment(value)[1] for value in values]  #if by_points
terms = [experiment($points, $setting=value)[1] for value in values]  #unless by_points
result = {"values": values, **{key: np.array([t[key] for t in terms]) for key in terms[0]}}
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
for key, label in $curves.items():
    axes.plot(values, result[key], "o-", label=label)
axes.set_yscale("log")  #if steep
axes.set_ylabel($error)
draw_axis(axes)
"""


def write(script: Script, result: TradeoffResult, now: TradeoffValues) -> None:
    sweep, universes = result.sweep, result.trials[0].universes
    by_points = sweep.setting == "points"
    write_fit(script, now.chosen, write_source(script, universes, now), rivals=sweep.models)
    write_universes(script, universes.count, sweep.models)
    write_experiment(script, universes, trains=True)
    write_sweep(script, sweep)
    setting = Source(sweep.setting)
    script.result(_RESULT, by_points=by_points, points=universes.points, setting=setting)
    missed = "bias_squared_plus_noise" if result.noise is None else "bias_squared"
    curves = {missed: result.missed_name, "variance": tr("variance"), "total": tr("total error")}
    if result.by_median and result.noise is not None:
        curves = {"median_distance": tr("median squared distance from the truth")}
    steep = now.log_errors or result.total.max() > 30 * result.total.min() > 0
    script.plot(_PLOT, curves=curves, steep=steep, error=tr("error"))
