"""An entry stays what it was entered as."""

import pytest

from games.errors import RuleError
from scoring.models import Entry
from scoring.writing import Draft
from tests.events import ORGANISER, make_event, match_of, write
from tournament.services import results

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return match_of(make_event(["Aoi", "Ren"], game="ikki", rules={"games": 3}))


def plays(*scores):
    return [{"score": score} for score in scores]


def deal(match, *deals):
    for scores in deals:
        write(match, "scores", plays=plays(*scores))


def send(match, heading, *scores, replaces=None):
    draft = Draft("scores", {"plays": plays(*scores)}, match.sheet.version, replaces=replaces, heading=heading)
    results.record(match, draft, ORGANISER)
    match.sheet.refresh_from_db()


def problems(match):
    return {line.entry.number: line.problem.code for line in match.sheet.read().lines if line.problem}


@pytest.mark.parametrize("heading", ["", "game", "game:2"])
def test_an_entry_is_stored_with_its_whole_heading(match, heading):
    deal(match, (10, 12))
    send(match, heading, 20, 9)
    assert [entry.heading for entry in match.sheet.entries.all()] == ["game:1", "game:2"]


@pytest.mark.parametrize(
    ("heading", "code"),
    [("replay", "other_sort_due"), ("replay:1:1", "other_sort_due"), ("game:1", "other_number_due")],
)
def test_an_entry_sent_as_something_that_is_not_due_is_refused(match, heading, code):
    deal(match, (10, 12))
    with pytest.raises(RuleError, match=code):
        send(match, heading, 20, 9)
    assert match.sheet.scores == [10, 12]


def test_a_replay_does_not_become_a_game_when_the_tie_is_corrected_away(match):
    deal(match, (12, 12), (20, 9))
    write(match, "scores", replaces=1, plays=plays(12, 15))
    assert match.sheet.scores == [12, 15]
    assert problems(match) == {2: "other_sort_due"}
    deal(match, (3, 4))
    assert match.sheet.scores == [15, 19]


def test_a_game_does_not_become_a_replay_when_the_one_before_is_corrected_to_a_tie(match):
    deal(match, (12, 15), (20, 9))
    write(match, "scores", replaces=1, plays=plays(12, 12))
    assert match.sheet.read().state.match.wins == (0, 0)
    assert problems(match) == {2: "other_sort_due"}


def test_a_replay_never_settles_another_game_than_its_own(match):
    deal(match, (12, 15), (7, 7), (20, 9))
    write(match, "scores", replaces=1, plays=plays(12, 12))
    assert problems(match) == {2: "other_sort_due", 3: "lost_its_game"}
    write(match, "strike", replaces=2)
    assert problems(match) == {3: "lost_its_game"}
    deal(match, (1, 2))
    assert match.sheet.read().state.match.wins == (1, 0)


def test_a_replay_follows_its_game_when_an_earlier_game_is_struck_out(match):
    deal(match, (12, 15), (7, 7), (8, 8), (20, 9))
    write(match, "strike", replaces=1)
    write(match, "scores", replaces=2, plays=plays(6, 6))
    write(match, "strike", replaces=3)
    assert (problems(match), match.sheet.scores, match.sheet.read().state.match.wins) == ({}, [6, 6], (0, 1))


def test_correcting_a_replay_that_no_longer_fits_does_not_make_it_a_game(match):
    deal(match, (12, 12), (20, 9))
    write(match, "scores", replaces=1, plays=plays(12, 15))
    with pytest.raises(RuleError, match="other_sort_due"):
        write(match, "scores", replaces=2, plays=plays(20, 8))


def test_an_entry_without_a_heading_is_whatever_is_due(match):
    deal(match, (12, 12), (20, 9))
    Entry.objects.update(heading="")
    write(match, "scores", replaces=1, plays=plays(12, 15))
    assert (problems(match), match.sheet.scores) == ({}, [32, 24])


def test_striking_out_a_hand_renumbers_the_later_ones():
    match = match_of(make_event(["Aoi", "Ren"]))
    write(match, "dealer", seat=0)
    for points in (1, 2, 4):
        write(match, "points", winner=0, points=points)
    write(match, "strike", replaces=2)
    assert [line.after.match.hands for line in match.sheet.read().lines] == [0, 1, 2]
    assert match.sheet.scores == [6, 0]
