"""A bare HTTP/1.1 client for loopback. A full one would cost more than the server, on the same two cores."""

import asyncio
import gzip
import json
import re
import time
from dataclasses import dataclass
from urllib.parse import urlencode

_HEAD = re.compile(rb"HTTP/1.1 (\d+).*?content-length: (\d+).*?\r\n\r\n", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes
    seconds: float

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.headers.get("content-encoding") else self.body).decode()


class Connection:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, etag: str = "", token: str = "") -> Answer:
        bearer = f"Authorization: Bearer {token}\r\n" if token else ""
        return await self._ask("GET", path, bearer + (f"If-None-Match: {etag}\r\n" if etag else ""))

    async def post(self, path: str, extra: str = "", **fields: object) -> Answer:
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})
        headers = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        return await self._ask("POST", path, extra + headers, body)

    async def call(self, method: str, path: str, token: str, **body: object) -> Answer:
        text = json.dumps(body)
        headers = f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\nContent-Length: {len(text)}\r\n"
        return await self._ask(method, path, headers, text)

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def _ask(self, method: str, path: str, extra: str, body: str = "") -> Answer:
        started = time.perf_counter()
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        common = f"Host: 127.0.0.1:{self.port}\r\nAccept-Encoding: gzip\r\nAccept-Language: ja\r\nCookie: {cookies}\r\n"
        writer.write(f"{method} {path} HTTP/1.1\r\n{common}{extra}\r\n{body}".encode())
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = [(name.lower(), value.strip()) for name, _, value in (line.partition(": ") for line in lines)]
        self.cookies |= dict(value.partition(";")[0].split("=", 1) for name, value in pairs if name == "set-cookie")
        status, headers = int(first.split()[1]), dict(pairs)
        content = await reader.readexactly(0 if status == 304 else int(headers.get("content-length", 0)))
        return Answer(status, headers, content, time.perf_counter() - started)


async def flood(port: int, path: str, seconds: float, connections: int = 16) -> int:
    """How many answers came. They are only counted, so that the client is not what limits the rate."""
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\nAccept-Language: ja\r\n\r\n"
    loop, end = asyncio.get_running_loop(), time.perf_counter() + seconds
    askers = [_Asker(request.encode(), end, loop.create_future()) for _ in range(connections)]
    for asker in askers:
        await loop.create_connection(lambda asker=asker: asker, "127.0.0.1", port)
    await asyncio.wait_for(asyncio.gather(*(asker.done for asker in askers)), seconds + 60)
    return sum(asker.answered for asker in askers)


class _Asker(asyncio.Protocol):
    def __init__(self, request: bytes, end: float, done: asyncio.Future[None]) -> None:
        self.request, self.end, self.done = request, end, done
        self.received, self.answered = b"", 0

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        transport.write(self.request)

    def data_received(self, data: bytes) -> None:
        self.received += data
        head = _HEAD.match(self.received)
        if head is None or len(self.received) < head.end() + int(head[2]):
            return
        self.received, self.answered = b"", self.answered + (head[1] == b"200")
        if time.perf_counter() < self.end:
            self.transport.write(self.request)
        else:
            self.transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self.done.set_result(None)
