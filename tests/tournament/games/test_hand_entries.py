"""A hand by its pile, by a record and by the recorder, and what the public then sees."""

import json
import re

import pytest
from django.urls import reverse

from games.moemoe.recording import taps_of
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Step
from tests.events import entry_url, envelope, match_of, referee, write
from tests.games.moemoe.notation import played_until

WON = played_until(lambda record: record.end.winner == 0 and record.score(GlassesRule.FAMILY).points)
POINTS = WON.score(GlassesRule.FAMILY).points
TAPS = list(taps_of(WON))


def post(client, match, kind, replaces=None, **fields):
    response = client.post(entry_url(match, kind, replaces), envelope(match) | fields)
    match.sheet.refresh_from_db()
    return response


def redraw(client, match, taps, **fields):
    url = reverse("games:redraw", args=["cup", match.pk, "recorder"])
    return client.post(url, {"taps": taps if isinstance(taps, str) else json.dumps(taps), **fields})


def public_sheet(client, match):
    return client.get(reverse("public:sheet", args=["cup", match.pk])).text


def test_a_pile_is_counted_in_digits_of_either_width(desk, match):
    post(desk, match, "pile", winner=0, glasses="６", sword=3)
    assert match.sheet.scores == [14, 0]


def test_an_impossible_pile_is_refused_and_kept(desk, match):
    response = post(desk, match, "pile", winner=0, kansai=4)
    assert "4 cards of Kansai glasses are too many: a deck has at most 3." in response.text
    assert (response.context["form"]["kansai"].value(), match.sheet.scores) == ("4", [0, 0])


def test_with_the_real_deck_a_pile_is_its_cards_and_can_be_corrected(desk, with_real_deck, match):
    assert "娘48" in desk.get(entry_url(match, "pile")).text
    post(desk, match, "pile", winner=1, cards=["06-1", "07-1", "10-1"])
    assert match.sheet.scores == [0, 5]
    page = desk.get(entry_url(match, "pile", 2)).text
    assert re.findall(r'name="cards" value="(\S+)" checked', page) == ["06-1", "07-1", "10-1"]


def test_a_record_goes_to_the_dealer_whose_hand_comes_first(desk, match):
    post(desk, match, "record", record=json.dumps(WON.as_data() | {"points": POINTS}, indent=2))
    assert match.sheet.scores == [0, POINTS]


@pytest.mark.parametrize(
    ("record", "why"),
    [
        ("<b>", "This is not JSON"),
        (json.dumps(WON.as_data() | {"turns": WON.as_data()["turns"][1:]}), "Turn 1: The player does not hold"),
        (json.dumps(WON.as_data() | {"turns": []}), "The hand is not over"),
        (json.dumps(WON.as_data() | {"points": 99}), f"The hand is worth {POINTS}, not 99."),
    ],
    ids=["not JSON", "illegal", "unfinished", "wrong claim"],
)
def test_a_bad_record_is_refused_with_its_cause_and_kept(desk, match, record, why):
    response = post(desk, match, "record", record=record)
    assert (response.status_code, response.context["form"]["record"].value()) == (422, record)
    assert why in response.text


def test_the_recorder_offers_only_the_cards_in_the_dealers_hand(desk, match):
    page = redraw(desk, match, TAPS[:16], do="deal", picked=TAPS[16:24]).text
    assert f"Which card does {match.names[1]} lay?" in page
    assert page.count('name="tap"') == 8
    assert all(f'name="tap" value="{card.id}"' in page for card in WON.deal.hands[0])


def test_a_miscounted_deal_stays_ticked(desk, match):
    page = redraw(desk, match, [], do="deal", picked=TAPS[:7]).text
    assert "Choose 8 cards, not 7." in page
    assert page.count(" checked") == 7


def test_a_step_back_in_the_deal_shows_those_cards_ticked(desk, match):
    assert redraw(desk, match, TAPS[:16], do="back").context["form"].picked == TAPS[8:16]


def test_a_tap_that_is_not_offered_loses_no_earlier_one(desk, match):
    response = redraw(desk, match, TAPS[:24], tap="stop")
    assert "That is not possible at this point of the hand." in response.text
    assert json.loads(response.context["form"].kept_taps) == TAPS[:24]


@pytest.mark.parametrize("taps", ["{", "5", "[[1], {}]", "[" * 5000, json.dumps([*TAPS, "stop"])], ids=range(5))
def test_broken_taps_are_refused_in_words(desk, match, taps):
    assert 'class="alert alert-danger"' in redraw(desk, match, taps, do="show").text
    assert post(desk, match, "recorder", taps=taps).status_code == 422


def test_without_javascript_the_last_tap_shows_the_hand_and_only_save_saves_it(desk, match):
    response = post(desk, match, "recorder", taps=json.dumps(TAPS[:-1]), tap="stop")
    assert "The hand is over. Check it, and save it." in response.text
    assert match.sheet.scores == [0, 0]
    post(desk, match, "recorder", taps=response.context["form"].kept_taps)
    assert match.sheet.scores == [0, POINTS]


def test_correcting_a_recorded_hand_starts_from_its_taps(desk, match):
    post(desk, match, "recorder", taps=json.dumps(TAPS))
    assert json.loads(desk.get(entry_url(match, "recorder", 2)).context["form"].kept_taps) == TAPS


def test_only_the_matchs_own_officials_can_use_the_recorder(client, event, match):
    assert redraw(client, match, []).status_code == 404
    assert redraw(referee(event), match, []).status_code == 200


def test_the_public_sheet_marks_how_deeply_each_hand_was_checked(client, match):
    write(match, "points", winner=0, points=3)
    write(match, "hand", winner=0, yaku={"ears": None})
    write(match, "pile", winner=0, pile={"ears": 3})
    write(match, "record", **WON.as_data())
    marks = [part.split("</small>")[0] for part in public_sheet(client, match).split('class="depth"')[1:]]
    # In words, because ○ and ● mean won and lost to a Japanese reader.
    assert marks == [f">Checked: {depth}" for depth in ("totals", "yaku", "cards", "moves")]


def test_a_recorded_hand_reads_move_by_move_without_javascript(client, match):
    void = played_until(lambda record: record.end.step is Step.VOID)
    write(match, "record", **void.as_data())
    page = public_sheet(client, match)
    assert page.count("data-moved") == len(void.moves)
    assert f"{match.names[1]} lays {void.moves[0].card.id}" in page
    assert "Nobody has stopped, so the hand is void." in page
    assert "Stand-in deck" in page


def test_a_record_past_the_end_of_a_corrected_match_is_shown_as_not_counted(client, event):
    match = match_of(event, "Aoi", "Chie")
    write(match, "dealer", seat=0)
    write(match, "hand", winner=None)
    write(match, "record", **WON.as_data())
    write(match, "stop", replaces=2)
    page = public_sheet(client, match)
    assert "<del>A recorded hand</del>" in page
    assert "data-moved" not in page
