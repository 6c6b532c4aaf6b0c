"""A zip file that is sent while it is made: a large event takes longer than a proxy waits in silence."""

import io
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from tournament.publishing.site import File


class _Pipe(io.RawIOBase):
    """It cannot seek, which tells ZipFile never to go back."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: Any) -> int:
        self.written += data
        return len(data)

    def drain(self) -> bytes:
        data, self.written = self.written, bytearray()
        return bytes(data)


def zipped(files: Iterable[File], folder: str) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(f"{folder}/{name}", content)
            # ZipFile's default is readable by its owner alone, which a web server then refuses.
            archive.filelist[-1].external_attr = 0o100644 << 16
            yield pipe.drain()
    yield pipe.drain()
