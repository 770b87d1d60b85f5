"""The script of descent.surface."""

from bvstudio.demos.common.code.rows import (
    write_table,
)
from bvstudio.demos.core.script import Script, Source
from bvstudio.demos.descent.common.code import write_descent
from bvstudio.demos.descent.surface.compute import SurfaceResult
from bvstudio.demos.descent.surface.settings import SurfaceValues
from bvstudio.engine.models.encoding import RawInputs
from bvstudio.text import tr

_LOSS = """
x = table[$x]
shift, unit = x.mean(), x.std() or 1  #if standard
x = (x - shift) / unit  #if standard

def loss(w, b):
    return np.$reduce((y - (b + w * x)) ** 2)

def gradient(theta, rows=slice(None)):
    w, b = theta
    e = y[rows] - (b + w * x[rows])
    return -2 * np.array([np.$reduce(e * x[rows]), np.$reduce(e)])
"""
_RESULT = """
w, b = $w, $b
start = np.array([w * unit, b + w * shift])  #if standard
start = np.array([w, b], float)  #unless standard
runs = [descend(start)]
runs += [descend(start, rule, rate) for rule, rate, _ in $racers]  #if whole_racers
runs += [descend(start, rule, rate, batch=n) for rule, rate, n in $racers]  #if dealt_racers

def numbers(path, losses):
    w, b = path.T
    return {"w": w / unit, "b": b - w * shift / unit, "loss": losses}  #if standard
    return {"w": w, "b": b, "loss": losses}  #unless standard

hessian = 2 * np.array([[x @ x, x.sum()], [x.sum(), len(x)]])
hessian = hessian / len(x)  #if mean
result = {
    **numbers(*runs[0]),
    "rate_limit": 2 / np.linalg.eigvalsh(hessian)[-1],
    "racers": [numbers(*run) for run in runs[1:]],
}
"""
_PLOT = """
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.5), layout="constrained")
best = np.linalg.lstsq(np.column_stack([x, np.ones(len(x))]), y, rcond=None)[0]
reach = 1.4 * np.abs(start - best) + 0.1 * np.abs(best) + 1e-9
w, b = np.meshgrid(*np.linspace(best - reach, best + reach, 60).T)
left.contour(w, b, np.sqrt(np.vectorize(loss)(w, b)), 14, colors="grey", linewidths=0.7)
left.set(xlabel=$w, ylabel=$b, xlim=left.get_xlim(), ylim=left.get_ylim())
left.plot(*best, "k*", markersize=12)
for (path, losses), name in zip(runs, $names):
    left.plot(*path.T, "o-", markersize=3)
    right.semilogy(losses, label=name)
right.set(xlabel=$step, ylabel="L")
right.legend()
"""


def write(script: Script, result: SurfaceResult, now: SurfaceValues) -> None:
    sample, runners, standard = result.problem.sample, result.runners, result.standard
    inputs = RawInputs((sample.x_name,), ((),), ((0,),), sample.train.x[:, None])
    write_table(script, inputs, sample.y_name, sample.train.y)
    comment = tr("The loss of the line ŷ = b + wx, and its gradient.")
    script.add(comment, _LOSS, x=sample.x_name, standard=standard, reduce=Source(now.reduction))
    dealt = [runner.batches for runner in runners]
    write_descent(script, now.running, now.constants, now.steps, "line", dealt)
    racers = [(Source(own.optimizer), own.constants.rate, own.batches.size) for own in runners[1:]]
    whole = all(own.whole for own in dealt)
    script.result(
        _RESULT,
        w=now.start_w,
        b=now.start_b,
        standard=standard,
        mean=now.reduction == "mean",
        racers=racers,
        whole_racers=racers and whole,
        dealt_racers=racers and not whole,
    )
    names = [
        f"{name}, η = {rate:g}" + f", batch {size}" * bool(size) for name, rate, size in now.entries
    ]
    script.plot(_PLOT, names=names, step=tr("step"), w="w" + "′" * standard, b="b" + "′" * standard)
