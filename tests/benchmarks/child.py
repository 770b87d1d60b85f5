"""What runs in a new process. It prints its processor time and peak memory in MB, then ends."""

import os
import sys
import time
from pathlib import Path


def peak_memory():
    # ru_maxrss would count the memory of the process that started this one.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def report_when_painted(kind, ready):
    """End the process once a widget of this kind has painted while it is `ready`."""
    from PySide6.QtCore import QTimer

    def report():
        print(time.process_time(), peak_memory(), flush=True)
        os._exit(0)

    def paint(widget, event, usual=kind.paintEvent):
        usual(widget, event)
        if ready(widget):
            QTimer.singleShot(0, report)

    kind.paintEvent = paint


def bare():
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks.bare import Bare

    application = QApplication([])
    report_when_painted(Bare, bool)
    _window = Bare((1360, 820))
    application.exec()


def bvstudio(*words):
    from bvstudio.cli import main, window

    def watch(usual=window.check_display):
        """Qt loads no sooner than in the command: it reads the source of every later import."""
        usual()
        from bvstudio.figures.canvas import Canvas

        report_when_painted(Canvas, lambda canvas: canvas.outcome)

    window.check_display = watch
    main(words)


if __name__ == "__main__":
    {"bare": bare, "bvstudio": bvstudio}[sys.argv[1]](*sys.argv[2:])
