import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, champion, make_event, match_of, play, standing
from tests.forms import answer
from tournament.forms.players import read_entrant
from tournament.forms.series import CopyForm
from tournament.models import Match, Tournament
from tournament.services import events
from tournament.services.players import Entrant

NEW = {"name": "Winter Cup", "preset": "glasses-2002", "players": "\r\n".join("ABCDEFGH")}
STAGE = {"format": "league", "group_count": "２", "advance": 1, "wildcards": 0, "rounds": 4, "seats": 3, "legs": 1}
POINTS = {"win_points": 3, "draw_points": 1, "loss_points": 0}


def members(event, stage=1):
    groups = event.stages.get(number=stage).groups.all()
    return {group.name: "".join(str(slot) for slot in group.slots.all()) for group in groups}


@pytest.fixture
def event(owner):
    return make_event("ABCDEFGH", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")


@pytest.mark.parametrize(
    ("line", "entrant"),
    [
        ("すけぞー(由宇)", ("すけぞー", "由宇")),
        ("かいと　（all）", ("かいと", "all")),
        ("Renée\tsword\t", ("Renée", "sword")),
        ("(^_^)", ("(^_^)", "")),
    ],
)
def test_a_pasted_line_is_a_name_and_perhaps_a_note(line, entrant):
    assert read_entrant(line) == entrant


def test_the_2002_preset_sets_the_rules_of_each_stage_and_records_its_draw(desk):
    desk.post("/organise/new/", NEW)
    event = Tournament.objects.get(slug="winter-cup")
    groups, finals = event.stages.all()
    assert list(members(event)) == ["黒組", "銀組"]
    assert [stage.house_rules["dealer_turns"] for stage in (groups, finals)] == [2, 3]
    drawn = members(event)
    desk.post("/organise/t/winter-cup/draw/", {"draw": "seeded"})
    assert list(members(event).values()) == ["ADEH", "BCFG"]
    desk.post("/organise/t/winter-cup/draw/", {"draw": "random", "seed": groups.draw_seed})
    assert members(event) == drawn


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": "A\nB\nA"}, "already a player called “A”"),
        ({"players": "A"}, "two players or more"),
        ({"outline": "tables"}, "at most 2 at a table"),
    ],
)
def test_a_refused_event_says_why_and_keeps_what_was_typed(desk, change, cause):
    response = desk.post("/organise/new/", NEW | change)
    assert cause in response.text
    assert 'value="Winter Cup"' in response.text
    assert not Tournament.objects.exists()


def test_everything_about_a_stage_can_change_before_play(desk, event):
    changes = {"group_count": "４", "advance": 2, "win_points": "２", "draw_points": "０．５", "dealer_turn": "hand"}
    desk.post("/organise/t/cup/stages/1/", STAGE | POINTS | changes | {"tiebreak_0": "wins", "tiebreak_2": "scored"})
    stage = event.stages.first()
    assert (len(members(event)), stage.tiebreaks, stage.rules) == (4, ["wins", "scored"], {"dealer_turn": "hand"})
    assert (stage.scheme.win, stage.scheme.draw) == (2, 0.5)
    assert standing(event, 2).group.slots.count() == 8
    assert Match.objects.first().sheet.rules["dealer_turn"] == "hand"


def test_too_many_groups_are_refused_and_nothing_changes(desk, event):
    response = desk.post("/organise/t/cup/stages/1/", STAGE | POINTS | {"group_count": 5})
    assert "needs two players or more in each of its 5 group(s)" in response.text
    assert members(event) == {"A": "ADEH", "B": "BCFG"}


def test_groups_made_by_hand_survive_a_new_player_and_a_removed_one(desk, event):
    chosen = {f"player_{player.pk}": 1 + (player.name > "C") for player in event.players.all()}
    desk.post("/organise/t/cup/draw/", chosen | {"draw": "by_hand"})
    desk.post("/organise/t/cup/stages/1/names/", {"name_1": "黒組", "name_2": "銀組"})
    desk.post("/organise/t/cup/players/", {"players": "I"})
    desk.post("/organise/t/cup/players/8/remove/")
    assert members(event) == {"黒組": "ABCI", "銀組": "DEFG"}


def test_once_play_begins_the_draw_is_fixed_but_a_name_is_not(desk, event):
    play(event, A=1, D=0)
    assert "Play has begun" in desk.post("/organise/t/cup/draw/", {"draw": "random"}, follow=True).text
    assert "Play has begun" in desk.post("/organise/t/cup/players/1/remove/", follow=True).text
    desk.post("/organise/t/cup/players/1/", {"name": "Z"})
    assert members(event) == {"A": "ZDEH", "B": "BCFG"}


def test_stages_can_be_removed_and_added(desk, event):
    desk.post("/organise/t/cup/stages/2/remove/")
    assert "cannot give a champion" in desk.get("/organise/t/cup/").text
    desk.post("/organise/t/cup/stages/add/", {"format": "double_elimination", "group_count": 1, "advance": 2})
    assert Match.objects.filter(group__stage__number=2).count() == 6


def test_the_desk_asks_for_a_lot_and_the_lot_crowns_the_champion(desk, owner):
    event = make_event("AB", owner=owner, slug="cup")
    play(event, A=1, B=1)
    assert "nothing separates A, B" in desk.get("/organise/t/cup/").text
    desk.post(f"/organise/t/cup/groups/{standing(event).group.pk}/lot/", {"place_1": 2, "method": "lot"})
    assert champion(event) == "B"
    answer(desk, desk.post("/organise/t/cup/stages/1/lots/withdraw/"))
    assert champion(event) is None


def test_a_player_can_be_penalised_withdrawn_brought_back_and_replaced_from_their_page(desk, event):
    play(event, A=1, D=0)
    desk.post(
        "/organise/t/cup/players/1/points/", {"group": standing(event).group.pk, "points": "－１", "reason": "late"}
    )
    answer(desk, desk.post("/organise/t/cup/players/1/withdraw/", {"disqualify": 0}))
    assert match_of(event, "A", "E").state == "Walkover"
    desk.post("/organise/t/cup/players/1/reinstate/")
    answer(desk, desk.post("/organise/t/cup/players/1/substitute/", {"name": "Z"}))
    assert match_of(event, "Z", "E").status == "ready"
    history = desk.get("/organise/t/cup/history/").text
    assert all(
        line in history for line in ("Gave A -1: late", "A withdrew.", "Brought back A", "Z took the place of A")
    )


def test_a_colleague_sees_an_event_only_once_it_is_shared(client, desk, owner, event, django_user_model):
    colleague = django_user_model.objects.create_user("colleague")
    client.force_login(colleague)
    assert "/organise/t/cup/" not in client.get("/organise/").text
    desk.post("/organise/t/cup/organisers/", {"organisers": [owner.pk, colleague.pk]})
    assert "/organise/t/cup/" in client.get("/organise/").text


def test_deleting_an_event_takes_its_sheets_too(desk, event):
    sheet = play(event, A=1, D=0).sheet
    desk.post("/organise/t/cup/delete/", {"sure": "on"})
    assert not Tournament.objects.exists()
    assert not type(sheet).objects.exists()


def test_switching_language_keeps_the_query(desk, drawn_2002):
    assert 'href="?page=2&amp;lang=ja"' in desk.get("/organise/t/cup/history/?page=2").text


def test_a_copy_keeps_names_that_look_like_notes(desk, owner):
    entrants = [Entrant("E(由宇)"), Entrant("F(仮)", "如月さん"), Entrant("G", "-")]
    event = events.create_event(events.EventPlan("Cup", "moemoe", entrants, [LEAGUE]), ORGANISER, owner)
    form = CopyForm(None, event)
    assert form.fields["players"].clean(form["players"].value()) == entrants
