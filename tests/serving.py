"""Starts the real `serve` on loopback, and browses it with the standard library."""

import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# Only so that a hang ends as a failure.
PATIENCE = 120


def manage_after(statements):
    """`manage.py`, in a Python that has run these statements first."""
    program = f"import sys; sys.path.insert(0, {str(ROOT)!r}); {statements}; from tournament.cli import main; main()"
    return sys.executable, "-c", program


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(folder, **variables):
    """A user's environment with its data in `folder`, on SQLite unless told otherwise."""
    ours = ("MOEMOE_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"MOEMOE_DATA": str(folder / "data")} | variables


def manage(folder, *arguments, stdin=None, command=MANAGE, **variables):
    """Run a command to its end."""
    env = environment(folder, **variables)
    return subprocess.run(
        [*command, *arguments],
        input=stdin,
        cwd=folder,
        env=env,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def refusal(result):
    """What a command said as it refused."""
    assert result.returncode == 2, result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


@dataclass
class Answer:
    status: int
    headers: object
    text: str
    url: str


class Site:
    """A running server, and one visitor's cookies."""

    def __init__(self, process, port):
        self.process = process
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.banner = self._read_banner()
        # Read all the while, or a server with much to log would block on a full pipe.
        self._log = []
        self._reader = threading.Thread(target=self._log.extend, args=[process.stdout], daemon=True)
        self._reader.start()

    @property
    def join_path(self):
        found = re.search(r"/join/\S+", self.banner)
        return found and found[0]

    def get(self, path, headers=None):
        return self._open(Request(self.url + path, headers=headers or {}))

    def submit(self, path, fields, headers=None):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path, headers).text)[1]
        body = urlencode(fields | {"csrfmiddlewaretoken": token}).encode()
        return self._open(Request(self.url + path, body, headers or {}))

    def rest_of_output(self):
        """Returns only when the server and all of its workers have gone, since they share the pipe."""
        self._reader.join(PATIENCE)
        assert not self._reader.is_alive(), "The server or one of its workers is still running."
        self.process.wait(PATIENCE)
        return "".join(self._log)

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.headers, response.read().decode(), response.url)

    def _read_banner(self):
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        text = ""
        try:
            for line in self.process.stdout:
                text += line
                if "Ctrl-C" in line:
                    return text
        finally:
            watchdog.cancel()
        raise AssertionError(f"serve did not start:\n{text}")


@contextmanager
def serving(folder, *arguments, command=MANAGE, port=None, **variables):
    port = port or free_port()
    with subprocess.Popen(
        [*command, "serve", "--port", str(port), *arguments],
        cwd=folder,
        env=environment(folder, **variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # Its own group, so that a test can press Ctrl-C as a terminal does.
        start_new_session=True,
    ) as process:
        site = None
        try:
            yield (site := Site(process, port))
        finally:
            process.terminate()
            if site:
                site.rest_of_output()
