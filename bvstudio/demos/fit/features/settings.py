"""The settings and view of fit.features."""

from dataclasses import dataclass

from bvstudio.demos.common.families import FamilySettings
from bvstudio.demos.common.settings import HoldoutValues, PenaltySettings
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import column, columns, gesture, inherit, number
from bvstudio.demos.fit.common.settings import FitSettings, Judging, has_tests
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.model import Scale
from bvstudio.text import N_

MOST_DEGREE = 8
# The frames of the Groups page.
GREY, COLOURED, CURVES = range(3)


def shows_model(now: "FeaturesValues") -> bool:
    """False on the first frames of the Groups page, which show one plain curve."""
    return not (now.page == "groups" and now.group and 0 <= now.frame < CURVES)


def _penalty_shows(now: "FeaturesValues", *pages: str) -> bool:
    """On these pages a penalty is at work even while λ is 0."""
    return shows_model(now) and bool(now.penalty or now.page in pages)


If = Predicate["FeaturesValues"]


@dataclass(frozen=True, kw_only=True)
class FeaturesSettings(FitSettings):
    group: str = column(
        N_("Group"),
        N_("A text column. Each of its values gets a curve of its own."),
        "text",
        optional=True,
        main=True,
    )
    degree: int = number(
        1, N_("Degree"), N_("The highest power of x in each group."), (0, MOST_DEGREE), main=True
    )
    features: tuple[str, ...] = columns(
        N_("Further features"),
        N_(
            "More columns, or products such as TV*Radio, with weights that the groups share. A"
            " text column gets a weight for each level but the first."
        ),
        "number",
        "text",
        products=True,
        apart=("x", "y", "group"),
        main=True,
        when=shows_model,
    )
    feature_degree: int = number(
        1,
        N_("Degree of the features"),
        N_("The highest power of each further number column."),
        (1, MOST_DEGREE),
        when=If(lambda now: bool(now.features) and shows_model(now)),
    )
    penalty: float = inherit(FamilySettings, "penalty", 0.0, when=shows_model)
    penalty_kind: PenaltyKind = inherit(
        FitSettings,
        "penalty_kind",
        "ridge",
        main=True,
        when=If(lambda now: _penalty_shows(now, "penalty")),
    )
    scale: Scale = inherit(
        PenaltySettings,
        "scale",
        "standard",
        when=If(lambda now: _penalty_shows(now, "penalty", "paths", "zeros")),
    )
    pair: tuple[str, ...] = gesture(
        (), N_("The two weights whose contours are drawn, by name."), of_data=True
    )


@dataclass(frozen=True, kw_only=True)
class FeaturesView(View):
    picked: str = gesture("", N_("The group whose terms stay lit."), of_data=True)
    weight: str = gesture("", N_("The weight whose t is worked out."), of_data=True)
    against: str = gesture("", N_("The column that the residuals are plotted on."), of_data=True)
    show_test: bool = inherit(
        Judging,
        "show_test",
        True,
        when=If(lambda now: now.page in ("groups", "predictions", "penalty") and has_tests(now)),
    )
    show_verdict: bool = inherit(
        Judging,
        "show_verdict",
        True,
        when=If(lambda now: now.page == "penalty" and now.show_test and has_tests(now)),
    )


class FeaturesValues(FeaturesSettings, FeaturesView, HoldoutValues): ...
