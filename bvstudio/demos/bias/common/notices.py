"""What is worth knowing about a run of trials."""

from collections.abc import Callable, Sequence

import numpy as np

from bvstudio.demos.bias.common.experiment import Trial
from bvstudio.demos.bias.common.universes import Resampled, ResampledFeatures
from bvstudio.demos.common.families import model_name
from bvstudio.demos.common.thinning import thinning_notices
from bvstudio.notices import Notice
from bvstudio.text import N_, percent


def notices_of(
    trials: Sequence[Trial], *, name_points: bool = False, means_shown: bool = True
) -> list[Notice]:
    """The first trial with each kind of trouble is named."""

    def named(trial: Trial) -> Callable[[], str]:
        size = f", N = {trial.universes.points:,}" if name_points else ""
        return lambda: model_name(trial.model) + size

    notices = []
    if loose := next((trial for trial in trials if trial.undetermined), None):
        template = N_("{model}: {count:,} of {total:,} fits are not unique; the simplest is used.")
        values = {"count": loose.undetermined, "total": loose.universes.count}
        notices.append(Notice("undetermined", template, model=named(loose), **values))
    if wild := next((trial for trial in trials if trial.wild and means_shown), None):
        template = (
            N_("{model}: 1% of the fits cause {share} or more of the error, so it does not settle.")
            if wild.wild_share
            else N_("{model}: with so few random x, rare wild fits keep the error from settling.")
        )
        share = percent(min(int(100 * wild.wild_share), 99) / 100)
        notices.append(Notice("wild_fits", template, model=named(wild), share=share))
    universes = trials[0].universes
    if isinstance(universes, Resampled):
        notices += universes.sample.notices
        if not isinstance(universes, ResampledFeatures):
            notices += thinning_notices(len(universes.x))
        if unscored := int(np.count_nonzero(trials[-1].left_out.counts == 0)):
            template = N_("Rows never left out, so not scored: {count:,}.")
            notices.append(Notice("unscored", template, count=unscored))
        template = N_("With no known truth, the bias is unknown.")
        notices.append(Notice("bias_unknown", template))
    return notices
