"""Keeping unsaved work where it survives a crash or a power cut."""

import threading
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


def _state(work: Work | None) -> object:
    return work and (work.content, work.screen)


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
        # What the copy should hold, and what it does hold. Either thread may write it.
        self._wanted: Work | None = None
        self._kept: object = None
        self._writing = threading.Lock()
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
        with self._writing, suppress(OSError):
            # A write that is under way or waiting must not put the work before it in its place.
            self._wanted = self.store.work
            copy.replace(self.copy)
            self._kept = _state(self._wanted)
        self._claims.pop(copy).unlock()

    def forget(self, copy: Path) -> None:
        with suppress(OSError):
            copy.unlink()
        self._claims.pop(copy).unlock()

    def keep(self) -> None:
        """Write the unsaved work, or remove the copy if there is none."""
        self._wanted = self.store.work if self.store.unsaved else None
        if self.worker.busy or _state(self._wanted) != self._kept:
            self.worker.submit(lambda tick: self._write())

    def keep_now(self) -> bool:
        """Write at once. Returns whether a file or the copy holds the work as it is."""
        try:
            self._wanted = self.store.work if self.store.unsaved else None
            self._write()
        except Exception:  # This runs while an error is reported, and must not raise another.
            return False
        return True

    def close(self) -> None:
        """End in good order: the user has saved the work, or chosen not to."""
        self._timer.stop()
        self.worker.stop()
        self._wanted = None
        self._write()
        for lock in (self._lock, *self._claims.values()):
            lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _write(self) -> None:
        with self._writing:
            work = self._wanted
            if work is None:
                with suppress(OSError):
                    self.copy.unlink()
            elif _state(work) != self._kept or not self.copy.exists():
                self.folder.mkdir(parents=True, exist_ok=True)
                save(work, self.copy)
            self._kept = _state(work)
