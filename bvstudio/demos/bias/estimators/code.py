"""The script of bias.estimators."""

from bvstudio.demos.bias.estimators.picture import Estimates
from bvstudio.demos.bias.estimators.settings import EstimatorValues
from bvstudio.demos.core.script import Script, Source
from bvstudio.text import tr

_DRAWS = {
    "die": "np.floor(1 + 6 * stream(use).random_sample(shape))",
    "normal": "stream(use).standard_normal(shape)",
    "skewed": "stream(use).standard_exponential(shape)",
}
_SAMPLES = """
def draw(use, shape):
    return $draw

universes = $universes
first = draw("samples", (universes, $points))
other = draw("other samples", (universes, $other_points))
draws = draw("draws", universes)
"""
_BOOTSTRAP = """
sample = np.sort(draw("sample", $points))
picks = stream("resamples").randint(len(sample), size=(universes, len(sample)))
means = sample[picks].mean(axis=1)
"""
_RESULT = """
def numbers(samples):
    return {
        "mean_of_means": samples.mean(axis=1).mean(),
        "variance_of_means": samples.mean(axis=1).var(),
        "mean_of_s2": samples.var(axis=1).mean(),
    }

result = {
    **numbers(first),
    "other": numbers(other),
    "mean_of_draws": draws.mean(),
    "true_mean": $mean,
    "true_variance": $variance,
    "bootstrap": {
        "standard_error": means.std(ddof=1),
        "interval": np.quantile(means, [0.025, 0.975]),
        "left_out": np.mean([1 - len(set(rows)) / len(sample) for rows in picks]),
    },
}
"""
_PILES = """
for samples in (first, other):
    values = samples.mean(axis=1)  #unless spread
    values = samples.var(axis=1, ddof=$ddof)  #if spread
    step = 1 / samples.shape[1]  #if whole
    bins = np.arange(values.min() - step / 2, values.max() + step, step)  #if whole
    bins = 40  #unless whole
    axes.hist(values, bins, density=True, alpha=0.5, label=f"N = {samples.shape[1]}")
axes.axvline(result[$true], color="black", linestyle="--")
axes.set_xlabel($label)
axes.legend()
"""
_PLOTS = {
    "average": """
axes.semilogx(np.arange(1, universes + 1), draws.cumsum() / np.arange(1, universes + 1))
axes.axhline(result["true_mean"], color="black", linestyle="--")
axes.set(xlabel="N", ylabel=$label)
""",
    "bootstrap": """
axes.hist(means, 25)
axes.axvspan(*result["bootstrap"]["interval"], color="grey", alpha=0.2)
axes.set_xlabel($label)
""",
}


def write(script: Script, result: Estimates, now: EstimatorValues) -> None:
    script.streams(now.seed)
    comment = tr("One line of draws for each universe.")
    script.add(comment, _SAMPLES, **vars(now), draw=Source(_DRAWS[now.distribution]))
    comment = tr("The bootstrap: resamples of one sample, with replacement.")
    script.add(comment, _BOOTSTRAP, points=now.sample_points)
    script.result(_RESULT, mean=result.distribution.mean, variance=result.distribution.variance)
    spread = now.page == "spread"
    script.plot(
        'figure, axes = plt.subplots(layout="constrained")' + _PLOTS.get(now.page, _PILES),
        spread=spread,
        whole=result.distribution.whole and not spread,
        ddof=int(now.corrected),
        true="true_variance" if spread else "true_mean",
        label=tr("Sample variance") if spread else tr("Sample mean"),
    )
