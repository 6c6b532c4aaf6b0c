"""A file's results are saved together, and must leave the event as the same results entered one at a time do."""

import pytest

from scoring.models import Entry
from scoring.spreadsheets import Result
from tests.events import KNOCKOUT, LEAGUE, ORGANISER, champion, make_event, match_of, play, write
from tests.scoring.spreadsheets.samples import HEADER
from tests.tournament.spreadsheets.pages import ImportPage
from tournament.models import Group, Match, Slot
from tournament.services import departures
from tournament.services.import_results import import_results
from tournament.services.writing import Author

pytestmark = pytest.mark.django_db

SHAPES = {
    "groups": (12, LEAGUE | {"group_count": 3, "advance": 2}, KNOCKOUT | {"third_place": True}),
    "runners-up": (9, LEAGUE | {"group_count": 3, "wildcards": 1}, KNOCKOUT),
    "two group stages": (8, LEAGUE | {"group_count": 2, "advance": 2}, LEAGUE),
    "byes": (6, {"format": "double_elimination", "final_reset": True}),
}


def state(event):
    matches = Match.objects.of(event).for_display()
    return (
        [(each.where, each.names, each.status, each.sheet.result, each.sheet.equipment) for each in matches],
        [[(e.kind, e.data, e.heading, e.author) for e in each.sheet.entries.all()] for each in matches],
        [(str(slot), slot.departure) for slot in Slot.objects.filter(group__stage__tournament=event).order_by("pk")],
        list(Group.objects.filter(stage__tournament=event).values_list("is_settled", flat=True)),
        champion(event),
    )


def play_out(event):
    """The better seed wins, by a margin that separates every runner-up. Returns the rows of a file that says so."""
    rows = []
    while match := Match.objects.of(event).filter(status=Match.Status.READY).first():
        scores = [(20 - int(name[1:])) ** 2 for name in match.names]
        write(match, "totals", scores=scores)
        stage = str(match.group.stage.number)
        rows.append(Result(len(rows), "", str(match.round), tuple(match.names), tuple(scores), None, stage))
    return rows


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("has_leaver", [False, True])
def test_a_whole_event_comes_out_as_it_does_when_entered_match_by_match(shape, has_leaver):
    by_hand, imported = make_event(*SHAPES[shape]), make_event(*SHAPES[shape])
    for event in (by_hand, imported) if has_leaver else ():
        write(Match.objects.of(event).filter(status=Match.Status.READY).last(), "totals", scores=[1, 0])
        departures.withdraw(event.players.get(name="P2"), ORGANISER)
    rows = play_out(by_hand)
    assert {outcome.verdict for outcome in import_results(imported, ORGANISER, rows, {})} == {"new"}
    assert state(imported) == state(by_hand)
    assert champion(imported) == "P1"
    assert (imported.changes.first().action, imported.changes.first().details) == (
        "results_imported",
        {"count": str(len(rows))},
    )


def test_the_queries_do_not_grow_with_the_rows(django_assert_max_num_queries):
    event = make_event(64, LEAGUE | {"group_count": 16}, KNOCKOUT)
    ready = Match.objects.of(event).filter(status=Match.Status.READY).for_display()
    rows = [Result(row, "", "", tuple(sorted(match.names)), (9, 1), None) for row, match in enumerate(ready)]
    with django_assert_max_num_queries(90):
        import_results(event, ORGANISER, rows, {})
    assert Entry.objects.filter(heading="totals").count() == 96
    assert Match.objects.filter(status=Match.Status.READY).count() == 8


def test_a_result_that_awaits_confirmation_is_not_confirmed_by_a_row_that_agrees(desk, owner):
    event = make_event("ABC", owner=owner, players_may_score=True)
    play(event, Author("A", is_player=True), A=5, B=0)
    ImportPage(desk, event, "results", HEADER + "A,B,5,0\nA,C,1,0").confirm()
    assert [match_of(event, "A", name).status for name in "BC"] == ["reported", "finished"]


def test_a_match_that_begins_after_the_preview_is_not_overwritten(desk, owner):
    event = make_event("ABC", owner=owner)
    page = ImportPage(desk, event, "results", HEADER + "A,B,5,0")
    write(match_of(event, "A", "B"), "dealer", seat=0)
    assert "Nothing was imported." in page.confirm().text
    assert match_of(event, "A", "B").status == "playing"


def test_a_row_that_changes_a_settled_placing_is_shown_before_it_is_saved(desk, owner):
    event = make_event("ABC", owner=owner)
    for scores in ({"A": 5, "B": 0}, {"A": 5, "C": 0}, {"B": 5, "C": 0}):
        play(event, **scores)
    page = ImportPage(desk, event, "results", HEADER + "B,C,0,5")
    assert "C goes from No. 3 to No. 2." in page.confirm(**page.answering("replace")).text
    assert match_of(event, "B", "C").sheet.entries.count() == 1
