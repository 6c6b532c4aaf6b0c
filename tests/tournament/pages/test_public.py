import re

import pytest
from django.utils.html import strip_tags

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, play, write
from tests.tournament.pages.test_access import PARAMETER, routes
from tournament.models import Match, Tournament
from tournament.services import events, example, players
from tournament.services.players import Entrant
from tournament.services.timing import schedule, tables

pytestmark = pytest.mark.django_db


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def test_a_new_database_gets_the_example_once_and_it_stays_deleted(client):
    example.offer_example()
    assert "属性王 すけぞー" in words(client.get("/t/glasses-2002/?lang=ja"))
    events.delete_event(Tournament.objects.get())
    example.offer_example()
    assert not Tournament.objects.exists()


def test_the_cross_table_has_the_signs_and_scores_of_the_2002_report(client, groups_2002):
    assert "河上小鉄 ○ 43-3 Cancelled ○ 22-2" in words(client.get("/t/cup/"))


def test_a_page_answers_304_until_its_event_changes(client, drawn_2002):
    response = client.get("/t/cup/")
    unchanged = {"If-None-Match": response["ETag"]}
    assert not response.cookies
    assert client.get("/t/cup/", headers=unchanged).status_code == 304
    assert client.get("/t/cup/", headers=unchanged | {"Accept-Language": "ja"}).status_code == 200
    play(drawn_2002, 緋山=3, 河上小鉄=43)
    assert "43-3" in client.get("/t/cup/", headers=unchanged).text


def test_a_row_follows_its_players_name_and_note(client):
    event = make_event("AB", slug="cup")
    for entrant in (Entrant("A", "由宇"), Entrant("A", "如月さん"), Entrant("Z", "如月さん")):
        players.edit_player(event.players.get(number=1), ORGANISER, entrant)
        assert f"1 {entrant.name} {entrant.note} 0" in words(client.get("/t/cup/"))


def test_the_history_gives_the_score_after_each_entry(desk, owner):
    event = make_event("AB", owner=owner, slug="cup")
    play(event, A=43, B=3)
    play(event, A=34, B=3)
    history = words(desk.get("/organise/t/cup/history/"))
    told = re.findall(r"(Corrected to: )?Final score only → (\S+)", history)
    assert told == [
        ("Corrected to: ", "34-3"),
        ("", "43-3"),
    ]


def test_every_groups_marks_follow_the_choice_of_a_runner_up(client):
    def marked():
        return set(re.findall(r"(P\d) Qualified", words(client.get("/t/cup/"))))

    event = make_event(6, LEAGUE | {"group_count": 3, "advance": 1, "wildcards": 1}, KNOCKOUT, slug="cup")
    play(event, P1=9, P6=8)
    play(event, P2=9, P5=5)
    assert marked() == {"P1", "P2"}
    play(event, P3=9, P4=0)
    assert marked() == {"P1", "P2", "P3", "P6"}
    play(event, stage=1, P1=9, P6=1)
    assert marked() == {"P1", "P2", "P3", "P5"}


def test_before_the_last_round_the_page_says_what_each_player_needs(client, drawn_2002):
    for scores in example.RESULTS:
        play(drawn_2002, **scores)
    page = words(client.get("/t/cup/groups/1-1/"))
    assert "及川 must beat 河上小鉄, and that is enough." in page
    assert "A draw against 及川 sends 河上小鉄 through." in page
    assert "もきー Out" in page
    assert "Qualified" not in page


def test_a_players_page_leads_with_their_next_match(client, drawn_2002):
    play(drawn_2002, 緋山=3, 河上小鉄=43)
    assert "Next match #5 黒組 · Round 2 Ready 及川 緋山" in words(client.get("/t/cup/players/1/"))


def test_the_results_page_places_everyone_and_has_the_events_records(client, groups_2002):
    example.play_final(groups_2002)
    page = words(client.get("/t/cup/results/"))
    assert "1 すけぞー 由宇 2 河上小鉄 如月さん 3 及川 いいんちょ・由宇 3 かいと all 5 もきー" in page
    assert "Biggest hand 河上小鉄 sword 5 + fantasy 1 = 6" in page
    assert "Longest run as dealer すけぞー 5 hands" in page
    assert "Commonest yaku sisters 4 glasses 3" in page


def test_the_rules_page_has_each_stages_house_rules(client, drawn_2002):
    page = words(client.get("/t/cup/rules/"))
    assert "Turns each as dealer 2" in page
    assert "Turns each as dealer 3" in page


def test_a_large_table_is_paged(client):
    event = make_event(70, {"format": "swiss"})
    assert "P65" not in words(client.get(f"/t/{event.slug}/"))
    assert "P65" in words(client.get(f"/t/{event.slug}/groups/1-1/page-2/"))
    assert client.get(f"/t/{event.slug}/groups/1-1/page-3/").status_code == 404


def test_names_holding_html_stay_text_on_every_page(desk, owner):
    names = [f"<i>{letter}</i>\"'&%s{{}}" for letter in "ABCD"]
    event = make_event(names, LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner, description=names[0])
    Tournament.objects.update(name=names[0])
    event.players.update(note=names[0])
    event.stages.update(name=names[0])
    match = Match.objects.first()
    match.group.stage.groups.update(name=names[0])
    write(match, "dealer", seat=0)
    write(match, "hand", winner=0, yaku={"sword": None})
    write(Match.objects.all()[1], "totals", scores=[1, 0])
    values = {"slug": event.slug, "match_id": match.pk, "group_id": match.group_id, "key": "calculator"}
    escaped = 0
    for route in routes():
        for kind in event.scorer.forms if "kind>" in route else [""]:
            response = desk.get(
                PARAMETER.sub(lambda found, kind=kind: str((values | {"kind": kind}).get(found[1], 1)), route)
            )
            if response.get("Content-Type", "").startswith("text/html"):
                assert "<i>" not in response.text, route
                escaped += "&lt;i&gt;" in response.text
    assert escaped > 40


def test_the_next_match_is_the_one_that_a_player_was_called_to(client):
    event = make_event("ABCD", slug="cup")
    schedule.set_hall(event, ORGANISER, tables=2)
    tables.move(Match.objects.get(round=3, seats__player__name="A"), ORGANISER, 1)
    assert re.search(r"Next match Table 1 #\d League · Round 3", words(client.get("/t/cup/players/1/")))


def test_once_a_group_is_decided_only_its_qualifiers_are_marked(client, groups_2002):
    page = words(client.get("/t/cup/"))
    assert (page.count(" Qualified "), page.count(" Out ")) == (2, 0)


def test_japanese_says_what_a_favourite_and_a_stages_groups_are(client, drawn_2002):
    def japanese(page):
        return words(client.get(page, headers={"Accept-Language": "ja"}))

    for page in ("/t/cup/", "/t/cup/players/", "/t/cup/players/1/"):
        assert "緋山 推し：南さん" in japanese(page), page
    assert "2組に分かれてリーグ戦" in japanese("/t/cup/rules/")


def test_a_players_page_gives_their_rank_why_and_what_they_need(client, drawn_2002):
    def page(name):
        return words(client.get(f"/t/cup/players/{drawn_2002.players.get(name=name).number}/"))

    assert "Rank – / 4 Pts 0 W-D-L 0-0-0 Diff 0 First place goes through." in page("及川")
    for scores in example.RESULTS:
        play(drawn_2002, **scores)
    assert "Rank 2 / 4 Pts 6 W-D-L 2-0-0 Diff +12" in page("及川")
    assert "及川 must beat 河上小鉄, and that is enough. Level on 6 points, 河上小鉄 leads 及川 on" in page("及川")
    assert "Not going through." in page("もきー")
