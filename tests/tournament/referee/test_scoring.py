import pytest

from tests.events import KNOCKOUT, champion, make_event, match_of
from tests.tournament.referee.phones import A, B, Phone
from tournament.services import example


def test_the_sums_are_itemised_before_saving_and_nothing_is_written(phone, match):
    preview = phone.preview("hand", winner=A, yaku=["glasses", "sword"], cards_glasses="6")
    assert "(glasses 2 + sword 5) × 2 = 14" in preview
    assert "14 - 0" in preview
    assert match.sheet.entries.count() == 1


def test_sword_and_ears_make_twelve(phone):
    phone.hand(B, "sword", "ears")
    assert phone.totals == ["0", "12"]


def test_a_void_hand_passes_the_deal_whatever_yaku_were_left_ticked(phone):
    phone.hand("void", "sword")
    assert phone.totals == ["0", "0"]
    assert "B 0 Dealer turn 1 of 2" in phone.text


def test_otoko_scores_nothing_and_keeps_the_deal(phone):
    phone.hand(A, "otoko")
    assert "Hand 1, A: otoko 0" in phone.text
    assert "A 0 Dealer turn 1 of 2" in phone.text


def test_after_last_hand_is_called_one_more_hand_ends_the_match(phone):
    phone.tap("Last hand")
    phone.send("last_hand")
    assert "This ends the match." in phone.preview("hand", winner=A, yaku="ears")
    phone.hand(A, "ears")
    assert "The match is over Ended on time" in phone.text


def test_stop_now_in_the_2002_final_leaves_16_9_on_time_and_twelve_hands(groups_2002):
    example.play_final(groups_2002, hands=11)
    final = match_of(groups_2002, stage=2)
    phone = Phone.at(final)
    phone.hand(final.names.index(example.S), "glasses")
    phone.tap("Stop now")
    phone.send("stop")

    assert dict(zip(final.names, phone.totals, strict=True)) == {example.S: "16", example.K: "9"}
    assert "Ended on time" in phone.text
    assert final.sheet.entries.filter(kind="hand").count() == 12
    assert champion(groups_2002) == example.S


def test_a_hand_known_only_by_its_points_takes_full_width_digits(phone):
    phone.tap("Hand by its points only")
    phone.send("points", winner=B, points="１２")
    assert phone.totals == ["0", "12"]
    assert "12 (points only)" in phone.text


def test_the_dealer_can_be_overridden_but_only_with_a_reason(phone):
    phone.hand(A, "ears")
    phone.tap("Change the dealer")
    assert phone.send("dealer", seat=B) == 422
    assert ("seat", B) in phone.ticked
    phone.send("dealer", seat=B, reason="<b>passed</b> by mistake")
    assert "The deal went to B: <b>passed</b> by mistake" in phone.text
    assert "B 0 Dealer turn 1 of 2" in phone.text


def test_a_match_begun_by_hands_can_end_on_its_totals(phone):
    phone.hand(A, "ears")
    phone.tap("Final score only")
    phone.send("totals", score_0="４３", score_1=" 3 ")
    assert phone.totals == ["43", "3"]
    assert "The match is over" in phone.text


def test_a_match_known_by_its_totals_so_far_goes_on_by_hands(event):
    phone = Phone.at(match_of(event))
    phone.tap("Pick up from the score so far")
    phone.send("so_far", score_0=7, score_1=6, dealer=B, turns_0=2, turns_1=1)
    phone.hand(A, "ears")
    assert phone.totals == ["12", "6"]
    assert "The match is over" in phone.text


@pytest.mark.parametrize(
    ("yaku", "cards", "reason"),
    [
        (["three_moe", "five_moe"], {}, "三萌、五萌"),
        (["sword", "ears", "fantasy"], {"cards_fantasy": "5"}, "ファンタジー"),
        ([], {}, "あがった役を選んでください。"),
    ],
)
def test_an_impossible_hand_is_refused_in_japanese_and_stays_ticked(phone, match, yaku, cards, reason):
    phone.reload("?lang=ja")
    assert phone.hand(B, *yaku, **cards) == 422
    [error] = phone.page.context["form"].non_field_errors()
    assert reason in error
    assert error in phone.text
    assert phone.ticked >= {("winner", B), *(("yaku", key) for key in yaku)}
    assert match.sheet.entries.count() == 1


def test_a_total_that_is_no_number_is_refused_and_both_stay_as_typed(phone):
    phone.reload("?lang=ja")
    phone.tap("最終結果だけ入力")
    assert phone.send("totals", score_0="１２", score_1="なな") == 422
    assert "整数を入力してください" in phone.text
    assert (phone.value_of("score_0"), phone.value_of("score_1")) == ("１２", "なな")


@pytest.fixture
def level_final(db, owner):
    final = match_of(make_event(["A", "B"], KNOCKOUT, owner=owner))
    Phone.at(final).send("totals", score_0=9, score_1=9)
    return final


def test_a_level_final_goes_on_until_somebody_leads(level_final):
    phone = Phone.at(level_final)
    phone.send("dealer", seat=A)
    phone.hand("void")
    assert "this match needs a winner" in phone.text
    phone.hand(B, "plain")
    assert champion(level_final.group.stage.tournament) == level_final.names[1]


def test_only_an_organiser_can_decide_a_level_final(level_final, desk):
    phone, laptop = Phone.at(level_final), Phone(desk, level_final)
    assert "Decide the winner" not in phone.text
    laptop.tap("Decide the winner")
    decision = laptop.fill("decision", winner=A, reason="janken")
    assert phone.post(*decision) == 404
    laptop.post(*decision)
    assert champion(level_final.group.stage.tournament) == level_final.names[0]


def test_a_score_for_somebody_who_sits_out_a_replay_is_refused_and_not_ignored(db):
    match = match_of(make_event(3, {"format": "tables", "seats": 3, "rounds": 1}, game="ikki"))
    phone = Phone.at(match)
    phone.send("scores", score_0=12, score_1=12, score_2=30)
    action, replay = phone.fill("scores", score_0=20, score_1=9)
    assert phone.post(action, replay | {"score_2": 4}) == 422
    assert f"There is a score for {match.names[2]}" in phone.text
