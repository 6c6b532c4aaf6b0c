import re
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, write
from tests.tournament.people.club import final, link_by_name, person, ranked
from tournament.display.series import SeriesDisplay
from tournament.models import Match, Schedule, Series
from tournament.people.display.career import Career
from tournament.people.display.club import Club
from tournament.people.display.ranking import rankings
from tournament.people.services.linking import Link, link
from tournament.publishing.site import Site
from tournament.services import departures, events
from tournament.services.players import Entrant


def against(name):
    return [(each.name, each.won, each.drawn, each.lost) for each in Career(person(name)).opponents]


def test_a_career_has_placings_titles_opponents_and_a_rating_after_each_event(owner, client):
    final(owner, "one", "A", "B")
    league = make_event("ABC", owner=owner, slug="two")
    for scores in [{"A": 0, "B": 1}, {"A": 2, "C": 2}, {"B": 3, "C": 0}]:
        play(league, **scores)
    link_by_name(owner)
    career = Career(person("A"))
    assert [(each.event.slug, each.place, each.field) for each in career.appearances] == [("two", 2, 3), ("one", 1, 2)]
    assert (career.titles, career.record, against("A")) == (1, (3, 1), [("B", 1, 0, 1), ("C", 0, 1, 0)])
    [game] = career.games
    assert [reading.rating for reading in game.chart.readings] == [1629.5, game.ranked.rating.rating]
    assert re.findall(r"<title>Cup: (\d+)</title></circle>", client.get("/people/a/").text) == ["1630", "1515"]
    assert 'href="/people/a/"' in client.get("/t/one/players/1/").text
    assert all('href="/people/"' in client.get(path).text for path in ("/", "/t/one/players/"))


def test_a_corrected_result_reaches_the_pages_and_an_unchanged_one_is_not_sent_again(owner, client):
    event = final(owner, "one", "A", "B")
    link_by_name(owner)
    page = client.get("/people/")
    held = {"If-None-Match": page["ETag"]}
    assert page.text.index("/people/a/") < page.text.index("/people/b/")
    assert client.get("/people/", headers=held).status_code == 304
    play(event, A=0, B=1)
    html = client.get("/people/", headers=held).text
    assert html.index("/people/b/") < html.index("/people/a/")


def test_a_draft_counts_nowhere(owner, client):
    final(owner, "one", "A", "B")
    draft = final(owner, "secret", "Hush", "A")
    link_by_name(owner)
    assert client.get("/people/hush/").status_code == 200
    events.update_event(draft, ORGANISER, is_public=False)
    assert (ranked(), against("A")) == ([("A", 1), ("B", 1)], [("B", 1, 0, 0)])
    assert client.get("/people/hush/").status_code == 404
    assert not any(word in client.get(path).text for path in ("/people/", "/people/a/") for word in ("Hush", "secret"))


def test_walkovers_and_byes_do_not_count_and_a_match_stays_with_whoever_played_it(owner):
    event = make_event("ABC", LEAGUE | {"legs": 2}, owner=owner)
    write(match_of(event, "A", "C"), "forfeit", absent=[0])
    play(event, A=1, B=0)
    departures.substitute(event.players.get(name="A"), ORGANISER, Entrant("Sub"))
    link_by_name(owner)
    assert ranked() == [("A", 1), ("B", 1)]


def test_each_game_has_its_own_rating_and_a_table_counts_by_places_without_the_absent(owner):
    final(owner, "one", "C", "A")
    event = make_event("ABCD", {"format": "tables", "seats": 4, "rounds": 1}, game="ikki", owner=owner)
    table = Match.objects.of(event).get()
    write(table, "forfeit", absent=[table.names.index("D")])
    write(table, "totals", scores=[{"A": 1, "B": 2, "C": 3, "D": 0}[name] for name in table.names])
    link_by_name(owner)
    assert [(each.name, [row.person.name for row in each.rows]) for each in rankings(Club())] == [
        ("Ikki Tousen", ["A", "B", "C"]),
        ("MoeMoe", ["C", "A"]),
    ]


def test_each_name_given_to_another_game_is_rated_apart_and_by_places(owner):
    for name, rules, scores in [("UNO", {"low_wins": True}, (-5, 30)), ("ｕｎｏ", {}, (1, -9)), ("花札", {}, (0, 1))]:
        event = make_event("AB", owner=owner, game="other", game_name=name, rules=rules)
        play(event, A=scores[0], B=scores[1])
    link_by_name(owner)
    leaders = [(each.name, each.rows[0].person.name, each.rows[0].rating.played) for each in rankings(Club())]
    assert leaders == [("ｕｎｏ", "A", 2), ("花札", "B", 1)]


def test_favourite_yaku_are_those_of_the_hands_that_they_won(owner):
    match = match_of(make_event("AB", owner=owner), "A", "B")
    own = match.names.index("A")
    write(match, "dealer", seat=own)
    for winner, yaku in [(own, {"sword": 3, "fantasy": 5}), (own, {"sword": 3}), (1 - own, {"ears": 3})]:
        write(match, "hand", winner=winner, yaku=yaku)
    write(match, "stop")
    link_by_name(owner)
    [(title, favourites)] = Career(person("A")).favourites
    assert (title, [times for _name, times in favourites]) == ("Favourite yaku", [2, 1])


def test_saving_a_result_asks_nothing_about_people(owner):
    event = make_event("AB", owner=owner)
    link_by_name(owner)
    with CaptureQueriesContext(connection) as queries:
        play(event, A=1, B=0)
    assert [query for query in queries if re.search("tournament_(identity|person)", query["sql"])] == []


def test_names_stay_text(owner, client):
    final(owner, "one", "<i>A", "B")
    link_by_name(owner)
    pages = [client.get(path).text for path in ("/people/", "/people/b/", person("<i>A").get_absolute_url())]
    assert [("<i>" in html, "&lt;i&gt;A" in html) for html in pages] == [(False, True)] * 3


@pytest.mark.slow
def test_the_static_site_has_the_ranking_and_careers_and_follows_another_events_result(owner):
    event, other = final(owner, "one", "A", "B"), final(owner, "two", "C", "A")
    link_by_name(owner)
    memory = {}
    event.refresh_from_db()
    files = dict(Site(event, "en", memory).files())
    assert {"people.html", "people/a.html", "ja/people/c.html", "static/cup/people.css"} <= files.keys()
    assert (b'href="../players/1.html"' in files["people/a.html"], b'href="/' in files["people/a.html"]) == (
        True,
        False,
    )
    play(other, C=0, A=1)
    assert dict(Site(event, "en", memory).files())["people.html"] != files["people.html"]


def series_of(*held, **settings):
    series = Series.objects.create(slug="all", name="All", points=[10, 4], **settings)
    series.events.set(held)
    return series


def totals(series):
    return sorted((row.name, row.points) for row in SeriesDisplay(series).rows)


def test_a_series_goes_by_people_where_they_are_linked(owner):
    names = ["Aoi", "Blue", "Aoi", "Blue"]
    held = [final(owner, f"e{number}", name, "Z") for number, name in enumerate(names)]
    winners = [event.players.first() for event in held]
    link(owner, [Link(winners[1::-1]), Link(winners[2:3])])
    # The second Blue is unlinked, and joins the one person who has played under that name.
    assert totals(series_of(*held)) == [("Aoi", 10), ("Aoi", 30), ("Z", 16)]


def test_a_series_takes_a_wide_space_for_a_space_and_keeps_old_twins_apart(db):
    held = [final(None, "one", "山田 太郎", "Z"), final(None, "two", "山田　太郎", "Y"), final(None, "three", "Z", "X")]
    held[2].players.filter(name="X").update(name="Z\ufe0f")
    assert totals(series_of(*held)) == [("Y", 4), ("Z", 14), ("Z\ufe0f", 4), ("山田　太郎", 20)]


def test_a_series_can_count_each_ones_best_events(client, db):
    series = series_of(final(None, "one", "A", "B"), final(None, "two", "B", "A"), final(None, "three", "A", "B"))
    assert '<td class="points">24</td>' in client.get("/series/all/").text
    Series.objects.update(best_of=2)
    series.refresh_from_db()
    assert totals(series) == [("A", 20), ("B", 14)]
    assert client.get("/series/all/").text.count(">(2)</a>") == 2


def test_a_series_is_in_the_order_of_its_dates(db):
    undated, later, earlier = (make_event(2, slug=slug) for slug in ("undated", "2003", "2002"))
    events.update_event(later, ORGANISER, created_at=datetime(2003, 2, 27, tzinfo=UTC))
    Schedule.objects.create(tournament=earlier, day=date(2002, 2, 27))
    assert SeriesDisplay(series_of(undated, later, earlier)).events == [earlier, later, undated]


def test_a_series_waits_for_the_consolation_stage(db):
    event = make_event("ABCD", {"format": "league", "group_count": 2}, KNOCKOUT | {"is_consolation": True}, KNOCKOUT)
    play(event, A=1, D=0), play(event, B=1, C=0), play(event, A=1, B=0)
    series = series_of(event)
    assert totals(series) == []
    play(event, C=0, D=1)
    assert [row.name for row in SeriesDisplay(series).rows] == list("ABDC")
