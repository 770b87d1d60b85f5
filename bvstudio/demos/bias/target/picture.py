"""What bias.target shows at one position of its timeline."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from bvstudio.demos.bias.common.density import Density
from bvstudio.demos.bias.common.experiment import ErrorTerms, Trial, error_terms_of
from bvstudio.demos.bias.common.limits import PlotLimits, radius_for
from bvstudio.demos.bias.common.universes import Batch, Simulated
from bvstudio.demos.bias.target.settings import TargetView
from bvstudio.demos.common.ranges import round_up
from bvstudio.engine.basics import Floats
from bvstudio.engine.decomposition import Decomposition, decompose, pooled

BINS, MOST_BINS = 60, 300


@dataclass(frozen=True, eq=False)
class TargetPicture:
    trial: Trial
    darts: Floats
    limits: PlotLimits
    # None with several inputs.
    density: Density | None

    @cached_property
    def sample(self) -> Callable[[int], Batch]:
        """A universe's sample, drawn again. The words and the figure ask for the same one."""
        return lru_cache(1)(self.trial.universes.one)

    @cached_property
    def centred_darts(self) -> Floats:
        return np.asarray(self.darts - [np.sqrt(self.trial.split.bias_squared or 0.0), 0.0])

    @cached_property
    def radii(self) -> tuple[float, float]:
        """The target's radius for `darts`, and for `centred_darts`."""
        usual = self.limits.radius
        return radius_for(self.darts, usual), radius_for(self.centred_darts, usual)

    def terms(self, count: int) -> Decomposition:
        """Over the first `count` universes."""
        groups = self.trial.groups
        if count == self.trial.universes.count:
            return self.trial.terms
        whole, rest = divmod(count, groups[0].count)
        last = [decompose(self.trial.bundle[count - rest : count])] if rest else []
        return pooled(groups[:whole] + last)


@dataclass(frozen=True, eq=False)
class Probe:
    """The predictions at one x. `truth` is None where it is unknown or hidden."""

    x: float
    predictions: Floats
    mean: float
    variance: float
    truth: float | None
    bias: float | None
    noise: float

    def histogram(self, low: float, high: float) -> tuple[Floats, Floats]:
        """The bins' edges, and the share of the predictions in each."""
        # A narrow pile gets narrow bins, or it would have no shape.
        wanted = 2.5 * (high - low) / self.variance**0.5 if self.variance else BINS
        bins = min(max(wanted, BINS), MOST_BINS) if len(self.predictions) >= 100 else BINS
        edges = np.linspace(low, high, round(bins) + 1)
        counts = np.histogram(self.predictions, edges)[0]
        return edges, counts / len(self.predictions)


@dataclass(frozen=True, eq=False)
class TargetFrame:
    picture: TargetPicture
    view: TargetView

    @property
    def count(self) -> int:
        """How many universes there are so far."""
        return self.picture.trial.universes.count if self.view.page == "proof" else self.view.frame

    @property
    def finished(self) -> bool:
        return self.count == self.picture.trial.universes.count

    @property
    def truth(self) -> Floats | None:
        return self.picture.limits.truth if self.view.show_truth else None

    @property
    def shows_mean(self) -> bool:
        """The probe and the proof are about the mean fit, so only the target can hide it."""
        return self.view.show_mean or self.view.page != "target"

    @property
    def hides_bias(self) -> bool:
        """The bias would give away a hidden truth or mean fit. A table has none to give away."""
        return not self.picture.limits.table and (self.truth is None or not self.shows_mean)

    @cached_property
    def terms(self) -> Decomposition:
        return self.picture.terms(self.count)

    @cached_property
    def split(self) -> ErrorTerms:
        """So far. A table's terms need many resamples at each row, so they are the final ones."""
        trial = self.picture.trial
        if isinstance(trial.universes, Simulated):
            return error_terms_of(self.terms, trial.universes)
        return trial.split

    @property
    def measured(self) -> float | None:
        trial = self.picture.trial
        table = self.picture.limits.table
        return trial.measured_error(trial.universes.count if table else self.count)

    @property
    def picked(self) -> bool:
        return 0 < self.view.selected <= self.count

    @property
    def universe(self) -> int | None:
        """The index of the universe that stands out: picked, the worst, or an early newest."""
        if self.picked:
            return self.view.selected - 1
        if self.view.page == "errors":
            return int(self.picture.trial.errors[: self.count].argmax())
        return (
            self.count - 1 if self.count == 1 or (self.count <= 10 and not self.finished) else None
        )

    @property
    def banded(self) -> bool:
        wanted = "always" if self.view.page == "errors" else self.view.median
        return self.count >= 20 and (
            wanted == "always" or (wanted == "wild" and self.picture.trial.wild)
        )

    @cached_property
    def errors(self) -> Floats:
        """Each fit's own error so far, without the noise where that is known."""
        trial = self.picture.trial
        return trial.errors[trial.scored_universes[trial.scored_universes < self.count]]

    @cached_property
    def darts(self) -> Floats:
        """Centred while the truth is hidden, as there is then no bull's-eye."""
        picture = self.picture
        return (picture.centred_darts if self.truth is None else picture.darts)[: self.count]

    @property
    def radius(self) -> float:
        if not self.view.rescale:
            return self.picture.radii[self.truth is None]
        split = self.picture.trial.split
        bias = 0.0 if self.truth is None else np.sqrt(split.missed)
        return round_up(1.05 * bias + 2.2 * np.sqrt(split.variance))

    @property
    def most_error(self) -> float:
        if self.view.rescale and not self.hides_bias:
            return round_up(1.35 * self.picture.trial.split.total)
        return self.picture.limits.most_error

    @property
    def proof_range(self) -> tuple[float, float]:
        """Close around the truth at the probe, or with none to show, a round value in the pile."""
        radius, centre = self.picture.limits.radius, self.probe.truth
        if centre is None:
            low, high = self.picture.limits.y_range
            centre = radius * round(np.clip(np.median(self.probe.predictions), low, high) / radius)
        return centre - 1.4 * radius, centre + 1.4 * radius

    @cached_property
    def probe(self) -> Probe:
        """At the nearest x of the grid; in the middle of a column that does not reach the probe."""
        limits, universes = self.picture.limits, self.picture.trial.universes
        place = int(np.abs(limits.grid - np.clip(self.view.probe, *limits.grid[[0, -1]])).argmin())
        if limits.labels and not limits.grid[0] <= self.view.probe <= limits.grid[-1]:
            place = len(limits.grid) // 2
        predictions = self.picture.trial.bundle[: self.count].at(place)
        mean, variance = float(self.terms.mean[place]), float(np.var(predictions - predictions[0]))
        truth = bias = None
        noise = 0.0
        if isinstance(universes, Simulated):
            mean, variance = universes.tidy(mean), universes.tidy(variance, 2)
            noise = float(universes.noises[place])
            if self.truth is not None:
                truth = universes.tidy(float(self.truth[place]))
                bias = universes.tidy(mean - truth)
        return Probe(float(limits.grid[place]), predictions, mean, variance, truth, bias, noise)
