"""Unexpected errors: logged, and worded for one line."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bvstudio.text import shorten, tr

_MAX_LOG_BYTES = 1_000_000


def log_error(error: BaseException, folder: Path, demo_id: str, safe: bool) -> tuple[str, str]:
    """Add the error to errors.log. Returns the line to show, and the details to copy.

    `safe` says whether a file or the recovery copy holds the work as it is now.
    """
    head = f"{datetime.now():%Y-%m-%d %H:%M:%S} {demo_id}, Python {platform.python_version()}"
    details = f"{head} on {platform.platform()}\n{''.join(traceback.format_exception(error))}"
    log = folder / "errors.log"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _MAX_LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(details + "\n")
    cause = shorten(f"{type(error).__name__}: {error}", 90)
    if not safe:
        return tr(
            "Something went wrong, and your work is not saved ({cause}).", cause=cause
        ), details
    return tr("Something went wrong, but your work is safe ({cause}).", cause=cause), details
