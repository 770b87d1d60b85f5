"""Undo and redo."""

from collections import deque

from bvstudio.scenes.work import Work

MAX_UNDO = 200


class History:
    def __init__(self) -> None:
        self.past: deque[Work] = deque(maxlen=MAX_UNDO)
        self.future: list[Work] = []

    def record(self, before: Work) -> None:
        self.past.append(before)
        self.future = []

    def undo(self, now: Work) -> Work:
        self.future.append(now)
        return self.past.pop()

    def redo(self, now: Work) -> Work:
        self.past.append(now)
        return self.future.pop()
