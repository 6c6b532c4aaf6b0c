"""A match that was played, and annulled when one of its players left."""

import json

import pytest
from django.core.management import call_command

from tests.events import ORGANISER, make_event, match_of, play, write
from tests.tournament.pages.test_public import words
from tests.tournament.spreadsheets.pages import ImportPage, download
from tournament.own_page.services import links
from tournament.services import departures


@pytest.fixture
def event(owner):
    event = make_event("ABCD", owner=owner, slug="cup", on_withdrawal="annul")
    play(event, A=1, D=9)
    play(event, B=2, C=7)
    departures.withdraw(event.players.get(name="D"), ORGANISER)
    return event


def table(rows):
    return [(row["player"], row["played"], row["difference"], row["points"]) for row in rows if row["player"] != "D"]


def test_it_is_marked_wherever_it_is_shown_until_the_player_comes_back(desk, event):
    match = match_of(event, "A", "D")
    pages = [
        *(f"/t/cup/{page}/" for page in ("matches", "players/1", "players/4", "groups/1-1", f"matches/{match.pk}")),
        *("/referee/cup/", f"/referee/cup/matches/{match.pk}/", "/organise/t/cup/hall/pairings/"),
    ]
    assert {words(desk.get(page)).count("Annulled") for page in pages} == {1}
    listed = desk.get("/api/v1/tournaments/cup/matches").json()
    assert [(each["id"], each["status"]) for each in listed if each["annulled"]] == [(match.pk, "finished")]
    departures.reinstate(event.players.get(name="D"), ORGANISER)
    assert {words(desk.get(page)).count("Annulled") for page in pages} == {0}


def test_the_export_marks_it_and_gives_the_same_table_when_read_again(desk, owner, event, tmp_path, capsys):
    expected = table(download(desk, event, "standings", "json").json())
    assert expected == [("C", 1, 5, 3), ("A", 0, 0, 0), ("B", 1, -5, 0)]
    assert sorted(row["ending"] for row in download(desk, event, "results", "json").json())[-2:] == [
        "annulled",
        "played",
    ]
    (file := tmp_path / "results.csv").write_bytes(download(desk, event, "results", "csv").content)

    call_command("standings", str(file), format="json")
    printed = capsys.readouterr()
    assert (table(json.loads(printed.out)), "annulled" in printed.err) == (expected, True)

    again = make_event("ABCD", owner=owner)
    ImportPage(desk, again, "results", file.read_bytes()).confirm()
    assert table(download(desk, again, "standings", "json").json()) == expected


def test_it_sets_no_record_and_a_players_own_page_marks_it(client, event):
    departures.reinstate(leaver := event.players.get(name="D"), ORGANISER)
    match = match_of(event, "B", "D")
    write(match, "dealer", seat=0)
    write(match, "hand", winner=0, yaku={"sword": None})
    write(match, "stop")
    assert "Biggest hand" in words(client.get("/t/cup/results/"))
    departures.withdraw(leaver, ORGANISER)
    assert "Biggest hand" not in words(client.get("/t/cup/results/"))
    link = links.issue(event.players.get(name="A"), ORGANISER)
    assert "1–9 Annulled" in words(client.get(link.get_absolute_url()))
