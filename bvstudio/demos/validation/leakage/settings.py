"""The settings and view of the Leakage demo."""

from dataclasses import dataclass

from bvstudio.demos.core.demo import Seeded, View
from bvstudio.demos.core.scene_values import SceneValues, on_page
from bvstudio.demos.core.settings import layer, number
from bvstudio.text import N_


@dataclass(frozen=True, kw_only=True)
class LeakageSettings(Seeded):
    points: int = number(
        50, N_("Rows N"), N_("Half of the rows are in each class."), (12, 200), main=True
    )
    columns: int = number(
        5000,
        N_("Columns of noise"),
        N_("Every column is drawn without regard to the label."),
        (2, 10_000),
        log=True,
        main=True,
    )
    kept: int = number(
        100,
        N_("Columns kept"),
        N_("The model uses this many columns: those most correlated with the label."),
        (1, 5000),
        log=True,
        main=True,
        when=on_page("columns"),
    )
    folds: int = number(
        5, N_("Folds K"), N_("The number of folds, outer and inner alike."), (2, 10), main=True
    )
    universes: int = number(
        20, N_("Universes"), N_("How many tables of noise are drawn."), (1, 50), log=True
    )


@dataclass(frozen=True, kw_only=True)
class LeakageView(View):
    show_truth: bool = layer(
        True, N_("True error"), N_("On pure noise, any model is wrong half the time."), answer=True
    )


class LeakageValues(LeakageSettings, LeakageView, SceneValues): ...
