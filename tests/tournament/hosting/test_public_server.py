"""The guide's own command, variables and Caddyfile, behind a real Caddy on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

from tests.serving import PATIENCE, ROOT, free_port, manage, serving

GUIDE = (ROOT / "docs/public-server.md").read_text("utf-8")
ACCOUNT = {"username": "hana", "password1": "a long password", "password2": "a long password"}


def blocks(text):
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def test_the_japanese_guide_gives_the_same_commands_and_files():
    assert blocks((ROOT / "docs/public-server.ja.md").read_text("utf-8")) == blocks(GUIDE)
    assert len(blocks(GUIDE)) == 5


@contextmanager
def caddy(folder, http, https, upstream):
    """Gives the certificate to trust. Only the ports, the name and the source of certificates differ from the guide."""
    if not (program := shutil.which("caddy")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed.")
    local = f"admin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {http}\nhttps_port {https}"
    text = dict(blocks(GUIDE))["caddyfile"].replace("{", "{\n" + local, 1)
    (folder / "Caddyfile").write_text(text.replace("cup.example.org", "localhost").replace("8000", str(upstream)))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "caddy.log"
    with log.open("w") as output, subprocess.Popen([program, "run"], cwd=folder, env=homes, stderr=output) as process:
        try:
            root, deadline = folder / "caddy/pki/authorities/local/root.crt", time.monotonic() + PATIENCE
            while not (root.exists() and _shakes_hands(https, root)):
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=root)
        finally:
            process.terminate()


def _shakes_hands(port, root):
    try:
        with socket.create_connection(("127.0.0.1", port)) as plain:
            ssl.create_default_context(cafile=root).wrap_socket(plain, server_hostname="localhost").close()
    except OSError:
        return False
    return True


def call(site, path, token, body=None, **headers):
    headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    return site._open(Request(f"{site.url}/api/v1/tournaments{path}", data, headers))


@pytest.mark.slow
@pytest.mark.exhaustive
def test_an_organiser_signs_up_and_a_move_is_played_over_https(tmp_path):
    unit, (http, https, port) = dict(blocks(GUIDE))["ini"], (free_port() for _ in range(3))
    arguments = re.search("ExecStart=.*moemoe serve (.*)", unit)[1].replace("8000", str(port)).split()
    url = re.search("MOEMOE_URL=(.*)", unit)[1].replace("cup.example.org", f"localhost:{https}")
    with caddy(tmp_path, http, https, port) as trust, serving(tmp_path, *arguments, port=port, MOEMOE_URL=url) as site:
        site.url = url
        site.opener = build_opener(ProxyHandler({}), HTTPSHandler(context=trust), HTTPCookieProcessor(site.cookies))
        plain = HTTPConnection("127.0.0.1", http)
        plain.request("GET", "/t/glasses-2002/", headers={"Host": "localhost"})
        assert re.fullmatch(r"https://localhost(:\d+)?/t/glasses-2002/", plain.getresponse().headers["Location"])
        plain.close()

        assert url + site.join_path in site.banner
        page = site.submit(site.join_path, ACCOUNT, {"Origin": url})
        assert (page.url, "max-age" in page.headers["Strict-Transport-Security"]) == (f"{url}/organise/", True)
        assert {cookie.name: cookie.secure for cookie in site.cookies} == {"csrftoken": True, "sessionid": True}

        token = manage(tmp_path, "api_token", "hana").stdout.strip()
        stages = [{"format": "league", "online": True}]
        call(site, "", token, {"slug": "cup", "name": "Cup", "game": "moemoe", "players": ["A", "B"], "stages": stages})
        links = [json.loads(call(site, f"/cup/players/{number}/link", token, {}).text) for number in (1, 2)]
        assert [link["url"] for link in links] == [f"{url}/p/{link['token']}/" for link in links]
        (match,) = json.loads(call(site, "/cup/matches", token).text)
        table = f"/cup/matches/{match['id']}/play"
        views = {link["token"]: call(site, table, link["token"]) for link in links * 2}
        mover, answer = next(each for each in views.items() if json.loads(each[1].text)["moves"])
        view = json.loads(answer.text)
        moved = call(site, table, mover, {"version": view["version"], "move": view["moves"][0]})
        assert (moved.status, json.loads(moved.text)["version"] != view["version"]) == (200, True)
        assert call(site, table, mover, **{"If-None-Match": call(site, table, mover).headers["ETag"]}).status == 304

        # What a visitor says of their own address does not get past the proxy.
        guesses = [site.get(f"/r/{n:022}/", {"X-Forwarded-For": f"192.0.2.{n}"}).status for n in range(31)]
        assert guesses == [404] * 30 + [429]

        site.process.terminate()
        site.rest_of_output()
        assert site.get(f"/p/{mover}/").status == 502
    assert mover not in (tmp_path / "caddy.log").read_text()
