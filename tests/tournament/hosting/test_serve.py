import os
import re
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

import ifaddr
import pytest
from django.db import connection
from django.urls import reverse

from tests.serving import PATIENCE, free_port, manage, manage_after, refusal, serving
from tournament.hosting.network import is_listening, lan_addresses

pytestmark = pytest.mark.slow

NEW_ACCOUNT = {"username": "すけぞー", "password1": "megane-2002", "password2": "megane-2002"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
# Windows and macOS start each worker as a new interpreter.
SPAWNING = manage_after("import multiprocessing; multiprocessing.set_start_method('spawn')")


def test_the_first_start_serves_the_example_with_its_static_files(tmp_path):
    with serving(tmp_path) as site:
        assert site.get("/t/glasses-2002/").status == 200
        assert site.get("/static/vendor/bootstrap/bootstrap.min.css").headers.get_content_type() == "text/css"
        assert site.get("/", {"Host": "elsewhere.example"}).status == 400
    with closing(sqlite3.connect(tmp_path / "data/moemoe.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_the_printed_link_makes_an_organiser_who_stays_signed_in_over_a_restart(tmp_path):
    with serving(tmp_path) as first:
        assert first.submit(first.join_path, NEW_ACCOUNT).url.endswith(reverse("organiser:events"))
    with serving(tmp_path, port=first.port) as second:
        second.opener = first.opener
        assert second.join_path is None
        assert second.get(reverse("colleagues")).url.endswith(reverse("colleagues"))


@posix_only
@pytest.mark.parametrize(("name", "whole_group"), [("SIGINT", True), ("SIGTERM", False), ("SIGHUP", True)])
def test_it_stops_quietly_though_a_spectator_is_connected(tmp_path, name, whole_group):
    if name == "SIGHUP" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        pytest.skip("Under nohup, serve ignores SIGHUP.")
    with serving(tmp_path) as site, socket.create_connection(("127.0.0.1", site.port)) as spectator:
        spectator.sendall(b"HEAD /static/vendor/htmx/htmx.min.js HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert spectator.recv(1024).startswith(b"HTTP/1.1 200")
        (os.killpg if whole_group else os.kill)(site.process.pid, getattr(signal, name))
        assert site.rest_of_output() == ""
        assert site.process.returncode == 0
        assert not is_listening("127.0.0.1", site.port)


def test_no_worker_outlives_a_killed_server(tmp_path):
    with serving(tmp_path) as site:
        site.process.kill()
        # Times out while any worker still holds the pipe.
        site.rest_of_output()
        assert not is_listening("127.0.0.1", site.port)


def workers_of(site):
    """Those that hold the database open. A spawning server has another child, which tracks its resources."""
    children = Path(f"/proc/{site.process.pid}/task/{site.process.pid}/children").read_text().split()
    return [int(child) for child in children if "moemoe.sqlite3" in Path(f"/proc/{child}/maps").read_text()]


def status_once_back(site, path):
    deadline = time.monotonic() + PATIENCE
    while site.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, HTTPException):
            return site.get(path).status
        time.sleep(0.05)
    return None


@pytest.mark.skipif(sys.platform != "linux", reason="Finds the worker in /proc.")
@pytest.mark.parametrize("how", [{}, {"command": SPAWNING}], ids=["default", "spawned"])
def test_a_new_worker_takes_the_place_of_one_that_was_killed(tmp_path, how):
    with serving(tmp_path, **how) as site:
        site.submit(site.join_path, NEW_ACCOUNT)
        (killed,) = workers_of(site)
        os.kill(killed, signal.SIGKILL)
        assert status_once_back(site, "/health") == 200
        assert site.get(reverse("colleagues")).url.endswith(reverse("colleagues"))
        (worker,) = workers_of(site)
        assert worker != killed
    assert site.process.returncode == 0


def test_a_second_server_refuses_the_port_before_touching_any_data(tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    with serving(tmp_path) as site:
        message = refusal(manage(other, "serve", "--port", str(site.port)))
    assert f"Port {site.port} is in use" in message
    assert "使用中" in message
    assert not list(other.iterdir())


@pytest.mark.parametrize("port", ["0", "65536", "eighty"])
def test_an_impossible_port_is_refused(tmp_path, port):
    assert "1 to 65535" in refusal(manage(tmp_path, "serve", "--port", port))


def test_a_data_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "data").touch()
    assert "MOEMOE_DATA" in refusal(manage(tmp_path, "serve", "--port", str(free_port())))


def test_a_database_that_does_not_answer_is_refused_without_its_password(tmp_path):
    # Bound and not listening: the port is ours, and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://cup:hunter2@127.0.0.1:{closed.getsockname()[1]}/cup"
        message = refusal(manage(tmp_path, "serve", "--port", str(free_port()), DATABASE_URL=url))
    assert "Cannot use the database" in message
    assert "hunter2" not in message


def test_lan_is_refused_on_an_address_that_no_phone_can_reach(tmp_path):
    result = manage(tmp_path, "serve", "--lan", "--host", "localhost", "--port", str(free_port()))
    assert "no address that phones could reach" in refusal(result)


@pytest.mark.parametrize("how", [{}, {"command": SPAWNING}], ids=["default", "spawned"])
def test_on_the_lan_links_carry_the_lan_address_even_for_an_organiser_on_loopback(tmp_path, how):
    addresses = lan_addresses(ifaddr.get_adapters())
    if not addresses:
        pytest.skip("This computer is on no network.")
    with serving(tmp_path, "--lan", **how) as site:
        host = f"{addresses[0]}:{site.port}"
        assert f"http://{host}/" in site.banner
        assert "█" in site.banner
        assert site.get("/t/glasses-2002/", {"Host": host}).status == 200
        site.submit(site.join_path, NEW_ACCOUNT)
        page = site.submit(reverse("colleagues"), {}).text
    assert f"http://{host}/join/" in page
    assert 'class="qr"' in page


def test_behind_an_https_proxy_links_are_public_and_cookies_secure(tmp_path):
    with serving(tmp_path, MOEMOE_URL="https://cup.example.org/") as site:
        assert f"https://cup.example.org{site.join_path}" in site.banner
        page = site.get(site.join_path, {"Host": "cup.example.org", "X-Forwarded-Proto": "https"})
    assert page.status == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"]


def test_an_error_is_logged_without_the_token_in_its_path(tmp_path):
    with serving(tmp_path) as site:
        with closing(sqlite3.connect(tmp_path / "data/moemoe.sqlite3")) as database:
            database.execute("DROP TABLE tournament_invitation")
        page = site.get(site.join_path)
        site.process.terminate()
        log = site.rest_of_output()
    assert page.status == 500
    assert "no such table" not in page.text
    assert "no such table" in log
    assert "/join/***/" in log
    assert site.join_path.split("/")[2] not in log


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs DATABASE_URL to name a PostgreSQL server.")
def test_database_url_moves_the_data_to_postgresql(tmp_path, transactional_db, django_user_model):
    url = re.sub(r"/[^/?]+(?=\?|$)", f"/{connection.settings_dict['NAME']}", os.environ["DATABASE_URL"], count=1)
    with serving(tmp_path, DATABASE_URL=url, MOEMOE_SECRET_KEY="shared by every server") as site:
        site.submit(site.join_path, NEW_ACCOUNT)
    assert django_user_model.objects.get().username == "すけぞー"
    assert not list(tmp_path.iterdir())
