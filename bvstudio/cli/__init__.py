"""The command line. Only the commands that draw import Qt."""

import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import pairwise

from bvstudio.notices import UserError
from bvstudio.text import LANGUAGES, set_language

# Each command's module under bvstudio.cli, which has a function of the command's name.
COMMANDS = {
    "demos": "printing",
    "lessons": "printing",
    "compute": "printing",
    "table": "printing",
    "export": "exporting",
    "worksheet": "exporting",
    "associate": "association",
}


def _print_mistake(text: str) -> None:
    print(f"bvstudio: {text}", file=sys.stderr)


def main(argv: Sequence[str] | None = None, tell: Callable[[str], None] = _print_mistake) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["--dump-sheet"]:
        # A frozen app has no Python to read a workbook with, so it starts itself.
        import_module("bvstudio.data.reader.workbook.sheet_dump").main()
        return 0
    # The fits are small, so more threads only cost time. NumPy reads this as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Windows gives a windowed program none.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # The language is needed before parsing, for the parser's own messages.
    for code in LANGUAGES:
        if f"--lang={code}" in words or ("--lang", code) in pairwise(words):
            set_language(code)
    if len(words) > 2 and words[0] == "--lang" and words[2] in COMMANDS:
        words = words[2:] + words[:2]
    command = words.pop(0) if words and words[0] in COMMANDS else "window"
    try:
        module = import_module(f"bvstudio.cli.{COMMANDS.get(command, command)}")
        getattr(module, command)(words)
        sys.stdout.flush()
    except UserError as error:
        tell(str(error))
        return 2
    except OSError as error:
        if not _closed_pipe(error):
            raise
        # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
