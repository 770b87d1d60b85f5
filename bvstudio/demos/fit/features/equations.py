"""The group model as printed: an equation for each group, and one for each further feature."""

from collections.abc import Callable

import numpy as np

from bvstudio.demos.common.equation import Equation, equation_of, leeway
from bvstudio.demos.fit.common.errors import without_noise
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.engine.basics import Floats


@np.errstate(over="ignore", invalid="ignore")
def equations_of(result: FeaturesResult) -> tuple[list[Equation], list[Equation]]:
    """The groups' and the features'. A feature's constant is not printed: the groups hold it."""
    train, test, settings = result.rows.train, result.rows.test, result.settings
    groups, size = len(result.rows.levels), settings.degree + 1
    parts, weights = result.model.problem.parts(result.solution), shown_weights_of(result)
    # The parts' errors add up, and parts may be far larger than their sum.
    within = np.inf
    if settings.features:
        count = min(len(result.rows.features), len(np.flatnonzero(weights[groups * size :])))
        within = 2 * float(leeway(result.train_predicted).min()) / (1 + count)

    features, moved = [], 0.0
    shared = np.split(weights[groups * size :], np.cumsum(result.model.degrees, dtype=np.intp))[:-1]
    for index, (part, own) in enumerate(zip(parts[groups:], shared, strict=True)):
        z = np.concatenate([train.features[:, index], test.features[:, index]])
        features.append(equation_of([_at(part, 0), *own], z, part, 3, within=within))
        moved += _at(part, features[-1].centre)

    curves = []
    for group, part in enumerate(parts[:groups]):
        own = weights[group * size : (group + 1) * size].copy()
        if any(feature.centre for feature in features):
            own[0] = _at(part, 0) + moved
        x = np.concatenate([train.x[train.group == group], test.x[test.group == group]])

        def curve(x: Floats, part: Callable[[Floats], Floats] = part) -> Floats:
            return part(x) + moved

        curves.append(equation_of(own, x, curve, 3 if settings.group else 4, within=within))
    return curves, features


def _at(part: Callable[[Floats], Floats], place: float) -> float:
    return float(part(np.array([place], dtype=np.float64))[0])


def shown_weights_of(result: FeaturesResult) -> Floats:
    sample, train = result.rows.sample, result.rows.train
    reach = dict(zip(result.rows.features, np.abs(train.features).max(axis=0), strict=True))
    reach[sample.x_name] = np.abs(train.x).max()
    reaches, powers = np.array([(reach[term.column], term.power) for term in result.terms]).T
    return without_noise(result.weights, reaches, powers, sample.train.y)
