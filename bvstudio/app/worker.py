"""A thread that runs one job at a time and keeps only the newest of those waiting."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QThread, Signal

from bvstudio.demos.core.cache import THREAD_CACHE
from bvstudio.engine.basics import Tick

# Cancelling at once would show no frame at all during a drag.
STALE_AFTER = 0.15
_PROGRESS_AFTER = 0.25
_PROGRESS_EVERY = 0.05


class _Cancelled(Exception):
    pass


@dataclass(eq=False)
class _Job:
    work: Callable[[Tick], Any]
    cancelled: bool = False


class Worker(QThread):
    """Signals arrive on the GUI thread, and never for a cancelled job. Call `stop` when done."""

    done = Signal(object)
    # The exception, and the work that raised it.
    failed = Signal(object, object)
    # The share done, for jobs that take long enough to be noticed.
    progressed = Signal(float)
    _reported = Signal(object, str, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._wake = threading.Condition()
        self._waiting: _Job | None = None
        self._open: list[_Job] = []
        self._stopped = False
        self._reported.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """Whether a result is still to arrive."""
        return bool(self._open)

    def submit(self, work: Callable[[Tick], Any]) -> None:
        """Run `work(tick)`. It replaces any job that waits, and soon cancels the one that runs."""
        with self._wake:
            if self._stopped:
                return
            if self._waiting in self._open:
                self._open.remove(self._waiting)
            self._waiting = _Job(work)
            self._open.append(self._waiting)
            self._wake.notify()
        if not self.isRunning():
            self.start()

    def cancel(self) -> None:
        with self._wake:
            self._waiting = None
            for job in self._open:
                job.cancelled = True
            self._open = []

    def stop(self) -> None:
        """Cancel, and wait for the thread to end."""
        with self._wake:
            self._stopped = True
            self.cancel()
            self._wake.notify()
        self.wait()

    def run(self) -> None:
        THREAD_CACHE.set({})
        while job := self._next():
            try:
                self._reported.emit(job, "done", job.work(self._tick(job)))
            except _Cancelled:
                self._reported.emit(job, "cancelled", None)
            except Exception as error:
                self._reported.emit(job, "failed", error)

    def _next(self) -> _Job | None:
        with self._wake:
            self._wake.wait_for(lambda: self._waiting or self._stopped)
            job, self._waiting = self._waiting, None
            return job

    def _tick(self, job: _Job) -> Tick:
        began = time.monotonic()
        due = began + _PROGRESS_AFTER

        def tick(share: float) -> None:
            nonlocal due
            now = time.monotonic()
            if job.cancelled or (self._waiting and now > began + STALE_AFTER):
                raise _Cancelled
            if now > due:
                due = now + _PROGRESS_EVERY
                self._reported.emit(job, "progress", float(share))

        return tick

    def _deliver(self, job: _Job, kind: str, value: Any) -> None:
        if job not in self._open:
            return
        if kind == "progress":
            self.progressed.emit(value)
            return
        self._open.remove(job)
        if kind == "done":
            self.done.emit(value)
        elif kind == "failed":
            self.failed.emit(value, job.work)
