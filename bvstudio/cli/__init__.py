"""The command line. Only the commands that draw import Qt."""

import io
import os
import sys
from collections.abc import Sequence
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
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["--dump-sheet"]:
        # A frozen app has no Python to read a workbook with, so it starts itself.
        import_module("bvstudio.data.reader.workbook.sheet_dump").main()
        return 0
    # The fits are small, so more threads only cost time. NumPy reads this as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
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
        print(f"bvstudio: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
