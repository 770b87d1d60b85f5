"""Writing several files so that either all of them arrive or none does."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from bvstudio.export.jobs import Job, aside
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.text import sentences, tr


def write_all(paths: Sequence[Path], write: Callable[[int, Path], Job[object]]) -> Job[None]:
    """`write(index, draft)` fills each file's draft. The drafts move into place at the end."""
    for path in paths:
        if os.path.isdir(path):
            raise UserError(tr("{file} is a folder.", file=path))
    with ExitStack() as drafts:
        for index, path in enumerate(paths):
            yield from write(index, drafts.enter_context(replacing(path)))
        # Each file is flushed to the disk, which can take a while.
        yield from aside(lambda _: drafts.close())


def series_message(done: str, following: Path) -> str:
    """`done`, with a warning if an earlier, longer series has left the file that would follow."""
    if not os.path.exists(following):
        return done
    stale = tr("{file} and any after it are left from an earlier export.", file=following.name)
    return sentences(done, stale)
