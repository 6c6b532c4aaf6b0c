import pytest

from tests.events import KNOCKOUT, ORGANISER, champion, envelope, make_event, match_of, referee, write
from tests.tournament.own_page.pages import Phone, fresh, phones
from tests.tournament.timing.hall import WallClock, text
from tournament.display.desk import tasks
from tournament.models import Match, Tournament
from tournament.services import results
from tournament.services.writing import Author, Refused

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(owner):
    return make_event("AB", KNOCKOUT, owner=owner, slug="cup", opponent_confirms=True)


def on_the_desk(event):
    return [task.text for task in tasks(Tournament.objects.get(pk=event.pk))]


def test_a_result_counts_when_the_opponent_agrees_and_never_reaches_the_desk(event):
    a, b = phones(event, "AB")
    match = a.report(A=5, B=3)
    assert (match.status, on_the_desk(event)) == ("reported", [])
    assert "It counts once your opponent confirms" in a.reads()
    assert "Is this result right?" in b.reads()
    assert [b.answer(match).status_code for _ in range(2)] == [302, 302]
    assert champion(event) == "A"
    assert event.changes.filter(action="result_agreed").get().author == "B"


def test_nobody_confirms_their_own_report(event):
    match = Phone(event, "A").report(A=5, B=3)
    assert "your opponent must confirm" in text(Phone(event, "A").answer(match))
    with pytest.raises(Refused, match="Another referee"):
        results.confirm(match, match.sheet.version, Author("a", is_referee=True, phone="another"))
    assert fresh(match).status == "reported"


def test_a_report_from_an_unnamed_phone_is_for_the_staff_to_confirm(event):
    match = match_of(event, "A", "B")
    write(match, "totals", Author("B", is_player=True, phone="anybody"), scores=[5, 3])
    assert "A referee or the organiser must confirm" in text(Phone(event, "A").answer(match))
    assert on_the_desk(event) == ["A result is waiting to be confirmed."]


def test_agreement_is_to_one_version_and_a_correction_turns_the_question_round(event):
    a, b = phones(event, "AB")
    seen = a.report(A=5, B=3).sheet.version
    match = a.enter(match_of(event, "A"), "undo")
    a.report(A=9, B=3)
    assert "The sheet has changed" in text(b.answer(match, version=seen))
    b.enter(match, "undo")
    b.report(A=3, B=5)
    assert (b.answer(match).status_code, a.answer(match).status_code, champion(event)) == (409, 302, "B")


def test_a_dispute_goes_to_the_desk_until_the_organiser_settles_it(event, desk):
    a, b = phones(event, "AB")
    match = a.report(A=5, B=3)
    assert "disputed" not in a.reads()
    b.answer(match, "dispute")
    assert "This result is disputed" in a.reads()
    for page in ("/organise/t/cup/", f"/referee/cup/matches/{match.pk}/"):
        assert "B disputes the result." in text(desk.get(page))
    write(match, "totals", scores=[3, 5])
    assert (champion(event), on_the_desk(event)) == ("B", [])
    assert b.answer(match, "dispute").status_code == 409


def test_a_confirmation_that_does_not_come_goes_to_the_desk(event, monkeypatch):
    wall = WallClock(monkeypatch)
    Phone(event, "A").report(A=5, B=3)
    wall.set("09:02:59")
    assert on_the_desk(event) == []
    wall.set("09:03")
    assert on_the_desk(event) == ["B has not confirmed the result."]


def test_at_a_larger_table_everyone_who_played_must_agree():
    event = make_event("ABCD", {"format": "tables", "seats": 4, "rounds": 1}, game="ikki", opponent_confirms=True)
    a, b, c, d = phones(event, "ABCD")
    match = match_of(event, "A")
    write(match, "forfeit", absent=[match.names.index("D")])
    write(match, "totals", Author("A", is_player=True, phone=f"seat-{match.names.index('A')}"), scores=[1, 2, 3, 4])
    assert "once the 2 others confirm" in a.reads()
    assert (d.answer(match).status_code, b.answer(match).status_code, fresh(match).status) == (409, 302, "reported")
    c.answer(match, "dispute")
    assert on_the_desk(event) == ["C disputes the result."]
    c.answer(match)
    assert fresh(match).status == "finished"


def test_a_link_scores_only_its_own_matches_and_only_where_that_is_allowed():
    event = make_event("ABCD", opponent_confirms=True)
    a, own, other = Phone(event, "A"), match_of(event, "A", "B"), match_of(event, "C", "D")
    assert a.post(f"matches/{other.pk}/new/totals/", **envelope(other), score_0=1, score_1=0).status_code == 404
    assert a.post(f"matches/{own.pk}/new/forfeit/", **envelope(own), absent=1).status_code == 404
    assert a.answer(other).status_code == a.get(f"matches/{2**70}/").status_code == 404
    Tournament.objects.update(opponent_confirms=False)
    assert a.post(f"matches/{own.pk}/new/totals/", **envelope(own), score_0=1, score_1=0).status_code == 404
    assert not Match.objects.filter(sheet__is_begun=True).exists()


def test_one_players_sheet_never_holds_anothers_token(event):
    a, b = phones(event, "AB")
    path = f"matches/{match_of(event, 'A').pk}/"
    pages = [a.get(path).text, b.get(path).text, referee(event).get(f"/referee/cup/{path}").text]
    assert [(a.home in page, b.home in page) for page in pages] == [(True, False), (False, True), (False, False)]
    assert "/referee/cup/" not in pages[0]


def test_an_entry_that_is_sent_again_counts_once(event, client):
    a, match = Phone(event, "A"), match_of(event, "A")
    fields = envelope(match) | {"score_0": 5, "score_1": 3}
    for _ in range(2):
        answer = client.post(f"{a.home}matches/{match.pk}/new/totals/", fields, headers={"X-Outbox": "1"})
        assert answer["X-Entry-Saved"] == str(fields["entry_id"])
    assert match.sheet.entries.count() == 1
    results.confirm(match, fields["entry_id"], ORGANISER)
    assert a.post(f"matches/{match.pk}/new/undo/", **envelope(match)).status_code == 422


def test_whoever_ends_a_sheet_that_changed_behind_their_back_is_asked_too(event):
    a, b = phones(event, "AB")
    match = match_of(event, "A")
    seat = {name: index for index, name in enumerate(match.names)}
    a.enter(match, "dealer", seat=seat["A"])
    a.enter(match, "points", winner=seat["B"], points=5)
    a.enter(match, "last_hand")
    last_hand = envelope(match) | {"names": str(match), "winner": seat["B"], "points": 2}
    assert a.post(f"matches/{match.pk}/2/points/", **envelope(match), winner=seat["A"], points=9).status_code == 302
    assert b.post(f"matches/{match.pk}/new/points/", **last_hand).status_code == 302

    assert (a.answer(match).status_code, fresh(match).status, champion(event)) == (302, "reported", None)
    assert "Is this result right?" in b.reads()
    b.answer(match, "dispute")
    assert on_the_desk(event) == ["B disputes the result."]
    b.answer(match)
    assert champion(event) == "A"


def test_negative_scores_are_not_run_together():
    event = make_event("AB", KNOCKOUT, game="other", game_name="Golf", opponent_confirms=True)
    a, b = phones(event, "AB")
    b.answer(a.report(A=-6, B=-9))
    assert "○ -6 / -9" in a.reads()
