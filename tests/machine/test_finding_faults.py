"""The machine can fail. Each test puts back a fault of the first release, and the machine must say what is wrong."""

from collections import Counter

import pytest

from scoring import fold
from scoring.merging import Comparison
from tests.machine.machine import run_day
from tests.machine.scenarios import PAIRS
from tournament.models.matches import MatchQuerySet
from tournament.services import results, submissions

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

MOST_DAYS = 150


def finds(complaint, *pairs):
    """Day after day of these games and formats, until one fails."""
    numbers = [day * len(PAIRS) + PAIRS.index(pair) for day in range(MOST_DAYS) for pair in pairs]
    with pytest.raises(AssertionError, match=complaint):  # noqa: PT012
        for number in numbers[:MOST_DAYS]:
            run_day(number, 30, Counter())


@pytest.fixture
def _only_an_entry_begins_a_match(monkeypatch):
    monkeypatch.setattr(MatchQuerySet, "under_way", lambda matches, event: matches.filter(sheet__is_begun=True))


@pytest.mark.usefixtures("_only_an_entry_begins_a_match")
def test_it_finds_a_called_match_that_a_correction_reseats_unasked():
    finds("^A match under way was reseated without being named", ("moemoe", "knockout"))


def test_it_finds_a_hand_from_two_phones_that_is_saved_twice(monkeypatch):
    monkeypatch.setattr(Comparison, "_their_line_headed_as_mine", lambda comparison: None)
    monkeypatch.setattr(Comparison, "_is_due", True)
    monkeypatch.setattr(Comparison, "_have_they_played_on", False)
    finds("^Saved as another hand", ("moemoe", "league"))


def test_it_finds_a_hand_that_replaces_the_wrong_one(monkeypatch):
    def their_first_hand(comparison):
        return next((line for line in comparison._their_lines if line.entry.kind == comparison.claim.kind), None)

    monkeypatch.setattr(Comparison, "_their_line_headed_as_mine", their_first_hand)
    finds(
        "^(It replaced another hand|The same hand from two phones is not one hand|An entry was lost)",
        ("moemoe", "league"),
    )


def test_it_finds_a_referees_entry_that_confirms_what_the_players_reported(monkeypatch):
    def by_the_last_entry(write, match):
        by = write.by
        match.awaits_confirmation = by.is_player or (by.is_referee and write.tournament.needs_second_person)
        match.reported_from = by.phone
        match.save()

    monkeypatch.setattr(results, "_note_who_must_confirm", by_the_last_entry)
    finds("should be reported, not finished", ("moemoe", "league"))


def test_it_finds_a_referee_who_confirms_their_own_result_under_another_name(monkeypatch):
    monkeypatch.setattr(results, "_is_reporter", lambda match, by: by.name == match.sheet.entries.last().author)
    finds("confirmed their own result", ("ikki", "league"))


def test_it_finds_a_replay_that_a_correction_turns_into_a_game(monkeypatch):
    monkeypatch.setattr(fold, "_hold_to_heading", lambda entry, earlier: None)
    finds("^Wrong sums", ("ikki", "league"))


def test_it_finds_a_form_that_acts_twice(monkeypatch):
    monkeypatch.setattr(submissions, "claim", lambda key: True)
    finds("^A (repeated request acted again|second click landed elsewhere)", ("moemoe", "league"))
