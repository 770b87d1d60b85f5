"""The numbers that a caption or a question can use, each with its name in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.core.demo import View
from bvstudio.demos.core.description import HELD_BACK
from bvstudio.demos.core.settings import declared
from bvstudio.scenes.captions import fill
from bvstudio.scenes.outcome import Outcome
from bvstudio.scenes.scene import declarations
from bvstudio.text import N_, UNDEFINED, tr

# In the order in which they are offered.
_NAMES = {
    "train_error": N_("Training error"),
    "validation_error": N_("Validation error"),
    "cv_error": N_("Cross-validation error"),
    "test_error": N_("Test error"),
    "train_accuracy": N_("Training accuracy"),
    "test_accuracy": N_("Test accuracy"),
    "r_squared": N_("Share of variance explained, R²"),
    "equation": N_("Equation of the fit"),
    "coefficients.0": N_("Intercept of the fit"),
    "coefficients.1": N_("First weight of the fit"),
    "verdict": N_("Whether it underfits or overfits"),
    "hand_loss": N_("Loss of the line drawn by hand"),
    "loss": N_("Loss, as shown"),
    "loss.-1": N_("Loss after the last step"),
    "loss.1": N_("Loss after the first step"),
    "least_loss": N_("Least possible loss"),
    "step": N_("Steps taken so far"),
    "w": N_("Weight w, as shown"),
    "w.1": N_("Weight w after the first step"),
    "w.-1": N_("Weight w after the last step"),
    "b": N_("Intercept b, as shown"),
    "b.-1": N_("Intercept b after the last step"),
    "slope": N_("Derivative of the loss"),
    "slope_w": N_("Partial derivative by w"),
    "slope_b": N_("Partial derivative by b"),
    "status": N_("How the descent ends"),
    "rate_limit": N_("Largest stable learning rate"),
    "best_step": N_("Step with the least validation error"),
    "bias_squared": N_("Squared bias"),
    "variance": N_("Variance"),
    "noise_variance": N_("Irreducible error"),
    "total": N_("Expected test error"),
    "measured_error": N_("Measured test error"),
    "true_mean": N_("True mean"),
    "true_variance": N_("True variance"),
    "mean_of_means": N_("Mean of the sample means"),
    "variance_of_means": N_("Variance of the sample means"),
    "mean_of_s2": N_("Mean of the sample variances"),
    "standard_error": N_("Standard error"),
    "fold_error": N_("Error on this fold"),
    "best": N_("Best candidate"),
    "best_error": N_("Error of the best candidate"),
    "one_se_best": N_("Choice by the one-standard-error rule"),
    "winner": N_("The winner"),
    "public_error": N_("Winner's public error"),
    "private_error": N_("Winner's private error"),
    "private_rank": N_("Winner's private rank"),
    "true_error": N_("True error"),
    "holdout_spread": N_("Spread of the hold-out estimate"),
    "parameters": N_("Number of weights"),
    "kept": N_("Weights that are not zero"),
    "entropy": N_("Entropy"),
    "gini": N_("Gini index"),
    "conditional_entropy": N_("Entropy after the split"),
    "gini_after": N_("Gini index after the split"),
    "gain": N_("Information gain"),
    "gain_ratio": N_("Gain ratio"),
    "split_information": N_("Split information"),
    "leaves": N_("Number of leaves"),
    "depth": N_("Depth of the tree"),
    "best_depth": N_("Best depth"),
    "first_split": N_("First split"),
    "train_count": N_("Number of training rows"),
    "test_count": N_("Number of test rows"),
}
_MOST_PARTS = 40


@dataclass(frozen=True)
class NamedNumber:
    key: str
    name: str
    # As a caption would show it.
    value: str
    group: Literal["main", "setting", "other"]


def named_numbers(outcome: Outcome, view: View) -> list[NamedNumber]:
    """Those that have a value in this figure, the most used first."""
    scene, facts = outcome.scene, outcome.describe(view).facts
    settings = {
        name: tr(setting.label)
        for name, setting in declared(type(scene.settings)).items()
        if setting.label and scene.applies(setting)
    }
    found = [*facts, *_keys(outcome.result.numbers())]
    keys = list(dict.fromkeys([*_NAMES, *settings, *found]))
    # One caption for all, since each filling describes the figure anew.
    values = fill("\0".join(f"{{{key}}}" for key in keys), outcome, view).split("\0")
    return [
        NamedNumber(
            key,
            name_of(key, scene.demo_id),
            value,
            "setting" if key in settings else "main" if key in _NAMES else "other",
        )
        for key, value in zip(keys, values, strict=False)
        if value not in ("", UNDEFINED, f"{{{key}}}")
        and (value != HELD_BACK or key in _NAMES)
        and (key in settings or key.split(".")[0] in found or key in found)
    ]


def name_of(key: str, demo_id: str) -> str:
    key = key.partition("|")[0]
    setting = declarations(demo_id).get(key)
    if setting and setting.label and setting.control != "layer":
        return tr(setting.label)
    if key in _NAMES:
        return tr(_NAMES[key])
    parts = key.split(".")
    return " › ".join(tr(_NAMES[p]) if p in _NAMES else p.replace("_", " ") for p in parts)


def _keys(numbers: Mapping[str, object], before: str = "") -> Iterator[str]:
    for name, value in list(numbers.items())[:_MOST_PARTS]:
        if isinstance(value, Mapping):
            yield from _keys(value, f"{before}{name}.")
        else:
            yield f"{before}{name}"
