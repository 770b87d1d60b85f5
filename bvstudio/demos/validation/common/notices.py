"""What the three demos of this tab share."""

import math

import numpy as np

from bvstudio.data.formula import read_formula
from bvstudio.data.world import design_points
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.demo import Changes
from bvstudio.demos.core.settings import SceneValues
from bvstudio.engine.basics import Floats, stream
from bvstudio.engine.selection.contest import Samples
from bvstudio.notices import Notice
from bvstudio.text import N_, percent

# More markers than this slow a frame down and add nothing to it.
MOST_DRAWN = 1_000
GRID_POINTS = 161
GO_ON = N_("Go on")


def draw_rows(settings: WorldSettings, use: str, design: str, shape: tuple[int, int]) -> Samples:
    """Points of the formula world. More universes keep the first ones as they were."""
    x = design_points(stream(settings.seed, use), design, shape)
    noise = stream(settings.seed, f"{use} noise").standard_normal(shape)
    return Samples(x, read_formula(settings.truth, "x")(x) + settings.noise * noise)


def rounded(value: float, up: bool) -> float:
    """The next of …, 0.5, 1, 2, 5, 10, … so that an axis seldom moves with a slider."""
    value = min(max(value, 1e-290), 1e290)
    steps = [lead * 10.0 ** math.floor(math.log10(value)) for lead in (0.5, 1, 2, 5, 10)]
    return min(s for s in steps if s >= value) if up else max(s for s in steps if s <= value)


def error_range(poor: float, *errors: Floats) -> tuple[float, float]:
    """The ends of a log axis, from the least error to a little over that of a poor model."""
    values = np.concatenate([part.ravel() for part in errors])
    high = rounded(2 * poor, up=True) if poor > 0 else 1.0
    least = values[values > 0].min(initial=high / 4)
    return rounded(max(0.9 * least, high / 1e4), up=False), high


def sample_notice(rows: int) -> list[Notice]:
    template = N_("The plot draws {drawn} of the {rows} rows. The numbers use them all.")
    notice = Notice("sample_drawn", template, drawn=f"{MOST_DRAWN:,}", rows=f"{rows:,}")
    return [notice] if rows > MOST_DRAWN else []


def unsure_notices(determined: bool, errors: Floats, floor: float) -> list[Notice]:
    """Why means over universes may mislead. `errors` has shape (…, universes)."""
    notices = []
    if not determined:
        template = N_(
            "Some fits have too few distinct x for their degree, so their errors are not unique."
        )
        notices.append(Notice("undetermined", template))
    universes = errors.shape[-1]
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        shares = np.where(errors.max(-1) > floor, errors.max(-1) / errors.sum(-1), 0)
    share = float(np.nan_to_num(shares, nan=1).max())
    if share > max(0.2, 10 / universes):
        template = N_(
            "One wild universe makes up {share} of a mean, so the means will change with the seed."
        )
        notices.append(Notice("wild_fits", template, share=percent(share)))
    return notices


def forget_zoom(now: SceneValues, changes: Changes, *names: str) -> Changes:
    """These settings change what an axis means, so ranges zoomed by hand no longer apply."""
    changed = any(changes.get(name, getattr(now, name)) != getattr(now, name) for name in names)
    return {"ranges": ()} if changed else {}
