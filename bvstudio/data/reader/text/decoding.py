"""Bytes to text."""

import codecs
from functools import partial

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
    # Not charset-normalizer, which misreads valid UTF-8 that is dense with signs such as €.
    import chardet

    report.encoding = ""
    detect = partial(chardet.detect, max_bytes=len(data) + 1, compat_names=False)
    name = encoding or detect(data, include_encodings=[*ENCODINGS, *_KINDS_OF_UTF8])["encoding"]
    if not name:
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
