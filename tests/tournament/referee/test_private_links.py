"""A referee's link is a password. tests/tournament/hosting/test_logs.py has the formatter's own test."""

import sqlite3
from contextlib import closing

import pytest

from tests.events import ORGANISER, match_of
from tests.serving import serving
from tournament.services import referees


@pytest.fixture
def link(drawn_2002):
    return referees.issue_link(drawn_2002, ORGANISER)


def test_a_link_leaves_the_address_bar_at_once_and_is_in_no_page_or_cookie_after_that(client, link, drawn_2002):
    opened = client.get(link.get_absolute_url())
    assert opened.status_code == 302
    client.post("/referee/cup/name/", {"name": "Ref"})
    sheet = f"/referee/cup/matches/{match_of(drawn_2002, stage=1).pk}/"
    pages = [client.get(path) for path in (opened.url, sheet, "/t/cup/")]
    assert [page.status_code for page in pages] == [200, 200, 200]
    for response in (opened, *pages):
        assert link.token not in f"{response.headers} {response.cookies} {response.text}"


def test_no_cache_may_keep_and_no_other_site_is_told_of_a_page_that_a_link_opens_or_is_on(desk, client, link):
    opening = [link.get_absolute_url(), "/r/a-mistyped-link/", "/referee/cup/name/"]
    showing = ["/organise/t/cup/referees/", "/organise/t/cup/hall/cards/"]
    responses = [*map(client.get, opening), *map(desk.get, showing)]
    assert [response.status_code for response in responses] == [302, 404, 200, 200, 200]
    for response in responses:
        assert {"no-store", "private"} <= set(response["Cache-Control"].split(", "))
        assert response["Referrer-Policy"] == "same-origin"


@pytest.mark.slow
def test_a_real_server_logs_a_failure_at_a_link_without_its_token(tmp_path):
    token = "k3J-x_9QpLm2Vb7TzA0c"
    with serving(tmp_path) as site:
        assert site.get(f"/r/{token}/").status == 404
        with closing(sqlite3.connect(tmp_path / "data/moemoe.sqlite3")) as database:
            database.execute("DROP TABLE tournament_refereelink")
        assert site.get(f"/r/{token}/").status == 500
        site.process.terminate()
        log = site.rest_of_output()
    assert "/r/***/" in log
    assert token not in log
