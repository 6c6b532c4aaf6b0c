"""Going back, answering again, and pages that another tab has overtaken."""

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, standing, write
from tests.forms import answer, form_on, send
from tournament.models import Adjustment, Match
from tournament.services import swiss
from tournament.services.timing import clock
from tournament.services.timing.schedule import set_hall

pytestmark = pytest.mark.django_db
DESK = "/organise/t/cup/"


@pytest.fixture
def event(owner):
    """The final is A against B."""
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    play(event, A=5, D=0)
    play(event, B=5, C=0)
    return event


@pytest.fixture
def penalise(desk, event):
    """Sends one and the same form, which costs A the place in the final."""
    page = desk.get(f"{DESK}players/1/points/")
    return lambda: send(desk, page, points=-9, reason="Late", group=standing(event).group.pk)


def finalists(event):
    return match_of(event, "B", stage=2).names


def test_a_form_sent_again_after_its_preview_was_answered_acts_once(desk, penalise):
    answer(desk, penalise())
    assert (penalise().url, Adjustment.objects.count()) == (f"{DESK}players/1/", 1)


def test_two_previews_of_one_form_are_answered_once(desk, penalise):
    pages = [answer(desk, preview) for preview in [penalise(), penalise()]]
    assert (Adjustment.objects.count(), "another answer" in pages[1].text) == (1, False)


def test_going_back_to_give_the_other_answer_says_that_the_first_stands(desk, event, penalise):
    clock.start(event, ORGANISER, 20)
    preview = penalise()
    answer(desk, preview, "keep")
    page = answer(desk, preview, "replay")
    assert "already been saved with another answer" in page.text
    assert (Adjustment.objects.count(), finalists(event)) == (1, ["A", "B"])


def test_replaying_the_kept_matches_does_not_offer_to_keep_them(desk, event, penalise):
    clock.start(event, ORGANISER, 20)
    answer(desk, penalise(), "keep")
    preview = desk.get(f"{DESK}replay/")
    assert "keep" not in form_on(preview)["buttons"]
    answer(desk, preview)
    assert finalists(event) == ["D", "B"]


def test_with_nothing_kept_the_replay_page_says_so(desk, event):
    assert "Everyone now sits where the results put them." in desk.get(f"{DESK}replay/", follow=True).text


def test_what_follows_from_keeping_is_not_told_as_a_surprise(desk, event):
    set_hall(event, ORGANISER, tables=1)
    again = answer(desk, desk.post(f"{DESK}players/2/withdraw/", {"disqualify": 0}), "keep")
    assert "If those matches are kept, saving has these effects" in again.text
    assert again.context["effects"].others == ["Final: A – B becomes a walkover."]


def test_a_penalty_that_another_tab_has_taken_back_says_that_nothing_was_done(desk, owner):
    event = make_event(4, owner=owner, slug="cup")
    desk.post(f"{DESK}players/1/points/", {"points": -1, "reason": "Late", "group": standing(event).group.pk})
    tabs = [desk.get(f"{DESK}players/1/") for _ in range(2)]
    pages = [send(desk, tab, "/points/", follow=True) for tab in tabs]
    assert ["Nothing was done" in page.text for page in pages] == [False, True]


@pytest.mark.parametrize("button", ["groups/0/accept/", "groups/0/lot/", "groups/0/pair/1-2/", "referees/0/revoke/"])
def test_a_button_for_something_that_has_gone_leads_an_organiser_to_the_desk(desk, event, button):
    page = desk.post(DESK + button, follow=True)
    assert (page.status_code, f'href="{DESK}">Back to the desk' in page.text) == (404, True)
    event.organisers.clear()
    assert "Nothing was done" not in desk.post(DESK + button).text


def test_a_removed_match_names_the_change_of_seed_that_removed_it(desk, owner):
    event = make_event("ABCD", owner=owner, slug="cup")
    sheet = f"/referee/cup/matches/{Match.objects.of(event).first().pk}/"
    desk.get(sheet)
    answer(desk, desk.post(f"{DESK}players/3/", {"name": "C", "seed": 1}))
    assert "Made C seed 1" in desk.get(sheet).text


class TestARoundThatWaitsToBePublished:
    ROUND = f"{DESK}stages/1/round/"

    @pytest.fixture
    def event(self, owner):
        """A is to meet B, and C is to meet D."""
        event = make_event("ABCD", {"format": "swiss", "rounds": 3}, owner=owner, slug="cup")
        play(event, A=5, C=0)
        play(event, B=5, D=0)
        swiss.pair_round(event.stages.get(), ORGANISER, publish=False)
        return event

    def correct(self, event):
        write(Match.objects.of(event).get(round=1, seats__player__name="A"), "totals", scores=[0, 5])

    def published(self, event):
        return {frozenset(match.names) for match in Match.objects.of(event).filter(round=2, status="ready")}

    def test_can_be_paired_again_after_a_correction(self, desk, event):
        assert "pair/again" not in desk.get(self.ROUND).text
        self.correct(event)
        page = send(desk, desk.get(self.ROUND), "pair/again", follow=True)
        assert "pair/again" not in page.text
        send(desk, page, "publish")
        assert self.published(event) == {frozenset("BC"), frozenset("AD")}

    def test_is_published_as_it_is_only_by_somebody_who_was_told_of_the_correction(self, desk, event):
        stale = desk.get(self.ROUND)
        self.correct(event)
        send(desk, stale, "publish")
        assert self.published(event) == set()
        send(desk, desk.get(self.ROUND), "publish")
        assert self.published(event) == {frozenset("AB"), frozenset("CD")}

    @pytest.mark.parametrize("button", ["publish/", "pair/again/"])
    def test_waits_for_a_match_that_was_reopened(self, desk, event, button):
        write(Match.objects.of(event).get(round=1, seats__player__name="A"), "undo")
        assert "The current round is not over: 1 to go." in desk.post(self.ROUND + button, follow=True).text
        assert self.published(event) == set()
