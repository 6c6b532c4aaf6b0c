"""Unpacks the Windows zip under wine, plays an event to its champion, stops it, and starts it again.

It takes minutes and needs wine, so neither pytest nor .ci/run runs it: scripts/try-windows ZIP
"""

import os
import re
import socket
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.launching import ACCOUNT, launched

# Wheels built with Rust ask for this, and wine 8 has only the older name.
RANDOM_BYTES = """
unsigned char __stdcall SystemFunction036(void *, unsigned long);
__declspec(dllexport) int __stdcall ProcessPrng(void *to, unsigned long long n) { return SystemFunction036(to, n); }
"""
EVENT = {
    "slug": "cup",
    "name": "年末杯",
    "game": "moemoe",
    "players": list("あいうえおかきく"),
    "stages": [{"format": "league", "groups": 2}, {"format": "knockout"}],
}


def prepare_wine(prefix):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MOEMOE_", "DATABASE_URL"))}
    env |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=", "LC_ALL": "C.UTF-8"}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True, stderr=subprocess.DEVNULL)
    dll = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    build = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-o", dll, "-ladvapi32"]
    subprocess.run(build, input=RANDOM_BYTES, text=True, check=True)
    return env


def unpack(archive, folder):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    # wine crashes in it. Python does without.
    (folder / "MoeMoe Cup/python/DLLs/_wmi.pyd").unlink()
    return folder / "MoeMoe Cup"


def double_click(folder, env):
    return launched(folder, "--no-browser", command=["wine", "cmd", "/c", "MoeMoe Cup.cmd"], env=env)


def play_an_event(site):
    join = site.get(site.entrance).url.removeprefix(site.url)
    assert "大会を作る" in site.submit(join, ACCOUNT, {"Accept-Language": "ja"}).text
    token = re.search(r'id="new-token">(.+?)<', site.submit("/organise/api-tokens/", {"label": "wine"}).text)[1]
    site.api(token, "", EVENT)
    site.play_out(token, "cup")
    assert site.api(token, "/cup")["champion"] == "あ"
    for page in ("/t/cup/report/", "/t/cup/event.ics", "/organise/t/cup/", "/people/", "/help/", "/laptop/check/"):
        assert site.get(page).status == 200, page
    for file, start in {"/t/cup/card.png": b"\x89PNG", "/organise/t/cup/data/site.zip": b"PK"}.items():
        assert site.opener.open(site.url + file).read().startswith(start), file
    return token


def back_up_and_restore(site, token):
    assert site.opener.open(site.press(site.get("/laptop/"), "/laptop/backup/")).read().startswith(b"SQLite")
    page = site.get("/laptop/restore/")
    site.api(token, "", EVENT | {"slug": "mistake"})
    page = site.send(page, "/laptop/restore/", automatic=re.search(r'value="(\d[^"]+sqlite3)"', page.text)[1])
    site.send(page, "/laptop/restore/confirm/", mark=re.search(r'name="mark" value="(\d+)"', page.text)[1])
    site.wait_until_back()
    assert (site.get("/t/mistake/").status, site.api(token, "/cup")["champion"]) == (404, "あ")


def main(archive):
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 8000)):
        env = prepare_wine(prefix := Path(name) / "wine")
        try:
            folder = unpack(archive, prefix / "drive_c/大会 の 道具")
            with double_click(folder, env) as site:
                assert site.port != 8000, "It did not step aside for the program on its port."
                token = play_an_event(site)
                with double_click(folder, env) as second:
                    assert (second.port, second.entrance, second.process.wait(60)) == (site.port, site.entrance, 0)
                site.stop()
            assert not list(folder.rglob("*.sqlite3")), "Data was kept inside the unzipped folder."
            with double_click(unpack(archive, prefix / "drive_c/新しい 版"), env) as site:
                site.get(site.entrance)
                assert site.api(token, "/cup")["champion"] == "あ"
                back_up_and_restore(site, token)
                site.stop()
        finally:
            subprocess.run(["wineserver", "--kill"], env=env)
    print(f"{archive.name}: an event was played to its champion, and was there after a restart and a restore.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit("usage: scripts/try-windows ZIP"))
