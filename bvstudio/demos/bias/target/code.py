"""The script of bias.target."""

from bvstudio.demos.bias.common.code import axis_labels, write_experiment, write_source
from bvstudio.demos.bias.common.universes import Simulated
from bvstudio.demos.bias.target.compute import TargetResult
from bvstudio.demos.bias.target.settings import TargetValues
from bvstudio.demos.common.code.families import write_fit, write_universes
from bvstudio.demos.core.script import Script
from bvstudio.text import tr

_RESULT = """
fits, result = experiment($points)
result["noise_variance"] = noise_variance  #if simulated
"""
_CURVES = """
figure, axes = plt.subplots(layout="constrained")
axes.plot(grid, true_curve, "k--", label=$truth, zorder=3)  #if simulated
grid = X[:, 0]  #unless simulated
axes.scatter(grid, y, s=10, color="black")  #unless simulated
axes.plot(grid, fits.mean(axis=0), color="C3", linewidth=2, label=$mean, zorder=3)
low, high = axes.get_ylim()
axes.set_ylim(low - (high - low) / 3, high + (high - low) / 3)
axes.plot(grid, fits[:100].T, color="C0", alpha=0.15, linewidth=1)
axes.set(xlabel=$x, ylabel=$y)
axes.legend()
"""
_ROWS = """
figure, axes = plt.subplots(layout="constrained")
axes.errorbar(y, fits.mean(axis=0), fits.std(axis=0), fmt="o", markersize=3, alpha=0.5)
axes.axline((y.mean(), y.mean()), slope=1, color="black")
axes.set(xlabel=$y, ylabel=$mean)
"""


def write(script: Script, result: TargetResult, now: TargetValues) -> None:
    universes, model = result.trial.universes, result.trial.model
    write_fit(script, model, write_source(script, universes, now))
    write_universes(script, universes.count, [model])
    write_experiment(script, universes)
    simulated, (x, y) = isinstance(universes, Simulated), axis_labels(universes)
    script.result(_RESULT, points=universes.points, simulated=simulated)
    words = {"truth": tr("truth"), "mean": tr("mean fit")}
    script.plot(_ROWS if now.features else _CURVES, **words, simulated=simulated, x=x, y=y)
