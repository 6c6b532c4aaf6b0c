from datetime import date, time

import pytest
from django.urls import reverse

from tests.events import KNOCKOUT, make_event, play
from tests.forms import send
from tournament.display.series import SeriesDisplay
from tournament.models import Match, Tournament
from tournament.models.series import Series
from tournament.models.timing import Period, Schedule

pytestmark = pytest.mark.django_db


def knockout(slug, first, second, third, fourth, **settings):
    event = make_event([first, second, third, fourth], KNOCKOUT, slug=slug, **settings)
    for winner, loser in [(first, fourth), (second, third), (first, second)]:
        play(event, **{winner: 1, loser: 0})
    return event


def series_of(*events, organiser=None):
    series = Series.objects.create(slug="all", name="Every year", points=[10, 6, 2])
    series.events.set(events)
    series.organisers.set([organiser] if organiser else [])
    return series


def table(series):
    return [(row.rank, row.name, row.points, row.titles) for row in SeriesDisplay(series).rows]


def test_placings_add_up_by_name_and_equal_totals_share_a_rank():
    series = series_of(knockout("one", *"ABCD"), knockout("two", *"BAEC"))
    assert table(series) == [(1, "A", 16, 1), (1, "B", 16, 1), (3, "C", 4, 0), (4, "D", 2, 0), (4, "E", 2, 0)]


def test_a_correction_reaches_the_series():
    series = series_of(event := knockout("one", *"ABCD"))
    assert table(series)[0] == (1, "A", 10, 1)
    play(event, A=0, B=1)
    assert table(series)[0] == (1, "B", 10, 1)


def test_a_draft_is_not_shown_and_an_unfinished_event_does_not_count(client):
    secret = knockout("secret", "Hidden", *"BCD", is_public=False)
    series = series_of(knockout("one", "Champ", *"BCD"), secret, make_event(["B", "Late"]))
    assert [(name, points) for _, name, points, _ in table(series)] == [("Champ", 10), ("B", 6), ("C", 2), ("D", 2)]
    html = client.get("/series/all/").text
    assert ("<b>Champ</b>" in html, "No champion yet" in html, "Hidden" in html) == (True, True, False)
    assert "/series/all/" in client.get("/").text


def test_a_series_of_drafts_is_for_its_organisers_alone(client, desk, owner):
    series_of(make_event(2, is_public=False), organiser=owner)
    assert (client.get("/series/all/").status_code, desk.get("/series/all/").status_code) == (404, 200)
    assert "Every year" not in client.get("/").text


def test_an_organiser_makes_a_series_from_their_own_events(desk, owner):
    mine, theirs = make_event(2, owner=owner), make_event(2)
    url, fields = reverse("publishing:new_series"), {"name": "All", "slug": "all", "organisers": owner.pk}
    assert set(desk.post(url, fields | {"events": theirs.pk, "points": "1, 2"}).context["form"].errors) == {
        "events",
        "points",
    }
    assert desk.post(url, fields | {"events": mine.pk, "points": "１０、５ 1"}).url == "/series/all/"
    assert Series.objects.get().points == [10, 5, 1]
    assert 'value="10, 5, 1"' in desk.get(reverse("publishing:edit_series", args=["all"])).text
    asked = desk.post(reverse("publishing:delete_series", args=["all"]))
    assert ("Delete “All”?" in asked.text, Series.objects.count()) == (True, 1)
    send(desk, asked)
    assert (Series.objects.count(), Tournament.objects.count()) == (0, 2)


@pytest.mark.parametrize("page", ["edit_series", "delete_series"])
def test_somebody_elses_series_cannot_be_changed(desk, page):
    series_of(make_event(2))
    assert desk.post(reverse(f"publishing:{page}", args=["all"])).status_code == 404


def test_next_years_event_has_this_years_settings_and_none_of_its_results(groups_2002, desk, owner):
    series = series_of(groups_2002, organiser=owner)
    Schedule.objects.create(tournament=groups_2002, day=date(2002, 2, 27), starts=time(13), delay=30)
    Period.objects.create(stage=groups_2002.stages.first(), round=1, minutes=30)
    url = reverse("publishing:copy", args=["cup"])
    desk.post(url, {"name": "第２回", "players": desk.get(url).context["form"]["players"].value()})

    copy = owner.tournaments.get(name="第２回")
    first, final = copy.stages.all()
    assert (copy.is_public, copy.rules, final.rules) == (False, groups_2002.rules, {"dealer_turns": 3})
    assert ([str(group) for group in first.groups.all()], first.draw) == (["黒組", "銀組"], "random")
    assert copy.players.get(name="すけぞー").note == "由宇"
    assert set(Match.objects.of(copy).values_list("status", flat=True)) == {"ready", "waiting"}
    assert (copy.schedule.day, copy.schedule.starts, copy.schedule.delay) == (None, time(13), 0)
    assert (first.periods.get().minutes, series.events.count()) == (30, 2)


def test_a_copy_may_wait_for_its_players_and_a_few_play_in_one_group(drawn_2002, desk, owner):
    url = reverse("publishing:copy", args=["cup"])
    desk.post(url, {"name": "Small", "players": "A\nB\nC"})
    assert owner.tournaments.get(name="Small").stages.first().group_count == 1
    desk.post(url, {"name": "Next", "players": ""})
    assert owner.tournaments.get(name="Next").players.count() == 0


def test_a_new_series_offers_the_usual_points(desk):
    assert 'value="10, 7, 5, 3, 1"' in desk.get("/organise/new-series/").text


def test_the_next_visitor_gets_the_table_that_was_rendered_for_the_last(client, django_assert_num_queries, monkeypatch):
    series = series_of(event := knockout("one", *"ABCD"), knockout("two", *"ABCD"))
    assert '<td class="points">20</td>' in client.get("/series/all/").text
    with django_assert_num_queries(3), monkeypatch.context() as patch:
        patch.setattr(SeriesDisplay, "rows", [])
        assert '<td class="points">20</td>' in client.get("/series/all/").text
    play(event, A=0, B=1)
    assert '<td class="points">16</td>' in client.get("/series/all/").text
    Series.objects.update(points=[50, 1])
    assert '<td class="points">51</td>' in client.get("/series/all/").text
    series.events.remove(event)
    assert '<td class="points">50</td>' in client.get("/series/all/").text


@pytest.mark.parametrize("count", [1, 4])
def test_a_series_of_any_length_is_added_up_in_the_same_queries(count, django_assert_num_queries):
    series = series_of(*(knockout(f"year-{number}", *"ABCD") for number in range(count)))
    with django_assert_num_queries(8):
        assert table(series)[0] == (1, "A", 10 * count, count)


def test_a_name_that_holds_html_stays_text_in_the_table(client):
    series_of(knockout("one", "A", "B", "C", "<i>D"))
    assert '<th scope="row" class="name">&lt;i&gt;D</th>' in client.get("/series/all/").text


def test_a_series_form_sent_twice_lands_where_the_first_did(desk, owner):
    fields = {"name": "All", "slug": "all", "organisers": owner.pk, "events": make_event(2, owner=owner).pk}
    for url, landing in [
        ("/organise/new-series/", "/series/all/"),
        ("/organise/series/all/delete/", "/organise/series/"),
    ]:
        sent = fields | {"points": "1", "sure": "on", "csrfmiddlewaretoken": "one page"}
        assert [desk.post(url, sent).get("Location") for _ in range(2)] == [landing, landing]
