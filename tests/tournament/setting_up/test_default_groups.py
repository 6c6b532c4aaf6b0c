"""The groups that an event gets when its organiser chooses nothing."""

from tests.events import ORGANISER
from tests.tournament.setting_up.pages import members, new_event
from tournament.models import Match
from tournament.models.events import MOST_PLAYERS
from tournament.outlines import OUTLINES
from tournament.services import players
from tournament.services.players import Entrant


def add(event, first, last):
    players.add_players(event, ORGANISER, [Entrant(f"Late {number}") for number in range(first, last)])


def test_groups_have_three_to_five_players_and_fill_a_bracket_without_byes():
    for count in range(3, MOST_PLAYERS + 1):
        league, _finals = OUTLINES["groups"].stages(count)
        groups, wildcards = league["group_count"], league["wildcards"]
        assert 3 * groups <= count <= 5 * groups, count
        assert ((groups * league["advance"] + wildcards).bit_count(), wildcards < groups) == (1, True), count


def test_twelve_play_in_four_groups_of_three(desk):
    assert [len(each) for each in members(new_event(desk, 12)).values()] == [3, 3, 3, 3]
    assert list(Match.objects.filter(group__stage__number=2).values_list("status", flat=True)) == ["waiting"] * 3


def test_eleven_play_in_three_groups_and_the_best_runner_up_makes_a_fourth(desk):
    event = new_event(desk, 11)
    assert [(stage.group_count, stage.wildcards) for stage in event.stages.all()] == [(3, 1), (1, 0)]
    add(event, 0, 1)
    assert [(stage.group_count, stage.wildcards) for stage in event.stages.all()] == [(4, 0), (1, 0)]


def test_groups_that_go_by_colours_are_not_mixed_with_letters(desk):
    event = new_event(desk, 8, preset="glasses-2002")
    add(event, 0, 4)
    assert list(members(event)) == ["黒組", "銀組", "金組", "白組"]
    add(event, 4, 74)
    assert "".join(members(event)) == "ABCDEFGHIJKLMNOPQRSTU"
