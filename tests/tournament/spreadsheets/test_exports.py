import csv
import io
import json
from random import Random

import openpyxl
import pytest

from scoring.spreadsheets import Column, Shape, read_sheet
from tests.events import KNOCKOUT, LEAGUE, make_event, match_of, play, write
from tests.tournament.spreadsheets.pages import ImportPage, download
from tournament.exports import EXPORTS
from tournament.models import Match
from tournament.services import example

AWKWARD = ["=1+1", "'=2", "髙橋①", 'Smith, "Ace"', "007", "@taro;x", "#N/A"]


def rows(client, event, key):
    return download(client, event, key, "json").json()


def play_at_random(event):
    random = Random(1)
    while match := Match.objects.of(event).to_play().first():
        while not match.sheet.result:
            kind, data = event.engine.random_entry(match.sheet.read().state.match, random)
            write(match, kind, **data)


def test_the_2002_championship_comes_out_as_it_was_played(desk, groups_2002):
    example.play_final(groups_2002)
    standings, results, hands = (rows(desk, groups_2002, key) for key in ("standings", "results", "hands"))
    assert list(standings[0].values()) == [1, "黒組", 1, "河上小鉄", 2, 2, 0, 0, 65, 5, 60, 6]
    assert [(row["rank"], row["player"]) for row in standings[8:]] == [(1, "すけぞー"), (2, "河上小鉄")]
    assert list(results[-1].values()) == [2, "Finals", 1, 13, "河上小鉄", "すけぞー", 9, 16, 2, 1, "time"]
    final = [row for row in hands if row["kind"] == "hand"]
    assert (len(final), sum(row["gain2"] for row in final), final[-1]["total1"]) == (12, 16, 9)
    assert final[0]["data"] == {"winner": 1, "yaku": {"sisters": 5}}


def test_a_formula_stays_text_in_every_format(desk, owner):
    event = make_event(["=1+1", "B"], owner=owner, slug="cup")
    play(event, **{"=1+1": 0, "B": 5})
    response = download(desk, event, "standings", "csv")
    assert response["Content-Disposition"] == 'attachment; filename="cup-standings.csv"'
    assert response.content.startswith(b"\xef\xbb\xbf")
    last = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))[-1]
    assert (last["player"], last["difference"]) == ("'=1+1", "-5")
    cell = openpyxl.load_workbook(io.BytesIO(download(desk, event, "standings", "xlsx").content)).active["D3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert rows(desk, event, "standings")[-1]["player"] == "=1+1"


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_every_list_reads_back_cell_for_cell(desk, owner, extension):
    event = make_event(AWKWARD[:3], owner=owner, rules={"dealer_turns": 1})
    play_at_random(event)
    for key in EXPORTS:
        written = rows(desk, event, key)
        shape = Shape(tuple(map(Column, written[0])))
        records = read_sheet(download(desk, event, key, extension).content, [shape]).records
        for row, record in zip(written, records, strict=True):
            assert row.pop("data", None) == json.loads(record.text("data") or "null")
            assert {name: str(value) for name, value in row.items()} == {name: record.text(name) for name in row}


@pytest.mark.parametrize(
    ("game", "stages", "extension"),
    [
        ("moemoe", [LEAGUE | {"group_count": 2, "advance": 2}, KNOCKOUT | {"third_place": True}], "csv"),
        ("moemoe", [{"format": "double_elimination"}], "xlsx"),
        ("ikki", [{"format": "tables", "seats": 3, "rounds": 2}], "csv"),
    ],
)
@pytest.mark.slow
def test_players_and_results_import_again_unchanged(desk, owner, game, stages, extension):
    event, again = (make_event(names, *stages, game=game, owner=owner) for names in (AWKWARD, []))
    random = Random(1)
    while match := Match.objects.of(event).to_play().first():
        write(match, "totals", scores=random.sample(range(10, 40), match.sheet.seats))
    for key in ("players", "results"):
        file = download(desk, event, key, extension).content
        assert set(ImportPage(desk, event, key, file).verdicts) == {"same"}
        ImportPage(desk, again, key, file).confirm()
        assert rows(desk, again, key) == rows(desk, event, key)
    assert rows(desk, again, "standings") == rows(desk, event, "standings")


def test_how_a_match_ended_survives_the_round_trip(desk, owner):
    event, again = (make_event("ABC", LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner) for _ in range(2))
    write(match_of(event, "A", "B"), "forfeit", absent=[0, 1])
    write(match_of(event, "A", "C"), "forfeit", absent=[1])
    write(match_of(event, "B", "C"), "stop")
    write(match_of(event, "C", stage=2), "totals", scores=[4, 4], places=[2, 1])
    ImportPage(desk, again, "results", download(desk, event, "results", "csv").content).confirm()
    assert rows(desk, again, "results") == rows(desk, event, "results")
    assert sorted(row["ending"] for row in rows(desk, again, "results")) == ["decision", "forfeit", "forfeit", "time"]


def test_a_swiss_bye_and_an_unplayed_match_go_out_and_come_back_as_nothing_to_record(desk, owner):
    event = make_event(3, {"format": "swiss", "rounds": 2}, owner=owner)
    assert {(row["score1"], row["place1"]) for row in rows(desk, event, "results")} == {(None, None), (0, 1)}
    page = ImportPage(desk, event, "results", download(desk, event, "results", "xlsx").content)
    assert page.verdicts == {"no_result": 2}


def test_a_list_of_hands_cannot_pass_for_results(desk, groups_2002):
    page = ImportPage(desk, groups_2002, "results", download(desk, groups_2002, "hands", "csv").content)
    assert "Say which column holds: Score 1, Score 2." in page.text


def test_an_empty_event_exports_its_headings_and_an_unknown_list_is_not_found(desk, owner):
    event = make_event(0, owner=owner)
    assert download(desk, event, "players", "csv").content.decode("utf-8-sig") == "seed,player,note,group\r\n"
    assert rows(desk, event, "standings") == []
    assert download(desk, event, "secrets", "csv").status_code == 404
    assert download(desk, event, "results", "pdf").status_code == 404


def test_hands_are_read_a_batch_of_sheets_at_a_time_and_stay_in_order_of_play(
    db, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr("tournament.exports.SHEETS_AT_ONCE", 4)
    event = make_event("ABCD")
    for score, match in enumerate(Match.objects.of(event).reverse()):
        write(match, "totals", scores=[score, 9])
    with django_assert_num_queries(2 + 2 * 3):
        listed = [(row["match"], row["total1"]) for row in EXPORTS["hands"].rows(event)]
    assert listed == [(1, 5), (2, 4), (3, 3), (4, 2), (5, 1), (6, 0)]
