"""Bytes to text."""

from bvstudio.data.reader.report import Report
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

# Python's names, and the names that people know.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16LE",
    "gb18030": "GBK (GB18030)",
    "cp950": "Big5",
    "cp1252": "Windows-1252",
}


def decode(data: bytes, encoding: str | None, report: Report) -> str:
    report.encoding = encoding or ""
    if encoding:
        try:
            return data.decode(encoding)
        except UnicodeError:
            message = tr(
                "The file is not {encoding} text. Choose another encoding.",
                encoding=ENCODINGS.get(encoding, encoding),
            )
            raise UserError(message, "encoding") from None

    from charset_normalizer import from_bytes

    # Tables are full of signs, which the usual threshold takes for a wrong decoding.
    match = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=10.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise not_a_table()
    report.encoding = match.encoding
    if not match.encoding.startswith("utf"):
        report.say(
            "encoding_guessed",
            N_("The text is read as {encoding}. If letters look wrong, choose another encoding."),
            encoding=ENCODINGS.get(match.encoding, match.encoding),
        )
    return str(match)


def not_a_table() -> UserError:
    return UserError(
        tr(
            "This is not a table, or its encoding is unknown. "
            "Tables can be CSV, TSV, aligned text, xlsx, xls or ods."
        )
    )
