"""Two states that differ only in what a reader may not see give that reader the same bytes."""

import re
from random import Random
from uuid import uuid4

import pytest
from django.core.cache import caches

from games import seeds
from games.ikki import live as ikki
from games.ikki.row import row_from
from games.moemoe import live as moemoe
from games.moemoe.dealing import deal_from
from tests.tournament.pages.test_access import PARAMETER, routes
from tests.tournament.play.phones import (
    SHORT,
    Phone,
    first_match,
    kinds,
    mover,
    online_event,
    play_until,
    sit_down,
    token_of,
)
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.models import LiveMatch, Schedule
from tournament.publishing.site import Site
from tournament.services import events, tokens

pytestmark = pytest.mark.django_db
OTHER_SEED = "0ther" * 6
# These are made anew for each request, with no regard to the event.
RANDOM_KEYS = re.compile(rb'(name="(?:csrfmiddlewaretoken|entry_id|once)" value=")[^"]*')


def change_the_secrets(monkeypatch, view, random):
    """Give the live deal another seed, with the same commitment, whose cards agree only in what this view names."""
    live, table = LiveMatch.objects.get(), view["table"]
    seed = live.bout["deal"]["seed"]

    def other_table(_seed, deck):
        dealt = deal_from(seed, deck)
        hidden = [card for card in deck.cards if card.id not in table["cards"]]
        swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in dealt.hands)
        return dealt._replace(hands=hands, stock=tuple(swap.get(card, card) for card in dealt.stock))

    def other_row(_seed, seat):
        down = sorted(set(range(1, 10)) - {flip["card"] for flip in table["rows"][seat]["flips"]})
        swap = dict(zip(down, random.sample(down, len(down)), strict=True))
        return tuple(swap.get(card, card) for card in row_from(seed, seat))

    monkeypatch.setattr(moemoe, "deal_from", other_table)
    monkeypatch.setattr(ikki, "row_from", other_row)
    monkeypatch.setattr("games.bout.commitment", lambda _seed: seeds.commitment(seed))
    changed = live.bout | {"deal": live.bout["deal"] | {"seed": OTHER_SEED}}
    LiveMatch.objects.update(bout=changed, stamp=uuid4())
    return live.bout


def answers_to(phone, view):
    """The view, and a refusal for each thing that a player could try in order to learn something."""
    probes = [{"play": f"{category:02}-1", "takes": []} for category in (1, 5, 9)] + [{"flip": 1}, {"hyper": "use"}]
    sent = [phone.send(view["version"], probe) for probe in probes if probe not in view["moves"]]
    answers = [phone.get(), phone.send(-1, None), *sent]
    return [(each.status_code, each.headers.get("ETag"), each.content) for each in answers]


@pytest.mark.parametrize(("game", "moves"), [("moemoe", 0), ("moemoe", 3), ("moemoe", 6), ("ikki", 0), ("ikki", 4)])
def test_views_etags_and_errors(monkeypatch, time, owner, game, moves):
    match = first_match(online_event(game=game, owner=owner))
    phones = sit_down(match)
    for _move in range(moves):
        mover(phones).move()
    for number, phone in enumerate([*phones, Phone(match, tokens.issue(owner))]):
        view = phone.look()
        assert view["phase"] == "playing"
        before = answers_to(phone, view)
        with monkeypatch.context() as patch:
            real = change_the_secrets(patch, view, Random(number))
            assert answers_to(phone, view) == before
        LiveMatch.objects.update(bout=real, stamp=uuid4())


def everything_shown(event, match, desk):
    """Every page and download that an organiser or a player can open, the archive and the static site."""
    for cache in caches.all():
        cache.clear()
    values = {"slug": event.slug, "match_id": match.pk, "group_id": match.group_id, "kind": "totals"}
    values["token"] = token_of(match.seats.first().player)
    shown = {"archive": export_event(event), **dict(Site(event, "ja").files())}
    for route in (route for route in routes() if "slug>" in route or route.startswith("/p/")):
        path = PARAMETER.sub(lambda found: str(values.get(found[1], 1)), route)
        response = desk.get(path)
        # A zip of the static site has the hour in it.
        body = b"" if response.get("Content-Type") == "application/zip" else b"".join(response)
        shown[path] = (response.status_code, response.get("ETag"), RANDOM_KEYS.sub(rb"\1", body))
    return shown


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "rules"), [("moemoe", SHORT), ("ikki", {"games": 2})])
def test_pages_history_exports_archive_and_static_site(monkeypatch, time, owner, desk, game, rules):
    event = online_event(game=game, rules=rules, owner=owner)
    match = first_match(event)
    phones = sit_down(match)
    Schedule.objects.create(tournament=event, tables=1)
    # Ikki Tousen stays in its first game, when its sheet has begun but has no entry.
    if game == "moemoe":
        play_until(phones, "between")
        play_until(phones, "playing")
    mover(phones).move()
    event.refresh_from_db()
    # Opening some pages is itself a change, such as fixing the draw.
    everything_shown(event, match, desk)
    event.refresh_from_db()
    before = everything_shown(event, match, desk)
    # The first seat's own page is among them, so that seat's cards stay as they are.
    change_the_secrets(monkeypatch, phones[0].look(), Random(0))
    after = everything_shown(event, match, desk)
    assert [name for name in before if before[name] != after[name]] == []
    assert sum(isinstance(each, tuple) and each[0] == 200 for each in after.values()) > 50


@pytest.mark.parametrize(("game", "entries"), [("moemoe", ["dealer"]), ("ikki", [])])
def test_an_archive_has_the_settings_and_no_live_deal_so_an_import_deals_again(game, entries):
    event = online_event(game=game, bank_minutes=7)
    commitment = sit_down(first_match(event))[0].look()["commitment"]
    seed, archive = LiveMatch.objects.get().bout["deal"]["seed"], export_event(event)
    assert seed not in str(archive)
    events.delete_event(event)
    match = first_match(import_event(archive))
    view = sit_down(match)[0].look()
    assert (view["phase"], view["players"][0]["bank"], kinds(match)) == ("playing", 420_000, entries)
    assert view["commitment"] != commitment
