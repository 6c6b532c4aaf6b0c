"""Bytes to text: a BOM, else UTF-8, else whichever of CP932 and Windows-1252 reads as plausible text."""

import codecs
import re
from dataclasses import dataclass

from scoring.spreadsheets.plausibility import oddness_as_japanese, oddness_as_western
from scoring.spreadsheets.problems import Notice, Unreadable

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LEGACY = {"cp932": oddness_as_japanese, "cp1252": oddness_as_western}
TOO_ODD = 0.5


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    notices: tuple[Notice, ...] = ()


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    encoding = _codec_called(encoding) if encoding else _evident_encoding(data)
    if encoding is None:
        return _most_plausible(data)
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


def _evident_encoding(data: bytes) -> str | None:
    for bom, encoding in BOMS.items():
        if data.startswith(bom):
            return encoding
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(data) / 10:
        return "utf-16-le" if odd_zeros > even_zeros else "utf-16-be"
    return "utf-8" if _is_mostly_utf8(data) else None


def _is_mostly_utf8(data: bytes) -> bool:
    """A damaged UTF-8 file should be refused at the damage, not read as something else."""
    readable = data.decode("utf-8", errors="ignore")
    damaged_bytes = len(data) - len(readable.encode())
    wide_characters = len(readable) - len(readable.encode("ascii", errors="ignore"))
    return wide_characters >= 2 * damaged_bytes


def _most_plausible(data: bytes) -> Decoded:
    readings = {}
    for encoding, oddness in LEGACY.items():
        try:
            readings[encoding] = oddness(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    plausible = sorted((name for name in readings if readings[name] < TOO_ODD), key=readings.__getitem__)
    if not plausible:
        raise Unreadable("no_plausible_encoding")
    taken, *others = plausible
    notices = tuple(Notice("two_encodings", {"taken": taken, "other": other}) for other in others)
    return Decoded(data.decode(taken), taken, notices)
