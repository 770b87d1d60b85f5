"""The script of descent.landscape."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.descent.common.code import write_descent, write_function
from bvstudio.demos.descent.landscape.compute import LandscapeResult
from bvstudio.demos.descent.landscape.settings import SURFACES, USUAL_WINDOW, LandscapeValues

_RESULT = """
runs = [descend(np.array(start, float)) for start in $starts]
first, *others = [{"w": path[:, 0], "b": path[:, 1], "loss": losses} for path, losses in runs]
result = {**first, "starts": others}
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
w, b = np.meshgrid(np.linspace(*$across, 200), np.linspace(*$up, 200))
with np.errstate(all="ignore"):
    heights = loss(w, b)
contours = np.unique(np.quantile(heights[np.isfinite(heights)], np.linspace(0.1, 1, 15) ** 2))
axes.contour(w, b, heights, contours, colors="grey", linewidths=0.7)
for path, _ in runs:
    axes.plot(*path.T, "o-", markersize=3)
axes.set(xlabel="w", ylabel="b", xlim=$across, ylim=$up)
"""


def write(script: Script, result: LandscapeResult, now: LandscapeValues) -> None:
    write_function(script, result.surface.loss, "w", "b")
    write_descent(script, [now.optimizer], now.constants, now.steps, "typed")
    starts = [(now.start_w, now.start_b), *now.starts]
    script.result(_RESULT, starts=starts)
    window = SURFACES[now.function].window if now.function in SURFACES else USUAL_WINDOW
    across, up = (
        (min(low, *own), max(high, *own))
        for low, high, own in zip(window[::2], window[1::2], zip(*starts, strict=True), strict=True)
    )
    script.plot(_PLOT, across=across, up=up)
