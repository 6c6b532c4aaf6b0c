from random import Random

import pytest

from games.moemoe.deck import STAND_IN
from games.moemoe.recording import Ask, Recording, taps_of
from games.moemoe.records import Record
from tests.games.moemoe.notation import cards, played, refused
from tests.games.moemoe.test_records import IDS, OPENING

DEALT = Recording(STAND_IN).deal(OPENING["field"]).deal(OPENING["hands"][0]).deal(OPENING["hands"][1])


@pytest.mark.parametrize("seed", range(10))
def test_tapping_a_played_hand_gives_its_moves_and_its_end(seed):
    record = played(seed)
    recorded = Recording.replay(STAND_IN, taps_of(record)).record
    assert (recorded.moves, recorded.end.piles, recorded.end.step) == (record.moves, record.end.piles, record.end.step)


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_offered_leads_to_a_valid_record(seed):
    recording, random = DEALT, Random(seed)
    while recording.asks is not Ask.NOTHING:
        recording = recording.after(random.choice([card.id for card in recording.offers] or ["stop", "moemoe"]))
    tapped, read = recording.record, Record.read(recording.record.as_data(), STAND_IN)
    assert (read.moves, read.end.piles, read.end.is_over) == (tapped.moves, tapped.end.piles, True)


def test_the_player_may_lay_only_a_card_of_their_hand():
    assert [card.id for card in DEALT.offers] == OPENING["hands"][0]
    for tap in ("01-4", "stop"):
        with refused("not_offered"):
            DEALT.after(tap)


def test_any_card_not_yet_seen_may_be_turned_over():
    assert [card.id for card in DEALT.after("01-1").offers] == OPENING["stock"]


def test_only_a_choice_of_two_is_asked_about():
    assert DEALT.after("01-1").asks is Ask.DRAW
    choosing = DEALT.after("02-1")
    assert (choosing.asks, choosing.offers) == (Ask.TAKE, cards("02-2 02-3"))
    assert choosing.after("02-3").table.piles[0] == cards("02-1 02-3")


def test_a_step_back_is_one_tap_in_play_and_eight_cards_in_the_deal():
    assert DEALT.after("01-1").back() == DEALT
    assert (DEALT.back().asks, len(DEALT.back().dealt)) == (Ask.OTHER_HAND, 16)


@pytest.mark.parametrize(
    ("field", "code"), [(IDS[:7], "deal_size"), (IDS[:8], "needs_redeal"), (["01-1"] * 8, "not_offered")]
)
def test_a_wrong_field_is_refused(field, code):
    with refused(code):
        Recording(STAND_IN).deal(field)
