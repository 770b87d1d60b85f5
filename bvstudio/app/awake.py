"""Keeping the display awake."""

import threading


class WakeLock:
    """The system is asked on a thread, because a desktop may be slow to answer."""

    def __init__(self) -> None:
        self._released: threading.Event | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and self._released is None:
            self._released = threading.Event()
            threading.Thread(target=_stay_awake, args=(self._released,), daemon=True).start()
        elif not wanted and self._released:
            self._released.set()
            self._released = None


def _stay_awake(until: threading.Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        until.wait()
