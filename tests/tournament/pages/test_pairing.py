"""Clubs, sitting out, and matches made by hand, from the pages that offer them."""

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, play, standing
from tests.forms import form_on, go_ahead, send
from tests.tournament.api.script import Script
from tests.tournament.test_leaving_late import leave, play_by_name
from tournament.models import Match
from tournament.own_page.services import links
from tournament.services import by_hand, clubs, draws, sit_outs, stages, swiss, tokens
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db
DESK = "/organise/t/cup/"
SWISS = {"format": "swiss", "rounds": 3}


def pairs(event, number):
    matches = Match.objects.filter(group__stage__tournament=event, group__stage__number=1, round=number)
    return sorted("".join(sorted(match.names)) for match in matches.for_display())


def groups(event):
    return ["".join(str(slot) for slot in group.slots.all()) for group in event.stages.first().groups.all()]


def points(event):
    found = standing(event)
    return {found.players[row.player].name: row.points for row in found.table.rows}


def test_clubs_are_typed_in_and_the_draw_says_where_they_could_not_be_parted(desk, owner):
    event = make_event("ABCDEFGH", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    page = send(desk, desk.get(f"{DESK}clubs/"), club_1="眼鏡 会", club_4="眼鏡　会", follow=True)
    assert (groups(event), "keeps the players of each club apart" in page.text) == (["ACEH", "BDFG"], True)
    send(desk, desk.get(f"{DESK}clubs/"), club_5="眼鏡 会")
    assert "A, D (眼鏡 会). It was impossible to keep them apart." in desk.get(f"{DESK}draw/").text


@pytest.mark.slow
def test_a_fixed_draw_stands_when_clubs_are_entered_and_says_that_a_new_one_would_do_better(desk, owner):
    event = make_event("ABCD", KNOCKOUT, owner=owner, slug="cup")
    draws.fix_draw(event, ORGANISER)
    clubs.set_clubs(event, ORGANISER, {"A": "X", "D": "x"})
    assert (pairs(event, 1), "A new draw can do better." in desk.get(f"{DESK}draw/").text) == (["AD", "BC"], True)
    stages.draw_groups(event.stages.get(), ORGANISER, "seeded")
    assert pairs(event, 1) == ["AC", "BD"]


def test_clubmates_begin_at_different_tables():
    event = make_event("ABCDEF", {"format": "tables", "seats": 3, "rounds": 2}, game="ikki")
    mates = pairs(event, 1)[0][:2]
    clubs.set_clubs(event, ORGANISER, dict.fromkeys(mates, "X"))
    assert [len(set(mates) & set(table)) for table in pairs(event, 1)] == [1, 1]


@pytest.mark.parametrize("club_rounds", [1, 2])
@pytest.mark.slow
def test_a_swiss_keeps_clubmates_apart_in_its_early_rounds(club_rounds):
    event = make_event("ABCDEF", SWISS | {"club_rounds": club_rounds})
    clubs.set_clubs(event, ORGANISER, dict.fromkeys("ABD", "X"))
    assert not {"AB", "AD", "BD"} & set(pairs(event, 1))
    for match in Match.objects.of(event).to_play():
        play(event, **{name: int(name in "ABD") for name in match.names})
    swiss.pair_round(event.stages.get(), ORGANISER)
    assert bool({"AB", "AD", "BD"} & set(pairs(event, 2))) == (club_rounds == 1)


@pytest.fixture
def event(owner):
    """After one round, which A, B and C won."""
    event = make_event("ABCDEF", SWISS | {"sit_out_points": 1}, owner=owner, slug="cup")
    play_by_name(event)
    return event


def test_a_player_asks_to_sit_out_and_gets_the_points_once_the_round_is_published(client, event):
    home = links.issue(event.players.get(name="F"), ORGANISER).get_absolute_url()
    assert f"{home}sit-out/" in client.get(home).text
    assert "Rounds that you sit out: 2" in client.post(f"{home}sit-out/", {"rounds": [2]}, follow=True).text
    swiss.pair_round(event.stages.get(), ORGANISER, publish=False)
    assert (sorted("".join(pairs(event, 2))), points(event)["F"]) == (list("ABCDE"), 0)
    assert "too late" in client.post(f"{home}sit-out/", {"rounds": [1, 2]}).text
    swiss.publish_round(event.stages.get(), ORGANISER)
    client.post(f"{home}sit-out/", {})
    assert points(event)["F"] == 1
    assert "F asked to sit out round 2" in client.get("/t/cup/").text


@pytest.mark.slow
def test_the_organiser_lets_one_sit_out_a_round_that_is_paired_already(desk, event):
    swiss.pair_round(event.stages.get(), ORGANISER)
    assert "/players/1/sit-out/" in desk.get(f"{DESK}players/1/").text
    go_ahead(desk, send(desk, desk.get(f"{DESK}players/1/sit-out/"), rounds=[2]))
    assert (sorted("".join(pairs(event, 2))), points(event)["A"]) == (list("BCDEF"), 4)
    assert "Round 2: A" in desk.get(f"{DESK}stages/1/round/").text
    assert "both have no opponent" not in desk.get(DESK).text
    with pytest.raises(Refused, match="needs its points"):
        stages.update_stage(event.stages.get(), ORGANISER, sit_out_points=None)


def test_sitting_out_the_first_round_outlives_a_new_draw():
    event = make_event("ABCD", SWISS | {"sit_out_points": 0})
    sit_outs.choose_rounds(event.players.get(name="A"), ORGANISER, [1])
    stages.draw_groups(event.stages.get(), ORGANISER, "seeded")
    assert pairs(event, 1) == ["BC", "D"]
    sit_outs.choose_rounds(event.players.get(name="B"), ORGANISER, [1])
    with pytest.raises(Refused, match="without a match"):
        sit_outs.choose_rounds(event.players.get(name="C"), ORGANISER, [1])


@pytest.mark.slow
def test_one_who_leaves_gets_nothing_for_a_round_that_they_meant_to_sit_out(event):
    sit_outs.choose_rounds(event.players.get(name="F"), ORGANISER, [2])
    leave(event, "F")
    swiss.pair_round(event.stages.get(), ORGANISER)
    assert points(event)["F"] == 0


@pytest.mark.slow
def test_nobody_can_sit_out_until_the_organiser_sets_its_points(client):
    event = make_event("ABCD", SWISS)
    home = links.issue(event.players.first(), ORGANISER).get_absolute_url()
    assert "sit-out" not in client.get(home).text
    assert client.post(f"{home}sit-out/", {"rounds": [2]}).status_code == 409


def test_a_round_is_paired_by_hand_after_a_warning_for_a_rematch(desk, event):
    chosen = {"first_0": 1, "second_0": 4, "first_1": 2, "second_1": 6}
    warned = send(desk, desk.get(f"{DESK}stages/1/round/by-hand/"), **chosen)
    assert ("A and D are also paired in round 1" in warned.text, pairs(event, 2)) == (True, [])
    page = send(desk, warned, rematch=form_on(warned)["buttons"][0], follow=True, **chosen)
    assert (pairs(event, 2), "Not published yet" in page.text) == (["AD", "BF", "CE"], True)
    go_ahead(desk, send(desk, desk.get(f"{DESK}stages/1/round/by-hand/"), first_0=2, second_0=3))
    assert pairs(event, 2) == ["AD", "BC", "EF"]


@pytest.mark.parametrize(
    ("chosen", "problem"),
    [
        ({"first_0": 1}, "Choose both players"),
        ({"first_0": 1, "second_0": 1}, "A is chosen twice"),
        ({"first_0": 1, "second_0": "bye"}, "one bye if its players are an odd number"),
    ],
)
@pytest.mark.slow
def test_a_pairing_that_cannot_be_played_is_refused(desk, event, chosen, problem):
    assert problem in send(desk, desk.get(f"{DESK}stages/1/round/by-hand/"), **chosen).text
    assert pairs(event, 2) == []


@pytest.mark.slow
def test_a_match_is_added_to_a_league_and_removed_again(desk, owner):
    event = make_event("ABC", owner=owner, slug="cup")
    warned = send(desk, desk.get(f"{DESK}stages/1/add-match/"), first_0=1, second_0=2)
    page = send(desk, warned, rematch=form_on(warned)["buttons"][0], first_0=1, second_0=2, follow=True)
    assert pairs(event, 4) == ["AB"]
    go_ahead(desk, send(desk, page, "/remove/"))
    assert pairs(event, 4) == []


@pytest.mark.slow
def test_a_match_that_is_added_to_a_swiss_takes_the_place_of_a_bye():
    event = make_event("ABCDE", SWISS)
    two = list(event.players.filter(name__in="AE"))
    with pytest.raises(Refused, match="still to be played"):
        by_hand.add_match(event.stages.get(), ORGANISER, two)
    play(event, A=0, C=1)
    by_hand.add_match(event.stages.get(), ORGANISER, two)
    assert (pairs(event, 1), points(event)["E"]) == (["AC", "AE", "BD"], 0)


@pytest.mark.slow
def test_the_settings_page_saves_what_a_bye_and_sitting_out_are_worth(desk, owner):
    event = make_event(5, SWISS, owner=owner, slug="cup")
    typed = {"format": "swiss", "group_count": 1, "rounds": 3, "win_points": 3, "draw_points": 1, "loss_points": 0}
    more = {"bye_score": "average", "bye_margin": "", "sit_out_points": "０.５", "tiebreak_0": "opponents_match_win"}
    page = send(desk, desk.get(f"{DESK}stages/1/"), follow=True, **typed, **more)
    assert "sitting out 0.5" in page.text
    assert (event.stages.get().scheme.bye_margin, event.stages.get().tiebreaks) == (None, ["opponents_match_win"])


@pytest.mark.slow
def test_a_program_can_do_all_of_it(owner):
    api = Script(tokens.issue(owner))
    first = SWISS | {"sit_out_points": 1, "advance": 2}
    api.create("ABCDEF", first, KNOCKOUT | {"consolation": True, "places": 4}, KNOCKOUT, clubs={"A": "X", "D": "X"})
    assert ["A", "D"] not in [match["players"] for match in api.ready()]
    assert api.send("PATCH", "/cup/clubs", {"clubs": {"A": "", "B": "Y"}}) == {"clubs": {"B": "Y", "D": "X"}}
    api.send("PATCH", "/cup/clubs", {"clubs": {"Z": "X"}}, expect=422)
    assert api.post("/players/6/sit-outs", rounds=[2]) == {"rounds": [2]}
    for match in api.ready():
        api.result(match, [1, 0])
    api.post("/stages/1/pairings", 409, round=2, tables=[["A", "D"]])
    paired = api.post("/stages/1/pairings", 201, round=2, tables=[["A", "D"], ["B"]], rematch=True)
    assert sorted(sorted(filter(None, match["players"])) for match in paired["matches"]) == [
        ["A", "D"],
        ["B"],
        ["C", "E"],
    ]
    assert api.post("/stages/1/matches", 201, players=["B", "F"])["round"] == 2


def test_removing_an_added_match_gives_back_the_bye_and_the_round_sat_out(desk, owner):
    event = make_event("ABCD", SWISS | {"sit_out_points": 1}, owner=owner, slug="cup")
    sit_outs.choose_rounds(event.players.get(name="A"), ORGANISER, [1])
    draws.fix_draw(event, ORGANISER)
    before = points(event), pairs(event, 1)
    assert before == ({"A": 1, "B": 0, "C": 0, "D": 3}, ["BC", "D"])
    match = by_hand.add_match(event.stages.get(), ORGANISER, list(event.players.filter(name__in="AD")))
    assert set(points(event).values()) == {0}
    asked = desk.post(f"{DESK}matches/{match.pk}/remove/")
    assert "A – D will not be played." in asked.text
    go_ahead(desk, asked)
    assert (points(event), pairs(event, 1)) == before
