import json
import re
from pathlib import Path

import pytest
from django.apps import apps

from games.registry import GAMES
from scoring.models import Entry, Sheet
from tests.events import KNOCKOUT, champion, make_event, play, ranks, write
from tests.tournament.archive.eventful import play_at_random, troubled_event
from tests.tournament.test_leaving_late import places, play_by_name
from tournament.archive import contents, values
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.formats import FORMATS
from tournament.models import Match, RefereeLink, Tournament
from tournament.publishing.site import Site
from tournament.services import events, example

pytestmark = pytest.mark.django_db

FROZEN = Path(__file__).parent / "frozen"
SHORT_MATCHES = {"moemoe": {"dealer_turns": 1}}


def moved(event):
    """The event after a journey into an empty database, which must not change its archive."""
    archive = export_event(event)
    events.delete_event(event)
    assert not (Tournament.objects.exists())
    assert not (Sheet.objects.exists())
    event = import_event(archive)
    assert export_event(event) == archive
    return event


def pages_of(event):
    """Without the sheets' addresses, which are the database's own."""
    pages = [content for name, content in Site(event, "ja").files() if not name.startswith("static/")]
    return [re.sub(rb"\d+\.html", b"", page) for page in pages]


def test_the_2002_championship_comes_back_the_same(groups_2002):
    example.play_final(groups_2002)
    assert champion(moved(groups_2002)) == "すけぞー"


@pytest.mark.parametrize(
    ("game", "shape"),
    [
        (key, name)
        for key, game in GAMES.items()
        for name, shape in FORMATS.items()
        if not shape.has_tables or 3 in game.seats
    ],
)
@pytest.mark.slow
def test_an_event_of_each_game_and_format_comes_back_the_same(game, shape):
    event = make_event(3, {"format": shape, "rounds": 2}, game=game, rules=SHORT_MATCHES.get(game))
    play_at_random(event)
    winner = champion(event)
    assert winner
    assert champion(moved(event)) == winner


def test_a_troubled_event_shows_the_same_pages_afterwards():
    event = troubled_event()
    archive = export_event(event)
    assert [name for name, rows in json.loads(archive).items() if not rows] == []
    assert RefereeLink.objects.get().token.encode() not in archive
    assert str(event.registrations.first().token).encode() not in archive
    before = pages_of(Tournament.objects.get())
    assert pages_of(moved(event)) == before


def test_an_event_with_no_players_yet_comes_back_the_same():
    assert moved(make_event(0, {"format": "league", "group_count": 2}, KNOCKOUT)).stages.count() == 2


def test_play_goes_on_after_a_move_from_the_version_that_a_phone_last_saw():
    event = make_event(["A", "B", "C", "D"], KNOCKOUT)
    seen = play(event, A=5, D=4).sheet.version
    event = moved(event)
    assert Match.objects.get(status="finished").sheet.version == seen
    play(event, B=5, C=4)
    play(event, A=1, B=2)
    assert champion(event) == "B"
    assert list(event.changes.values_list("revision", flat=True)) == [4, 3, 2, 1]


def test_the_equipment_is_written_once_and_each_sheet_gets_its_copy_back():
    event = make_event(3, equipment={"mat": "green baize"})
    write(Match.objects.first(), "dealer", seat=0)
    assert export_event(event).count(b"green baize") == 1
    moved(event)
    assert [match.sheet.equipment for match in Match.objects.all()] == [{"mat": "green baize"}, {}, {}]


def test_every_model_and_field_of_an_event_is_archived_or_left_out_on_purpose():
    """If this fails, read “Changing the format” in docs/archive-format.md."""
    archived = {table.model: table for table in contents.TABLES}
    belonging = {
        model
        for model in apps.get_models()
        if any(field.related_model in archived for field in model._meta.concrete_fields)
    }
    assert belonging - set(archived) == set(contents.LEFT_OUT)
    for model, table in archived.items():
        fields = {field.name for field in [*model._meta.concrete_fields, *model._meta.many_to_many]}
        implied = {"id", "tournament"} if table.owner == "tournament" else {"id"}
        assert fields - implied == {*table.columns.split(), *table.left_out.split()}
        assert {field.get_internal_type() for field in table.fields if not field.is_relation} <= set(values.READERS)


@pytest.mark.parametrize(
    "file",
    [
        "1-glasses-2002.json",
        "1-troubled.json",
        "2-overlaps.json",
        "3-troubled.json",
        "3-another-game.json",
        "3-online.json",
    ],
)
def test_nothing_in_a_frozen_archive_is_lost(file):
    """These files are never written again. A later version may add to what comes back, and no more."""
    frozen = json.loads((FROZEN / file).read_bytes())
    again = json.loads(export_event(import_event((FROZEN / file).read_bytes())))
    assert frozen.pop("version") == int(file[0])
    assert frozen.pop("event").items() <= again["event"].items()
    for name in frozen.keys() - {"format"}:
        assert all(old.items() <= new.items() for old, new in zip(frozen[name], again[name], strict=True)), name


def test_the_frozen_2002_archive_still_tells_its_story():
    event = import_event((FROZEN / "1-glasses-2002.json").read_bytes())
    assert champion(event) == "すけぞー"
    assert ranks(event) == [(1, "河上小鉄"), (2, "及川"), (3, "もきー"), (4, "緋山")]
    assert Entry.objects.filter(kind="hand").count() == 12


def test_an_older_archives_stages_keep_the_fixtures_of_their_release():
    assert set(import_event((FROZEN / "2-overlaps.json").read_bytes()).stages.values_list("fixture_version")) == {(1,)}


@pytest.mark.slow
def test_a_consolation_stage_with_matches_for_places_is_played_on_after_a_move():
    consolation = {"format": "knockout", "is_consolation": True, "places": 8}
    swiss = {"format": "swiss", "rounds": 1, "advance": 2, "sit_out_points": 1}
    event = make_event("ABCDEFGH", swiss, consolation, {"format": "knockout"})
    for margin, (winner, loser) in enumerate(["DH", "CG", "BF", "AE"], 1):
        play(event, **{winner: margin, loser: 0})
    event = moved(event)
    play_by_name(event, 2)
    play_by_name(event, 3)
    assert (champion(event), sorted(places(event).values())) == ("A", [1, 2, 3, 4, 5, 6, 7, 8])
