"""The kinds of question, and the demos that teach what each one asks."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from numpy.random import RandomState

from bvstudio.demos import tab_of
from bvstudio.scenes.lesson import Lesson
from bvstudio.scenes.scene import Scene
from bvstudio.text import N_, tr
from bvstudio.worksheets import (
    choosing,
    classes,
    errors,
    lines,
    plots,
    sampling,
    shrinking,
    splits,
    trees,
)
from bvstudio.worksheets.question import Exercise

Condition = Callable[[Scene], bool]


@dataclass(frozen=True)
class Kind:
    """`make` can give far more different questions than a class has students. A scene of one of
    the `demos` teaches the method if it meets the condition `when`.
    """

    title: str
    make: Callable[[RandomState], Exercise]
    demos: Collection[str]
    when: Condition = lambda scene: True

    @property
    def name(self) -> str:
        """It names the kind's stream of chance, so a new name would change its questions."""
        return self.make.__name__

    @property
    def tab(self) -> str:
        return tab_of(next(iter(self.demos)))

    def question(self, chance: RandomState) -> Exercise:
        return replace(self.make(chance), title=tr(self.title))


def _on(*pages: str) -> Condition:
    return lambda scene: scene.page(scene.view).key in pages


def _with(setting: str, *values: str) -> Condition:
    return lambda scene: scene.values[setting] in values


_CURVE, _FEATURES, _BOUNDARY = ("fit.curve",), ("fit.features",), ("fit.boundary",)
_ESTIMATORS, _PRUNE = ("bias.estimators",), ("split.prune",)
_BIAS = "bias.target", "bias.tradeoff", "bias.quadrants"
_FOLDS = "validation.folds", "validation.choose_k", "validation.leakage"
_SPLITS = "split.node", "split.tree"
_REGRESSING = _with("criterion", "squares")

KINDS = (
    Kind(N_("The loss of a line"), lines.line_loss, _CURVE),
    Kind(N_("The best line"), lines.best_line, _CURVE),
    Kind(N_("Reading error curves"), plots.errors_by_degree, _CURVE, _on("errors", "sets")),
    Kind(N_("A prediction from several features"), shrinking.weighted_sum, _FEATURES),
    Kind(
        N_("Ridge and the lasso by hand"),
        shrinking.ridge_and_lasso,
        _FEATURES,
        _on("paths", "zeros"),
    ),
    Kind(N_("Reading the weights' paths"), plots.lasso_paths, _FEATURES, _on("paths")),
    Kind(
        N_("A vote of neighbours"),
        classes.nearest_neighbours,
        _BOUNDARY,
        _with("model", "neighbours"),
    ),
    Kind(
        N_("A logistic prediction"),
        classes.logistic_prediction,
        _BOUNDARY,
        _with("model", "logistic"),
    ),
    Kind(
        N_("Reading a confusion matrix"),
        classes.confusion_matrix,
        _BOUNDARY,
        _on("confusion", "threshold"),
    ),
    Kind(N_("Two steps down a curve"), lines.slope_steps, ("descent.slope", "descent.landscape")),
    Kind(N_("Two steps towards a line"), lines.line_steps, ("descent.surface",)),
    Kind(
        N_("Reading loss curves"),
        plots.learning_rates,
        ("descent.slope", "descent.surface", "descent.training"),
    ),
    Kind(N_("When to stop training"), plots.early_stopping, ("descent.training",), _on("stopping")),
    Kind(N_("Bias and variance"), errors.bias_and_variance, _BIAS),
    Kind(N_("Telling bias from variance"), plots.scattered_fits, _BIAS),
    Kind(N_("The mean of a sample"), sampling.sample_mean, _ESTIMATORS),
    Kind(N_("A bootstrap by hand"), sampling.bootstrap_error, _ESTIMATORS, _on("bootstrap")),
    Kind(N_("Cross-validation with three folds"), errors.k_fold, _FOLDS),
    Kind(
        N_("The one-standard-error rule"),
        choosing.one_standard_error,
        ("validation.folds",),
        _on("errors", "working"),
    ),
    Kind(N_("Which error to report"), choosing.honest_error, ("validation.leaderboard",)),
    Kind(N_("Surprise and entropy"), splits.class_entropy, ("split.information",)),
    Kind(N_("Choosing a split"), splits.best_split, _SPLITS, lambda scene: not _REGRESSING(scene)),
    Kind(N_("A regression split"), trees.regression_split, _SPLITS, _REGRESSING),
    Kind(N_("Pruning a node"), trees.post_pruning, _PRUNE, _with("method", "pre", "post")),
    Kind(
        N_("Pruning by cost complexity"),
        trees.cost_complexity,
        _PRUNE,
        _with("method", "cost_complexity"),
    ),
    Kind(N_("Out-of-bag error"), trees.out_of_bag, ("split.ensemble",)),
)


def kinds_of_demo(demo_id: str) -> list[Kind]:
    return [kind for kind in KINDS if demo_id in kind.demos]


def kinds_taught(lesson: Lesson) -> list[Kind]:
    scenes = [scene for step in lesson.steps if step.scene for scene in step.scenes]
    return [k for k in KINDS if any(s.demo_id in k.demos and k.when(s) for s in scenes)]
