"""Writing a file so that it is either whole or untouched."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bvstudio.notices import UserError
from bvstudio.text import tr


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft path beside `path`, and move it into place only if the block succeeds."""
    target = Path(os.path.realpath(path))
    # The draft keeps the ending, by which some libraries choose their format.
    draft = target.parent / f".bvstudio-{secrets.token_hex(6)}{path.suffix}"
    try:
        if not target.parent.is_dir():
            raise UserError(tr("The folder {folder} does not exist.", folder=path.parent))
        if target.exists() and not os.access(target, os.W_OK):
            raise UserError(tr("{file} is read-only.", file=path))
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise UserError(
            tr("Could not write {file}: {cause}.", file=path, cause=error.strerror or error)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
