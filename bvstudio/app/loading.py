"""Loading work, and suiting a demo to a table, while the window goes on answering."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bvstudio.app.store import Store
from bvstudio.app.worker import Worker
from bvstudio.data.table import Table
from bvstudio.notices import UserError
from bvstudio.text import tr

T = TypeVar("T")
# Less than this takes under a frame or two.
LARGE_BYTES, LARGE_CELLS = 2_000_000, 200_000


def is_large(source: Path | Table | None) -> bool:
    if isinstance(source, Table):
        return source.rows * len(source.columns) > LARGE_CELLS
    try:
        return source is not None and source.stat().st_size > LARGE_BYTES
    except OSError:
        return False


class Loader(Worker):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.done.connect(self._finish)
        self.failed.connect(store.crashed)

    def load(
        self,
        job: Callable[[], T],
        large: bool,
        then: Callable[[T], object],
        refused: Callable[[UserError], object],
    ) -> None:
        """A `large` job runs on this thread, and any other at once. The newest request counts."""

        def attempt() -> Callable[[], object]:
            try:
                return partial(then, job())
            except UserError as error:
                return partial(refused, error)

        self.cancel()
        if large:
            self._store.said.emit(tr("Reading…"))
            self.submit(lambda tick: attempt())
        else:
            attempt()()

    def _finish(self, call: Callable[[], object]) -> None:
        self._store.said.emit("")
        call()
