"""Writing a set of files so that it arrives whole, in place of the whole of an earlier one."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from bvstudio.export.jobs import Job, aside
from bvstudio.files import cause_of, check_replaceable, flush, replacing
from bvstudio.notices import UserError
from bvstudio.text import tr


def write_all(
    paths: Sequence[Path], earlier: Sequence[Path], write: Callable[[int, Path], Job[object]]
) -> Job[None]:
    """`write(index, draft)` fills each file's draft. At the end the drafts move into place, and
    what remains of the `earlier` set goes.
    """
    for path in earlier:
        check_replaceable(path)
    with ExitStack() as drafts:
        for index, path in enumerate(paths):
            draft = drafts.enter_context(replacing(path, tidy=index == 0))
            yield from write(index, draft)
            # A full disk must show before any file has moved.
            yield from aside(lambda _: flush(draft))  # noqa: B023

        def finish() -> None:
            drafts.close()
            _remove(set(earlier) - set(paths))

        yield from aside(lambda _: finish())


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            message = tr("Could not remove {file}: {cause}.", file=path, cause=cause_of(error))
            raise UserError(message) from error


def existing(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if os.path.lexists(path)]


def existing_numbered(folder: Path, before: str, number: str, after: str) -> list[Path]:
    """The files named `before + number % n + after` for an n from 1, in order, over any gaps."""
    found = set()
    with suppress(OSError):
        for name in map(str.lower, os.listdir(folder)):
            digits = name.removeprefix(before.lower()).removesuffix(after.lower())
            if digits.isdecimal() and int(digits):
                found.add(int(digits))
    # Only the file system knows whether letter case matters.
    return existing(folder / (before + number % n + after) for n in sorted(found))


def earlier_message(files: Sequence[Path]) -> str:
    if len(files) == 1:
        return tr("{file} exists already.", file=files[0].name)
    return tr(
        "An earlier set of {count} files exists, from {first} to {last}.",
        count=len(files),
        first=files[0].name,
        last=files[-1].name,
    )
