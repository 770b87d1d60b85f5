"""Running an export in a terminal."""

import signal
import sys

from bvstudio.cli.display import check_drawing
from bvstudio.export.jobs import Job, run_out
from bvstudio.text import language, tr


def start_drawing() -> None:
    check_drawing()
    from bvstudio.figures.kit.fonts import has_chinese_font
    from bvstudio.figures.offscreen import ensure_application

    ensure_application()
    if language() == "zh_CN" and not has_chinese_font():
        warning = tr(
            "No installed font has Chinese characters. Install one, such as fonts-noto-cjk."
        )
        print(f"bvstudio: {warning}", file=sys.stderr)


def run_watched(job: Job[None]) -> None:
    """With its progress, if someone is there to see it."""
    watched = sys.stderr.isatty()

    def progress(share: float) -> None:
        if watched:
            print(f"\r{share:4.0%}", end="", file=sys.stderr, flush=True)

    # Being told to end should clear the drafts away, as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run_out(job, progress)
    finally:
        signal.signal(signal.SIGTERM, before)
        if watched:
            print("\r    \r", end="", file=sys.stderr)
