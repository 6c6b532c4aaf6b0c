from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.moemoe.dealing import deal, first_dealer, lay_out, needs_redeal
from games.moemoe.deck import STAND_IN
from games.moemoe.records import Record
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Call, Step
from games.moemoe.yaku import yaku_in
from tests.games.moemoe.notation import cards, lay, played, refused, table

TWO_SWORDS = "02-1 04-1"


def test_a_card_that_matches_nothing_stays_on_the_field():
    assert table("01-1", "02-1").after(lay("01-1")).field == cards("02-1 01-1")


def test_a_card_that_matches_one_must_take_it():
    start = table("01-1", "01-2 02-1")
    assert start.moves() == [lay("01-1", "01-2")]
    after = start.after(lay("01-1", "01-2"))
    assert (after.field, after.piles[0]) == (cards("02-1"), cards("01-1 01-2"))
    with refused("must_take"):
        start.after(lay("01-1"))


def test_a_card_that_matches_two_takes_either_but_not_both():
    start = table("01-1", "01-2 01-3")
    assert start.moves() == [lay("01-1", "01-2"), lay("01-1", "01-3")]
    with refused("must_take_one"):
        start.after(lay("01-1", "01-2 01-3"))


def test_a_card_that_matches_three_sweeps_them_in_any_order():
    start = table("01-1", "01-2 01-3 01-4")
    assert start.after(lay("01-1", "01-4 01-2 01-3")).field == ()
    with refused("must_take"):
        start.after(lay("01-1", "01-2"))


def test_the_drawn_card_may_take_the_one_just_laid():
    after = table("01-1", stock="01-2").after(lay("01-1")).after(lay("01-2", "01-1"))
    assert (after.piles[0], after.seat, after.step) == (cards("01-2 01-1"), 1, Step.PLAY)


def made_sword(**rest):
    return table("05-1 12-3", "05-2", taken=TWO_SWORDS, **rest).after(lay("05-1", "05-2"))


def test_a_call_is_due_only_after_both_steps():
    with refused("call_not_due"):
        made_sword().after(Call.STOP)
    assert made_sword().after(lay("12-4")).moves() == [Call.STOP, Call.MOEMOE]


def test_a_yaku_that_has_not_grown_asks_for_no_second_call():
    held = "02-1 04-1 05-1"
    start = table("01-4", "01-3", taken=held, yaku=(yaku_in(cards(held)), ()))
    assert start.after(lay("01-4", "01-3")).after(lay("12-4")).step is Step.PLAY


def test_a_yaku_that_has_grown_asks_for_another_call():
    held = "04-2 05-2 06-2 07-2 09-2"
    start = table("10-2", "10-4", taken=held, yaku=(yaku_in(cards(held)), ()))
    assert start.after(lay("10-2", "10-4")).after(lay("12-4")).step is Step.CALL


def test_otoko_may_stop_and_wins_with_nothing():
    end = table("12-2", "12-3", "01-1", "04-4 07-4").after(lay("12-2", "12-3")).after(lay("01-1")).after(Call.STOP)
    assert (end.winner, Record(end, (), end).score(GlassesRule.OFF).yaku) == (0, {"otoko": 0})


def test_whoever_stops_scores_all_they_hold_with_no_multiplier_and_the_opponent_nothing():
    called = made_sword().after(lay("12-4"))
    end = called._replace(piles=(called.piles[0] + cards("01-1 03-1 08-1"), cards("06-1 07-1 10-1"))).after(Call.STOP)
    assert (end.winner, Record(end, (), end).score(GlassesRule.OFF).points) == (0, 10)


def test_playing_on_from_the_last_turn_makes_the_hand_void():
    end = table("", turn=16, step=Step.CALL)._replace(piles=((), cards("06-1 07-1 10-1"))).after(Call.MOEMOE)
    assert (end.step, end.winner, end.moves()) == (Step.VOID, None, [])


def test_four_of_a_category_on_the_field_mean_a_new_deal():
    class StackedOnce(Random):
        shuffles = 0

        def shuffle(self, deck):
            self.shuffles += 1
            if self.shuffles > 1:
                super().shuffle(deck)

    assert needs_redeal(lay_out(STAND_IN.cards).field)
    assert not needs_redeal(deal(STAND_IN, random := StackedOnce(0)).field)
    assert random.shuffles == 2


def test_the_first_to_draw_glasses_alone_deals():
    class Stacked(Random):
        draws = iter([cards("01-1 01-3"), cards("04-2 05-2"), cards("01-1 01-2")])

        def sample(self, population, count):
            return next(self.draws)

    assert first_dealer(STAND_IN, Stacked()) == 1


def test_a_seat_sees_neither_the_other_hand_nor_the_stock():
    start = deal(STAND_IN, Random(0))
    hidden = start.hands[1] + start.stock
    reshuffled = start._replace(hands=(start.hands[0], hidden[-8:]), stock=hidden[:-8])
    assert reshuffled.view(0) == start.view(0)
    assert start.view(1).moves() == []


def test_both_seats_see_the_card_that_is_turned_over():
    drawing = table("01-1", stock="07-4 08-1").after(lay("01-1"))
    assert drawing.view(0).drawn == drawing.view(1).drawn == STAND_IN.card("07-4")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers())
def test_there_are_always_the_same_48_cards(seed):
    for _, _, now in played(seed).steps():
        assert Counter(sum((*now.hands, *now.piles), now.field + now.stock)) == Counter(STAND_IN.cards)
