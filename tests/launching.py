"""Starts the real launcher, and uses the site as the browser that it opened."""

import json
import re
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from urllib.request import Request
from uuid import uuid4

from tests.serving import MANAGE, PATIENCE, Site, environment

ACCOUNT = {"username": "はな", "password1": "a long password", "password2": "a long password"}


class Launched(Site):
    def __init__(self, process):
        super().__init__(process, 0)
        self.url, port, self.entrance = re.search(r"(http://127.0.0.1:(\d+))(/\S+)", self.banner).groups()
        self.port = int(port)

    def press(self, page, action, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        return Request(self.url + action, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())

    def send(self, page, action, **fields):
        return self._open(self.press(page, action, **fields))

    def wait_until_back(self):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(OSError):
                if self.get("/laptop/ready/").status == 200:
                    return
            time.sleep(0.2)
        raise AssertionError("The server did not come back.")

    def stop(self):
        self.send(self.get("/laptop/"), "/laptop/stop/")
        output = self.rest_of_output()
        assert (self.process.returncode, "Traceback" in output) == (0, False), output

    def api(self, token, path, body=None, method=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        answer = self._open(Request(f"{self.url}/api/v1/tournaments{path}", data, headers, method=method))
        assert answer.status < 300, answer.text
        return json.loads(answer.text)

    def play_out(self, token, slug):
        """The player whose name sorts first wins each match."""
        while ready := [match for match in self.api(token, f"/{slug}/matches") if match["status"] == "ready"]:
            for match in ready:
                scores = [9 if name == min(match["players"]) else 1 for name in match["players"]]
                result = {"version": match["version"], "entry_id": str(uuid4()), "scores": scores}
                self.api(token, f"/{slug}/matches/{match['id']}/result", result, "PUT")


@contextmanager
def launched(folder, *arguments, command=(*MANAGE, "launch"), env=None, stdin=subprocess.DEVNULL):
    with subprocess.Popen(
        [*command, *arguments],
        cwd=folder,
        env=env or environment(folder, BROWSER="true"),
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            yield Launched(process)
        finally:
            process.kill()
