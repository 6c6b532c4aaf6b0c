"""Builds the wheel, installs it in an empty environment and serves from another folder.

It downloads the dependencies, so .ci/run runs it and pytest does not: python -m tests.check_wheel
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.serving import ROOT, serving


def build(folder):
    # By way of the source distribution, which checks that too.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, stdout=subprocess.DEVNULL)
    (wheel,) = folder.glob("*.whl")
    return wheel


def check_nothing_is_left_out(wheel):
    folders = ("docs", "games", "scoring", "templates", "tournament")
    sources = [file for top in folders for file in (ROOT / top).rglob("*")]
    names = {file.relative_to(ROOT).as_posix() for file in sources if file.is_file() and file.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as archive:
        packed = {re.sub("^tournament/(?=docs/|templates/)", "", name) for name in archive.namelist()}
    assert names <= packed, f"Not in the wheel: {sorted(names - packed)}"


def install(wheel, folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", wheel], check=True)
    return folder / "bin/moemoe"


def check_it_serves_a_styled_japanese_page(site):
    page = site.get("/t/glasses-2002/?lang=ja")
    assert page.status == 200, page.status
    assert "勝点" in page.text, "The page is not in Japanese."
    sheets = re.findall(r'href="(/static/[^"]+\.css[^"]*)"', page.text)
    assert sheets, "The page has no style sheet."
    for sheet in sheets:
        assert site.get(sheet).headers.get_content_type() == "text/css", sheet
    assert "主催者ガイド" in site.get("/help/organiser/?lang=ja").text, "The help is missing."


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        wheel = build(folder / "dist")
        check_nothing_is_left_out(wheel)
        with serving(folder, command=[install(wheel, folder / "environment")]) as site:
            check_it_serves_a_styled_japanese_page(site)
    print(f"{wheel.name} serves a styled Japanese page.")


if __name__ == "__main__":
    main()
