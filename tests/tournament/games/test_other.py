"""An event of a game that the site knows only by its final scores."""

import re

import pytest
from django.utils.html import strip_tags

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, entry_url, envelope, make_event, match_of, play, ranks, write
from tests.forms import send
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.models import Tournament
from tournament.services import events
from tournament.services.timing.schedule import set_hall
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db
TABLE_OF_FOUR = {"format": "tables", "seats": 4, "rounds": 1}


def other(players, *stages, **more):
    return make_event(players, *stages, game="other", game_name="麻雀<b>", slug="cup", **more)


def test_the_new_event_form_takes_its_name_its_table_and_which_way_it_is_won(desk):
    given = {"name": "Cup", "preset": "other", "players": "\n".join("ABCDEFGH"), "seats": 4, "low_wins": True}
    assert "Say which game it is." in send(desk, desk.get("/organise/new/"), **given).text
    send(desk, desk.get("/organise/new/"), **given, game_name="Hearts")
    event = Tournament.objects.get()
    assert (event.scorer.name, event.rules) == ("Hearts", {"low_wins": True})
    assert [(stage.format, stage.seats) for stage in event.stages.all()] == [("tables", 4)] * 2


def test_the_hidden_fields_mean_nothing_to_a_game_with_rules_of_its_own(desk):
    send(desk, desk.get("/organise/new/"), name="Cup", preset="standard", game_name="Hearts", seats=4, low_wins=True)
    event = Tournament.objects.get()
    assert (event.game, event.game_name, event.outline) == ("moemoe", "", "groups")


@pytest.mark.parametrize(("low_wins", "order"), [(False, "ABC"), (True, "CBA")])
def test_a_league_is_ranked_the_way_that_the_game_is_won(low_wins, order):
    event = other("ABC", LEAGUE, rules={"low_wins": low_wins})
    play(event, A=3, B=-1), play(event, A=0, C=-20), play(event, B=-5, C=-6)
    assert ranks(event) == list(enumerate(order, 1))


def test_a_walkover_favours_whoever_came_where_low_wins():
    event = other("AB", rules={"low_wins": True}, forfeit_score=10)
    write(match := match_of(event), "forfeit", absent=[1])
    assert (match.sheet.scores, match.sheet.places) == ([0, 10], [1, 2])


def test_the_way_it_is_won_can_change_only_while_no_result_stands():
    event = other("ABC")
    match = play(event, A=3, B=1) if match_of(event, "A", "B").round == 1 else play(event, B=3, C=1)
    with pytest.raises(Refused, match="must all be won the same way"):
        events.set_rules(event, ORGANISER, {"low_wins": True})
    write(match, "undo")
    events.set_rules(event, ORGANISER, {"low_wins": True})
    assert play(event, A=-3, B=1).sheet.places[match_of(event, "A", "B").names.index("A")] == 1


def test_a_referee_types_a_minus_as_a_japanese_keyboard_gives_it(desk, owner):
    match = match_of(other("ABCD", TABLE_OF_FOUR, owner=owner))
    typed = {"score_0": "ー１２", "score_1": "▲3", "score_2": "−4", "score_3": "＋19"}
    desk.post(entry_url(match, "totals"), envelope(match) | typed)
    match.sheet.refresh_from_db()
    assert match.sheet.scores == [-12, -3, -4, 19]
    assert "Final score: -12 / -3 / -4 / 19" in desk.get(f"/t/cup/matches/{match.pk}/").text


@pytest.mark.parametrize(
    ("typed", "score"),
    [("1,200", 1200), ("▲３２，０００", -32000), (" +999,999 ", 999999), ("1、200", 1200)]
    + [(misplaced, None) for misplaced in ("1,20", "12,00", "1,2000", "1200,000", ",200", "0,200", "1,000,000")],
)
def test_a_score_may_have_commas_between_its_thousands(desk, owner, typed, score):
    match = match_of(other("AB", KNOCKOUT, owner=owner))
    desk.post(entry_url(match, "totals"), envelope(match) | {"score_0": typed, "score_1": "0"})
    match.sheet.refresh_from_db()
    assert (match.sheet.scores[0] if match.sheet.result else None) == score


def test_a_tied_knockout_match_asks_who_won(desk, owner):
    match = match_of(other("AB", KNOCKOUT, owner=owner))

    def enter(**typed):
        return desk.post(entry_url(match, "totals"), envelope(match) | typed)

    assert "this match needs a winner" in enter(score_0=-1, score_1=-1).text
    assert "B does not have the best score" in enter(score_0=2, score_1=-1, winner=1).text
    enter(score_0=-1, score_1=-1, winner=1)
    assert Tournament.objects.get().champion.name == "B"


def test_no_page_speaks_of_dealers_yaku_or_hands(desk, owner):
    event = other("ABCD", owner=owner)
    set_hall(event, ORGANISER, tables=2)
    played, waiting = play(event, A=-3, D=8), match_of(event, "B", "C")
    pages = [
        *(f"/t/cup/{page}" for page in ("", "rules/", "results/", f"matches/{played.pk}/")),
        *(f"/organise/t/cup/{page}" for page in ("", "plan/", "stages/", "data/")),
        *(f"/referee/cup/matches/{match.pk}/" for match in (played, waiting)),
    ]
    for page in pages:
        for language, words in {"en": r"\b(?:dealer|yaku|(?<!by )hands?)\b", "ja": "[親局]|役(?!割)"}.items():
            response = desk.get(page, headers={"accept-language": language})
            assert response.status_code == 200, page
            assert "麻雀<b>" not in response.text
            assert not re.findall(f".{{0,30}}(?:{words})", strip_tags(response.text), re.IGNORECASE), (page, language)


def test_a_results_file_may_hold_negative_scores_only_for_such_a_game(desk, owner):
    rows = "player1,player2,score1,score2\nA,B,-25000,3"
    for event, expected in ((other("AB", owner=owner), "New"), (make_event("AB", owner=owner), "cannot be negative")):
        address = f"/organise/t/{event.slug}/import/results/"
        assert expected in send(desk, desk.get(address), pasted=rows).text


def test_it_travels_in_an_archive(owner):
    event = other("ABCD", TABLE_OF_FOUR, rules={"low_wins": True})
    play(event, A=1, B=-7, C=0, D=6)
    content = export_event(event)
    events.delete_event(event)
    again = import_event(content, owner=owner)
    assert (again.scorer.name, again.champion.name, export_event(again)) == ("麻雀<b>", "B", content)


@pytest.mark.parametrize(("count", "stage", "seats"), [(4, LEAGUE, 2), (8, TABLE_OF_FOUR, 4), (9, TABLE_OF_FOUR, 5)])
def test_a_sheet_without_names_has_the_seats_of_the_stages_largest_table(owner, desk, count, stage, seats):
    other(count, stage, owner=owner)
    assert desk.get("/organise/t/cup/hall/sheets/1-blank/").text.count("Total") == seats


def test_the_results_page_promises_no_records(client):
    other(2)
    assert "Records come from" not in client.get("/t/cup/results/").text
