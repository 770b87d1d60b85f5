"""Each training point's residual and leverage, and the points that stand out."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.sample import Points
from bvstudio.engine.basics import Floats
from bvstudio.engine.inference import HIGH_LEVERAGE, Precision, is_outlier, studentised
from bvstudio.engine.models.model import Fit

MOST_OUTLIERS = 5


@dataclass(frozen=True, eq=False)
class Influence:
    """Arrays have one entry a training point, and whole numbers are places among them.

    Only a fit by plain least squares has leverages, and studentised residuals `t`.
    """

    fitted: Floats
    residuals: Floats
    leverages: Floats | None = None
    t: Floats | None = None
    # The farthest first.
    outliers: tuple[int, ...] = ()
    # The point of highest leverage, if that is high.
    high: int | None = None

    @property
    def farthest(self) -> int:
        """The point that is missed most, allowing for its leverage where that is known."""
        sizes = self.residuals if self.t is None or np.isnan(self.t).all() else self.t
        return int(np.fmax(np.abs(sizes), 0).argmax())


def influence_of(fit: Fit, train: Points, precision: Precision | None, squares: float) -> Influence:
    fitted = fit.predict(train.x)
    residuals = train.y - fitted if squares else np.zeros(len(train))
    columns = fit.columns(train.x) if precision else None
    if precision is None or columns is None:
        return Influence(fitted, residuals)
    leverages, rows, rank = precision.leverages(columns), len(train), precision.rank
    t = studentised(residuals, leverages, rank)
    suspects = np.flatnonzero(np.abs(t) > 2.5)
    suspects = suspects[np.argsort(-np.abs(t[suspects]), kind="stable")[:MOST_OUTLIERS]]
    outliers = tuple(at for at in suspects.tolist() if is_outlier(float(t[at]), rows, rank))
    high = int(leverages.argmax()) if leverages.max() > HIGH_LEVERAGE * rank / rows else None
    return Influence(fitted, residuals, leverages, t, outliers, high)
