import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from tests.serving import manage
from tournament.hosting.data import stored_secret_key
from tournament.hosting.environment import postgresql_database, public_origin


@pytest.mark.slow
def test_a_command_that_needs_no_database_writes_nothing(tmp_path):
    assert manage(tmp_path, "check").returncode == 0
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_any_command_that_needs_the_database_makes_its_folder(tmp_path):
    assert manage(tmp_path, "migrate", MOEMOE_DATA="新しい/大会 100%").returncode == 0
    assert (tmp_path / "新しい/大会 100%/moemoe.sqlite3").exists()


@pytest.mark.slow
def test_the_https_set_up_passes_the_deployment_check(tmp_path):
    result = manage(tmp_path, "check", "--deploy", "--fail-level=WARNING", MOEMOE_URL="https://cup.example.org")
    assert result.returncode == 0, result.stderr


def test_a_bad_variable_is_one_sentence_on_standard_error(tmp_path):
    result = manage(tmp_path, "serve", MOEMOE_URL="cup.example.org")
    assert result.returncode == 2
    assert result.stderr.startswith("MOEMOE_URL must look like")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        ("https://Cup.Example.org/", "https://cup.example.org"),
        ("https://cup.example.org:443", "https://cup.example.org"),
        ("http://cup.example.org:8080", "http://cup.example.org:8080"),
    ],
)
def test_the_public_address_is_written_as_browsers_send_it(given, origin):
    assert public_origin(given) == origin


@pytest.mark.parametrize("url", ["ftp://a.example", "https://", "https://a.example/cup", "http://[", "http://a:b"])
def test_a_public_address_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="MOEMOE_URL"):
        public_origin(url)


@pytest.mark.parametrize("url", ["cup", "mysql://a:hunter2@db/cup", "postgres://db", "postgres://a:hunter2@db:x/cup"])
def test_a_database_url_that_cannot_work_is_refused_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        postgresql_database(url)
    assert "hunter2" not in str(refusal.value)


def test_a_database_url_keeps_its_options():
    assert postgresql_database("postgresql://db/cup?sslmode=require")["OPTIONS"]["sslmode"] == "require"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="About SQLite.")
def test_sqlite_waits_for_the_disk_on_every_commit(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="About SQLite.")
def test_sqlite_asks_macos_to_empty_the_disks_own_cache(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_servers_that_start_together_agree_on_a_key_of_their_own(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(stored_secret_key, [tmp_path / "one"] * 8))
    assert key != stored_secret_key(tmp_path / "another")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_only_its_owner_can_read_the_key(tmp_path):
    stored_secret_key(tmp_path)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
