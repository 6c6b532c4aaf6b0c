from uuid import uuid4

import pytest
from django.urls import reverse

from tests.events import ORGANISER, make_event, play
from tests.forms import go_ahead, send
from tests.tournament.people.club import final, link_by_name, person, ranked
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.models import Identity, Person, Player
from tournament.people.display.suggestions import likeness
from tournament.people.services import linking, persons
from tournament.people.services.linking import Link
from tournament.services.copying import copy_event
from tournament.services.events import delete_event
from tournament.services.players import Entrant
from tournament.services.writing import Refused

PEOPLE = "/organise/people/"


def suggested(page):
    """By event and player, the label of the answer that is chosen."""
    rows = [row for group in page.context["form"].groups() for row in group]
    return {(each.tournament.slug, each.name): dict(field.field.choices)[field.initial] for each, field in rows}


def accept(client, page, **changes):
    return send(client, page, **{field.name: field.initial for field in page.context["form"]} | changes)


def careers():
    return sorted((each.name, sorted(event.slug for event in each.events)) for each in Person.objects.all())


@pytest.mark.parametrize("spelling", ["サクラ", "ｻｸﾗ", "さく ら", "さくら☆", "さくらさん", "さくら＠大阪"])
def test_the_spellings_of_a_name_are_alike(spelling):
    assert likeness(spelling) == "さくら"


def test_a_name_that_is_all_trimming_is_like_no_other():
    assert [likeness(name) for name in ("🌸", "@a", "くん", "髙橋")] == ["🌸", "@a", "くん", "高橋"]


def test_accepting_the_suggestions_makes_one_person_of_each_name_across_past_events(owner, desk):
    make_event(["サクラ", "Aoi"], owner=owner, slug="one")
    make_event(["さくら", "Ren"], owner=owner, slug="two")
    page = desk.get(PEOPLE)
    assert [accept(desk, page).status_code for _twice in range(2)] == [302, 302]
    assert careers() == [("Aoi", ["one"]), ("Ren", ["two"]), ("さくら", ["one", "two"])]
    assert person("Aoi").slug == "aoi"


def test_two_people_may_share_a_name_and_then_nobody_guesses_between_them(owner, desk):
    make_event(["Aoi", "B"], owner=owner, slug="one")
    second = make_event(["Aoi", "C"], owner=owner, slug="two")
    second.players.filter(name="Aoi").update(note="由宇")
    accept(desk, desk.get(PEOPLE), **{f"player-{second.players.get(name='Aoi').pk}": "namesake"})
    assert careers()[:2] == [("Aoi", ["one"]), ("Aoi", ["two"])]
    Person.objects.filter(identities__player__tournament=second).update(note="Osaka")

    third = make_event(["aoi", "b"], owner=owner, slug="three")
    assert "2 players look like people" in desk.get("/organise/t/three/players/").text
    assert suggested(desk.get(PEOPLE)) == {("three", "aoi"): "Do not link", ("three", "b"): "B (Cup)"}
    third.players.filter(name="aoi").update(note="由宇")
    assert suggested(desk.get("/organise/t/three/people/"))["three", "aoi"] == "Aoi (Osaka)"


def test_nobody_is_two_players_of_one_event(owner, desk):
    event = make_event(["Aoi", "ＡＯＩ"], owner=owner, slug="one")
    page = desk.get(PEOPLE)
    assert list(suggested(page).values()) == ["New person: ＡＯＩ", "Do not link"]
    refused = accept(desk, page, **{f"player-{event.players.last().pk}": "new"})
    assert ("cannot be one person" in refused.text, careers()) == (True, [])


@pytest.mark.slow
def test_a_name_that_runs_over_two_pages_is_still_one_person(owner, desk, monkeypatch):
    monkeypatch.setattr("tournament.people.views.links.PLAYERS_ON_A_PAGE", 3)
    for slug in ("one", "two"):
        make_event("AB", owner=owner, slug=slug)
    accept(desk, desk.get(PEOPLE))
    page = desk.get(PEOPLE)
    assert suggested(page) == {("two", "B"): "B (Cup)"}
    accept(desk, page)
    assert careers() == [("A", ["one", "two"]), ("B", ["one", "two"])]


def test_a_stale_page_of_suggestions_relinks_nobody(owner, desk):
    make_event(2, owner=owner, slug="one")
    stale = desk.get(PEOPLE)
    link_by_name(owner)
    before = list(Identity.objects.values_list("person"))
    accept(desk, stale)
    assert list(Identity.objects.values_list("person")) == before


def test_one_player_is_relinked_or_unlinked_and_a_person_in_no_event_is_forgotten(owner, desk):
    make_event(["A", "B"], owner=owner, slug="one")
    second = make_event(["C", "D"], owner=owner, slug="two")
    link_by_name(owner)
    send(desk, desk.get("/organise/t/two/people/1/"), person=person("A").pk)
    send(desk, desk.get("/organise/t/one/people/2/"), person="")
    assert careers() == [("A", ["one", "two"]), ("D", ["two"])]
    delete_event(second)
    assert careers() == [("A", ["one"])]


def test_adding_players_offers_known_people_and_a_namesake_gets_their_note(owner, desk):
    make_event(["Aoi", "Ren", "Mio"], owner=owner, slug="one")
    link_by_name(owner)
    Person.objects.filter(name="Ren").update(note="Osaka")
    event = make_event(["Ren", "Z"], owner=owner, slug="two")
    page = desk.get("/organise/t/two/players/")
    assert "required" in send(desk, page).text
    go_ahead(desk, send(desk, page, people=[person("Aoi").pk, person("Ren").pk], players="New"))
    assert list(event.players.values_list("name", "identity__person__name"))[2:] == [
        ("Aoi", "Aoi"),
        ("Ren Osaka", "Ren"),
        ("New", None),
    ]
    assert list(desk.get("/organise/t/two/players/").context["form"].fields["people"].people.values()) == [
        person("Mio")
    ]


@pytest.mark.slow
def test_a_new_event_offers_them_too_and_a_copy_keeps_its_people(owner, desk):
    make_event(["Aoi", "Ren"], owner=owner, slug="one")
    link_by_name(owner)
    send(desk, desk.get("/organise/new/"), name="two", preset="standard", players="New", people=person("Aoi").pk)
    original = owner.tournaments.get(name="two")
    copy_event(original, ORGANISER, owner, "three", [Entrant("Aoi"), Entrant("New")])
    assert careers() == [("Aoi", ["one", "three", "two"]), ("Ren", ["one"])]


def test_a_merge_joins_two_careers_and_undoing_it_parts_them(owner, desk, client):
    final(owner, "one", "Aoi", "B")
    final(owner, "two", "Blue", "B")
    link_by_name(owner)
    before = ranked()
    send(desk, desk.get(f"{PEOPLE}aoi/"), "merge", person=person("Blue").pk)
    assert ranked() == [("Aoi", 2), ("B", 2)]
    assert client.get("/people/blue/").url == "/people/aoi/"
    assert "Has also played as Blue" in client.get("/people/aoi/").text
    send(desk, desk.get(f"{PEOPLE}aoi/"), "unmerge")
    assert (ranked(), client.get("/people/blue/").status_code) == (before, 200)


@pytest.mark.slow
def test_a_chain_of_merges_is_undone_from_its_end_and_later_links_stay(owner):
    for name in "ABC":
        make_event([name, "Z"], owner=owner, slug=name)
    link_by_name(owner)
    persons.merge(owner, person("B"), person("C"))
    persons.merge(owner, person("A"), person("B"))
    linking.link(owner, [Link([make_event(["B", "Y"], owner=owner, slug="D").players.first()], person("A"))])
    with pytest.raises(Refused):
        persons.undo_merge(owner, person("B"), person("C"))
    persons.undo_merge(owner, person("A"), person("B"))
    persons.undo_merge(owner, person("B"), person("C"))
    assert careers()[:3] == [("A", ["A", "D"]), ("B", ["B"]), ("C", ["C"])]


def test_two_who_met_in_one_event_cannot_be_merged(owner):
    make_event(["A", "B"], owner=owner)
    link_by_name(owner)
    with pytest.raises(Refused, match="cannot be one person"):
        persons.merge(owner, person("A"), person("B"))


@pytest.fixture
def rival(django_user_model):
    return django_user_model.objects.create_user("rival")


def test_an_organiser_cannot_reach_the_people_of_events_that_are_not_theirs(owner, desk, rival):
    theirs, mine = final(rival, "theirs", "Hush", "B"), make_event(["Hush", "D"], owner=owner, slug="mine")
    link_by_name(rival)
    assert suggested(desk.get(PEOPLE))["mine", "Hush"] == "New person: Hush"
    for page in ("", "merge/", "erase/", "unmerge/b/"):
        assert desk.post(f"{PEOPLE}hush/{page}", {"sure": "on"}).status_code == 404
    desk.post("/organise/t/mine/people/1/", {"person": person("Hush").pk})
    desk.post(PEOPLE, {f"player-{mine.players.first().pk}": person("Hush").pk})
    for players, whom in [(mine.players.all()[:1], person("Hush")), (theirs.players.all()[:1], None)]:
        with pytest.raises(Refused):
            linking.link(owner, [Link(players, whom)], relink=True)
    assert careers() == [("B", ["theirs"]), ("Hush", ["theirs"])]


def test_changing_a_person_takes_every_event_of_theirs(owner, desk, rival):
    make_event(["A", "B"], owner=rival, slug="shared").organisers.add(owner)
    secret = make_event(["A", "C"], owner=rival, slug="secret", is_public=False)
    link_by_name(rival)
    make_event(["Mine", "D"], owner=owner, slug="mine")
    link_by_name(owner)
    before = careers()
    assert "secret" not in desk.get(f"{PEOPLE}a/").text
    for page, fields in [
        ("a/", {"name": "Z", "visibility": "hidden"}),
        ("a/erase/", {"sure": "on"}),
        ("a/merge/", {"person": person("Mine").pk}),
        ("mine/merge/", {"person": person("A").pk}),
    ]:
        assert "do not organise" in desk.post(PEOPLE + page, fields, follow=True).text
    assert (careers(), secret.players.first().name) == (before, "A")


@pytest.mark.slow
def test_archives_offer_their_people_on_another_install_and_link_nobody_by_themselves(owner, desk):
    events = [final(owner, slug, name, "B") for slug, name in [("one", "Aoi"), ("two", "Blue"), ("three", "Aoi")]]
    firsts = [event.players.first() for event in events]
    linking.link(owner, [Link(firsts[1::-1]), Link(firsts[2:])])
    archives = [export_event(event) for event in events]
    for event in events:
        delete_event(event)

    assert [export_event(import_event(archive, owner=owner)) for archive in archives] == archives
    assert (careers(), "1 player looks like" in desk.get("/organise/t/two/players/").text) == ([], True)
    accept(desk, desk.get(PEOPLE))
    assert careers() == [("Aoi", ["one", "two"]), ("Aoi", ["three"]), ("B", ["one", "three", "two"])]


@pytest.mark.slow
def test_an_archive_that_replaces_its_event_keeps_the_links_that_both_agree_on(owner, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    event = final(owner, "one", "A", "B")
    link_by_name(owner)
    archive = export_event(event).replace(str(person("B").key).encode(), str(uuid4()).encode())
    import_event(archive, may_replace=lambda old: True)
    assert careers() == [("A", ["one"])]


def test_an_archive_from_before_the_linking_keeps_the_links_of_the_same_names(owner, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    archive = export_event(final(owner, "one", "A", "Before"))
    link_by_name(owner)
    import_event(archive.replace(b"Before", b"Other"), may_replace=lambda old: True)
    assert careers() == [("A", ["one"])]


def test_an_event_is_seeded_by_rating_with_the_unrated_last(owner, desk):
    final(owner, "one", "Strong", "Weak")
    event = make_event(["New", "Weak", "Newer", "Strong"], {"format": "knockout", "draw": "random"}, owner=owner)
    url = reverse("people:seed", args=[event.slug])
    assert "No player here has a rating" in desk.post(url, follow=True).text
    link_by_name(owner)
    go_ahead(desk, desk.post(url))
    assert [player.name for player in event.players.all()] == ["Strong", "Weak", "New", "Newer"]
    play(event, Strong=1, Newer=0)
    Player.objects.filter(tournament=event, name="New").update(seed=0)
    assert "Play has begun" in desk.post(url, follow=True).text
    assert event.players.first().name == "New"
