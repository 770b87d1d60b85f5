"""The script of bias.quadrants."""

from bvstudio.demos.bias.common.code import write_experiment, write_world
from bvstudio.demos.bias.common.universes import Simulated
from bvstudio.demos.bias.quadrants import Quadrants, QuadrantValues, target_name
from bvstudio.demos.common.code.families import write_fit, write_universes
from bvstudio.demos.core.script import Script

_RESULT = """
degrees, sizes = $degrees, $sizes
bundles, terms = zip(*(experiment(n, degree=d) for d, n in zip(degrees, sizes)))
result = {"degree": degrees, "points": sizes}
for key in ("bias_squared", "variance", "total"):
    result[key] = np.array([t[key] for t in terms])
"""
_PLOT = """
figure, panels = plt.subplots(2, 2, figsize=(7, 7), sharex=True, sharey=True, layout="constrained")
radius = 2 * np.sqrt(np.max(result["bias_squared"] + result["variance"])) or 1
for axes, curves, own, title in zip(panels.flat, bundles, terms, $titles):
    gaps = curves - curves.mean(axis=0)
    darts = gaps @ np.linalg.eigh(gaps.T @ gaps)[1][:, :-3:-1]
    darts *= np.sqrt(own["variance"] / ((darts**2).sum(axis=1).mean() or 1))
    axes.scatter(darts[:, 0] + np.sqrt(own["bias_squared"]), darts[:, 1], s=4, alpha=0.4)
    for share in (0.05, 1 / 3, 2 / 3, 1):
        axes.add_patch(plt.Circle((0, 0), share * radius, fill=False, color="grey"))
    axes.set(title=title, aspect=1, xlim=(-radius, radius), ylim=(-radius, radius))
"""


def write(script: Script, result: Quadrants, now: QuadrantValues) -> None:
    universes, models = result.trials[0].universes, [trial.model for trial in result.trials]
    assert isinstance(universes, Simulated)
    write_world(script, universes)
    write_fit(script, models[0], True)
    write_universes(script, universes.count, models)
    write_experiment(script, universes)
    sizes = [trial.universes.points for trial in result.trials]
    script.result(_RESULT, degrees=[model.level for model in models], sizes=sizes)
    script.plot(_PLOT, titles=[target_name(trial) for trial in result.trials])
