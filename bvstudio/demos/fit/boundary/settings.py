"""The settings and view of fit.boundary."""

from dataclasses import dataclass

from bvstudio.data.roles import counts
from bvstudio.data.world import Data, World
from bvstudio.demos.common.columns import is_halved
from bvstudio.demos.common.families import FAMILY, FamilySettings, ModelSettings, titles
from bvstudio.demos.common.labelled.positive import PositiveSettings
from bvstudio.demos.common.labelled.settings import LabelledSettings, LabelledValues, new_class
from bvstudio.demos.common.settings import HoldoutSettings, PenaltySettings, on_world
from bvstudio.demos.common.sweep import SweepSettings, SweepValues, Swept
from bvstudio.demos.core.demo import View, table_of
from bvstudio.demos.core.scene_values import Predicate, on_page
from bvstudio.demos.core.settings import column, gesture, inherit, layer, number
from bvstudio.demos.fit.common.settings import Judging
from bvstudio.engine.models.logistic import Logistic
from bvstudio.engine.models.model import Task
from bvstudio.text import N_

If = Predicate["BoundaryValues"]
EVEN = 0.5


def class_count(data: Data, settings: LabelledSettings) -> int:
    """Before any row is left out for its gaps."""
    table = table_of(data)
    if table is None or settings.label not in table.names():
        return 0
    label = table.column(settings.label)
    if isinstance(data, World):
        return max([len(label.levels), *(point[3] + 1 for point in settings.placed)])
    return 2 if is_halved(label, settings.categories) else counts(label).distinct


def can_classify(key: str, classes: int) -> bool:
    return classes <= (FAMILY[key].model.most_classes or classes)


def _plots_errors(now: "BoundaryValues") -> bool:
    return now.page == "errors" and now.show_errors


def _picks_axes(now: "BoundaryValues") -> bool:
    return now.page != "threshold" and len(now.features) > 2


def _uses_positive(now: "BoundaryValues") -> bool:
    return now.page == "threshold" or len(now.features) == 1 or class_count(now.data, now) == 2


@dataclass(frozen=True, kw_only=True)
class BoundarySettings(PositiveSettings, ModelSettings, SweepSettings):
    features: tuple[str, ...] = inherit(
        LabelledSettings,
        "features",
        (),
        help=N_("The columns to predict from. With none, all that are not ignored."),
    )
    points: int = inherit(LabelledSettings, "points", 240, maximum=20_000)
    positive: str = inherit(PositiveSettings, "positive", "", when=_uses_positive)
    model: str = inherit(
        FamilySettings,
        "model",
        Logistic.key,
        choices=titles("classes"),
        offers=lambda now, key: can_classify(key, class_count(now.data, now)),
    )
    penalty: float = inherit(
        PenaltySettings, "penalty", 0.0, when=If(lambda now: "penalty" in now.taken)
    )
    sweep: Swept = inherit(
        SweepSettings,
        "sweep",
        "degree",
        main=False,
        when=If(lambda now: _plots_errors(now) and "penalty" in now.taken),
    )
    threshold: float = number(
        EVEN,
        N_("Threshold"),
        N_("A row is called positive if its probability of the positive class is above this."),
        (0, 1),
        main=True,
        when=If(lambda now: now.page == "threshold" or class_count(now.data, now) == 2),
    )
    test_share: float = inherit(HoldoutSettings, "test_share", 0.25, when=None)
    across: str = column(
        N_("Feature across"),
        N_("The feature on the horizontal axis. The model uses all the features."),
        optional=True,
        apart=("label",),
        when=_picks_axes,
    )
    up: str = column(
        N_("Feature up"),
        N_("The feature on the vertical axis. The model uses all the features."),
        optional=True,
        apart=("label",),
        when=_picks_axes,
    )
    row: int = gesture(0, N_("The row whose prediction is worked out; 0 picks one."), of_data=True)

    @property
    def task(self) -> Task:
        return "classes"

    @property
    def several_inputs(self) -> bool:
        return len(self.features) != 1


@dataclass(frozen=True, kw_only=True)
class BoundaryView(View):
    brush: str = new_class(
        If(lambda now: on_world(now) and now.page == "errors" and now.several_inputs)
    )
    show_fit: bool = layer(
        True, N_("The fit"), N_("The regions or the curve."), answer=True, when=on_page("errors")
    )
    show_errors: bool = layer(
        True,
        N_("Error plot"),
        N_("The errors of all the models. Without it the points take the whole width."),
        answer=True,
        when=on_page("errors"),
    )
    show_test: bool = inherit(
        Judging, "show_test", True, when=If(lambda now: now.page == "errors" and now.test_share)
    )
    show_verdict: bool = inherit(
        Judging,
        "show_verdict",
        True,
        when=If(lambda now: _plots_errors(now) and now.show_test and now.test_share),
    )


class BoundaryValues(BoundarySettings, BoundaryView, SweepValues, LabelledValues): ...
