"""Running an export a step at a time, so that the window keeps answering."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from bvstudio.app.worker import Worker
from bvstudio.export.jobs import Job
from bvstudio.notices import UserError
from bvstudio.text import tr


class _Running:
    """Kept apart from the Runner, so that it can be stopped while that is being destroyed."""

    job: Job[Any] | None = None
    worker: Worker | None = None

    def stop(self) -> None:
        job, worker, self.job, self.worker = self.job, self.worker, None, None
        # The thread must leave the draft before the job takes that away.
        if worker:
            worker.stop()
            worker.deleteLater()
        if job:
            job.close()


class ExportRunner(QObject):
    progressed = Signal(float)
    # What the job returned.
    finished = Signal(object)
    # A message for the user.
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running = running = _Running()
        self.destroyed.connect(lambda: running.stop())
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._send)

    @property
    def busy(self) -> bool:
        return self._running.job is not None

    def start(self, job: Job[Any]) -> None:
        self.cancel()
        self._running.job, self._running.worker = job, (worker := Worker())
        worker.done.connect(self._send)
        worker.failed.connect(self._throw)
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        self._running.stop()

    def _send(self, answer: object = None) -> None:
        self._step(lambda job: job.send(answer))

    def _throw(self, error: Exception, work: object) -> None:
        self._step(lambda job: job.throw(error))

    def _step(self, resume: Callable[[Job[Any]], Any]) -> None:
        job, worker = self._running.job, self._running.worker
        assert job
        assert worker
        try:
            step = resume(job)
        except StopIteration as end:
            self.cancel()
            self.finished.emit(end.value)
        except UserError as error:
            self.cancel()
            self.failed.emit(str(error))
        except Exception:
            self.cancel()
            self.failed.emit(tr("This could not be exported."))
            raise
        else:
            if callable(step):
                worker.submit(step)
            else:
                self._timer.start()
                self.progressed.emit(step)
