"""Bytes to text, in the encoding that is asked for, or else in the one that Beautiful Soup takes."""

import codecs
import logging
import re
from dataclasses import dataclass

from scoring.spreadsheets.problems import Notice, Unreadable

# Those that a page offers. A command takes any of Python's.
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp932": "Shift JIS (CP932)",
    "cp1252": "Windows-1252",
    "utf-16": "UTF-16",
    "utf-16-be": "UTF-16 BE",
    "euc_jp": "EUC-JP",
    "cp1250": "Windows-1250",
    "cp949": "EUC-KR (CP949)",
    "gb18030": "GB 18030",
    "cp950": "Big5 (CP950)",
}

# It logs that it has replaced characters, which `decode` refuses in its own words.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    notices: tuple[Notice, ...] = ()


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding:
        return _decode_as(data, _codec_called(encoding))
    from bs4 import UnicodeDammit  # Slow to import, and most runs never need it.

    found = UnicodeDammit(data, user_encodings=["utf-8", "cp932", "windows-1252"])
    if found.unicode_markup and found.contains_replacement_characters:
        raise Unreadable("no_plausible_encoding")
    # A byte order comes only from a mark, which Python's plain "utf-16" reads too.
    taken = re.sub("-[bl]e$", "", _codec_called(found.original_encoding or "utf-8"))
    notices = () if taken.startswith("utf") else (Notice("encoding_taken", {"taken": ENCODINGS.get(taken, taken)}),)
    return Decoded(found.unicode_markup or "", taken, notices)


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, errors="replace")
        raise Unreadable("wrong_encoding", row=len(re.split("\r\n|\r|\n", before)), encoding=encoding) from None


def _codec_called(name: str) -> str:
    try:
        codec = codecs.lookup(name).name
        b"probe".decode(codec, errors="replace")  # Fails for codecs that are not for text, such as hex.
    except (LookupError, ValueError):
        raise Unreadable("unknown_encoding", text=name) from None
    # People who say Shift JIS mean Microsoft's, which also has 髙 and ①.
    return "cp932" if codec == "shift_jis" else codec
