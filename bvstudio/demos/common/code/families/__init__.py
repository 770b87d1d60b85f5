"""Each family's lines, in a file named by its key, whose `write` defines `fit`.

`fit(X, y)` takes the family's settings as keywords. What it gives has `predict`; for classes also
`predict_proba`. A family with weights has `write_weights`, which defines `weights_of`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

from bvstudio.demos.common.code.rows import write_likeliest
from bvstudio.demos.common.families import penalty_of
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.model import Model
from bvstudio.text import tr

# About a minute of quick fits.
_MOST_FITS = 150_000


@dataclass(frozen=True)
class Fitting:
    """What `fit` must do. `single` is one number as the input; 0 `classes` is a regression."""

    single: bool
    classes: int
    # Whether any model that the script fits has a penalty, and whether any has none.
    penalised: bool
    free: bool


def write_fit(
    script: Script,
    model: Model,
    single: bool,
    classes: int = 0,
    rivals: Sequence[Model] = (),
    weights: bool = False,
) -> None:
    if classes:
        write_likeliest(script)
        template = """
        def classifier(shares, weights=None):
            predict = lambda X: first_best(shares(X))
            return SimpleNamespace(predict=predict, predict_proba=shares, weights=weights)
        """
        script.add(tr("A classifier predicts the class with the largest share."), template)
    penalties = [penalty_of(own) for own in (model, *rivals)]
    fitting = Fitting(single, classes, any(penalties), not all(penalties))
    lines = import_module(f"{__name__}.{model.key}")
    lines.write(script, model, fitting)
    if weights:
        lines.write_weights(script, model, fitting)


def write_universes(script: Script, count: int, models: Sequence[Model], fits: int = 1) -> None:
    """Define `universes`: fewer than `count`, and saying so, if fitting one by one takes long."""
    effort = fits * sum(import_module(f"{__name__}.{m.key}").effort(m) for m in models)
    most, comment = max(_MOST_FITS // effort, 20), ""
    if most < count:
        comment = tr(
            "The figure has {count} universes. Fewer are quicker, and agree up to chance.",
            count=count,
        )
    script.add(comment, "universes = $count", count=min(count, most))
