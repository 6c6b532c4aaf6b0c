"""Archives that the first release made, of entries that are now refused or scored differently."""

import json
from pathlib import Path

import pytest

from scoring.models import Sheet
from tests.events import standing, write
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.models import Match

pytestmark = pytest.mark.django_db

FROZEN = Path(__file__).parent / "frozen"
MOEMOE, IKKI = "1-now-refused.json", "1-now-refused-ikki.json"
# The scores, places and princesses of each match, as that release had them.
RESULTS = {
    MOEMOE: {
        "a pile of 48, and a hand of 60 points": ((62, 60), (1, 2), None),
        "yaku that take 44 cards": ((0, 58), None, None),
        "a recorded hand whose dealer was changed": ((1, 0), (1, 2), None),
        "the same, where the record named no dealer": ((0, 1), (2, 1), None),
        "300 points in two hands": ((300, 2), (1, 2), None),
        "both have scored after one hand": ((9, 5), (1, 2), None),
    },
    IKKI: {
        "120 beats 0": ((120, 0), (1, 2), (0, 0)),
        "a forfeit after a won game": ((0, 0), (1, 2), None),
        "a replay that became a game": ((35, 28), (1, 2), (1, -1)),
        "a game that became a replay": ((23, 22), (2, 1), (-1, 1)),
        "a hyper card kept for one princess": ((46, 10), (2, 1), (-1, 1)),
        "won on games with the higher total": ((60, 24), (1, 2), (1, -1)),
        "an absent winner": ((12, 20, 0), (2, 3, 1), (-1, -1, 2)),
        "the first to leave scores 0": ((0, 40, 0), (1, 2, 2), None),
    },
}


def imported(file):
    return import_event((FROZEN / file).read_bytes())


def read_afresh():
    states = [sheet.read().state for sheet in Sheet.objects.order_by("pk")]
    return [
        (each.scores, each.result and each.result.places, each.result and each.result.tallies.get("princesses"))
        for each in states
    ]


def table(event, stage=1):
    found = standing(event, stage)
    return [(found.players[row.player].name, row.points, row.difference) for row in found.table.rows]


@pytest.mark.parametrize("file", RESULTS)
def test_it_imports_whole_with_every_entry_counted(client, file):
    frozen, event = json.loads((FROZEN / file).read_bytes()), imported(file)
    again = json.loads(export_event(event))
    assert (frozen["version"], again["sheets"]) == (1, frozen["sheets"])
    assert again["entries"] == [entry | {"heading": ""} for entry in frozen["entries"]]
    assert read_afresh() == list(RESULTS[file].values())
    for match in Match.objects.all():
        assert [line for line in match.sheet.read().lines if line.problem] == []
        assert client.get(f"/t/{event.slug}/matches/{match.pk}/").status_code == 200


def test_the_standings_are_those_of_the_time():
    assert table(imported(MOEMOE)) == [("A", 9, 301), ("B", 3, 1), ("D", 3, -297), ("C", 0, -5)]
    ikki = imported(IKKI)
    assert table(ikki) == [("D", 6, 37), ("A", 6, -163), ("B", 3, 83), ("C", 3, 43)]
    assert table(ikki, stage=2) == [("B", 3, 36), ("D", 3, 18), ("A", 0, -54)]


def test_a_new_hand_is_added_to_one_that_would_now_be_refused():
    imported(MOEMOE)
    match = Match.objects.get(status=Match.Status.PLAYING)
    write(match, "points", winner=0, points=2)
    assert (match.sheet.scores, match.sheet.places) == ([2, 58], [2, 1])


@pytest.mark.parametrize(("file", "stage"), [(MOEMOE, 1), (IKKI, 2)])
def test_a_result_comes_back_when_a_later_entry_is_undone(file, stage):
    event = imported(file)
    before = json.loads(export_event(event))["sheets"]
    for match in Match.objects.filter(group__stage__number=stage):
        write(match, "forfeit", absent=[0, 1])
        write(match, "undo")
    assert json.loads(export_event(event))["sheets"] == before
