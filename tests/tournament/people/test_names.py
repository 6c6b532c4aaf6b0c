"""Two names that look the same are one name, however they come in."""

from uuid import uuid4

import pytest

from scoring.spreadsheets.names import name_key
from scoring.spreadsheets.players import read_players
from tests.events import ORGANISER, make_event, play
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.roll import Roll
from tournament.services import check_in, departures, players, signup
from tournament.services.import_players import LENGTHS, import_players
from tournament.services.players import Entrant
from tournament.services.writing import Refused

TWIN = "さくら\ufe0f"


@pytest.mark.parametrize("unseen", "\ufe0f\u3164\u2800\u200b\u00ad\u034f\uffa0\u3000 \U000e0100\U000e0041")
def test_an_invisible_or_blank_character_makes_no_new_name(unseen):
    assert {name_key(each) for each in (f"さくら{unseen}", f"{unseen}さくら", f"さく{unseen}ら")} == {"さくら"}


def test_what_can_be_seen_tells_names_apart():
    england, wales = (f"🏴{''.join(chr(0xE0000 + ord(c)) for c in tag)}\U000e007f" for tag in ("gbeng", "gbwls"))
    names = ["高橋", "髙橋", "\u795e", "\ufa19", "Aoi", "aoi", "か", "が", "🌸", "🌼", england, wales]
    assert len(set(map(name_key, names))) == 12
    assert name_key("か\u3099") == "が"


def _substitute(event):
    play(event, さくら=1, B=0)
    departures.substitute(event.players.get(name="B"), ORGANISER, Entrant(TWIN))


def _sign_up(event):
    signup.set_up(event, ORGANISER, is_open=True)
    signup.sign_up(event, Entrant(TWIN), uuid4())


WAYS_IN = {
    "a new event": lambda event: make_event(["さくら", TWIN]),
    "added": lambda event: players.add_players(event, ORGANISER, [Entrant(TWIN)]),
    "renamed": lambda event: players.edit_player(event.players.get(name="B"), ORGANISER, Entrant(TWIN)),
    "a file": lambda event: import_players(event, ORGANISER, read_players(f"name\n{TWIN}\n", LENGTHS).players),
    "a walk-in": lambda event: check_in.walk_in(event, ORGANISER, Entrant(TWIN)),
    "a substitute": _substitute,
    "signed up": _sign_up,
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_twin_is_refused(db, way):
    with pytest.raises(Refused, match="already"):
        WAYS_IN[way](make_event(["さくら", "B", "C"]))


def test_a_name_of_blanks_is_no_name(db):
    with pytest.raises(Refused, match="needs a name"):
        make_event(["\u3164\u2800", "B"])


def test_emoji_and_variant_kanji_are_stored_as_typed(db):
    names = ["❤\ufe0f", "葛\U000e0100城", "👩\u200d🚀"]
    assert [player.name for player in make_event(names).players.all()] == names


def test_a_player_added_by_hand_is_whoever_signed_up_under_that_name(db):
    event = make_event(2)
    check_in.walk_in(event, ORGANISER, Entrant("山田　太郎"))
    players.add_players(event, ORGANISER, [Entrant("山田 太郎")])
    assert [(each.name, each.is_present) for each in Roll(event).people][2:] == [("山田 太郎", True)]


def test_an_event_that_already_holds_twins_still_opens_and_can_be_edited(db):
    event = make_event(["さくら", "B"])
    event.players.filter(name="B").update(name=TWIN)
    moved = import_event(export_event(event), slug="moved")
    players.edit_player(moved.players.get(name=TWIN), ORGANISER, Entrant(TWIN, "由宇"))
    players.add_players(moved, ORGANISER, [Entrant("C")])
    assert list(moved.players.values_list("name", "note")) == [("さくら", ""), (TWIN, "由宇"), ("C", "")]
