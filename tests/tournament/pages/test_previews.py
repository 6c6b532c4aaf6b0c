"""Whatever would unseat a player, call a match off or change a settled placing is shown first."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.events import (
    KNOCKOUT,
    LEAGUE,
    ORGANISER,
    champion,
    entry_url,
    envelope,
    make_event,
    match_of,
    play,
    referee,
    standing,
    write,
)
from tests.forms import answer, form_on, is_preview, send
from tests.tournament.api.script import Script
from tournament.models import Match
from tournament.services import departures, swiss, tokens
from tournament.services.timing import clock
from tournament.services.timing.schedule import set_hall

pytestmark = pytest.mark.django_db
DESK = "/organise/t/cup/"
SWISS = {"format": "swiss", "rounds": 3}


def score(client, event, **scores):
    match = match_of(event, *scores, stage=1)
    typed = {f"score_{seat}": scores[name] for seat, name in enumerate(match.names)}
    return client.post(entry_url(match, "totals"), envelope(match) | typed)


def final(event):
    return Match.objects.of(event).current().get(group__stage__number=2)


def statuses(event, **where):
    return [match.status for match in Match.objects.of(event).filter(**where)]


def play_round(event, number):
    for match in Match.objects.of(event).filter(round=number, status="ready", group__stage__number=1):
        write(match, "totals", scores=[9 - match.number, 0])


@pytest.fixture
def event(owner):
    """A has beaten D and B has beaten C, so the final is ready."""
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    play(event, A=5, D=0)
    play(event, B=5, C=0)
    return event


def timed(event):
    clock.start(event, ORGANISER, 20)


def timed_and_cleared(event):
    timed(event)
    clock.clear(event, ORGANISER)


def called(event):
    set_hall(event, ORGANISER, tables=2)


@pytest.mark.parametrize("begin", [timed, timed_and_cleared, called])
@pytest.mark.parametrize(("choice", "finalists"), [("keep", ["A", "B"]), ("replay", ["D", "B"])])
def test_a_final_on_paper_is_kept_or_replayed_as_the_organiser_chooses(desk, event, begin, choice, finalists):
    begin(event)
    preview = score(desk, event, A=0, D=5)
    assert preview.context["effects"].played == ["Final: A – B"]
    assert final(event).names == ["A", "B"]
    answer(desk, preview, choice)
    assert (final(event).names, match_of(event, "A", "D").sheet.scores) == (finalists, [0, 5])


def test_a_referee_sees_whom_a_correction_unseats_and_cannot_upset_a_match_in_play(event):
    phone = referee(event)
    preview = score(phone, event, A=0, D=5)
    assert "Finals: D takes the place of A." in preview.text
    called(event)
    for choice in ("guard", "replay"):
        assert "Ask the organiser" in send(phone, preview, downstream=choice).text
    assert final(event).names == ["A", "B"]


def test_an_answer_covers_only_what_was_shown(desk, event):
    preview = score(desk, event, A=0, D=5)
    assert form_on(preview)["buttons"] == ["guard"]
    timed(event)
    again = answer(desk, preview)
    assert "more than you were shown" in again.text
    assert (form_on(again)["buttons"], final(event).names) == (["keep", "replay"], ["A", "B"])


def test_a_first_result_and_a_correction_that_moves_nobody_ask_nothing(desk, owner):
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    answers = [score(desk, event, A=5, D=0), score(desk, event, B=5, C=0), score(desk, event, A=6, D=1)]
    assert [each.status_code for each in answers] == [302] * 3


def test_a_call_during_set_up_or_a_walkover_from_a_withdrawal_is_not_play(owner):
    event = make_event("ABCD", owner=owner, slug="cup")
    called(event)
    assert Match.objects.under_way(event).count() == 0
    play(event, A=1, D=0)
    departures.withdraw(event.players.get(name="A"), ORGANISER)
    assert {str(match) for match in Match.objects.under_way(event)} == {"A – D", "C – D"}


def test_a_call_counts_from_the_hour_at_which_play_starts(owner):
    event = make_event("ABCD", owner=owner, slug="cup", time_zone="UTC")
    for minutes, under_way in ((30, 0), (-30, 2)):
        start = timezone.now() + timedelta(minutes=minutes)
        set_hall(event, ORGANISER, tables=2, day=start.date(), starts=start.time())
        assert Match.objects.under_way(event).count() == under_way


def test_the_api_reseats_a_called_match_and_the_desk_and_the_sheet_say_so(desk, owner, event):
    called(event)
    api = Script(tokens.issue(owner))
    api.result(api.get(f"/matches/{match_of(event, 'A', 'D').pk}"), [0, 5])
    assert final(event).names == ["D", "B"]
    sheet = f"/referee/cup/matches/{final(event).pk}/"
    assert "This match was called as A – B" in desk.get(sheet).text
    page = desk.get(DESK)
    assert "Final was called as A – B, and is now D – B." in page.text
    send(desk, page, "reseating-seen")
    assert "was called as" not in desk.get(DESK).text + desk.get(sheet).text


def test_a_timed_swiss_round_is_taken_back_only_with_its_matches_named(desk, owner):
    event = make_event("ABCD", SWISS, owner=owner, slug="cup")
    timed(event)
    preview = desk.post(f"{DESK}stages/1/round/take-back/")
    assert statuses(event) == ["ready", "ready"]
    assert preview.context["effects"].played == ["Swiss · Round 1: A – C", "Swiss · Round 1: B – D"]
    answer(desk, preview)
    assert statuses(event) == []


def test_swapping_two_players_who_were_called_names_both_matches(desk, owner):
    event = make_event("ABCD", SWISS, owner=owner, slug="cup")
    timed(event)
    first, second = (event.players.get(name=name).pk for name in "AB")
    preview = desk.post(f"{DESK}stages/1/round/", {"first": first, "second": second})
    assert len(preview.context["effects"].played) == 2
    answer(desk, preview)
    assert [str(match) for match in Match.objects.all()] == ["B – C", "A – D"]


@pytest.mark.parametrize(("choice", "second_round"), [("keep", "ready"), ("replay", "cancelled")])
def test_cancelling_from_a_called_round_spares_it_unless_told_otherwise(desk, owner, choice, second_round):
    event = make_event("ABCD", owner=owner, slug="cup")
    called(event)
    play_round(event, 1)
    preview = desk.post(f"{DESK}stages/1/cancel/", {"first_round": 2})
    assert "cancelled" not in statuses(event)
    effects = preview.context["effects"]
    assert (len(effects.played), len(effects.called_off), form_on(preview)["buttons"][0]) == (2, 2, "keep")
    answer(desk, preview, choice)
    assert statuses(event, round__gt=1) == [second_round] * 2 + ["cancelled"] * 2


@pytest.mark.parametrize(("choice", "outcome"), [("replay", (["D", "B"], None)), ("keep", (["A", "B"], "B"))])
def test_a_called_finalist_who_leaves_hands_the_place_on_or_forfeits(desk, event, choice, outcome):
    called(event)
    page = answer(desk, desk.post(f"{DESK}players/1/withdraw/", {"disqualify": 0}), choice)
    if choice == "keep":
        assert "Final: A – B becomes a walkover." in page.text
        answer(desk, page)
    assert (final(event).names, champion(event)) == outcome


def test_a_substitute_for_somebody_at_a_table_names_the_match_and_voids_forms_opened_for_them(desk, event):
    called(event)
    opened = envelope(final(event))
    preview = desk.post(f"{DESK}players/1/substitute/", {"name": "Z"})
    assert preview.context["effects"].played == ["Final: A – B"]
    answer(desk, preview)
    late = desk.post(entry_url(final(event), "totals"), opened | {"score_0": 5, "score_1": 0})
    assert (late.status_code, final(event).sheet.scores) == (409, [])


def test_replaying_what_was_kept_names_the_match_and_the_players(desk, event):
    write(final(event), "totals", scores=[5, 0])
    answer(desk, score(desk, event, A=0, D=5), "keep")
    preview = desk.get(f"{DESK}replay/")
    for line in ("Final: A – B", "D takes the place of A", "A is no longer the champion"):
        assert line in preview.text
    assert champion(event) == "A"
    answer(desk, preview, "replay")
    assert (final(event).names, champion(event)) == (["D", "B"], None)


def test_keeping_a_final_answers_for_one_qualifier_and_not_for_the_next(desk, event):
    write(final(event), "dealer", seat=0)
    match = match_of(event, "A", "D")
    answer(desk, desk.post(entry_url(match, "undo"), envelope(match)), "keep")
    preview = score(desk, event, A=0, D=5)
    assert "Finals: D takes the place of A." in preview.text
    answer(desk, preview, "keep")
    assert score(desk, event, A=1, D=5).status_code == 302
    assert final(event).names == ["A", "B"]


def test_a_penalty_that_changes_the_champion_is_shown_first(desk, owner):
    event = make_event("AB", owner=owner, slug="cup")
    play(event, A=1, B=0)
    penalty = {"group": standing(event).group.pk, "points": -4, "reason": "Late"}
    preview = desk.post(f"{DESK}players/1/points/", penalty)
    assert champion(event) == "A"
    assert preview.context["effects"].others == [
        "B becomes the champion in place of A.",
        "League: A goes from No. 1 to No. 2.",
        "League: B goes from No. 2 to No. 1.",
    ]


def test_a_correction_that_reopens_a_match_says_so_and_an_undo_need_not(desk, owner):
    event = make_event("ABC", owner=owner, slug="cup", rules={"dealer_turns": 1})
    match = match_of(event, "A", "B")
    write(match, "dealer", seat=0)
    write(match, "points", winner=1, points=1)
    write(match, "points", winner=0, points=2)
    preview = desk.post(entry_url(match, "points", 2), envelope(match) | {"winner": 0, "points": 1})
    assert "is no longer over, and must be played on" in preview.text
    assert desk.post(entry_url(match, "undo"), envelope(match)).status_code == 302


class TestTheDraw:
    @pytest.fixture
    def event(self, owner):
        return make_event("ABCD", owner=owner, slug="cup")

    @pytest.mark.parametrize("page", ["/referee/cup/matches/{}/", f"{DESK}hall/sheets/", f"{DESK}hall/pairings/"])
    @pytest.mark.parametrize(("change", "typed"), [("", {"players": "E"}), ("1/", {"name": "A", "seed": 4})])
    def test_once_staff_open_or_print_a_sheet_it_changes_only_through_a_preview(self, desk, event, page, change, typed):
        first = Match.objects.first()
        assert desk.get(page.format(first.pk)).status_code == 200
        preview = desk.post(f"{DESK}players/{change}", typed)
        assert Match.objects.first() == first
        assert "The draw of “League” is thrown away." in preview.text
        answer(desk, preview)
        assert Match.objects.first() != first

    def test_a_spectators_visit_fixes_nothing(self, desk, event):
        assert Client().get(f"/t/cup/matches/{Match.objects.first().pk}/").status_code == 200
        assert "The draw is provisional" in desk.get(DESK).text
        assert desk.post(f"{DESK}players/", {"players": "E"}).status_code == 302

    def test_the_organiser_can_fix_it_and_free_it_again(self, desk, event):
        assert "The draw is provisional" not in send(desk, desk.get(DESK), "draw/fix", follow=True).text
        assert is_preview(desk.post(f"{DESK}players/4/remove/"))
        desk.post(f"{DESK}draw/free/")
        assert desk.post(f"{DESK}players/4/remove/").status_code == 302

    def test_an_old_address_says_what_happened(self, desk, event):
        phone, old = referee(event), Match.objects.first().pk
        phone.get(f"/referee/cup/matches/{old}/")
        desk.post(f"{DESK}players/", {"players": "E", "downstream": "guard"})
        staff, public = phone.get(f"/referee/cup/matches/{old}/"), Client().get(f"/t/cup/matches/{old}/")
        assert (staff.status_code, public.status_code) == (410, 410)
        assert ("owner: Added E" in staff.text, "owner" in public.text) == (True, False)
        assert phone.get(f"/referee/cup/matches/{old + 1000}/").status_code == 404

    def test_a_newcomer_can_join_without_moving_those_who_were_called(self, desk, event):
        called(event)
        timed_and_cleared(event)
        seated = list(Match.objects.filter(round=1))
        answer(desk, desk.post(f"{DESK}players/", {"players": "E"}), "keep")
        assert (list(Match.objects.filter(round=1)), Match.objects.count()) == (seated, 10)


class TestASwissRound:
    def proposed(self):
        return [set(match.names) for match in Match.objects.filter(status="proposed")]

    def test_swaps_that_can_stand_outlast_a_withdrawal_and_the_page_names_those_that_cannot(self, desk, owner):
        event = make_event(8, SWISS, owner=owner, slug="cup")
        play_round(event, 1)
        desk.post(f"{DESK}stages/1/round/pair/")
        (a, b), (c, d) = (match.names for match in Match.objects.filter(round=2)[1:3])
        desk.post(
            f"{DESK}stages/1/round/", {"first": event.players.get(name=b).pk, "second": event.players.get(name=c).pk}
        )
        preview = desk.post(f"{DESK}players/{event.players.get(name=d).number}/withdraw/", {"disqualify": 0})
        assert f"Round 2: {b} – {d} was paired by hand, and cannot stand." in preview.text
        answer(desk, preview)
        assert {a, c} in self.proposed()
        assert sorted(map(len, self.proposed())) == [1, 2, 2, 2]
        assert d not in set().union(*self.proposed())

    def test_the_desk_offers_to_pair_a_late_entrant_with_whoever_has_the_bye(self, desk, owner):
        event = make_event("ABCDE", SWISS, owner=owner, slug="cup")
        play(event, A=1, C=0)
        desk.post(f"{DESK}players/", {"players": "Late", "keep_round": "on"})
        page = desk.get(DESK)
        assert "Late and E both have no opponent" in page.text
        assert "both have no opponent" not in send(desk, page, "/pair/", follow=True).text
        assert (match_of(event, "Late", "E").round, statuses(event)) == (1, ["finished", "ready", "ready"])

    def test_a_stale_page_cannot_take_back_the_next_round(self, desk, owner):
        event = make_event(4, SWISS, owner=owner, slug="cup")
        stale = desk.get(f"{DESK}stages/1/round/")
        play_round(event, 1)
        swiss.pair_round(event.stages.get(), ORGANISER)
        assert "The pairings have changed" in send(desk, stale, "take-back", follow=True).text
        assert statuses(event, round=2) == ["ready", "ready"]


def test_a_final_that_has_only_been_called_can_still_be_shortened(desk, event):
    called(event)
    desk.post(f"{DESK}rules/", {"glasses_rule": "off", "dealer_turns": 1, "dealer_turn": "run", "time_limit": 0})
    assert final(event).sheet.rules["dealer_turns"] == 1


def test_a_late_entrant_in_a_bracket_is_shown_taking_a_bye_away(desk, owner):
    timed(make_event("ABC", KNOCKOUT, owner=owner, slug="cup"))
    assert "Semi-final: A – Late is played in place of a bye." in desk.post(f"{DESK}players/", {"players": "Late"}).text


def test_a_substitute_is_not_said_to_lose_the_placing(desk, event):
    effects = desk.post(f"{DESK}players/4/substitute/", {"name": "Z"}).context["effects"]
    assert ([each.after for each in effects.unseatings], effects.others) == (["Z"], [])
