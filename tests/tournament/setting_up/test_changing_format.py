import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event
from tests.tournament.setting_up.pages import HOME, form_on, match_keys, members, new_event, submit
from tournament.models import Match, Tournament
from tournament.services import copying, players, stages
from tournament.services.players import Entrant


@pytest.fixture
def by_hand(owner):
    event = make_event("ABCDEFGH", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    chosen = {player.pk: 1 + (player.name > "D") for player in event.players.all()}
    stages.draw_groups(event.stages.first(), ORGANISER, "by_hand", by_hand=chosen)
    return event


def choose(desk, *outlines):
    for outline in outlines:
        assert "Saved." in submit(desk, "outline/", outline=outline).text


def test_groups_made_by_hand_can_grow_in_number_and_the_page_asks_who_goes_where(desk, by_hand):
    page = submit(desk, "stages/1/", group_count=3)
    assert "Now choose who goes in which of the 3 groups." in page.text
    assert members(by_hand) == {"A": list("ABC"), "B": list("EFG"), "C": list("DH")}
    form_on(desk, f"{HOME}draw/", page, draw="by_hand")(**{f"player_{by_hand.players.get(name='A').pk}": 3})
    assert members(by_hand) == {"A": list("BC"), "B": list("EFG"), "C": list("ADH")}


def test_a_group_left_short_by_hand_is_named(desk, by_hand):
    chosen = {f"player_{player.pk}": 1 + (player.name == "H") for player in by_hand.players.all()}
    page = form_on(desk, f"{HOME}draw/", draw="by_hand")(**chosen)
    assert "Every group needs two players or more, and “Group B” would have 1." in page.text


def test_groups_made_by_hand_outlast_choosing_the_format_again(desk, by_hand):
    choose(desk, "groups")
    assert members(by_hand) == {"A": list("ABCD"), "B": list("EFGH")}


@pytest.mark.parametrize("detour", ["swiss", "league", "knockout", "double_elimination"])
def test_a_detour_by_another_format_loses_nothing_and_leaves_nothing_behind(desk, detour):
    event = new_event(desk, 8, preset="glasses-2002")
    submit(desk, "stages/2/", name="決勝戦")
    choose(desk, detour)
    assert list(members(event)) == ["A"]
    choose(desk, "groups")
    groups, final = event.stages.all()
    assert list(members(event)) == ["黒組", "銀組"]
    assert (groups.tiebreaks, groups.rules, groups.final_reset) == (["difference"], {}, False)
    assert (final.name, final.groups.get().matches.get().sheet.rules["dealer_turns"]) == ("決勝戦", 3)


def test_each_format_keeps_the_options_that_were_chosen_for_it(desk):
    event = new_event(desk, 16)
    submit(desk, "stages/1/", legs=2, tiebreak_0="head_to_head")
    submit(desk, "stages/2/", third_place="on")
    choose(desk, "swiss")
    assert list(event.stages.values_list("tiebreaks", "third_place")) == [
        (["buchholz", "difference"], False),
        (["difference"], True),
    ]
    choose(desk, "league")
    assert list(event.stages.values_list("legs", "tiebreaks")) == [(2, ["head_to_head"])]


def test_an_option_that_suits_any_number_does_not_stop_the_groups_following_the_players(desk):
    event = new_event(desk, 4)
    submit(desk, "stages/1/", legs=2)
    players.add_players(event, ORGANISER, [Entrant(name) for name in "ABCDEFGH"])
    assert (event.stages.first().group_count, event.stages.first().legs) == (4, 2)


def test_a_presets_final_and_group_names_wait_for_a_format_that_has_them(desk):
    event = new_event(desk, 8, preset="glasses-2002", outline="league")
    choose(desk, "groups")
    assert (list(members(event)), event.stages.last().rules) == (["黒組", "銀組"], {"dealer_turns": 3})


def test_a_final_table_keeps_its_rules_while_there_are_too_few_players_for_it(desk):
    event = new_event(desk, 0, preset="ikki-tables")
    for name in "ABCD":
        players.add_players(event, ORGANISER, [Entrant(name)])
    assert [stage.rules for stage in event.stages.all()] == [{}, {"games": 3}]


def test_group_names_come_back_with_the_number_of_groups_and_never_twice(desk):
    event = new_event(desk, 8, preset="glasses-2002")
    submit(desk, "stages/1/", group_count=1, advance=2)
    submit(desk, "stages/1/", group_count=2)
    assert list(members(event)) == ["黒組", "銀組"]
    submit(desk, "stages/1/names/", name_2="C")
    submit(desk, "stages/1/", group_count=3)
    assert list(members(event)) == ["黒組", "C", "D"]


def test_a_final_that_was_removed_does_not_bring_its_rules_back(desk):
    event = new_event(desk, 8, preset="glasses-2002")
    choose(desk, "league", "groups")
    stages.remove_stage(event.stages.last(), ORGANISER)
    choose(desk, "groups")
    assert event.stages.last().rules == {}


@pytest.mark.parametrize(
    "junk",
    [
        [],
        {"final": {"rules": {"dealer_turns": "many"}}},
        {"final": {"win_points": 0}},
        {"final": {"name": "x" * 61}},
        {"group_names": {"2": "a\x01" * 40}},
        {"final_options": {"knockout": {"legs": 1, "third_place": True, "final_reset": False, "tiebreaks": ["luck"]}}},
    ],
)
def test_junk_in_what_an_event_remembers_is_forgotten(desk, owner, junk):
    event = make_event(8, owner=owner, slug="cup")
    Tournament.objects.update(remembered=junk)
    choose(desk, "groups")
    assert (list(members(event)), event.stages.last().rules, event.stages.last().name) == (["A", "B"], {}, "")


@pytest.mark.parametrize(
    ("kind", "hidden"),
    [
        ("league", {"rounds": ""}),
        ("league", {"rounds": "99", "seats": "x"}),
        ("knockout", {"win_points": "", "draw_points": "9", "wildcards": ""}),
        ("knockout", {"wildcards": "1"}),
    ],
)
def test_a_field_that_the_format_hides_does_not_block_saving(desk, owner, kind, hidden):
    swiss = {"format": "swiss", "rounds": 3, "group_count": 2, "wildcards": 1}
    event = make_event(8, swiss, KNOCKOUT, owner=owner, slug="cup")
    assert "Saved." in submit(desk, "stages/1/", format=kind, **hidden).text
    stage = event.stages.first()
    assert (stage.format, stage.rounds, stage.draw_points, stage.wildcards) == (kind, 3, 1, kind == "league")


def test_a_field_that_is_shown_is_still_checked(desk, owner):
    make_event(8, owner=owner, slug="cup")
    page = submit(desk, "stages/1/", format="swiss", rounds="")
    assert page.context["form"].errors == {"rounds": ["This field is required."]}


def test_a_hidden_field_that_changed_does_not_make_the_matches_again(desk, owner):
    event = make_event(4, owner=owner, slug="cup")
    before = match_keys(event)
    submit(desk, "stages/1/", rounds=9, third_place="on")
    assert match_keys(event) == before


def test_a_copy_starts_with_a_provisional_draw_and_fits_the_players_who_come(desk, owner):
    original = new_event(desk, 4)
    Tournament.objects.update(is_draw_fixed=True)
    original.refresh_from_db()
    event = copying.copy_event(original, ORGANISER, owner, "Next", [])
    players.add_players(event, ORGANISER, [Entrant(f"P{number}") for number in range(16)])
    assert (event.has_fixed_draw(), Match.objects.of(event).count()) == (False, 27)


def test_with_many_groups_a_number_is_typed_for_each_player_and_a_wrong_one_is_kept(desk, owner):
    event = make_event(19, LEAGUE | {"group_count": 9}, owner=owner, slug="cup")
    field = f"player_{event.players.get(name='P19').pk}"
    refused = form_on(desk, f"{HOME}draw/", draw="by_hand")(**{field: "10"})
    assert refused.context["by_hand"].errors == {field: ["Enter 9 or less."]}
    form_on(desk, f"{HOME}draw/", refused, draw="by_hand")(**{field: "２"})
    assert members(event)["B"] == ["P17", "P19", "P2"]
