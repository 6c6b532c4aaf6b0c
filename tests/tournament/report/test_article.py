"""What the report says with no editing."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import KNOCKOUT, LEAGUE, REPLAY, make_event, match_of, play, write
from tests.tournament.archive.eventful import play_at_random
from tests.tournament.report.pages import report
from tournament.report.display.charts import Series, bar_chart, line_chart
from tournament.services import example

pytestmark = pytest.mark.django_db


def test_the_2002_championship(client):
    example.offer_example()
    text = report(client, slug=example.SLUG)
    for told in [
        "すけぞー takes the title",
        "brought together 8 players, and was decided over 9 matches.",
        "with 3 wins out of 3. 河上小鉄 was the runner-up, and 及川 and かいと shared third place.",
        "河上小鉄 finished top with 2 wins out of 2. 及川 was level on points",
        "すけぞー beat 河上小鉄 16–9. The match was stopped when time ran out.",
        "すけぞー trailed 6–9 after hand 6, but took the lead for good in hand 9.",
        "From hand 7 to the end, すけぞー won 6 in a row. The best score was 河上小鉄's 6, in hand 4.",
        "Highest hands 1 河上小鉄",
        "The only group match to be decided by one point.",
    ]:
        assert told in text
    assert "More from the day" not in text
    html = client.get(f"/t/{example.SLUG}/report/?lang=ja").text
    assert "<strong>「眼鏡っ娘」</strong>の役" in html
    assert [len(line.split()) for line in re.findall(r'<polyline points="([^"]+)" fill', html)] == [13, 13]


def test_it_grows_with_the_event_and_follows_a_correction(client):
    event = make_event("ABCD", KNOCKOUT, slug="cup")
    assert "Before the first match 4 players have entered Cup." in report(client)
    play(event, A=5, D=1)
    assert "The story so far Cup is under way, with 4 players and 1 match finished." in report(client)
    play(event, B=2, C=9)
    final = play(event, A=7, C=6)
    text = report(client)
    assert "In the semi-finals, A beat D and C beat B." in text
    assert "A beat C 7–6." in text
    write(final, "totals", REPLAY, replaces=1, scores=[7, 30])
    text = report(client)
    assert "C takes the title" in text
    assert "Widest wins #3 Final Finished A 7 C ○ 30" in text


def test_an_event_with_no_players_has_a_report(client):
    make_event(0, slug="cup")
    assert report(client).endswith("This report grows as the results come in.")


def test_a_league_has_a_chart_of_the_race_in_place_of_a_final(client):
    event = make_event("ABC", slug="cup")
    for scores in ({"A": 3, "B": 3}, {"A": 2, "C": 0}, {"B": 1, "C": 4}):
        play(event, **scores)
    assert "A, who won 1 of 2 matches and lost none. C was the runner-up, and B came third." in report(client)
    assert 'aria-label="Points after each round · A 4 · C 3 · B 1"' in client.get("/t/cup/report/").text


def test_groups_with_no_final_each_have_a_winner(client):
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, slug="cup")
    play(event, A=1, D=2)
    play(event, B=2, C=1)
    assert "Group titles for D and B" in report(client)


def test_a_final_that_was_not_played_has_no_chart(client):
    final = match_of(make_event("AB", KNOCKOUT, slug="cup"), "A")
    write(final, "forfeit", absent=[final.names.index("A")])
    assert "B won by a walkover." in report(client)
    assert 'class="panel plot"' not in client.get("/t/cup/report/").text


def test_hands_that_a_later_total_overrules_are_not_charted(client):
    final = match_of(make_event("AB", KNOCKOUT, slug="cup"), "A")
    write(final, "dealer", seat=0)
    for _ in range(2):
        write(final, "hand", winner=0, yaku={"ears": 3})
    write(final, "totals", scores=[10, 12])
    assert 'aria-label="Final scores · B 12 · A 10"' in client.get("/t/cup/report/").text


def test_a_game_of_final_scores_alone_may_be_won_by_the_lowest(client):
    play(make_event("AB", KNOCKOUT, game="other", rules={"low_wins": True}, slug="cup"), A=4, B=-3)
    text = report(client)
    assert "B beat A by -3 to 4." in text
    assert ("Final scores. Lower is better." in text, "hand" in text) == (True, False)


def test_names_stay_text(client):
    play(make_event(["<i>", "%(x)s"], KNOCKOUT, slug="cup"), **{"<i>": 2, "%(x)s": 1})
    assert "<i>" not in client.get("/t/cup/report/").text
    assert "<i> beat %(x)s 2–1." in report(client)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "stages", "told"),
    [
        ("moemoe", 4, [{"format": "double_elimination", "final_reset": True}], "came through the losers' bracket"),
        ("moemoe", 5, [{"format": "swiss", "rounds": 2}], "5 players competed over 2 rounds."),
        ("ikki", 4, [KNOCKOUT | {"third_place": True, "rules": {"games": 3}}], "for third place."),
        (
            "ikki",
            6,
            [{"format": "tables", "rounds": 1, "advance": 3}, {"format": "tables", "rounds": 1, "rules": {"games": 3}}],
            "won the table ahead of",
        ),
    ],
)
def test_every_format_is_told_to_its_end(client, game, players, stages, told):
    rules = {"dealer_turns": 1} if game == "moemoe" else {}
    event = make_event(players, *stages, game=game, rules=rules, slug="cup")
    play_at_random(event)
    event.refresh_from_db()
    text = report(client)
    assert f"{event.champion} takes the title" in text
    assert told in text
    assert {"moemoe": "Highest hands 1", "ikki": "Lowest rows 1"}[game] in text
    assert client.get("/t/cup/report/").text.count('class="panel plot"') == 1


def test_more_groups_take_no_more_queries_and_are_folded_away(client):
    counts = []
    for groups in (17, 24):
        event = make_event(2 * groups, LEAGUE | {"group_count": groups}, slug=f"cup-{groups}")
        play(event, **{"P1": 1, f"P{2 * groups}": 0})
        with CaptureQueriesContext(connection) as queries:
            assert f"The groups' tables ({groups})" in report(client, slug=event.slug)
        counts.append(len(queries))
    assert counts[0] == counts[1] < 50


def test_a_chart_has_round_numbers_and_labels_that_do_not_overlap():
    chart = line_chart("", ["", "1"], [Series("A", [0, 16]), Series("B", [0, 16]), Series("C", [0, -3])])
    assert [tick.label for tick in chart.up] == ["-5", "0", "5", "10", "15", "20"]
    assert [line.end.at for line in chart.lines] == [41, 54, 181]
    assert [(bar.x, bar.width) for bar in bar_chart("", [("A", 3), ("B", -1)]).bars] == [(90, 270), (0, 90)]
