"""The settings and view of the Folds demo."""

from dataclasses import dataclass

from bvstudio.demos.common.families import takes
from bvstudio.demos.common.settings import (
    HoldoutSettings,
    MetricSettings,
    PenaltySettings,
    on_formula,
)
from bvstudio.demos.common.sweep import SweepSettings, SweepValues, Swept
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, on_page
from bvstudio.demos.core.settings import check, inherit, layer, number, typed
from bvstudio.engine.models.model import Scale
from bvstudio.engine.models.polynomial import MAX_DEGREE
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

MOST_MODELS = 100
MOST_PENALTIES = 16


def by_degree(now: "FoldsSettings") -> bool:
    return now.sweep == "degree" and now.chosen.flexibility == "degree"


def by_penalty(now: "FoldsSettings") -> bool:
    return now.sweep == "penalty"


def _clean_penalties(penalties: tuple[float, ...]) -> tuple[float, ...]:
    if not 1 <= len(set(penalties)) <= MOST_PENALTIES or not all(0 <= p <= 1e12 for p in penalties):
        message = tr(
            "penalties must list 1 to {most} numbers, each from 0 to 1e12.", most=MOST_PENALTIES
        )
        raise UserError(message)
    return tuple(sorted({penalty + 0.0 for penalty in penalties}))


If = Predicate["FoldsValues"]


@dataclass(frozen=True, kw_only=True)
class FoldsSettings(MetricSettings, SweepSettings, HoldoutSettings):
    folds: int = number(
        5,
        N_("Folds K"),
        N_(
            "How many parts the training rows are cut into. N or more leaves one row out at a time."
        ),
        (2, 1_000_000_000),
        slider=(2, 40),
        main=True,
    )
    shuffle: bool = check(
        True,
        N_("Shuffle the rows"),
        N_(
            "Deal the rows into folds at random. Otherwise each fold is a run of neighbouring rows."
        ),
        main=True,
    )
    sweep: Swept = inherit(
        SweepSettings,
        "sweep",
        "degree",
        label=N_("Choose among"),
        choices={"degree": N_("Degrees"), "penalty": N_("Penalties")},
    )
    max_degree: int = number(
        10,
        N_("Highest degree"),
        N_("Degrees from 0 to this compete. When penalties compete, every model has this degree."),
        (0, MAX_DEGREE),
        main=True,
        when=takes("degree"),
    )
    candidates: tuple[int, ...] = typed(
        (),
        N_("Candidates"),
        N_("The flexibilities that compete, such as 1,3,9. Leave it empty for the usual ones."),
        when=If(lambda now: "degree" not in now.taken),
    )
    penalty: float = inherit(PenaltySettings, "penalty", 0.0, main=False, when=by_degree)
    penalties: tuple[float, ...] = typed(
        (0.0, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0),
        N_("Penalties λ"),
        N_("The penalties that compete, with commas between them."),
        when=by_penalty,
        clean=_clean_penalties,
    )
    scale: Scale = inherit(
        PenaltySettings,
        "scale",
        "standard",
        when=If(lambda now: "scale" in now.taken and (by_penalty(now) or now.penalty > 0)),
    )

    @property
    def degree(self) -> int:
        return self.max_degree


@dataclass(frozen=True, kw_only=True)
class FoldsView(View):
    shown_degree: int = number(
        3,
        N_("Degree shown"),
        N_("The model whose fits and working are shown until the winner is known."),
        (0, 15),
        main=True,
        when=If(lambda now: by_degree(now) and now.page != "holdout"),
    )
    shown_penalty: float = number(
        0.0,
        N_("Penalty shown"),
        N_("The model whose fits and working are shown until the winner is known."),
        (0, 1e12),
        slider=(1e-6, 1e6),
        log=True,
        when=If(lambda now: by_penalty(now) and now.page != "holdout"),
    )
    show_winner: bool = layer(
        True, N_("Means and winner"), N_("The mean errors, and the model they pick."), answer=True
    )
    show_spread: bool = layer(
        True,
        N_("Standard errors"),
        N_("How sure each mean is, and which models are about as good as the winner."),
        when=on_page("folds", "errors"),
    )
    show_test: bool = layer(
        True,
        N_("Test rows"),
        N_("Open the sealed test rows at the last step."),
        answer=True,
        when=on_page("folds"),
    )
    show_truth: bool = layer(
        False,
        N_("Truth"),
        N_("The function that made the data."),
        answer=True,
        when=If(lambda now: on_formula(now) and now.page != "errors"),
    )
    show_fold_errors: bool = layer(
        True, N_("Each fold's errors"), N_("One thin line for each fold."), when=on_page("errors")
    )
    show_train_error: bool = layer(
        False,
        N_("Training error"),
        N_("Each model's error on the rows that it was fitted on."),
        when=on_page("errors"),
    )


class FoldsValues(FoldsSettings, FoldsView, SweepValues): ...
