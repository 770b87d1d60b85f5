"""The lines of descent: the optimizers, the schedule, the batches and the loop."""

from collections.abc import Iterable, Sequence

from bvstudio.data.expression import Expression
from bvstudio.demos.common.code.formula import function_source
from bvstudio.demos.core.script import Script, Source
from bvstudio.engine.descent.line_loss import CHUNK, Batches
from bvstudio.engine.descent.optimizers import Constants
from bvstudio.text import tr

_RULES = {
    "plain": """
    def plain(g, m, s, t):
        return g, m, s
    """,
    "momentum": """
    def momentum(g, m, s, t):
        m = $momentum * m + g
        return m, m, s
    """,
    "adagrad": """
    def adagrad(g, m, s, t):
        s = s + g**2
        return g / (np.sqrt(s) + $epsilon), m, s
    """,
    "rmsprop": """
    def rmsprop(g, m, s, t):
        s = $decay * s + (1 - $decay) * g**2
        return g / (np.sqrt(s) + $epsilon), m, s
    """,
    "adam": """
    def adam(g, m, s, t):
        m = $beta1 * m + (1 - $beta1) * g
        s = $beta2 * s + (1 - $beta2) * g**2
        return m / (1 - $beta1**t) / (np.sqrt(s / (1 - $beta2**t)) + $epsilon), m, s
    """,
}
_RATES = {
    "constant": "rate",
    "inverse_root": "rate / np.sqrt(t)",
    "step": "rate * 0.5 ** ((t - 1) // {halve_every})",
}
_BATCHES = """
def batches(size, n=len(x)):  #unless named
def batches(size, n=train.sum()):  #if named
    while not 0 < size < n:
        yield slice(None)
    for block in itertools.count():
        random = stream(f"batches {block}")
        for order in random.rand($epochs, n).argsort(axis=1):  #if several
        for order in [random.permutation(n)]:  #unless several
            yield from np.split(order, range(size, n, size))
"""
_LOOP = """
@np.errstate(all="ignore")
def descend(theta, rule=$rule, rate=$rate, steps=$steps):  #unless dealt
def descend(theta, rule=$rule, rate=$rate, steps=$steps, batch=$batch):  #if dealt
    path, losses, m, s = [theta], [loss(*theta)], 0, 0  #unless vector
    path, losses, m, s = [theta], [loss(theta)], 0, 0  #if vector
    size = abs(losses[0]) or loss(*0 * theta)  #if line
    size = losses[0]  #if vector
    drop = rate * np.sum(gradient(theta) ** 2)  #if typed
    size = abs(losses[0]) if 1e6 * abs(losses[0]) > drop else drop  #if typed
    for t in range(1, steps + 1):  #unless dealt
        direction, m, s = rule(gradient(theta), m, s, t)  #unless dealt
    for t, rows in zip(range(1, steps + 1), batches(batch)):  #if dealt
        direction, m, s = rule(gradient(theta, rows), m, s, t)  #if dealt
        theta = theta - $rate_at * direction
        now = loss(*theta)  #unless vector
        now = loss(theta)  #if vector
        if not np.isfinite([now, *theta]).all():
            break
        path.append(theta)
        losses.append(now)
        if now > 1e6 * size:
            break
    return np.array(path), np.array(losses)
"""


def write_descent(
    script: Script,
    optimizers: Sequence[str],
    constants: Constants,
    steps: int,
    kind: str,
    dealt: Iterable[Batches] = (),
) -> None:
    """Define `descend`, on the script's `loss` and `gradient`. The first of each is the default.

    `kind` is `typed` or `line`, whose loss takes each weight, or `vector`, whose takes them all.
    """
    values = {name: getattr(constants, name) for name in Constants.__slots__}
    comment = tr("The direction of step t, from the gradient g and the memories m and s.")
    for name in dict.fromkeys(optimizers):
        script.add(comment, _RULES[name], **values)
        comment = ""
    batches = list(dealt)
    if mini := any(not own.whole for own in batches):
        script.streams(batches[0].seed)
        epochs = CHUNK // batches[0].rows
        comment = tr("Each epoch shuffles the rows, and deals them into batches.")
        script.add(comment, _BATCHES, epochs=epochs, several=epochs > 1, named=kind == "vector")
    script.add(
        tr("Gradient descent. A run that diverges stops once its loss has grown a millionfold."),
        _LOOP,
        rule=Source(optimizers[0]),
        rate=constants.rate,
        rate_at=Source(_RATES[constants.schedule].format(**values)),
        steps=steps,
        dealt=mini,
        batch=batches[0].size if batches else 0,
        **{name: name == kind for name in ("typed", "line", "vector")},
    )


def write_function(script: Script, function: Expression, *variables: str) -> None:
    """Define `loss` and `gradient` for a typed function."""
    sources = [function_source("loss", variables, function)]
    for place, name in enumerate(variables):
        sources.append(function_source(f"by_{name}", variables, function.partial(place)))
    template = """
    $functions

    def gradient(theta):
        return np.array([$partials])
    """
    script.add(
        tr("The loss and its derivatives."),
        template,
        functions=Source("\n\n".join(sources)),
        partials=Source(", ".join(f"by_{name}(*theta)" for name in variables)),
    )
