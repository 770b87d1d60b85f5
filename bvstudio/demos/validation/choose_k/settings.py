"""The settings and view of the Choosing K demo."""

from dataclasses import dataclass

from bvstudio.data.world import Design
from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import SceneValues, on_page
from bvstudio.demos.core.settings import check, inherit, layer, number, typed
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

MOST_COUNTS = 6


def _clean_counts(counts: tuple[int, ...]) -> tuple[int, ...]:
    if not 1 <= len(set(counts)) <= MOST_COUNTS or min(counts) < 2:
        message = tr(
            "fold_counts must list 1 to {most} whole numbers, each 2 or more.", most=MOST_COUNTS
        )
        raise UserError(message)
    return tuple(sorted(set(counts)))


@dataclass(frozen=True, kw_only=True)
class ChooseKSettings(ModelSettings, WorldSettings):
    degree: int = inherit(ModelSettings, "degree", 3)
    points: int = inherit(
        WorldSettings, "points", 30, minimum=2, maximum=1000, slider=(4, 200), main=True
    )
    # Cross-validation assumes independent rows, which one x in each bin does not give.
    design: Design = inherit(WorldSettings, "design", "random")
    universes: int = number(
        300,
        N_("Universes"),
        N_("How many samples are drawn. Each is cross-validated with every K."),
        (2, 10_000),
        slider=(10, 2000),
        log=True,
        main=True,
    )
    fold_counts: tuple[int, ...] = typed(
        (2, 3, 5, 10),
        N_("Values of K"),
        N_("The numbers of folds to compare, with commas between them."),
        clean=_clean_counts,
    )
    leave_one_out: bool = check(True, N_("Leave-one-out too"), N_("Add K = N to the values of K."))


@dataclass(frozen=True, kw_only=True)
class ChooseKView(View):
    show_truth: bool = layer(
        True,
        N_("Truth"),
        N_("The true function, and the true error of the model that is fitted on all N points."),
        answer=True,
    )
    show_verdict: bool = layer(
        True,
        N_("Means and verdict"),
        N_("What each K gives over all the universes, beside what textbooks say."),
        answer=True,
    )
    show_holdout: bool = layer(
        False,
        N_("One hold-out"),
        N_("The estimate from a single validation set of a fifth of the rows."),
        when=on_page("estimate"),
    )


class ChooseKValues(ChooseKSettings, ChooseKView, SceneValues): ...
