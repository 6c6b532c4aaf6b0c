"""Makes .venv and installs requirements.lock into it, with any extras named as arguments.

Shared by the shell scripts and serve.cmd. Once a list is installed this needs no network, until the list changes.
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# Each list is noted here after it is in, so that an interrupted installation is tried again.
INSTALLED = VENV / "installed.json"
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def main(extras: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Python 3.11 以降が必要です。 / MoeMoe Cup needs Python 3.11 or later.")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit(
            "ARM 版の Python では動きません。python.org の「Windows installer (64-bit)」を使ってください。\n"
            "Python for ARM will not do. Take “Windows installer (64-bit)” from python.org."
        )
    if not INSTALLED.exists():
        make_venv()
    elif not PYTHON.exists() or installed().get("python", VERSION) != VERSION:
        # The system's Python was upgraded or removed, and the libraries belong to the old one.
        make_venv("--clear")
    install("requirements", LOCK.read_text(encoding="utf-8"), ["-r", str(LOCK)])
    for extra in extras:
        packages = packages_of(extra)
        install(extra, " ".join(packages), packages)


def make_venv(*options: str) -> None:
    run(
        [sys.executable, "-m", "venv", *options, str(VENV)],
        ".venv を作れませんでした。Debian や Ubuntu では python3-venv が必要です。\n"
        "Could not make .venv. Debian and Ubuntu need the package python3-venv.",
    )
    INSTALLED.write_text(json.dumps({"python": VERSION}), encoding="utf-8")


def installed() -> dict[str, str]:
    return dict(json.loads(INSTALLED.read_text(encoding="utf-8")))


def packages_of(extra: str) -> list[str]:
    import tomllib  # new in 3.11, so not before the version check

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["optional-dependencies"][extra])


def install(name: str, wanted: str, arguments: list[str]) -> None:
    if installed().get(name) == wanted:
        return
    print(f"インストールしています / Installing: {name}", file=sys.stderr, flush=True)
    run(
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments],
        "インストールできませんでした。インターネットにつないで、もう一度実行してください。\n"
        "Could not install. Connect to the internet and run this again.",
    )
    INSTALLED.write_text(json.dumps({**installed(), name: wanted}), encoding="utf-8")


def run(command: list[str], failure: str) -> None:
    if subprocess.run(command).returncode:
        sys.exit(failure)


if __name__ == "__main__":
    main(sys.argv[1:])
