import pytest

from tests.events import KEEP, KNOCKOUT, REPLAY, champion, entry_url, envelope, make_event, match_of, play, write
from tournament.models import Match
from tournament.placings import placings
from tournament.services import example, rulings
from tournament.services.cascade import Unseating
from tournament.services.progress import DownstreamChange

pytestmark = pytest.mark.django_db
CORRECTION = {"すけぞー": 6, "かいと": 7}


def final(event):
    return Match.objects.of(event).current().get(group__stage__number=2)


def test_before_the_final_starts_a_correction_reseats_it(groups_2002):
    version = final(groups_2002).sheet.version
    play(groups_2002, **CORRECTION)
    assert final(groups_2002).names == ["河上小鉄", "かいと"]
    assert final(groups_2002).sheet.version != version


def test_after_it_starts_nothing_is_saved_until_the_organiser_chooses(groups_2002):
    example.play_final(groups_2002, hands=3)
    with pytest.raises(DownstreamChange) as raised:
        play(groups_2002, **CORRECTION)
    assert raised.value.effects.unseatings == [Unseating("Finals", "すけぞー", "かいと")]
    assert raised.value.effects.played == ["Final: 河上小鉄 – すけぞー"]
    assert match_of(groups_2002, *CORRECTION).sheet.scores == [6, 7]


def test_keeping_corrects_the_table_and_leaves_the_final_alone(client, groups_2002):
    example.play_final(groups_2002)
    assert play(groups_2002, KEEP, **CORRECTION).sheet.scores == [7, 6]
    assert (final(groups_2002).names, final(groups_2002).sheet.scores) == (["河上小鉄", "すけぞー"], [9, 16])
    assert champion(groups_2002) == "すけぞー"
    assert "kept its players" in client.get("/t/cup/").text
    # The question is not asked again.
    assert play(groups_2002, しゅにん=19, ますべ=12).status == "finished"

    rulings.follow_results(groups_2002, KEEP)
    assert final(groups_2002).names == ["河上小鉄", "かいと"]


def test_replaying_sets_the_hands_aside_under_the_names_of_those_who_played_them(groups_2002):
    example.play_final(groups_2002)
    play(groups_2002, REPLAY, **CORRECTION)
    assert (final(groups_2002).names, final(groups_2002).status) == (["河上小鉄", "かいと"], "ready")
    shelved = Match.objects.get(status="shelved")
    assert (shelved.names, shelved.sheet.scores) == (["河上小鉄", "すけぞー"], [9, 16])
    assert shelved.sheet.entries.filter(kind="hand").count() == 12
    assert champion(groups_2002) is None


def test_keeping_a_final_also_keeps_the_third_place_match_so_that_nobody_is_in_both():
    event = make_event("ABCD", KNOCKOUT | {"third_place": True})
    play(event, A=1, D=0)
    play(event, B=1, C=0)
    play(event, A=1, B=0)
    play(event, KEEP, A=0, D=1)
    play(event, C=1, D=0)
    assert [(each.place, each.player.name) for each in placings(event)] == [(1, "A"), (2, "B"), (3, "C"), (4, "D")]


def test_a_level_final_waits_for_a_leader_or_a_decision():
    event = make_event("AB", KNOCKOUT)
    match = play(event, A=5, B=5)
    assert (match.status, champion(event)) == ("playing", None)
    write(match, "decision", winner=1, reason="rock-paper-scissors")
    assert (champion(event), match.sheet.scores) == ("B", [5, 5])


@pytest.mark.parametrize(("first_final", "second_final"), [({"A": 1, "B": 0}, "bye"), ({"A": 0, "B": 1}, "ready")])
def test_the_grand_final_is_played_again_only_if_the_unbeaten_player_loses(first_final, second_final):
    event = make_event("AB", {"format": "double_elimination", "final_reset": True})
    play(event, A=1, B=0)
    play(event, **first_final)
    assert Match.objects.of(event).last().status == second_final
    assert champion(event) == ("A" if second_final == "bye" else None)


def test_a_correction_that_makes_the_second_final_needless_says_so(owner, desk):
    event = make_event("AB", {"format": "double_elimination", "final_reset": True}, owner=owner)
    play(event, A=1, B=0)
    first_final = play(event, A=0, B=1)
    correction = envelope(first_final) | {"score_0": 1, "score_1": 0}
    page = desk.post(entry_url(first_final, "totals", replaces=1), correction).text
    assert "Grand final, second match: B – A is called off." in page
    assert "the place of" not in page
