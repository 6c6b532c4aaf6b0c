from tests.events import LEAGUE, ORGANISER, make_event, play
from tournament.models import Match
from tournament.roll import Roll
from tournament.services import layout, players, stages

CHECK_IN = "/organise/t/cup/check-in/"


def check_in(desk, names, way="present"):
    for name in names:
        desk.post(f"{CHECK_IN}mark/", {way: name})


def draw(desk, method="seeded", outline="", **answer):
    return desk.post(f"{CHECK_IN}draw/", {"method": method, "outline": outline} | answer, follow=True)


def seeds(event):
    return list(event.players.values_list("seed", "name"))


def test_the_waiting_list_fills_the_places_of_those_who_did_not_come(desk, event, sign_up):
    pages = {name: sign_up(name, note=name.lower()).request["PATH_INFO"] for name in "ABCDE"}
    check_in(desk, "EDCA")
    assert "E (here, but no place is free)" in desk.get(f"{CHECK_IN}draw/").text
    assert "The draw is made, with 3 players." in draw(desk, outline="groups").text
    assert list(event.players.values_list("name", "note")) == [("A", "a"), ("C", "c"), ("D", "d")]
    assert Match.objects.of(event).filter(status="ready").count() == 3
    assert not Roll(event).signup.is_taking()
    assert "You are in the draw." in desk.get(pages["D"]).text
    assert "D is already in the draw." in desk.post(pages["D"], follow=True).text


def test_a_player_who_is_absent_leaves_the_draw_and_can_still_come_late(desk, owner):
    event = make_event("ABCD", owner=owner, slug="cup")
    desk.post(f"{CHECK_IN}mark/", {"everyone": "yes"})
    check_in(desk, "B", "absent")
    draw(desk)
    assert seeds(event) == [(1, "A"), (2, "C"), (3, "D")]
    check_in(desk, "BB")
    assert "is thrown away" in draw(desk).text
    draw(desk, downstream="guard")
    assert seeds(event) == [(1, "A"), (2, "C"), (3, "D"), (4, "B")]


def test_somebody_who_did_not_sign_up_is_added_as_present(desk, event, sign_up):
    sign_up("A")
    desk.post(CHECK_IN, {"handle": "Z"})
    assert "1 of 2 here" in desk.get(CHECK_IN).text
    assert "Somebody is already on the list" in desk.post(CHECK_IN, {"handle": "a"}).text


def test_groups_made_by_hand_can_be_kept(desk, owner):
    event = make_event("ABCDE", LEAGUE | {"group_count": 2}, owner=owner, slug="cup")
    chosen = {player.pk: 1 if player.name in "ABC" else 2 for player in event.players.all()}
    stages.draw_groups(event.stages.get(), ORGANISER, "by_hand", by_hand=chosen)
    check_in(desk, "BCDE")
    draw(desk, "by_hand")
    assert layout.current_groups(event) == {player.pk: chosen[player.pk] for player in event.players.all()}
    assert event.players.count() == 4


def test_a_draw_that_cannot_be_made_says_why_and_changes_nothing(desk, owner):
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, owner=owner, slug="cup")
    assert "Check in two players or more first." in draw(desk).text
    check_in(desk, "ABC")
    assert "needs two players or more in each of its 2 group(s)" in draw(desk).text
    play(event, A=1, D=0)
    assert "Play has begun" in draw(desk, outline="league").text
    assert event.players.count() == 4


def test_a_check_in_follows_a_renamed_player_and_goes_with_a_removed_one(desk, owner):
    event = make_event("ABC", owner=owner, slug="cup")
    check_in(desk, "AB")
    players.edit_player(event.players.get(name="A"), ORGANISER, players.Entrant("Aoi"))
    players.remove_player(event.players.get(name="B"), ORGANISER)
    assert [(person.name, person.is_present) for person in Roll(event).people] == [("Aoi", True), ("C", False)]
    assert "B is no longer on the list." in desk.post(f"{CHECK_IN}mark/", {"present": "B"}, follow=True).text
