"""Running an export in a terminal."""

import sys
from collections.abc import Callable

from bvstudio.cli.display import check_drawing
from bvstudio.cli.progress import computing, watched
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
    def work(show: Callable[[str], None]) -> None:
        done = ""

        def progress(share: float) -> None:
            nonlocal done
            show(done := tr("Writing {share:.0%}", share=share))

        # A lesson's step is computed as its page is written. A tick of 0 or 1 tells nothing.
        run_out(job, progress, lambda s: show(f"{done} ({computing(s)})" if 0 < s < 1 else done))

    watched(work)
