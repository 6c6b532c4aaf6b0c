"""Seats, moves and entries."""

import json
from hashlib import sha256

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Entry
from scoring.verdicts import verdict
from tests.events import KNOCKOUT, ORGANISER, champion, make_event, match_of
from tests.tournament.play.phones import (
    Phone,
    first_match,
    kinds,
    mover,
    online_event,
    phones_at,
    play_until,
    sit_down,
    token_of,
)
from tournament.models import LiveMatch, Tournament
from tournament.own_page.services import links
from tournament.play.models.lookups import online_match
from tournament.play.services import playing, steward
from tournament.services import results, tokens

pytestmark = pytest.mark.django_db


def test_cards_are_dealt_when_everybody_is_there():
    match = first_match(online_event())
    first, second = phones_at(match)
    waiting = first.look()
    assert (waiting["phase"], waiting["commitment"], waiting["hand"], waiting["moves"]) == ("gathering", None, [], [])
    assert [player["present"] for player in Phone(match).look()["players"]] == [True, False]
    assert not match.is_under_way()

    dealt = second.look()
    assert (dealt["phase"], dealt["status"], dealt["seat"], len(dealt["hand"])) == ("playing", "playing", 1, 8)
    assert dealt["commitment"] == first.look()["commitment"] == Phone(match).look()["commitment"]
    assert match.is_under_way()


def test_somebody_who_looked_in_a_while_ago_is_not_there(time):
    first, second = phones_at(first_match(online_event()))
    first.look()
    time.wait(31)
    assert second.look()["phase"] == "gathering"
    assert first.look()["phase"] == "playing"


@pytest.mark.parametrize(("game", "players", "stage"), [("moemoe", 2, KNOCKOUT), ("ikki", 3, {"format": "tables"})])
def test_a_match_is_played_to_a_result_that_counts_at_once(game, players, stage):
    event = online_event(players, game, rounds=1, **stage)
    Tournament.objects.update(needs_second_person=True)
    match = first_match(event)
    view = play_until(sit_down(match), "over")
    assert champion(event) == match.names[view["result"]["winner"]]
    deals = [entry for entry in Entry.objects.all() if "seed" in entry.data]
    assert view["entry"] == deals[-1].number
    assert view["commitment"] == sha256(deals[-1].data["seed"].encode()).hexdigest()
    assert all(verdict(json.dumps({"game": game, **entry.data}), {})["valid"] for entry in deals)


def test_a_repeat_acts_once_and_an_old_version_or_a_strange_move_is_refused():
    phone = mover(sit_down(first_match(online_event())))
    view = phone.look()
    version, (move, other, *_) = view["version"], view["moves"]
    assert phone.send(version, {"play": "no such card", "takes": []}).status_code == 422
    assert phone.send(version, None).status_code == 422
    assert phone.send(version + 1, move).status_code == 409
    first, again = phone.send(version, move), phone.send(version, move)
    assert (first.status_code, again.status_code, again.content) == (200, 200, first.content)
    assert phone.send(version, other).status_code == 409


def test_the_move_that_ends_the_match_can_be_repeated():
    match = first_match(online_event(game="ikki"))
    phones = sit_down(match)
    last = play_until(phones, "over")
    before = kinds(match)
    version, move = LiveMatch.objects.get().bout["sent"][last["seat"]]
    assert phones[last["seat"]].send(version, move).json() == last
    assert kinds(match) == before


def test_only_a_seat_can_move_and_everybody_else_watches(owner):
    event = online_event(4, owner=owner)
    match = match_of(event, "P1", "P2")
    view = mover(sit_down(match)).look()
    spectator = Phone(match).get()
    assert [spectator.json()[key] for key in ("seat", "hand", "moves")] == [None, None, []]
    for token in (tokens.issue(owner), token_of(event.players.get(name="P3"))):
        assert Phone(match, token).get().content == spectator.content
        assert Phone(match, token).send(view["version"], view["moves"][0]).status_code == 403
    for token in (None, "unknown", "moe_unknown", "é"):
        assert Phone(match, token).send(view["version"], view["moves"][0]).status_code == 401


def test_a_draft_is_seen_only_by_its_own_players_and_organisers(owner):
    event = online_event(4, owner=owner)
    Tournament.objects.update(is_public=False)
    match, stranger = match_of(event, "P1", "P2"), make_event(2).players.first()
    readers = [
        *map(token_of, event.players.filter(name__in=["P1", "P3"])),
        tokens.issue(owner),
        token_of(stranger),
        None,
    ]
    assert [Phone(match, token).get().status_code for token in readers] == [200, 200, 200, 404, 404]


def test_a_match_at_a_table_has_no_view():
    assert phones_at(first_match(make_event(2)))[0].get().status_code == 404


def test_a_poll_reads_twice_and_writes_nothing(time):
    match = first_match(online_event())
    phones = sit_down(match)
    for phone in (phones[0], Phone(match)):
        etag = phone.get()["ETag"]
        with CaptureQueriesContext(connection) as queries:
            assert phone.get(if_none_match=etag).status_code == 304
        assert [query["sql"].split()[0] for query in queries] == ["SELECT", "SELECT"]
    mover(phones).move()
    assert phone.get(if_none_match=etag).status_code == 200


def test_a_move_in_mid_hand_leaves_the_event_alone():
    event = online_event()
    phones = sit_down(first_match(event))
    before = Tournament.objects.values("revision", "stamp").get()
    mover(phones).move()
    assert Tournament.objects.values("revision", "stamp").get() == before


def test_two_who_move_at_once_both_count():
    match = first_match(online_event(game="ikki"))
    views = [phone.look() for phone in sit_down(match)]
    # Both have read the row before either writes.
    for view, read in [(view, online_match(match.pk)) for view in views]:
        playing.move(read, view["seat"], view["version"], view["moves"][view["seat"]])
    assert [row["side"] for row in Phone(match).look()["table"]["rows"]] == ["right", "left"]


@pytest.mark.parametrize("broken", [(results, "record_on"), (steward.Steward, "save")])
def test_the_finishing_move_and_its_entry_are_saved_together_or_not_at_all(monkeypatch, broken):
    match = first_match(online_event(game="ikki"))
    phones, working = sit_down(match), getattr(*broken)

    def fail_with_the_entry(*arguments):
        done = working(*arguments)
        if Entry.objects.exists():
            raise OSError
        return done

    with monkeypatch.context() as patch:
        patch.setattr(*broken, fail_with_the_entry)
        with pytest.raises(OSError):  # noqa: PT011
            play_until(phones, "between", "over")
    assert (kinds(match), Phone(match).look()["phase"]) == ([], "playing")
    assert mover(phones).move()["entry"] == 1


def test_a_link_renewed_during_the_match_is_shown_to_everybody():
    event = online_event()
    match = first_match(event)
    links.issue(match.seats.first().player, ORGANISER)
    first, second = sit_down(match)
    assert [player["link_renewed_at"] for player in second.look()["players"]] == [None, None]
    link = links.issue(match.seats.first().player, ORGANISER)
    assert first.get().status_code == 401
    for phone in (second, Phone(match, link.token), Phone(match)):
        assert [bool(player["link_renewed_at"]) for player in phone.look()["players"]] == [True, False]
    assert event.changes.first().action == "link_renewed"
