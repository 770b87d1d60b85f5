"""The script of descent.slope."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.descent.common.code import write_descent, write_function
from bvstudio.demos.descent.slope.compute import SlopeResult
from bvstudio.demos.descent.slope.settings import SlopeValues
from bvstudio.text import tr

_RESULT = """
runs = [descend(np.array([start])) for start in $starts]
first, *others = [{"w": path[:, 0], "loss": losses} for path, losses in runs]
result = {**first, "starts": others}
"""
_PLOT = """
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.5), layout="constrained")
grid = np.linspace($low, $high, 400)
with np.errstate(all="ignore"):
    left.plot(grid, loss(grid), color="black")
left.set(xlabel="w", ylabel="L(w)", xlim=left.get_xlim(), ylim=left.get_ylim())
for k, (path, losses) in enumerate(runs):
    left.plot(path[:, 0], losses, "o-", color=f"C{k}", markersize=4)
    right.plot(losses, color=f"C{k}")
right.set(xlabel=$step, ylabel="L")
"""


def write(script: Script, result: SlopeResult, now: SlopeValues) -> None:
    write_function(script, result.function, "w")
    write_descent(script, ["plain"], now.constants, now.steps, "typed")
    script.result(_RESULT, starts=[float(start) for start in (now.start, *now.starts)])
    low, high = (float(f"{end:.4g}") for end in result.stretch)
    script.plot(_PLOT, low=low, high=high, step=tr("step"))
