"""The lines that find the weights of standardised columns: least squares, ridge or the lasso."""

from bvstudio.demos.core.script import Script
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.model import Scale
from bvstudio.text import tr

_TEMPLATE = """
def solve(Z, y, penalty, spread):
    if penalty:  #if ridge
        return Ridge(alpha=penalty, solver="svd").fit(Z, y).coef_  #if ridge
    if penalty:  #if any_lasso
        alpha = penalty / (2 * len(y))  #if any_lasso
        return LassoLars(alpha, max_iter=5000).fit(Z, y).coef_  #if lasso
        lasso = Lasso(alpha, precompute=True, max_iter=1_000_000, tol=1e-12)  #if raw_lasso
        return lasso.fit(Z * spread, y).coef_ * spread  #if raw_lasso
    Z = np.vstack([Z, np.diag(np.sqrt(penalty) / spread)])  #if raw_ridge
    y = np.append(y, np.zeros(len(spread)))  #if raw_ridge
    lengths = np.maximum(np.linalg.norm(Z, axis=0), 1)
    weights, _, _, strengths = np.linalg.lstsq(Z / lengths, y, rcond=1e-13)
    if np.sum(strengths > 1e-10 * strengths[0]) < Z.any(axis=0).sum():
        warnings.warn($unsure)
    return weights / lengths
"""


def write_solve(script: Script, penalised: bool, kind: PenaltyKind, scale: Scale) -> None:
    """Define `solve`, for centred y and columns Z that have been divided by their `spread`."""
    way = ("raw_" if scale == "none" else "") + kind if penalised else ""
    comment = tr("Least squares on standardised columns Z.")
    if penalised:
        size = "Σw²" if kind == "ridge" else "Σ|w|"
        comment = (
            tr("Minimise Σ(y − ŷ)² + λ{size}, where w is in the data's units.", size=size)
            if scale == "none"
            else tr("Minimise Σ(y − ŷ)² + λ{size}, on standardised columns Z.", size=size)
        )
    script.add(
        comment,
        _TEMPLATE,
        any_lasso=way.endswith("lasso"),
        unsure=tr("Other weights fit almost as well, so these may not be the figure's."),
        **{name: name == way for name in ("ridge", "lasso", "raw_ridge", "raw_lasso")},
    )
