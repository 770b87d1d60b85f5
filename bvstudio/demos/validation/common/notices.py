"""What the three demos of this tab share."""

import numpy as np

from bvstudio.engine.basics import Floats
from bvstudio.notices import Notice
from bvstudio.text import N_, percent

GO_ON = N_("Go on")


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
