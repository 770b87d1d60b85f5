"""Paths as users type them, and writing a file so that it is either whole or untouched."""

import os
import platform
import re
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bvstudio.notices import UserError
from bvstudio.text import tr

# A draft's name says which machine and process write it, since a folder may be shared.
_MACHINE = f"{zlib.crc32(os.fsencode(platform.node())):08x}"
_DRAFT = re.compile(r"\.bvstudio-(?:([0-9a-f]{8})-([0-9]{1,9})-)?[0-9a-f]{12}(?:\.\w+)?")
_DAY = 86_400


def expand_home(typed: str) -> str:
    """Windows' shells leave ~ to the program. A name such as ~$book.xlsx is no user's folder."""
    return os.path.expanduser(typed) if re.match(r"~($|[/\\])", typed) else typed


def cause_of(error: OSError) -> str:
    """Windows says only "Access is denied" of a file that another program holds open."""
    denied = sys.platform == "win32" and isinstance(error, PermissionError)
    if denied and os.path.isfile(error.filename2 or error.filename or ""):
        return tr("it is protected, or open in a program such as Excel. Close it and try again")
    return error.strerror or str(error)


@contextmanager
def replacing(path: Path, tidy: bool = True) -> Iterator[Path]:
    """Give a draft path beside `path`, and move it into place only if the block succeeds.

    With `tidy`, the drafts that killed processes have left in that folder go first.
    """
    target = Path(os.path.realpath(path))
    # The draft keeps the ending, by which some libraries choose their format.
    name = f".bvstudio-{_MACHINE}-{os.getpid()}-{secrets.token_hex(6)}{path.suffix}"
    draft = target.parent / name
    try:
        if not target.parent.is_dir():
            raise UserError(tr("The folder {folder} does not exist.", folder=path.parent))
        check_replaceable(path)
        if tidy:
            _clear_drafts(target.parent)
        draft.touch(exist_ok=False)
        yield draft
        flush(draft)
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        message = tr("Could not write {file}: {cause}.", file=path, cause=cause_of(error))
        raise UserError(message) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_replaceable(path: Path) -> None:
    if not os.path.exists(path):
        return
    if os.path.isdir(path):
        raise UserError(tr("{file} is a folder.", file=path))
    if not os.path.isfile(path):
        raise UserError(tr("{file} is not a file.", file=path))
    if not os.access(path, os.W_OK):
        raise UserError(tr("{file} is read-only.", file=path))


def flush(draft: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def same_file(one: Path, other: Path) -> bool:
    """Whether both exist and are one file, by whatever links or spellings."""
    with suppress(OSError):
        return one.samefile(other)
    return False


def _clear_drafts(folder: Path) -> None:
    with suppress(OSError):
        for match in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):
            with suppress(OSError):
                if _abandoned(folder / match[0], match[1], match[2]):
                    (folder / match[0]).unlink()


def _abandoned(draft: Path, machine: str | None, process: str) -> bool:
    if machine != _MACHINE:
        return time.time() - draft.stat().st_mtime > _DAY
    from psutil import pid_exists

    return not pid_exists(int(process))
