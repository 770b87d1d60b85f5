"""Bytes to text."""

import codecs

from bvstudio.data.reader.limits import refusal
from bvstudio.data.reader.report import Report
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

# Python's names, and the names that people know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16LE",
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
}
_KINDS_OF_UTF8 = ("ascii", "utf-8-sig")


def decode(data: bytes, encoding: str | None, report: Report) -> str:
    report.encoding = ""
    if not (name := encoding or _detect(data)):
        raise refusal("format")
    shown = codecs.lookup(name).name
    report.encoding = shown = "UTF-8" if shown in _KINDS_OF_UTF8 else ENCODINGS.get(shown, name)
    if not encoding and not shown.startswith("UTF"):
        hint = N_("The text is read as {encoding}. If letters look wrong, choose another encoding.")
        report.say("encoding_guessed", hint, encoding=shown)
    try:
        return data.decode(name)
    except UnicodeError:
        message = tr("The file is not {encoding} text. Choose another encoding.", encoding=shown)
        raise UserError(message, "encoding") from None


def _detect(data: bytes) -> str | None:
    # Not charset-normalizer, which misreads valid UTF-8 that is dense with signs such as €.
    import chardet

    names, size = [*ENCODINGS, *_KINDS_OF_UTF8], len(data) + 1
    found = chardet.detect(data, include_encodings=names, max_bytes=size, compat_names=False)
    return found["encoding"]
