"""Databases at each released migration, which are never written again. Every later release must open them whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from tests.serving import serving

pytestmark = pytest.mark.slow

DUMPS = Path(__file__).parent / "frozen"
# An archive's tables, and where the first release kept them.
TABLES = {
    "players": "tournament_player",
    "matches": "tournament_match",
    "sheets": "scoring_sheet",
    "entries": "scoring_entry",
    "lots": "tournament_lot",
}


@pytest.fixture(scope="module", params=["1.sql.gz", "2.sql.gz", "3.sql.gz"])
def frozen(request):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(gzip.decompress((DUMPS / request.param).read_bytes()).decode())
        yield database


@pytest.fixture(scope="module")
def site(frozen, tmp_path_factory):
    """`serve` migrates a copy, and its organiser signs in with the password of the time."""
    folder = tmp_path_factory.mktemp("upgraded")
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data/moemoe.sqlite3")) as copy:
        frozen.backup(copy)
    with serving(folder) as site:
        site.submit("/account/sign-in/", {"username": "owner", "password": "a long password"})
        yield site


def rows(site, frozen, table):
    slugs = [slug for (slug,) in frozen.execute("SELECT slug FROM tournament_tournament")]
    archives = [site.get(f"/organise/t/{slug}/data/archive.json") for slug in slugs]
    return [row for archive in archives for row in json.loads(archive.text)[table]]


@pytest.mark.parametrize("table", TABLES)
def test_no_row_is_lost(site, frozen, table):
    assert len(rows(site, frozen, table)) == frozen.execute(f"SELECT count(*) FROM {TABLES[table]}").fetchone()[0] > 0


def test_every_entry_and_result_reads_as_it_was_written(site, frozen):
    entries = {row["uuid"].replace("-", ""): (row["kind"], row["data"]) for row in rows(site, frozen, "entries")}
    written = frozen.execute("SELECT uuid, kind, data FROM scoring_entry")
    assert entries == {uuid: (kind, json.loads(data)) for uuid, kind, data in written}
    results = frozen.execute("SELECT scores, places FROM scoring_sheet")
    assert sorted((row["scores"], row["places"]) for row in rows(site, frozen, "sheets")) == sorted(
        (json.loads(scores), json.loads(places)) for scores, places in results
    )


def test_the_withdrawal_the_lot_and_the_ikki_champion_stand(site, frozen):
    assert [row["name"] for row in rows(site, frozen, "players") if row["status_reason"] == "終電"] == ["F"]
    assert "じゃんけん" in site.get("/t/troubled/groups/1-1/").text
    (champion,) = frozen.execute(
        "SELECT p.name FROM tournament_tournament t JOIN tournament_player p ON p.id = t.champion_id"
    ).fetchone()
    assert json.loads(site.get("/api/v1/tournaments/ikki").text)["champion"] == champion


def test_the_organisers_pages_the_publics_and_a_referees_link_all_open(site, frozen):
    for slug in ("troubled", "ikki"):
        matches = json.loads(site.get(f"/api/v1/tournaments/{slug}/matches").text)
        sheets = [f"/t/{slug}/matches/{match['id']}/" for match in matches if match["scores"]]
        assert sheets
        for path in (f"/organise/t/{slug}/", f"/t/{slug}/", f"/t/{slug}/results/", *sheets):
            page = site.get(path)
            assert (page.status, page.url) == (200, site.url + path)
    (token,) = frozen.execute("SELECT token FROM tournament_refereelink").fetchone()
    assert "/referee/troubled/" in site.get(f"/r/{token}/").url


@pytest.mark.parametrize("frozen", ["3.sql.gz"], indirect=True)
def test_a_players_link_a_hand_in_play_a_picture_and_a_career_are_as_they_were(site, frozen):
    (token,) = frozen.execute("SELECT token FROM tournament_playerlink ORDER BY player_id").fetchone()
    match, seed = frozen.execute("SELECT match_id, bout ->> '$.deal.seed' FROM tournament_livematch").fetchone()
    assert site.get(f"/p/{token}/").status == 200
    answer = site.get(f"/api/v1/tournaments/online/matches/{match}/play", {"Authorization": f"Bearer {token}"})
    view = json.loads(answer.text)
    assert (view["seat"], view["commitment"]) == (0, sha256(seed.encode()).hexdigest())
    assert len(rows(site, frozen, "pictures")) == 1
    (person,) = frozen.execute("SELECT slug FROM tournament_person").fetchone()
    assert "ハーツ" in site.get(f"/people/{person}/").text
