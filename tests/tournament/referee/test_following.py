"""What an open sheet asks the server, and what a save sends back."""

import re

import pytest

from tests.events import LEAGUE, make_event, match_of, write
from tests.tournament.referee.phones import A, Phone

FROM_SCRIPT = {"X-Outbox": "1"}


def poll(phone, match):
    return phone.client.get(f"{phone.sheet_url}changes/", {"follows": match.sheet.version, "status": match.status})


def test_a_poll_of_an_unchanged_sheet_takes_four_queries_and_has_no_body(phone, match, django_assert_num_queries):
    with django_assert_num_queries(4):
        answer = poll(phone, match)
    assert (answer.status_code, answer.content) == (204, b"")


def test_a_poll_brings_the_sheet_and_what_the_other_phone_entered(phone, match):
    Phone.at(match, "Other").hand(A, "ears")
    phone.page = poll(phone, match)
    assert phone.totals == ["5", "0"]
    assert "From another phone Hand 1, A: ears 5 (Other)" in phone.text


def test_a_poll_needs_a_link(client, phone, match):
    phone.client = client
    assert poll(phone, match).status_code == 404


@pytest.fixture
def long_match(db):
    """Forty hands in, with nobody having lost the deal."""
    match = match_of(make_event(["河上小鉄", "すけぞー"], rules={"glasses_rule": "family"}))
    write(match, "dealer", seat=0)
    for _ in range(40):
        write(match, "hand", winner=0, yaku={"glasses": 6, "sword": None})
    return match


def test_a_sheet_takes_eight_queries_however_long_it_is(long_match, django_assert_num_queries):
    phone = Phone.at(long_match)
    with django_assert_num_queries(8):
        phone.reload()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_answer_to_a_save_is_under_15_kb(long_match, language):
    phone = Phone.at(long_match)
    phone.reload(f"?lang={language}")
    phone.page = phone.client.post(*phone.fill("hand", winner=A, yaku="ears"), headers=FROM_SCRIPT)
    assert phone.totals == ["565", "0"]
    assert len(phone.page.content) <= 15_000


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize(("kind", "play"), [("scores", {"score": 20}), ("rows", {"row": [2, 3, 4, 6, 7, 8, 9, 1, 5]})])
def test_it_is_under_15_kb_at_an_ikki_table(db, seats, kind, play):
    stage = {"format": "tables", "seats": seats, "rounds": 1} if seats > 2 else LEAGUE
    match = match_of(make_event(seats, stage, game="ikki"))
    for _ in range(12):
        write(match, kind, plays=[play] * seats)
    phone = Phone.at(match)
    phone.reload("?lang=ja")
    tie = {f"score_{seat}": 10 for seat in range(seats)}
    answer = phone.client.post(*phone.fill("scores", **tie), headers=FROM_SCRIPT)
    assert "X-Entry-Saved" in answer
    assert len(answer.content) <= 15_000


def test_the_answer_to_a_hand_shows_what_a_reload_would(phone):
    phone.page = phone.client.post(*phone.fill("hand", winner=A, yaku="ears"), headers=FROM_SCRIPT)
    parts = r'class="scoreboard">.*?id="news"|id="offline-values".*?</script>|<table.*?</table>|data-version=".*?>'
    answered = re.findall(parts, phone.page.text, re.S)
    phone.reload()
    assert len(answered) == 4
    assert answered == re.findall(parts, phone.page.text, re.S)


@pytest.mark.parametrize(
    ("kind", "typed", "queries"),
    [("hand", {"winner": A, "yaku": "ears"}, 14), ("totals", {"score_0": 9, "score_1": 3}, 20)],
)
def test_a_save_with_its_next_sheet_has_a_fixed_budget(drawn_2002, django_assert_num_queries, kind, typed, queries):
    match = match_of(drawn_2002, stage=1)
    write(match, "dealer", seat=0)
    phone = Phone.at(match)
    if kind == "totals":
        phone.tap("Final score only")
    form = phone.fill(kind, **typed)
    with django_assert_num_queries(queries):
        assert "X-Entry-Saved" in phone.client.post(*form, headers=FROM_SCRIPT)
