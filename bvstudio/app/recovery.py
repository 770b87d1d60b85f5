"""Keeping unsaved work where it survives a crash or a power cut."""

import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from bvstudio.app.store import Store
from bvstudio.app.worker import Worker
from bvstudio.scenes.file import SUFFIX, save
from bvstudio.scenes.work import Work

_DELAY_MS = 1500


def _lock(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    # A lock is stale only when its process is gone, never by age.
    lock.setStaleLockTime(0)
    return lock


class Recovery(QObject):
    """Each running window has its own copy in `folder`, and holds a lock beside it."""

    def __init__(self, store: Store, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self.folder = store, folder
        self.copy = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self._lock = _lock(self.copy)
        self._lock.tryLock(0)
        self._claims: dict[Path, QLockFile] = {}
        self._kept: object = None
        self.worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        store.changed.connect(self._schedule)

    def orphans(self) -> list[Path]:
        """The copies that no running window owns, newest first. They are this window's from now."""
        with suppress(OSError):
            for copy in self.folder.glob(f"[!.]*{SUFFIX}"):
                if (
                    copy != self.copy
                    and copy not in self._claims
                    and (lock := _lock(copy)).tryLock(0)
                ):
                    self._claims[copy] = lock
            return sorted(self._claims, key=lambda copy: -copy.stat().st_mtime)
        return []

    def adopt(self, copy: Path) -> None:
        """Go on from an orphan, which stays on disk throughout."""
        with suppress(OSError):
            copy.replace(self.copy)
        self._claims.pop(copy).unlock()

    def forget(self, copy: Path) -> None:
        with suppress(OSError):
            copy.unlink()
        self._claims.pop(copy).unlock()

    def keep(self) -> None:
        """Write the unsaved work, or remove the copy if there is none."""
        work = self.store.work if self.store.unsaved else None
        content = work and work.content
        if content != self._kept:
            self._kept = content
            self.worker.submit(lambda tick: self._write(work))

    def close(self) -> None:
        """End in good order: the user has saved the work, or chosen not to."""
        self._timer.stop()
        self.worker.stop()
        self._write(None)
        for lock in (self._lock, *self._claims.values()):
            lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _write(self, work: Work | None) -> None:
        if work:
            save(work, self.copy)
        else:
            with suppress(OSError):
                self.copy.unlink()
