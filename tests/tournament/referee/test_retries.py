import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.events import match_of
from tests.tournament.referee.phones import A, B, Phone


def at_the_same_instant(*sendings):
    """Each is a phone and its filled-in form. Returns the statuses."""
    start = threading.Barrier(len(sendings))

    def send(sending):
        phone, form = sending
        try:
            start.wait(timeout=30)
            return phone.post(*form)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(send, sendings))


def test_a_hand_sent_twice_counts_once_and_a_real_second_one_counts(phone):
    form = phone.fill("hand", winner=A, yaku="ears")
    assert [phone.post(*form), phone.post(*form)] == [200, 200]
    assert phone.totals == ["5", "0"]
    phone.hand(A, "ears")
    phone.post(*form)
    assert phone.totals == ["10", "0"]


@pytest.mark.django_db(transaction=True)
def test_a_hand_sent_four_times_at_the_same_instant_counts_once(phone, match):
    form = phone.fill("hand", winner=A, yaku="ears")
    assert at_the_same_instant(*[(Phone.at(match), form) for _ in range(4)]) == [200] * 4
    assert match.sheet.entries.filter(kind="hand").count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_two_different_hands_at_the_same_instant_one_stands_and_one_conflicts(match):
    phones = {A: Phone.at(match), B: Phone.at(match)}
    sendings = [(phone, phone.fill("hand", winner=winner, yaku="ears")) for winner, phone in phones.items()]
    statuses = at_the_same_instant(*sendings)
    assert sorted(statuses) == [200, 409]
    assert match.sheet.entries.get(kind="hand").data["winner"] == statuses.index(200)


def test_a_double_tap_on_the_first_dealer_is_not_taken_for_an_override(event):
    phone = Phone.at(match_of(event))
    form = phone.fill("dealer", seat=B)
    assert [phone.post(*form), phone.post(*form)] == [200, 200]
    assert match_of(event).sheet.entries.count() == 1


def test_an_undo_or_a_correction_sent_twice_happens_once(phone, match):
    phone.hand(A, "ears")
    phone.hand(A, "miko")
    undo = phone.fill("undo")
    assert [phone.post(*undo), phone.post(*undo)] == [200, 200]
    phone.tap("Correct: Hand 1")
    correction = phone.fill("hand", winner=A, yaku="plain")
    assert [phone.post(*correction), phone.post(*correction)] == [200, 200]
    assert phone.totals == ["1", "0"]
    assert match.sheet.entries.count() == 5


@pytest.fixture
def second(phone, match):
    """Has just sent its own hand 3, after another phone's."""
    phone.hand(A, "plain")
    phone.hand(A, "plain")
    second = Phone.at(match, "Second")
    phone.hand(A, "ears")
    assert second.hand(B, "sisters", cards_sisters="7") == 409
    return second


def test_the_first_hand_3_stands_and_the_second_referee_sees_both(second):
    assert second.totals == ["7", "0"]
    assert "Hand 3, A: ears 5 (Ref)" in second.text
    assert second.ticked >= {("winner", B), ("yaku", "sisters"), ("cards_sisters", "7")}


def test_the_second_referee_can_save_theirs_as_the_next_hand(second):
    second.choose("Add mine as well")
    assert second.totals == ["7", "3"]


def test_the_second_referee_can_replace_the_first_with_theirs(second):
    second.choose("Use mine")
    assert second.totals == ["2", "3"]


def test_a_form_that_was_refused_still_notices_what_others_wrote(phone, match):
    assert phone.hand(A) == 422
    refused_again = phone.fill("hand", winner=A)
    Phone.at(match).hand(A, "ears")
    assert phone.hand(A, "miko") == 409
    assert phone.post(*refused_again) == 409


def test_two_first_dealers_are_a_conflict_and_not_a_missing_reason(event):
    first, second = Phone.at(match_of(event)), Phone.at(match_of(event))
    first.send("dealer", seat=A)
    assert second.send("dealer", seat=B) == 409
    assert "A deals first (Ref)" in second.text


def test_a_stale_correction_can_be_saved_over_the_one_that_came_first(phone, match):
    phone.hand(A, "ears")
    other = Phone.at(match)
    for each in (phone, other):
        each.tap("Correct: Hand 1")
    other.hand(A, "plain")
    assert phone.hand(A, "five_moe") == 409
    phone.choose("Use mine")
    assert phone.totals == ["10", "0"]


def test_a_form_reused_through_the_back_button_is_a_conflict(phone):
    action, data = phone.fill("hand", winner=A, yaku="ears")
    phone.post(action, data)
    assert phone.post(action, data | {"winner": B}) == 409
    assert phone.totals == ["5", "0"]
