"""Builds the portable zip, on Linux or macOS: conda-forge's Python for Windows, the locked wheels, and ours."""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from argparse import ArgumentParser
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
UV = Path(sys.executable).with_name("uv")
PYTHON = "3.12"
LARGEST_ZIP = 100_000_000
# Of Python's own files. Tk is for desktop windows.
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "*.pdb", "site-packages", "test", "ensurepip", "idlelib", "lib2to3", "venv"),
    *("tkinter", "turtledemo", "_tkinter.pyd", "_test*.pyd"),
)


def main() -> None:
    parser = ArgumentParser(prog="package-windows", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the zip")
    folder = parser.parse_args().folder.resolve()
    if not shutil.which("micromamba"):
        sys.exit("micromamba is not on PATH. It fetches Python for Windows.")
    folder.mkdir(parents=True, exist_ok=True)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        portable = work / "MoeMoe Cup"
        add_python(work / "conda", portable)
        add_packages(work / "dist", portable / "python/Lib/site-packages")
        for file in ("MoeMoe Cup.cmd", "README.txt"):
            (portable / file).write_text((HERE / file).read_text("utf-8"), "utf-8", newline="\r\n")
        archive = Path(shutil.make_archive(str(work / f"moemoe-cup-{version}-windows"), "zip", work, portable.name))
        if (size := archive.stat().st_size) >= LARGEST_ZIP:
            sys.exit(f"The zip would be {size / 1e6:.0f} MB, and must be under {LARGEST_ZIP / 1e6:.0f}.")
        print(f"{shutil.move(archive, folder / archive.name)} ({size / 1e6:.0f} MB)")


def add_python(conda: Path, portable: Path) -> None:
    platform = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", "--no-pyc", "--prefix", conda, *platform, f"python={PYTHON}")
    python = portable / "python"
    for part in ("DLLs", "Lib"):
        shutil.copytree(conda / part, python / part, ignore=UNUSED)
    # Beside python.exe, where Windows looks first. conda would put their folder on PATH.
    for file in (conda / "python.exe", *conda.glob("*.dll"), *conda.glob("Library/bin/*.dll")):
        if not file.name.startswith(("tcl", "tk")):
            shutil.copy(file, python)
    add_licences(conda, portable / "licences")


def add_licences(conda: Path, licences: Path) -> None:
    """Those of Python and its libraries. Each wheel brings its own."""
    licences.mkdir()
    lines = []
    for record in sorted(conda.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        lines.append(f"{package['name']} {package['version']}: {package['license']}\r\n")
        if (texts := Path(package["extracted_package_dir"]) / "info/licenses").is_dir():
            shutil.copytree(texts, licences / package["name"])
    (licences / "README.txt").write_text("".join(lines), "utf-8")


def add_packages(dist: Path, target: Path) -> None:
    run(UV, "build", "--quiet", "--wheel", "--out-dir", dist, ROOT)
    install = [UV, "pip", "install", "--quiet", "--target", target, "--link-mode", "copy", "--only-binary", ":all:"]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    run(*install, "--require-hashes", "--requirements", ROOT / "requirements.lock")
    run(*install, "--no-deps", *dist.glob("*.whl"))
    # Commands for this machine, and a note of this machine's paths.
    shutil.rmtree(target / "bin")
    for note in target.glob("*.dist-info/direct_url.json"):
        note.unlink()
    # Explorer unpacks small files slowly, and these are thousands.
    for tests in list(target.glob("numpy/**/tests")):
        shutil.rmtree(tests, ignore_errors=True)
    for language in list(target.glob("django/**/locale/*/")):
        if language.name not in ("en", "ja"):
            shutil.rmtree(language)


def run(*command: str | Path) -> None:
    if subprocess.run(command).returncode:
        sys.exit(f"{Path(command[0]).name} failed.")


if __name__ == "__main__":
    main()
