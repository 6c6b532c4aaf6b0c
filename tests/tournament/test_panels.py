"""A group's panel is kept for as long as what it shows is the same, and no longer."""

import re
from decimal import Decimal
from uuid import uuid4

import pytest
from django.core.cache import caches
from django.test.signals import template_rendered

from tests.events import KEEP, KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, write
from tests.tournament.pages.test_public import words
from tournament.display.groups import GroupDisplay
from tournament.display.panels import WITH_CROSS_TABLE, group_html
from tournament.models import Group, Match, Tournament
from tournament.services import departures, events, players, rulings, stages
from tournament.services.players import Entrant

pytestmark = pytest.mark.django_db

PAGES = [
    "",
    "embed/",
    "groups/1-1/",
    "groups/2-1/",
    "results/",
    "matches/",
    "players/",
    "players/1/",
    "rules/",
    "projector/slides/",
]


@pytest.fixture
def rendered(client):
    """Opens the standings, and gives the names of the groups that had to be rendered."""

    def visit():
        groups = set()

        def note(context, **_):
            if isinstance(shown := context.get("shown"), GroupDisplay):
                groups.add(str(shown.group))

        template_rendered.connect(note)
        assert client.get("/t/cup/").status_code == 200
        template_rendered.disconnect(note)
        return groups

    return visit


def in_groups(count, size=3, **stage):
    return make_event(count * size, LEAGUE | {"group_count": count} | stage, KNOCKOUT, slug="cup")


def player(event, name):
    return event.players.get(name=name)


def test_only_the_group_that_changed_is_rendered_again(rendered):
    event = in_groups(3)
    assert rendered() == {"Group A", "Group B", "Group C", "Finals"}
    players.edit_player(player(event, "P2"), ORGANISER, Entrant("Aoi"))
    assert rendered() == {"Group B"}
    events.update_event(event, ORGANISER, description="Bring a pen")
    assert rendered() == set()
    play(event, P3=1, P4=0)
    assert rendered() == {"Group C"}


@pytest.mark.parametrize("groups", [8, 20])
@pytest.mark.parametrize(("page", "queries"), [("", 27), ("projector/slides/", 22)])
def test_queries_do_not_grow_with_the_groups(client, django_assert_num_queries, groups, page, queries):
    event = in_groups(groups)
    for match in Match.objects.of(event).to_play().filter(round=1):
        write(match, "totals", scores=[1, 0])
    with django_assert_num_queries(queries):
        assert client.get(f"/t/cup/{page}").status_code == 200


def pages(client, paths):
    """Without the ETag that each holds for its next poll."""
    return [re.sub("hx-headers='.*?'", "", client.get(f"/t/cup/{path}").text) for path in paths]


def assert_fresh(client, paths):
    kept = pages(client, paths)
    for cache in caches.all():
        cache.clear()
    Tournament.objects.update(stamp=uuid4(), results_stamp=uuid4())
    assert kept == pages(client, paths)


@pytest.mark.slow
def test_no_write_leaves_a_page_stale(client):
    event = in_groups(2, advance=1)
    stage, group = event.stages.first(), Group.objects.first()

    def in_the_final(kind, **data):
        write(Match.objects.get(group__stage__number=2), kind, **data)

    for step in (
        lambda: stages.rename_groups(stage, ORGANISER, {1: "Black", 2: "White"}),
        lambda: write(match_of(event, "P1", "P4"), "dealer", seat=0),
        lambda: write(match_of(event, "P1", "P4"), "hand", winner=0, yaku={"sword": None}),
        lambda: play(event, P1=1, P4=1),
        lambda: stages.update_stage(stage, ORGANISER, draw_points=2),
        lambda: rulings.adjust_points(player(event, "P5"), ORGANISER, group, Decimal(-1), "Late"),
        lambda: [play(event, **{name: 1, "P5": 0}) for name in ("P1", "P4")],
        lambda: rulings.record_lot(group, ORGANISER, [player(event, "P1"), player(event, "P4")], "lot"),
        lambda: play(event, P2=1, P3=0),
        lambda: rulings.cancel_rounds(stage, ORGANISER, 1, Group.objects.get(name="White")),
        lambda: rulings.accept_uneven(Group.objects.get(name="White"), ORGANISER),
        lambda: in_the_final("dealer", seat=0),
        lambda: in_the_final("hand", winner=0, yaku={"sword": None}),
        lambda: play(event, KEEP, stage=1, P1=0, P4=1),
        lambda: departures.substitute(player(event, "P2"), ORGANISER, Entrant("Aoi")),
        lambda: in_the_final("totals", scores=[9, 0]),
        lambda: departures.withdraw(player(event, "P5"), ORGANISER, "Train"),
        lambda: departures.withdraw(player(event, "P1"), ORGANISER, disqualify=True),
    ):
        step()
        assert_fresh(client, ["", "groups/1-1/"])


def hand(match):
    write(match, "hand", winner=0, yaku={"sword": None})


def changed_by_a_hand(client, match):
    write(match, "dealer", seat=0)
    hand(match)
    paths = [*PAGES, "players/2/", "groups/1-2/", f"matches/{match.pk}/"]
    etags = {path: client.get(f"/t/cup/{path}")["ETag"] for path in paths}
    hand(match)
    changed = {path for path in paths if client.get(f"/t/cup/{path}")["ETag"] != etags[path]}
    assert_fresh(client, paths)
    return changed - {"results/", "matches/", "projector/slides/", f"matches/{match.pk}/"}


def test_a_hand_in_a_league_leaves_the_standings_and_other_peoples_pages_alone(client):
    event = in_groups(2, size=2)
    assert changed_by_a_hand(client, match_of(event, "P1", "P4")) == {"groups/1-1/", "players/1/"}


def test_a_hand_in_a_bracket_reaches_the_standings(client):
    event = in_groups(2, size=2)
    play(event, P1=1, P4=0)
    play(event, P2=1, P3=0)
    expected = {"", "embed/", "groups/2-1/", "players/1/", "players/2/"}
    assert changed_by_a_hand(client, match_of(event, "P1", "P2")) == expected
    assert "P1 10" in words(client.get("/t/cup/"))


def test_a_long_league_lists_the_rounds_around_the_one_in_play(monkeypatch):
    monkeypatch.setattr("tournament.display.group_rounds.MOST_MATCHES", 9)
    event = make_event(6)

    def shown():
        return [each.matches[0].round for each in GroupDisplay(Group.objects.get()).rounds]

    assert shown() == [1, 2, 3]
    for match in Match.objects.of(event).filter(round__lte=2):
        write(match, "totals", scores=[1, 0])
    assert shown() == [2, 3, 4]


def test_the_cross_table_and_the_printed_pairings_show_games_won_before_the_totals(desk, owner):
    match = match_of(make_event("AB", game="ikki", rules={"games": 3}, owner=owner, slug="cup"))
    for scores in [(10, 12), (10, 12), (40, 0)]:
        write(match, "scores", plays=[{"score": score} for score in scores])
    assert "A ○ 2-1 (60-24) B × 1-2 (24-60)" in words(desk.get("/t/cup/"))
    assert "2 - 1 (60 - 24)" in words(desk.get("/organise/t/cup/hall/pairings/"))


def test_a_large_events_records_wait_until_nothing_is_left_to_play(client, monkeypatch):
    monkeypatch.setattr("tournament.display.statistics.MOST_SHEETS_DURING_PLAY", 0)
    match = match_of(make_event("AB", slug="cup"))
    write(match, "dealer", seat=0)
    hand(match)
    assert "records are shown while no match is left to play" in words(client.get("/t/cup/results/"))
    write(match, "stop")
    assert "Biggest hand A sword 5" in words(client.get("/t/cup/results/"))


def test_a_write_in_the_middle_of_a_page_leaves_no_old_panel_under_the_new_stamp(client):
    event = in_groups(2)
    play(event, P1=1, P4=0)
    read_before = Tournament.objects.get().stages.first()
    stages.update_stage(event.stages.first(), ORGANISER, win_points=77)
    group_html(read_before.groups.first(), WITH_CROSS_TABLE)
    assert ">77<" in client.get("/t/cup/").text
