"""Hiding and erasing a person."""

from decimal import Decimal
from uuid import uuid4

import pytest
from django.apps import apps

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, ranks, standing, write
from tests.forms import send
from tests.tournament.people.club import final, link_by_name, person, ranked
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.display.series import SeriesDisplay
from tournament.models import Person, Series
from tournament.people.display.club import Club, game_of
from tournament.people.services import linking, persons
from tournament.people.services.mentions import replacer
from tournament.services import check_in, departures, events, players, rulings, signup
from tournament.services.players import Entrant
from tournament.services.writing import Author, Refused


def test_only_whole_names_are_replaced():
    assert replacer({"Ann"}, "X")("Ann, Anna, JoAnn, Annさん") == "X, Anna, JoAnn, Xさん"
    assert replacer({"葵", "a.c"}, r"\1", others=["葵子"])("葵 – 葵子 abc") == r"\1 – 葵子 abc"


@pytest.fixture
def much_mentioned(owner, desk):
    """Sakura, who is named wherever an event keeps text, and has had other names."""
    event = make_event(["B", "C"], LEAGUE, owner=owner, slug="one", description="Thanks to Sakura!")
    signup.set_up(event, ORGANISER, is_open=True)
    signup.sign_up(event, Entrant("Sakkura", "Hush"), uuid4())
    check_in.mark_everyone(event, ORGANISER)
    check_in.draw(event, ORGANISER, "seeded")
    players.edit_player(event.players.get(name="Sakkura"), ORGANISER, Entrant("Sakura", "Hush"))
    play(event, by=Author("Sakura"), Sakura=2, B=1)
    play(event, Sakura=2, C=1)
    rulings.adjust_points(event.players.get(name="C"), ORGANISER, standing(event).group, Decimal(1), "Helped Sakura")
    departures.substitute(event.players.get(name="C"), ORGANISER, Entrant("D"))
    play(event, B=1, D=0)
    other = make_event(["Cherry", "B"], KNOCKOUT, owner=owner, slug="two")
    play(other, Cherry=1, B=1)
    write(match_of(other, "B"), "decision", winner=0, reason="Cherry won the toss")
    event.notices.create(text="Sakura, come to the desk")
    event.players.get(name="Sakura").help_requests.create(kind="referee", note="Hush")
    event.commentaries.create(spot="closing", subject="Sakura – B", text="**Sakura**の圧勝")
    link_by_name(owner)
    send(desk, desk.get("/organise/people/sakura/"), "merge", person=person("Cherry").pk)
    Series.objects.create(slug="all", name="All").events.set([event, other])
    return event


def public_text(client):
    paths = ["/", "/people/", "/people/b/", "/series/all/", "/api/v1/tournaments/one/players"]
    paths += [f"/t/{slug}/{page}" for slug in ("one", "two") for page in ("", "results/", "players/", "report/")]
    paths += [f"/t/one/matches/{match_of(person('B').events.get(slug='one'), 'B').pk}/"]
    pages = [client.get(path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    return "".join(page.text for page in pages)


def names_in(text):
    return {name for name in ("Sakura", "sakura", "Sakkura", "Cherry", "cherry", "Hush") if name in text}


def database():
    return str([list(model.objects.values_list()) for model in apps.get_models()])


def results(event):
    return [rank for rank, _name in ranks(event)], Club().ratings(game_of(event))


@pytest.mark.slow
def test_hiding_takes_the_name_off_public_pages_and_showing_puts_it_back(much_mentioned, desk, client):
    before, text = results(much_mentioned), public_text(client)
    assert names_in(text) == {"Sakura", "sakura", "Cherry", "Hush"}
    send(desk, desk.get("/organise/people/sakura/"), name="Sakura", visibility="hidden")
    assert (names_in(public_text(client)), results(much_mentioned)) == (set(), before)
    assert [client.get(f"/people/{slug}/").status_code for slug in ("sakura", "cherry")] == [404, 404]
    assert ranks(much_mentioned)[0] == (1, "Anonymous 3")

    send(desk, desk.get("/organise/people/sakura/"), name="Sakura", visibility="shown")
    much_mentioned.refresh_from_db()
    assert (names_in(public_text(client)), much_mentioned.description) == (names_in(text), "Thanks to Sakura!")


@pytest.mark.parametrize("visibility", ["shown", pytest.param("hidden", marks=pytest.mark.slow)])
def test_erasing_leaves_no_name_in_the_database_and_changes_no_result(much_mentioned, owner, desk, visibility):
    before = results(much_mentioned)
    persons.edit(owner, person("Sakura"), "Sakura", "Hush", visibility)
    page = desk.get("/organise/people/sakura/erase/")
    assert (send(desk, page).status_code, "Sakura" in database()) == (200, True)
    assert send(desk, page, sure="on").status_code == 302
    assert (names_in(database()), results(much_mentioned)) == (set(), before)
    assert much_mentioned.registrations.get(name="Anonymous 3").is_present
    with pytest.raises(Refused, match="has been erased"):
        linking.link(owner, [linking.Link([much_mentioned.players.get(number=3)])], relink=True)


def test_an_unlisted_person_has_no_career_and_leaves_no_gap_in_the_ranking(owner, client):
    event = final(owner, "one", "Sakura", "B")
    link_by_name(owner)
    persons.edit(owner, person("Sakura"), "Sakura", "", "unlisted")
    assert (ranked(), client.get("/people/sakura/").status_code) == ([("B", 1)], 404)
    assert names_in(client.get("/people/b/").text) == set()
    assert names_in(client.get("/t/one/players/1/").text) == {"Sakura"}
    assert event.players.first().name == "Sakura"


@pytest.mark.slow
def test_a_hidden_person_is_hidden_in_their_next_event_and_on_another_install(owner, desk):
    first = final(owner, "one", "Sakura", "B")
    link_by_name(owner)
    persons.edit(owner, person("Sakura"), "Sakura", "", "hidden")
    second = make_event(["C", "Sakura"], owner=owner)
    link_by_name(owner)
    assert [player.name for player in second.players.all()] == ["C", "Anonymous 2"]

    archive = export_event(first)
    for event in (first, second):
        events.delete_event(event)
    moved = import_event(archive, owner=owner)
    linking.link(owner, [linking.Link([moved.players.first()])])
    assert (Person.objects.get().visibility, moved.players.first().name) == ("hidden", "Anonymous 1")
    persons.edit(owner, person("Sakura"), "Sakura", "", "shown")
    assert moved.players.first().name == "Sakura"


def test_a_merge_cannot_show_somebody_who_is_hidden(owner):
    final(owner, "one", "A", "B")
    final(owner, "two", "Sakura", "B")
    link_by_name(owner)
    persons.edit(owner, person("Sakura"), "Sakura", "", "hidden")
    with pytest.raises(Refused, match="less public"):
        persons.merge(owner, person("A"), person("Sakura"))


def test_a_name_is_found_with_or_without_its_space():
    assert replacer({"山田 太郎"}, "X")("山田太郎、山田\u3000太郎") == "X、X"
    assert replacer({"山田太郎"}, "X", others=["山田 太郎丸"])("山田 太郎と山田太郎丸") == "Xと山田太郎丸"
    assert replacer({"Al"}, "X")("A l") == "A l"


@pytest.mark.parametrize("alias", ["匿名1", "Anonymous 1"])
def test_an_alias_does_not_run_into_the_next_word_so_it_can_be_taken_away(alias):
    hidden = replacer({"葵"}, alias)("葵3連勝、蓮vs葵")
    assert f"{alias}3" not in hidden
    assert replacer({alias}, "葵")(hidden).replace(" ", "") == "葵3連勝、蓮vs葵"


def test_hiding_covers_former_names_and_the_venue_and_erasing_still_finds_them_in_the_history(owner, client):
    event = final(owner, "one", "Sakkura", "B", description="Well done, Sakkura and Cherry", venue="Sakura's flat")
    players.edit_player(event.players.first(), ORGANISER, Entrant("Sakura"))
    link_by_name(owner)
    sakura = person("Sakura")
    persons.edit(owner, sakura, "Cherry", "", "hidden")
    assert names_in(client.get("/t/one/about/").text) == set()
    persons.erase(owner, sakura)
    assert names_in(database()) == set()


@pytest.mark.slow
def test_an_archive_from_before_a_merge_neither_shows_a_hidden_person_nor_spoils_the_undoing(owner, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    event, _other = final(owner, "one", "Sakura", "B"), final(owner, "two", "Cherry", "B")
    link_by_name(owner)
    archive, kept, absorbed = export_event(event), person("Cherry"), person("Sakura")
    persons.merge(owner, kept, absorbed)
    persons.edit(owner, kept, "Cherry", "", "hidden")
    assert import_event(archive, may_replace=lambda old: True).players.first().name == "Anonymous 1"
    persons.undo_merge(owner, kept, absorbed)
    assert [each.slug for each in person("Sakura").events] == ["one"]


@pytest.mark.slow
def test_a_series_on_another_install_does_not_take_one_alias_for_one_person(owner):
    held = [
        final(owner, "one", "Sakura", "B"),
        final(owner, "two", "Cherry", "B"),
        final(owner, "three", "B", "Cherry"),
    ]
    link_by_name(owner)
    persons.erase(owner, person("Sakura"))
    persons.edit(owner, person("Cherry"), "Cherry", "", "hidden")
    archives = [export_event(event) for event in held]
    for event in held:
        events.delete_event(event)
    series = Series.objects.create(slug="all", name="All")
    series.events.set([import_event(archive, owner=owner) for archive in archives])
    assert [row.points for row in SeriesDisplay(series).rows] == [24, 17, 10]


def test_a_copy_does_not_offer_somebody_who_was_erased(owner, desk):
    final(owner, "one", "Sakura", "B")
    link_by_name(owner)
    persons.erase(owner, person("Sakura"))
    assert desk.get("/organise/t/one/copy/").context["form"]["players"].value() == "B"


def test_a_hidden_player_cannot_be_given_their_name_back_in_one_event(owner):
    event = final(owner, "one", "Sakura", "B")
    link_by_name(owner)
    persons.edit(owner, person("Sakura"), "Sakura", "", "hidden")
    with pytest.raises(Refused, match="is hidden"):
        players.edit_player(event.players.first(), ORGANISER, Entrant("Sakura"))
