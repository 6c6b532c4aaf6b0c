"""The machine can fail. Each test puts back a fault of the first release, and the machine must say what is wrong."""

from collections import Counter

import pytest

from scoring.merging import Comparison
from tests.machine.machine import run_day
from tests.machine.scenarios import PAIRS
from tournament.models.matches import MatchQuerySet
from tournament.services import results, submissions

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

MOST_DAYS = 150


def finds(complaint, first):
    """`first` is a day that shows it. If its steps change, its game and format are run until another does."""
    with pytest.raises(AssertionError, match=complaint):  # noqa: PT012
        for later in range(MOST_DAYS):
            run_day(first + later * len(PAIRS), 30, Counter())


def test_it_finds_a_called_match_that_a_correction_reseats_unasked(monkeypatch):
    monkeypatch.setattr(MatchQuerySet, "under_way", lambda matches, event: matches.filter(sheet__is_begun=True))
    finds("^A match under way was reseated without being named", first=19)


def test_it_finds_a_hand_from_two_phones_that_is_saved_twice(monkeypatch):
    monkeypatch.setattr(Comparison, "_their_line_headed_as_mine", lambda comparison: None)
    monkeypatch.setattr(Comparison, "is_due", True)
    monkeypatch.setattr(Comparison, "_have_they_played_on", False)
    finds("^(Saved as another hand|The same hand from two phones is not one hand)", first=81)


def test_it_finds_a_hand_that_replaces_the_wrong_one(monkeypatch):
    def their_first_hand(comparison):
        return next((line for line in comparison._their_lines if line.entry.kind == comparison.claim.kind), None)

    monkeypatch.setattr(Comparison, "_their_line_headed_as_mine", their_first_hand)
    finds(
        "^(It replaced another hand|The same hand from two phones is not one hand|An entry was lost)",
        first=81,
    )


def test_it_finds_a_referees_entry_that_confirms_what_the_players_reported(monkeypatch):
    def by_the_last_entry(write, match):
        by = write.by
        match.awaits_confirmation = by.is_player or (by.is_referee and write.tournament.needs_second_person)
        match.reported_from = by.phone
        match.save()

    monkeypatch.setattr(results, "_note_who_must_confirm", by_the_last_entry)
    finds("should be reported, not finished", first=72)


def test_it_finds_a_referee_who_confirms_their_own_result_under_another_name(monkeypatch):
    monkeypatch.setattr(results, "_is_reporter", lambda match, by: by.name == match.sheet.entries.last().author)
    finds("confirmed their own result", first=85)


def test_it_finds_a_form_that_acts_twice(monkeypatch):
    monkeypatch.setattr(submissions, "claim", lambda key: True)
    finds("^A (repeated request acted again|second click landed elsewhere)", first=45)
