"""Starts what `benchmarks.site` compares: the release, the working tree, and a bare Django view."""

import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.serving import PATIENCE, ROOT, environment, free_port, serving
from tournament.hosting.network import is_listening

RELEASE = "e91c601"
HERE = Path(__file__).parent


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def processor_seconds(self) -> float:
        threads = [file for process in self._processes() for file in process.glob("task/*/schedstat")]
        return sum(int(file.read_text().split()[0]) for file in threads) / 1e9

    def peak_megabytes(self) -> float:
        """With its workers, so that pages which they share count twice."""
        peaks = [re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0] for process in self._processes()]
        return sum(map(int, peaks)) / 1024

    def _processes(self) -> list[Path]:
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return [
            Path(f"/proc/{pid}") for pid in [self.pid, *(pid for file in lists for pid in file.read_text().split())]
        ]


@dataclass(frozen=True)
class Tree:
    """One version of the code, with a folder to work in."""

    code: Path
    folder: Path

    @classmethod
    def released(cls, folder: Path) -> "Tree":
        subprocess.run(["git", "archive", "--output", folder / "release.tar", RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(folder / "release.tar", folder / "release")
        return cls(folder / "release", folder / "theirs")

    def make_events(self, slugs: list[str]) -> dict[str, Any]:
        self._python(self.code / "manage.py", "migrate")
        script = f"import runpy; runpy.run_path({str(HERE / 'fields.py')!r})['main'](*{slugs!r})"
        return json.loads(self._python(self.code / "manage.py", "shell", "-v0", "-c", script))

    def make_organiser(self) -> str:
        """In a new database. Gives their API token."""
        self._python(self.code / "manage.py", "migrate")
        script = "from tournament.services import tokens; print(tokens.issue(User.objects.create_user('organiser')))"
        return self._python(self.code / "manage.py", "shell", "-v0", "-c", script).strip()

    def copy_events(self, source: "Tree") -> None:
        shutil.copytree(source.folder, self.folder)
        self._python(self.code / "manage.py", "migrate")

    def requests_at_the_limits(self) -> dict[str, float]:
        output = self._python("-P", HERE / "limits.py", "--json", MOEMOE_DATA=str(self.folder / "limits"))
        return json.loads(output.splitlines()[-1])

    @contextmanager
    def served(self) -> Iterator[Server]:
        with serving(self.folder, command=(sys.executable, str(self.code / "manage.py"))) as site:
            yield Server(site.port, site.process.pid)

    def _python(self, *arguments: str | Path, **variables: str) -> str:
        self.folder.mkdir(exist_ok=True)
        variables = environment(self.folder, PYTHONPATH=str(self.code), **variables)
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=variables, encoding="utf-8")


@contextmanager
def bare_django() -> Iterator[Server]:
    """On granian, with as many threads as `serve` lets into Django."""
    port, end = free_port(), time.monotonic() + PATIENCE
    options = f"--interface wsgi --http 1 --no-ws --no-log --blocking-threads 4 --host 127.0.0.1 --port {port}"
    command = [sys.executable, "-m", "granian", *options.split(), "benchmarks.bare:application"]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            while not is_listening("127.0.0.1", port):
                if process.poll() is not None or time.monotonic() > end:
                    sys.exit("The bare Django view did not start.")
                time.sleep(0.1)
            yield Server(port, process.pid)
        finally:
            process.terminate()
