"""One mishap on top of another, through the organiser's pages."""

import re
from decimal import Decimal

import pytest
from django.urls import reverse

from tests.events import KNOCKOUT, LEAGUE, REPLAY, champion, make_event, match_of, play, ranks, standing, write
from tests.forms import go_ahead
from tournament.models import Match, Tournament

pytestmark = pytest.mark.django_db
SWISS = {"format": "swiss", "rounds": 3}


def ask(desk, event, page, *args, **data):
    return desk.post(reverse(f"organiser:{page}", args=[event.slug, *args]), data, follow=True)


def post(desk, event, page, *args, **data):
    return go_ahead(desk, ask(desk, event, page, *args, **data))


def text(response):
    return response.content.decode()


def leave(desk, event, name, **data):
    return post(desk, event, "withdraw", event.players.get(name=name).number, disqualify=0, **data)


def back(desk, event, name):
    return post(desk, event, "reinstate", event.players.get(name=name).number)


def play_all(event, **where):
    """The better seed wins."""
    while match := Match.objects.of(event).filter(status="ready", **where).first():
        a, b = (seat.player.seed for seat in match.seats.all())
        write(match, "totals", scores=[20 - a, 0] if a < b else [0, 20 - b])


def stage_form(desk, event, number, **changes):
    context = desk.get(reverse("organiser:stage", args=[event.slug, number])).context
    data = {field.name: field.value() for form in (context["form"], context["rules"]) for field in form}
    data = {name: value for name, value in (data | changes).items() if value is not None and value is not False}
    return post(desk, event, "stage", number, **data)


def empty_event(desk):
    desk.post(reverse("organiser:new_event"), {"name": "Cup", "preset": "standard", "outline": "groups"})
    return Tournament.objects.get()


def names(first, last):
    return "\n".join(f"P{n}" for n in range(first, last + 1))


def test_players_added_one_at_a_time_keep_groups_and_finals(desk):
    event = empty_event(desk)
    for n in range(1, 9):
        post(desk, event, "players", players=f"P{n}")
    assert [(s.format, s.group_count) for s in event.stages.all()] == [("league", 2), ("knockout", 1)]


def test_a_format_set_before_the_players_survives_them(desk):
    event = empty_event(desk)
    assert "Saved." in text(stage_form(desk, event, 1, group_count=2, advance=2, legs=2))
    assert "Saved." in text(stage_form(desk, event, 2, format="double_elimination"))
    post(desk, event, "players", players=names(1, 12))
    first, second = event.stages.all()
    assert (first.group_count, first.advance, first.legs, second.format) == (2, 2, 2, "double_elimination")


def test_house_rules_change_after_a_withdrawal(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    play_all(event, round=1)
    leave(desk, event, "P4")
    assert "Saved." in text(stage_form(desk, event, 1, dealer_turns=1))
    assert [m.sheet.rules["dealer_turns"] for m in Match.objects.filter(status="ready")] == [1, 1]


def test_a_walkover_in_a_cancelled_round_counts_for_nothing(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    play_all(event, round__lt=3)
    leave(desk, event, "P4")
    post(desk, event, "cancel_rounds", 1, first_round=3)
    assert [row.played for row in standing(event).table.rows] == [2, 2, 2, 2]


def test_half_a_swiss_round_cancelled_waits_for_the_organiser(desk, owner):
    event = make_event(4, SWISS, owner=owner)
    play_all(event)
    post(desk, event, "propose_round", 1)
    post(desk, event, "publish_round", 1)
    play(event, P3=9, P4=0)
    post(desk, event, "cancel_rounds", 1, first_round=2)
    assert len({row.played for row in standing(event).table.rows}) > 1
    assert champion(event) is None


def test_a_group_of_one_does_not_stop_the_event(desk, owner):
    event = make_event(6, LEAGUE | {"group_count": 3}, KNOCKOUT, owner=owner)
    post(desk, event, "remove_player", 6)
    play_all(event)
    assert champion(event) == "P1"


def test_withdrawing_from_one_swiss_group_costs_it_no_round(desk, owner):
    event = make_event(12, SWISS | {"group_count": 2}, KNOCKOUT, owner=owner)
    play_all(event)
    post(desk, event, "propose_round", 1)
    leave(desk, event, "P12")
    for _ in range(4):
        post(desk, event, "publish_round", 1)
        play_all(event, group__stage__number=1)
        post(desk, event, "propose_round", 1)
    assert [sorted({m.round for m in standing(event, 1, g).matches}) for g in (1, 2)] == [[1, 2, 3]] * 2


def test_a_late_entrant_gets_the_walkover_that_the_others_got(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    play(event, P1=5, P2=0)
    leave(desk, event, "P4")
    post(desk, event, "players", players="Late")
    play_all(event)
    found = standing(event)
    assert len({row.played for row in found.table.rows if row.player not in found.departed}) == 1


def test_bringing_back_leaves_a_cancelled_round_cancelled(desk, owner):
    event = make_event(4, LEAGUE, owner=owner, on_withdrawal="annul")
    play_all(event, round=1)
    post(desk, event, "cancel_rounds", 1, first_round=3)
    leave(desk, event, "P4")
    back(desk, event, "P4")
    assert [m.status for m in Match.objects.filter(round=3)] == ["cancelled"] * 2


def test_bringing_back_leaves_the_opponents_forfeit(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    match = match_of(event, "P1", "P2")
    write(match, "dealer", seat=0)
    leave(desk, event, "P1")
    leave(desk, event, "P2")
    back(desk, event, "P2")
    match.refresh_from_db()
    assert match.status == "finished"


def test_bringing_back_one_who_was_unseated_by_a_replay(desk, owner):
    event = make_event(8, LEAGUE | {"group_count": 4}, KNOCKOUT, owner=owner)
    play_all(event, group__stage__number=1)
    play(event, P2=5, P3=0)
    leave(desk, event, "P1")
    play(event, REPLAY, P1=0, P8=5)
    assert "P1 is back in the event" in text(back(desk, event, "P1"))


def test_a_double_click_removes_one_stage(desk, owner):
    event = make_event(
        16, LEAGUE | {"group_count": 4, "advance": 2}, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner
    )
    page = text(desk.get(reverse("organiser:stages", args=[event.slug])))
    action = re.search(r'href="([^"]+/2/remove/[^"]*)"', page)[1]
    for _ in range(2):
        desk.post(action)
    assert event.stages.count() == 2


def hidden(response):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', text(response)))


def test_a_double_click_gives_one_penalty(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    sent = hidden(desk.get(reverse("organiser:adjust", args=[event.slug, 1])))
    for _ in range(2):
        post(desk, event, "adjust", 1, **sent, group=standing(event).group.pk, points="-1", reason="Late")
    assert len(standing(event).adjustments) == 1


def test_a_penalty_survives_a_new_draw(desk, owner):
    event = make_event(8, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner)
    post(desk, event, "adjust", 2, group=standing(event, 1, 2).group.pk, points="-1", reason="Late")
    post(desk, event, "remove_player", 1)
    assert [each.points for g in (1, 2) for each in standing(event, 1, g).adjustments] == [Decimal(-1)]


def test_namesakes_are_told_that_brackets_do_not_tell_them_apart(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    page = text(post(desk, event, "players", players="Tanaka (Osaka)\nTanaka (Tokyo)"))
    assert "tells the two apart, outside brackets" in page


def test_runners_up_do_not_block_a_stage_that_became_the_last(desk, owner):
    event = make_event(9, LEAGUE | {"group_count": 3, "wildcards": 1}, KNOCKOUT, owner=owner)
    post(desk, event, "remove_stage", 2)
    stage_form(desk, event, 1, group_count=1)
    assert event.stages.get().group_count == 1


def test_cancelled_swiss_rounds_come_back_by_restoring_them_and_raising_their_number(desk, owner):
    event = make_event(8, SWISS, owner=owner)
    play_all(event)
    post(desk, event, "propose_round", 1)
    post(desk, event, "publish_round", 1)
    post(desk, event, "cancel_rounds", 1, first_round=2)
    post(desk, event, "restore_matches", 1, downstream="guard")
    stage_form(desk, event, 1, rounds=3)
    play_all(event)
    post(desk, event, "propose_round", 1)
    assert Match.objects.filter(round=3).count() == 4


def test_letting_a_table_stand_does_not_cover_a_later_cancellation(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    play(event, P1=5, P2=0)
    post(desk, event, "cancel_rounds", 1, first_round=1)
    post(desk, event, "accept_uneven", standing(event).group.pk)
    post(desk, event, "restore_matches", 1, downstream="guard")
    play(event, P3=9, P4=0)
    play(event, P3=9, P1=0)
    post(desk, event, "cancel_rounds", 1, first_round=2)
    assert champion(event) is None


def test_a_lot_is_shown_when_a_withdrawn_player_is_level_too(desk, owner):
    event = make_event(6, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner)
    for a, b in (("P1", "P4"), ("P4", "P5"), ("P5", "P1")):
        play(event, **{a: 5, b: 0})
    leave(desk, event, "P5")
    page = post(desk, event, "lot", standing(event).group.pk, place_1=4, method="lot", note="janken")
    assert "The tie is settled." in text(page)
    assert "janken" in text(desk.get(event.get_absolute_url())), ranks(event)


def test_a_change_that_play_overtook_is_not_called_saved(desk, owner):
    event = make_event(8, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner)
    seen = hidden(desk.get(reverse("organiser:stage", args=[event.slug, 1])))["seen"]
    play(event, P1=5, P4=0)
    assert "things have changed" in text(stage_form(desk, event, 1, group_count=4, seen=seen))


def test_a_late_fourth_player_brings_the_third_place_match(desk, owner):
    event = make_event(3, KNOCKOUT | {"third_place": True}, owner=owner)
    play(event, P2=5, P3=0)
    post(desk, event, "players", players="Late")
    assert Match.objects.filter(part="third_place").exists()


def test_the_preview_names_every_match_that_replay_would_set_aside(desk, owner):
    event = make_event(8, LEAGUE | {"group_count": 4}, KNOCKOUT, owner=owner)
    for a, b in (("P1", "P8"), ("P2", "P7")):
        play(event, **{a: 5, b: 5})
    play_all(event, group__stage__number=1)
    for group in (1, 2):
        post(desk, event, "lot", standing(event, 1, group).group.pk, place_1=group, method="lot")
    play_all(event, group__stage__number=2, round=1)
    shown = ask(desk, event, "withdraw_lots", 1).context["effects"].played
    post(desk, event, "withdraw_lots", 1, downstream="replay")
    assert len(shown) == Match.objects.filter(status="shelved").count() == 2


def test_house_rules_reach_a_replayed_final(desk, owner):
    event = make_event(4, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner)
    play_all(event)
    play(event, REPLAY, P1=0, P4=5)
    assert "Saved." in text(stage_form(desk, event, 2, dealer_turns=1))
    assert Match.objects.get(status="ready").sheet.rules["dealer_turns"] == 1


def test_a_player_withdrawn_before_the_final_is_not_champion(desk, owner):
    event = make_event(4, KNOCKOUT, owner=owner)
    play(event, P1=5, P4=0)
    leave(desk, event, "P1")
    write(match_of(event, "P2", "P3"), "forfeit", absent=[0, 1])
    assert champion(event) != "P1"


def test_penalty_is_not_offered_where_it_cannot_be_given(desk, owner):
    event = make_event(4, KNOCKOUT, owner=owner)
    assert "Penalty or bonus" not in text(desk.get(reverse("organiser:player", args=[event.slug, 1])))


def test_a_stale_settings_page_does_not_publish_a_draft(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    page = desk.get(reverse("organiser:settings", args=[event.slug]))
    form = {field.name: field.value() for field in page.context["form"] if field.value() is not False} | hidden(page)
    post(desk, event, "settings", **{name: value for name, value in form.items() if name != "is_public"})
    post(desk, event, "settings", **form | {"description": "From the other tab"})
    event.refresh_from_db()
    assert not event.is_public


def test_a_huge_organiser_id_is_refused(desk, owner):
    event = make_event(4, LEAGUE, owner=owner)
    assert post(desk, event, "organisers", organisers="9" * 30).status_code == 200
