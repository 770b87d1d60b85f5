"""The limits on growing many trees, or deep ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.engine.trees.growing import TooManyCopiesError
from bvstudio.notices import UserError
from bvstudio.text import tr

MAX_WORK = 1_000_000_000


def check_work(rows: LabelledRows, trees: int, depth: int, setting: str) -> None:
    count, features = len(rows.trains), len(rows.features)
    # Sending a row down a level costs about as much as searching two features.
    if trees * count * (features + 2) * min(depth, count) > MAX_WORK:
        message = tr(
            "That is too much work: trees × depth × training rows × (features + 2) is {trees} × "
            "{depth} × {rows} × {features}, and may be {most} at most. Lower one of them.",
            trees=trees,
            depth=depth,
            rows=f"{count:,}",
            features=features + 2,
            most=f"{MAX_WORK:,}",
        )
        raise UserError(message, setting)


@contextmanager
def within_copies() -> Iterator[None]:
    """Says why, when rows with missing values are shared among too many branches."""
    try:
        yield
    except TooManyCopiesError as error:
        message = tr(
            "So many values are missing that sharing their rows allows a depth of {depth} "
            "at most. Choose that, leave out the features with most gaps, "
            "or drop those rows.",
            depth=error.depth,
        )
        raise UserError(message, "max_depth") from error
