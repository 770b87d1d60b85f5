"""The points that a plot draws, and the ranges that hold them."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.sample import Points, Sample
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.demos.common.thinning import drawn_among
from bvstudio.engine.basics import Floats, Ints

Span = tuple[float, float]


def span_of(*values: Floats, margin: float = 0.08) -> Span:
    """A range with a margin around all the finite values."""
    joined = np.concatenate([np.ravel(part) for part in values])
    finite = joined[np.isfinite(joined)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    width = max(high - low, 1e-12 * abs(high))
    room = margin * width if high > low and width > 1e-200 else max(abs(high) / 10, 1.0)
    return low - room, high + room


def _steady_span(fixed: Floats, edited: Floats, margin: float) -> Span:
    """Edits inside the frame leave it still, so that it does not slide away during a drag."""
    low, high = span_of(fixed, margin=margin)
    return span_of(fixed, edited[(edited < low) | (edited > high)], margin=margin)


@dataclass(frozen=True, eq=False)
class DrawnPoints:
    """`train_at` and `test_at` say where the drawn points lie among all."""

    train: Points
    test: Points
    train_at: Ints
    test_at: Ints
    x_span: Span
    y_span: Span

    @staticmethod
    def of(sample: Sample, settings: SampleSettings) -> "DrawnPoints":
        train, test, source = sample.train, sample.test, sample.source
        train_at, test_at = (
            drawn_among(train.rows, [p[0] for p in settings.moved]),
            drawn_among(test.rows),
        )
        return DrawnPoints(
            train[train_at],
            test[test_at],
            train_at,
            test_at,
            _steady_span(np.concatenate([source.x, test.x]), train.x, 0.05),
            _steady_span(np.concatenate([source.y, test.y]), train.y, 0.12),
        )
