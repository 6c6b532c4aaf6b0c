"""The real launcher, with the servers that it starts."""

import gzip
import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from urllib.request import Request

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.launching import ACCOUNT, launched
from tests.serving import ROOT, environment, free_port
from tournament.hosting.network import is_listening

pytestmark = [pytest.mark.slow, pytest.mark.exhaustive]


def upload(site, content):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', site.get("/laptop/restore/").text)[1]
    body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": token, "file": SimpleUploadedFile("a.sqlite3", content)})
    return site._open(Request(f"{site.url}/laptop/restore/", body, {"Content-Type": MULTIPART_CONTENT}))


def first_releases_database(file):
    """Padded past what any other page may be sent."""
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            gzip.decompress((ROOT / "tests/tournament/hosting/frozen/1.sql.gz").read_bytes()).decode()
        )
        database.executescript("CREATE TABLE padding AS SELECT zeroblob(40000000) AS bytes")
    return file.read_bytes()


def test_from_the_first_double_click_through_a_restore_to_stopping(tmp_path):
    env = environment(tmp_path, BROWSER=f"sh -c 'echo $0 >> {tmp_path}/opened' %s")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with launched(tmp_path, "--port", str(port), env=env) as site:
            assert site.port > port
            site.submit(site.get(site.entrance).url.removeprefix(site.url), ACCOUNT)
            with launched(tmp_path, env=env) as second:
                assert second.process.wait() == 0
            assert (tmp_path / "opened").read_text().split() == [site.url + site.entrance] * 2

            home = site.get("/laptop/")
            assert "not saved a backup file" in home.text
            backup = site.opener.open(site.press(home, "/laptop/backup/")).read()
            assert "Last saved to a file" in site.get("/laptop/").text
            assert "is not a MoeMoe Cup backup" in upload(site, backup[: len(backup) // 2]).text
            stale = upload(site, backup)
            shown = upload(site, first_releases_database(tmp_path / "old.sqlite3"))
            for page, says in ((stale, "no longer the one waiting"), (shown, "starting again")):
                mark = re.search(r'name="mark" value="(\d+)"', page.text)[1]
                assert says in site.send(page, "/laptop/restore/confirm/", mark=mark).text
            site.wait_until_back()
            assert site.get("/t/troubled/").status == 200
            assert "A backup was restored" in site.get("/laptop/").text
            assert re.findall(r"\((before .*?)\)", site.get("/laptop/restore/").text) == [
                "before an upgrade",
                "before a restore",
            ]
            site.stop()
    assert not is_listening("127.0.0.1", site.port)


def test_after_a_crash_that_damaged_the_database_one_key_brings_back_a_backup_at_the_same_port(tmp_path):
    with launched(tmp_path, "--port", str(free_port())) as first:
        first.process.kill()
        first.rest_of_output()
    data = tmp_path / "data"
    (data / "backups").mkdir(exist_ok=True)
    (data / "backups/20260101-000000-000000-play.sqlite3").write_bytes(first_releases_database(tmp_path / "old"))
    (data / "moemoe.sqlite3").write_bytes(b"not a database" * 1000)
    with subprocess.Popen(["echo"], stdout=subprocess.PIPE) as enter, launched(tmp_path, stdin=enter.stdout) as site:
        assert "Press Enter to go back" in site.banner
        assert (site.port, site.get("/t/troubled/").status) == (first.port, 200)
        assert site.get(first.entrance).status == 403
        site.get(site.entrance)
        site.stop()
