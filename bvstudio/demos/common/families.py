"""The families of model that the demos offer: their words and their settings.

A family that is declared here appears in Fit, Bias / Variance and Cross-validation.
"""

from dataclasses import dataclass, fields

from bvstudio.demos.common.settings import PenaltySettings
from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import choice, inherit, number
from bvstudio.engine.models.boosting import Boosting
from bvstudio.engine.models.constant import Constant
from bvstudio.engine.models.forest import Forest
from bvstudio.engine.models.least_norm import MAX_TERMS, LeastNorm
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.logistic import Logistic
from bvstudio.engine.models.model import Model, Scale, Task
from bvstudio.engine.models.neighbours import Neighbours
from bvstudio.engine.models.polynomial import MAX_DEGREE, Polynomial
from bvstudio.engine.models.spline import MAX_KNOTS, Spline
from bvstudio.engine.models.tree import ClassCriterion, DecisionTree
from bvstudio.engine.models.tree_family import MAX_DEPTH, MAX_TREES
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, exact, listing, sentences, tr


@dataclass(frozen=True, kw_only=True)
class Family:
    model: type[Model]
    title: str
    # One model, to open a sentence and within one. {value} is its flexibility.
    name: str
    phrase: str
    # The axis of its flexibility; how it predicts; and the cures for bias and for variance.
    axis: str = ""
    rule: str = ""
    for_bias: str = ""
    for_variance: str = ""


FAMILIES = (
    Family(
        model=Polynomial,
        title=N_("Polynomial"),
        name=N_("Degree {value}"),
        phrase=N_("degree {value}"),
        axis=N_("degree"),
        for_bias=N_("Cure: a richer model. More data does not cure bias."),
        for_variance=N_("Cure: more data, or a penalty at some cost in bias."),
    ),
    Family(
        model=Spline,
        title=N_("Spline"),
        name=N_("Spline, knots = {value}"),
        phrase=N_("knots = {value}"),
        axis=N_("knots"),
        rule=N_("ŷ is cubic between the knots, smooth at them, and straight beyond the ends."),
        for_bias=N_("Cure: a richer model, with more knots."),
        for_variance=N_("Cure: more data, or fewer knots at some cost in bias."),
    ),
    Family(
        model=Neighbours,
        title=N_("Nearest neighbours"),
        name=N_("Neighbours, k = {value}"),
        phrase="k = {value}",
        axis=N_("neighbours k (fewer is more flexible)"),
        rule=N_("ŷ is the mean y of the k nearest training points."),
        for_bias=N_("Cure: a richer model, with fewer neighbours."),
        for_variance=N_("Cure: more neighbours, at a cost in bias unless there is more data."),
    ),
    Family(
        model=DecisionTree,
        title=N_("Decision tree"),
        name=N_("Tree of depth {value}"),
        phrase=N_("depth {value}"),
        axis=N_("tree depth"),
        rule=N_("Each level cuts every step in two. ŷ is the mean y of its step."),
        for_bias=N_("Cure: a richer model, with a deeper tree."),
        for_variance=N_("Cure: more data, or a shallower tree at some cost in bias."),
    ),
    Family(
        model=Forest,
        title=N_("Random forest"),
        name=N_("Forest, trees = {value}"),
        phrase=N_("trees = {value}"),
        axis=N_("trees"),
        rule=N_("Each tree grows on a resample of the rows. ŷ is the mean of the trees."),
        for_bias=N_("Cure: deeper trees. More trees do not cure bias."),
        for_variance=N_("Cure: more trees, more data, or shallower trees at some cost in bias."),
    ),
    Family(
        model=Boosting,
        title=N_("Boosting"),
        name=N_("Boosting, trees = {value}"),
        phrase=N_("trees = {value}"),
        axis=N_("trees"),
        rule=N_("ŷ starts at the mean. Each tree fits the residuals, and a part of it is added."),
        for_bias=N_("Cure: a richer model, with more trees or deeper ones."),
        for_variance=N_("Cure: more data, or fewer trees at some cost in bias."),
    ),
    Family(
        model=LeastNorm,
        title=N_("Least norm"),
        name=N_("Least norm, terms = {value}"),
        phrase=N_("terms = {value}"),
        axis=N_("terms"),
        rule=N_("ŷ is a sum of Legendre polynomials: of the best fits, that with the least Σw²."),
        for_bias=N_("Cure: a richer model, with more terms."),
        for_variance=N_("Cure: far fewer terms than points, or far more."),
    ),
)
# It learns nothing, so only the target offers it.
CONSTANT = Family(
    model=Constant,
    title=N_("Constant, ignoring the data"),
    name=N_("The constant {value}"),
    phrase="{value}",
    rule=N_("It ignores the data, so its fits cannot vary."),
)
# It predicts only classes, so only demos with a label offer it.
LOGISTIC = Family(
    model=Logistic,
    title=N_("Logistic regression"),
    name=N_("Logistic, degree {value}"),
    phrase=N_("degree {value}"),
    axis=N_("degree"),
)
FAMILY = {family.model.key: family for family in (*FAMILIES, LOGISTIC, CONSTANT)}
PENALTY_KINDS: dict[PenaltyKind, str] = {"ridge": N_("Ridge, λΣw²"), "lasso": N_("Lasso, λΣ|w|")}


def titles(*tasks: Task) -> dict[str, str]:
    """The choices of `model` for a demo that predicts these."""
    families = (f for f in (*FAMILIES, LOGISTIC) if set(tasks) & set(f.model.predicts))
    return {family.model.key: family.title for family in families}


CLASS_CRITERIA: dict[ClassCriterion, str] = {
    "gain": N_("Gain (ID3)"),
    "gain_ratio": N_("Gain ratio (C4.5)"),
    "gini": N_("Gini"),
}


def takes(name: str) -> Predicate["FamilySettings"]:
    """Whether the chosen family has this setting."""
    return Predicate(lambda now: name in now.taken)


@dataclass(frozen=True, kw_only=True)
class FamilySettings(PenaltySettings):
    """The settings of every family but `degree`, which the Folds demo calls `max_degree`."""

    model: str = choice(
        Polynomial.key,
        N_("Model"),
        N_("The family of the model."),
        titles("numbers"),
        offers=lambda now, key: now.suits(key),
        main=True,
    )
    knots: int = number(
        2,
        N_("Knots"),
        N_("The spline's inner knots, at even quantiles of x. With none it is a line."),
        (0, MAX_KNOTS),
        slider=(0, 15),
        main=True,
        when=takes("knots"),
    )
    terms: int = number(
        4,
        N_("Terms"),
        N_("How many Legendre polynomials are summed. There may be more than there are points."),
        (1, MAX_TERMS),
        log=True,
        main=True,
        when=takes("terms"),
    )
    neighbours: int = number(
        3,
        N_("Neighbours k"),
        N_("A prediction is the mean y, or the vote, of this many nearest points."),
        (1, 10_000),
        slider=(1, 50),
        main=True,
        when=takes("neighbours"),
    )
    trees: int = number(
        25,
        N_("Trees"),
        N_("How many trees are averaged in a forest, or added up in boosting."),
        (1, MAX_TREES),
        slider=(1, 100),
        main=True,
        when=takes("trees"),
    )
    max_depth: int = number(
        2,
        N_("Tree depth"),
        N_("How many times the tree may cut on the way from its root to a leaf."),
        (0, MAX_DEPTH),
        main=True,
        when=takes("max_depth"),
    )
    min_leaf: int = number(
        1,
        N_("Smallest leaf"),
        N_("A split must leave at least this many rows in each branch that gets any."),
        (1, 100_000),
        slider=(1, 50),
        when=takes("min_leaf"),
    )
    criterion: ClassCriterion = choice(
        "gain",
        N_("Criterion"),
        N_("How splits are scored."),
        CLASS_CRITERIA,
        when=Predicate["FamilySettings"](
            lambda now: "criterion" in now.taken and now.task == "classes"
        ),
    )
    feature_share: float = number(
        0.33,
        N_("Share of features"),
        N_("Each split tries this share of the features, drawn at random. 1 is bagging."),
        (0.01, 1),
        when=Predicate["FamilySettings"](
            lambda now: "feature_share" in now.taken and now.several_inputs
        ),
    )
    shrinkage: float = number(
        0.1,
        N_("Shrinkage"),
        N_("Each tree is added times this rate."),
        (0.001, 1),
        log=True,
        when=takes("shrinkage"),
    )
    penalty: float = inherit(
        PenaltySettings,
        "penalty",
        0.0,
        help=N_(
            "Adds λ Σw² to the loss, or λ Σ|w| for the lasso. The intercept is never penalised."
        ),
        when=takes("penalty"),
    )
    penalty_kind: PenaltyKind = choice(
        "ridge",
        N_("Kind of penalty"),
        N_("Ridge shrinks every weight. The lasso also sets some to exactly 0."),
        PENALTY_KINDS,
        when=Predicate["FamilySettings"](lambda now: "penalty_kind" in now.taken and now.penalised),
    )
    scale: Scale = inherit(
        PenaltySettings,
        "scale",
        "standard",
        label=N_("Scale of the columns"),
        help=N_(
            "A penalty or a distance uses raw columns, or ones standardised on the training rows."
        ),
        when=Predicate["FamilySettings"](lambda now: now.scale_matters),
    )

    @property
    def task(self) -> Task:
        """A demo with a label overrides this, and one with features the next."""
        return "numbers"

    @property
    def several_inputs(self) -> bool:
        return False

    @property
    def penalised(self) -> bool:
        return self.penalty > 0

    @property
    def scale_matters(self) -> bool:
        by_penalty = "penalty" in self.taken
        return "scale" in self.taken and (self.penalised if by_penalty else self.several_inputs)

    def suits(self, key: str) -> bool:
        model = FAMILY[key].model
        return self.task in model.predicts and (model.several_inputs or not self.several_inputs)

    def check_model(self, rows: int, classes: int = 0) -> None:
        """Refuse a family that cannot fit these training rows."""
        model, title = self.chosen, tr(FAMILY[self.model].title)
        if self.task not in model.predicts:
            numbers = tr("{model} predicts classes, so it needs a label.", model=title)
            labels = tr("{model} predicts numbers, not a label's classes.", model=title)
            problem = numbers if self.task == "numbers" else labels
        elif not self.suits(self.model):
            problem = tr("{model} takes one input x, and no further features.", model=title)
        elif model.most_classes and classes > model.most_classes:
            problem = tr(
                "{model} tells two classes apart, and this label has {count}.",
                model=title,
                count=classes,
            )
        elif model.most_rows and rows > model.most_rows and (classes or self.several_inputs):
            problem = tr(
                "With a label or several features, {model} takes at most {most} training rows.",
                model=title,
                most=f"{model.most_rows:,}",
            )
        else:
            return
        others = listing(k for k in titles(self.task) if k != self.model and self.suits(k))
        raise UserError(sentences(problem, tr("Other models: {names}.", names=others)), "model")

    @property
    def taken(self) -> list[str]:
        """The names of the chosen family's settings."""
        return [field.name for field in fields(FAMILY[self.model].model)]

    @property
    def chosen(self) -> Model:
        return FAMILY[self.model].model(**{name: getattr(self, name) for name in self.taken})


@dataclass(frozen=True, kw_only=True)
class ModelSettings(FamilySettings):
    degree: int = number(
        1,
        N_("Degree"),
        N_("The highest power of x. Degree 0 is a constant fitted to the data."),
        (0, MAX_DEGREE),
        main=True,
        when=takes("degree"),
    )


# The controls of the model, in the order in which they show.
MODEL_CONTROLS = ("model", *dict.fromkeys(family.model.flexibility for family in FAMILIES))


def penalty_of(model: Model) -> float:
    return float(getattr(model, "penalty", 0.0))


def kind_of(model: Model) -> PenaltyKind:
    return getattr(model, "penalty_kind", "ridge")


def model_name(model: Model) -> str:
    name, penalty = tr(FAMILY[model.key].name, value=exact(model.level)), penalty_of(model)
    if not (penalty and model.level):
        return name
    if kind_of(model) == "lasso":
        return tr("{model}, lasso λ = {penalty}", model=name, penalty=exact(penalty, 3))
    return tr("{model}, λ = {penalty}", model=name, penalty=exact(penalty, 3))


def within_sample(model: Model, points: int) -> tuple[Model, list[Notice]]:
    """The model that so few points allow, with a notice if that is another."""
    within = model.within(points)
    template = N_("A sample has only {points} points, so k is {points}.")
    return within, [Notice("neighbours_limited", template, points=points)] * (within != model)
