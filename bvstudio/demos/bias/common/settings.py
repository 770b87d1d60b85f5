"""The models that the universes fit, and their settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bvstudio.demos.common.settings import PenaltySettings, SampleSettings
from bvstudio.demos.core.settings import SceneValues, choice, inherit, number
from bvstudio.engine.basics import Floats, Tick
from bvstudio.engine.decomposition import Fits
from bvstudio.engine.models.solvers.batched import PolynomialProblems
from bvstudio.engine.models.staircases import SortedSamples, fit_constants
from bvstudio.notices import Notice
from bvstudio.text import N_, exact, tr

MODELS = {
    "polynomial": N_("Polynomial"),
    "neighbours": N_("Nearest neighbours"),
    "tree": N_("Regression tree"),
    "constant": N_("Constant, ignoring the data"),
}
MAX_DEGREE, MAX_DEPTH, MAX_UNIVERSES = 15, 12, 100_000


def is_polynomial(now: SceneValues) -> bool:
    return bool(now.model == "polynomial")


def universes_setting(default: int, *, main: bool = False) -> int:
    return number(
        default,
        N_("Universes M"),
        N_("How many times the experiment is repeated, each time on a sample of its own."),
        (1, MAX_UNIVERSES),
        log=True,
        main=main,
    )


@dataclass(frozen=True, kw_only=True)
class ModelSettings(SampleSettings, PenaltySettings):
    noise: float = inherit(SampleSettings, "noise", 0.4, main=True)
    points: int = inherit(SampleSettings, "points", 10, main=True)
    universes: int = universes_setting(5000)
    model: str = choice(
        "polynomial", N_("Model"), N_("What each universe fits."), MODELS, main=True
    )
    degree: int = number(
        1,
        N_("Degree"),
        N_("The highest power of x. Degree 0 is a constant fitted to the data."),
        (0, MAX_DEGREE),
        main=True,
        when=is_polynomial,
    )
    penalty: float = inherit(
        PenaltySettings, "penalty", 0.0, when=lambda now: is_polynomial(now) and now.degree > 0
    )
    scale: str = inherit(
        PenaltySettings,
        "scale",
        "standard",
        when=lambda now: is_polynomial(now) and now.penalty > 0,
    )
    neighbours: int = number(
        3,
        N_("Neighbours k"),
        N_("A prediction is the mean y of this many nearest points."),
        (1, 10_000),
        slider=(1, 50),
        main=True,
        when=lambda now: now.model == "neighbours",
    )
    max_depth: int = number(
        2,
        N_("Tree depth"),
        N_("How many times the tree may cut on the way from its root to a leaf."),
        (0, MAX_DEPTH),
        main=True,
        when=lambda now: now.model == "tree",
    )


@dataclass(frozen=True)
class Model:
    """`size` is the degree, k or depth. `value` is what a constant predicts."""

    kind: str
    size: int = 0
    penalty: float = 0.0
    scale: str = "standard"
    value: float = 0.0

    @staticmethod
    def of(settings: ModelSettings) -> "Model":
        if settings.model == "polynomial":
            return Model("polynomial", settings.degree, settings.penalty, settings.scale)
        size = settings.neighbours if settings.model == "neighbours" else settings.max_depth
        return Model(settings.model, size)

    @property
    def changes(self) -> dict[str, object]:
        """The settings that choose this model."""
        if self.kind == "polynomial":
            return {"model": self.kind, "degree": self.size, "penalty": self.penalty}
        return {"model": self.kind, "max_depth" if self.kind == "tree" else self.kind: self.size}

    @property
    def name(self) -> str:
        if self.kind == "constant":
            return tr("The constant {value}", value=exact(self.value))
        if self.kind == "neighbours":
            return tr("Neighbours, k = {k}", k=self.size)
        if self.kind == "tree":
            return tr("Tree of depth {depth}", depth=self.size)
        if self.penalty and self.size:
            penalty = exact(self.penalty, 3)
            return tr("Degree {degree}, λ = {penalty}", degree=self.size, penalty=penalty)
        return tr("Degree {degree}", degree=self.size)


def within_sample(model: Model, points: int) -> tuple[Model, list[Notice]]:
    """A sample has no more neighbours than points."""
    if model.kind != "neighbours" or model.size <= points:
        return model, []
    template = N_("A sample has only {points} points, so k is {points}.")
    return replace(model, size=points), [Notice("neighbours_limited", template, points=points)]


def fit_models(models: Sequence[Model], x: Floats, y: Floats, tick: Tick) -> Iterator[Fits]:
    """Models of one kind and scale (trees by rising depth), on x, y of shape (universes, N)."""
    kind = models[0].kind
    if kind == "polynomial":
        problems = PolynomialProblems(x, y, max(m.size for m in models), models[0].scale)
        yield from (problems.fit(model.size, model.penalty, tick) for model in models)
    elif kind == "neighbours":
        samples = SortedSamples(x, y)
        yield from (samples.neighbours(model.size) for model in models)
    elif kind == "tree":
        depths = [model.size for model in models]
        for depth, trees in zip(range(depths[-1] + 1), SortedSamples(x, y).trees(), strict=False):
            tick(depth / (depths[-1] + 1))
            if depth in depths:
                yield trees
    else:
        yield from (fit_constants(len(x), model.value) for model in models)
