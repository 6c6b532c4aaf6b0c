"""Two phones on one sheet. Each opens it, and then sends what it sees fit without looking again."""

from uuid import uuid4

import pytest

from tests.events import KNOCKOUT, REPLAY, entry_url, make_event, match_of, play, write
from tests.tournament.referee.phones import A, B, Phone, hidden_fields
from tournament.services import results


@pytest.fixture
def other(match, phone):
    return Phone.at(match, "Other")


def kinds(match):
    return list(match.sheet.entries.values_list("kind", flat=True))


class Outbox:
    """Entries made offline from the page that a phone has open, sent as its script sends them."""

    def __init__(self, phone, kind="hand"):
        self.phone, self.also = phone, []
        self.envelope = phone.fill(kind)[1]

    def send(self, kind, heading, **typed):
        self.id = str(uuid4())
        self.action = f"{self.phone.sheet_url}new/{kind}/"
        self.body = self.envelope | {"entry_id": self.id, "also": list(self.also), "heading": heading} | typed
        return self._post(self.body)

    def hand(self, number, winner, yaku):
        return self.send("hand", f"hand:{number}", winner=winner, yaku=yaku)

    def settle(self, way):
        return self._post(
            hidden_fields(self.phone.source.split("data-settles")[1].split("</form>")[0]) | {"settle": way}
        )

    def keep_theirs(self):
        self.also.append(self.phone.page.context["clash"].twin.uuid)

    def _post(self, body):
        self.phone.page = page = self.phone.client.post(self.action, body, headers={"X-Outbox": "1"})
        if page.status_code != 200:
            return page.status_code
        self.also.append(page.get("X-Entry-Twin", self.id))
        return "same" if "X-Entry-Twin" in page else "saved"


def test_the_same_hand_from_two_phones_is_one_hand_and_says_so(phone, other, match):
    other.hand(A, "ears")
    assert phone.hand(A, "ears") == 200
    assert "Already on the sheet, so it counts once: Hand 1, A: ears 5" in phone.text
    assert kinds(match) == ["dealer", "hand"]
    phone.hand(A, "ears")
    assert phone.totals == ["10", "0"]


def test_a_hand_by_its_points_is_the_same_as_one_by_its_yaku(phone, other, match):
    phone.tap("Hand by its points only")
    other.hand(A, "ears")
    assert phone.send("points", winner=A, points=5) == 200
    assert kinds(match) == ["dealer", "hand"]


def test_other_yaku_for_the_same_points_are_a_clash(phone, other):
    other.hand(A, "ears")
    assert phone.hand(A, "miko") == 409


def test_a_counted_pile_is_not_dropped_for_a_plainer_account(phone, other):
    phone.tap("Hand by its pile")
    other.tap("Hand by its points only")
    other.send("points", winner=A, points=4)
    assert phone.send("pile", winner=A, plain=10) == 409
    assert phone.accounts[:2] == [(4, 0), (4, 0)]


def test_hand_2_is_compared_with_hand_2_and_hand_3_stands(phone, other):
    for winner, yaku in ((A, "plain"), (A, "ears"), (B, "sisters")):
        other.hand(winner, yaku)
    outbox = Outbox(phone)
    assert [outbox.hand(1, A, "plain"), outbox.hand(2, A, "five_moe")] == ["same", 409]
    assert "Hand 2, A: ears 5 (Other)" in phone.text
    assert phone.accounts == [(6, 1), (11, 1), (16, 1)]
    assert outbox.settle("replace") == "saved"
    assert outbox.hand(3, B, "sisters") == "same"
    assert outbox.hand(4, B, "sisters") == "saved"
    assert phone.totals == ["11", "2"]


def test_entries_behind_one_that_was_thrown_away_keep_their_numbers(phone, other):
    other.hand(A, "ears")
    outbox = Outbox(phone)
    assert outbox.hand(1, A, "miko") == 409
    outbox.keep_theirs()
    assert outbox.hand(2, A, "ears") == "saved"
    assert outbox.hand(4, B, "plain") == 409
    assert "Entered as: Hand 4 Hand 3, B: plain 1" in phone.text
    assert outbox.settle("add") == "saved"
    assert phone.totals == ["10", "1"]


def test_after_adding_mine_as_well_my_next_hand_is_not_mistaken_for_it(phone, other):
    other.hand(A, "ears")
    outbox = Outbox(phone)
    outbox.hand(1, A, "plain")
    outbox.settle("add")
    assert outbox.hand(2, A, "plain") == 409


def test_a_choice_sent_twice_acts_once(phone, other, match):
    other.hand(A, "ears")
    phone.hand(B, "plain")
    clash = phone.page
    for _ in range(2):
        phone.page = clash
        assert phone.choose("Use mine") == 200
    assert (phone.totals, len(kinds(match))) == (["0", "1"], 3)


def test_a_choice_holds_only_for_the_sheet_that_was_shown(phone, other):
    other.hand(A, "ears")
    phone.hand(B, "plain")
    other.hand(A, "miko")
    assert phone.choose("Use mine") == 409
    assert phone.accounts[:2] == [(10, 0), (5, 1)]


def test_a_write_between_the_comparing_and_the_saving_is_compared_too(phone, match, monkeypatch):
    record_on = results.record_on

    def after_another_phone(*arguments):
        monkeypatch.setattr(results, "record_on", record_on)
        write(match, "hand", winner=0, yaku={"ears": None})
        return record_on(*arguments)

    monkeypatch.setattr(results, "record_on", after_another_phone)
    assert phone.hand(A, "ears") == 200
    assert list(match.sheet.entries.values_list("kind", "author")) == [("dealer", "owner"), ("hand", "owner")]


def test_their_correction_of_an_earlier_hand_stands_and_mine_goes_on(phone, other):
    phone.hand(A, "ears")
    other.reload()
    other.tap("Correct: Hand 1")
    other.hand(A, "plain")
    assert phone.hand(B, "miko") == 200
    assert phone.totals == ["1", "5"]


def test_after_a_strike_my_hand_is_compared_with_their_next_and_not_with_its_number(phone, other, match):
    for yaku in ("plain", "ears"):
        phone.hand(A, yaku)
    write(match, "strike", replaces=2)
    other.reload()
    other.hand(B, "miko")
    assert phone.hand(B, "miko") == 409
    assert phone.accounts == [(5, 5), (5, 5), (5, 10)]


def test_a_hand_is_not_added_unasked_to_a_score_so_far_that_may_include_it(phone, match):
    write(match, "so_far", scores=[5, 0], dealer=0, turns_done=[0, 0])
    assert phone.hand(A, "ears") == 409
    assert phone.accounts == [(5, 0), (10, 0)]


@pytest.fixture
def two_hands(phone, other):
    phone.hand(A, "plain")
    phone.hand(A, "ears")
    other.reload()


@pytest.mark.usefixtures("two_hands")
class TestUndo:
    def test_two_phones_that_undo_one_hand_take_back_one_hand(self, phone, other):
        other.send("undo")
        assert phone.send("undo") == 200
        assert phone.totals == ["1", "0"]

    def test_it_does_not_take_back_the_hand_that_they_entered_in_its_place(self, phone, other):
        other.send("undo")
        other.hand(B, "miko")
        assert phone.send("undo") == 200
        assert phone.totals == ["1", "5"]

    def test_behind_their_next_hand_it_asks_and_takes_out_its_own(self, phone, other):
        other.hand(B, "miko")
        assert phone.send("undo") == 409
        assert phone.accounts == [(6, 5), (1, 5)]
        phone.choose("Use mine")
        assert phone.totals == ["1", "5"]

    def test_of_a_hand_that_they_have_corrected_it_asks(self, phone, other):
        other.tap("Correct: Hand 2")
        other.hand(A, "five_moe")
        assert phone.send("undo") == 409
        assert phone.accounts == [(11, 0), (1, 0)]

    def test_of_a_correction_behind_their_next_hand_it_puts_the_old_hand_back(self, phone, other):
        phone.tap("Correct: Hand 1")
        phone.hand(A, "five_moe")
        other.reload()
        other.hand(B, "miko")
        assert phone.send("undo") == 409
        phone.choose("Use mine")
        assert phone.totals == ["6", "5"]

    def test_two_in_a_row_count_their_undo_as_the_first(self, phone, other, match):
        _dealer, first, second = match.sheet.entries.values_list("uuid", flat=True)
        outbox = Outbox(phone)
        other.send("undo")
        assert [outbox.send("undo", "undo", undoes=each) for each in (second, first)] == ["same", "saved"]
        assert phone.totals == ["0", "0"]

    def test_of_a_hand_that_was_merged_with_theirs_it_asks(self, phone, other):
        outbox = Outbox(phone)
        other.hand(B, "miko")
        assert outbox.hand(3, B, "miko") == "same"
        assert outbox.send("undo", "undo", undoes=outbox.id) == 409
        assert phone.accounts == [(6, 5), (6, 0)]


@pytest.fixture
def blank(event):
    return Phone.at(match_of(event)), Phone.at(match_of(event), "Other")


def use_mine_over_a_result(phone):
    """It changes the event's placings, which is asked about next."""
    assert phone.choose("Use mine") == 409
    phone.choose("Save")


def test_two_final_scores_are_shown_side_by_side(blank):
    phone, other = blank
    other.send("totals", score_0=9, score_1=3)
    assert phone.send("totals", score_0=3, score_1=9) == 409
    assert phone.accounts == [(9, 3), (3, 9)]
    use_mine_over_a_result(phone)
    assert phone.totals == ["3", "9"]


def test_the_same_first_dealer_twice_is_one_entry(blank, event):
    for phone in blank:
        assert phone.send("dealer", seat=B) == 200
    assert kinds(match_of(event)) == ["dealer"]


def test_another_first_dealer_replaces_theirs_and_asks_no_reason(blank):
    phone, other = blank
    other.send("dealer", seat=A)
    other.hand(B, "ears")
    assert phone.send("dealer", seat=B) == 409
    assert "Change the dealer" not in phone.text
    assert "Add mine as well" not in phone.text
    phone.choose("Use mine")
    assert "B 5 Dealer turn 1 of 2" in phone.text


def test_a_final_score_that_their_hands_add_up_to_is_already_there(blank, event):
    phone, other = blank
    other.send("dealer", seat=A)
    for winner in (B, A, B, A):
        other.hand(winner, "ears")
    assert phone.send("totals", score_0=10, score_1=10) == 200
    assert "totals" not in kinds(match_of(event))


def test_a_hand_for_a_match_that_they_have_ended_can_take_the_place_of_their_ending(phone, match):
    write(match, "totals", scores=[9, 3])
    assert phone.hand(B, "ears") == 409
    assert phone.accounts == [(9, 3), (0, 5)]
    assert "The match is over" in phone.text
    assert "Play goes on" in phone.text
    use_mine_over_a_result(phone)
    assert phone.totals == ["0", "5"]


@pytest.mark.parametrize("has_entries", [False, True])
def test_an_entry_never_lands_on_the_sheet_of_other_players(db, has_entries):
    event = make_event("ABCD", KNOCKOUT)
    play(event, A=5, D=1)
    play(event, B=5, C=1)
    final = match_of(event, "A", "B")
    phone = Phone.at(final)
    action, data = phone.fill("totals", score_0=7, score_1=2)
    play(event, REPLAY, A=1, D=5)
    if has_entries:
        write(final, "dealer", seat=0)
    final.refresh_from_db()
    insisting = {"settle": "add", "compared": final.sheet.version}
    assert [phone.post(action, data), phone.post(action, data | insisting)] == [409, 409]
    assert "the players of this match have changed" in phone.text
    assert kinds(final) == ["dealer"] * has_entries


def test_a_stale_post_that_does_not_say_whose_it_is_is_never_merged_unasked(phone, match):
    bare = {"entry_id": uuid4(), "follows": match.sheet.version, "winner": A, "yaku": "ears"}
    write(match, "last_hand")
    assert phone.post(entry_url(match, "hand"), bare) == 409


def ikki(players, games):
    match = match_of(
        make_event(players, {"format": "tables", "seats": players, "rounds": 1}, game="ikki", rules={"games": games})
    )
    return match, Phone.at(match), Phone.at(match, "Other")


def test_my_ikki_game_keeps_every_score_after_they_have_ended_the_match(db):
    _match, phone, other = ikki(3, games=1)
    other.send("scores", score_0=10, score_1=12, score_2=30)
    assert phone.send("scores", score_0=14, score_1=12, score_2=30) == 409
    use_mine_over_a_result(phone)
    assert phone.totals == ["14", "12", "30"]


def test_my_hyper_is_kept_when_my_game_replaces_their_tie(db):
    match, phone, other = ikki(3, games=1)
    other.send("scores", score_0=12, score_1=12, score_2=30)
    assert phone.send("scores", score_0=10, score_1=12, score_2=30, hyper_1="on") == 409
    phone.choose("Use mine")
    match.sheet.refresh_from_db()
    assert match.sheet.tallies == {"princesses": [3, -2, -1]}


def test_a_deal_marked_as_a_replay_is_not_saved_as_the_next_game(db):
    match, phone, _other = ikki(3, games=3)
    phone.send("scores", score_0=10, score_1=12, score_2=30)
    action, data = phone.fill("scores", score_0=20, score_1=9, score_2=4)
    assert phone.post(action, data | {"is_replay": "on"}) == 409
    assert "Entered as: Replay" in phone.text
    assert kinds(match) == ["scores"]


def test_a_retry_is_known_though_the_rules_spelled_the_entry_out(db):
    match, phone, _other = ikki(3, games=1)
    write(match, "forfeit", absent=[2])
    phone.reload()
    phone.tap("Final score only")
    action, data = phone.fill("totals", score_0=12, score_1=20, score_2=0)
    assert [phone.post(action, data), phone.post(action, data)] == [200, 200]
    assert kinds(match) == ["forfeit", "totals"]


def test_time_is_not_called_unasked_on_totals_that_the_referee_has_not_seen(phone, other, match):
    other.hand(B, "plain")
    other.hand(A, "ears")
    phone.reload()
    phone.tap("Stop now")
    other.send("undo")
    assert phone.send("stop") == 409
    assert phone.accounts == [(0, 1), (0, 1)]
    assert "stop" not in kinds(match)


def test_a_last_hand_that_they_have_already_entered_ends_the_match(phone, other, match):
    outbox = Outbox(phone)
    other.hand(A, "ears")
    assert outbox.send("last_hand", "last_hand:1") == 409
    assert outbox.settle("replace") == "saved"
    assert outbox.hand(1, A, "ears") == "same"
    match.sheet.refresh_from_db()
    assert (match.sheet.scores, match.sheet.ending) == ([5, 0], "time")


def test_a_call_that_comes_hands_late_says_that_it_applies_from_now(phone, other):
    outbox = Outbox(phone)
    other.hand(A, "ears")
    other.hand(A, "ears")
    assert outbox.send("last_hand", "last_hand:1") == 409
    assert "It would apply from now, not from when you entered it." in phone.text


def test_a_hand_that_contradicts_none_of_theirs_is_offered_as_an_addition(phone, other):
    other.hand(A, "plain")
    phone.reload()
    other.send("undo")
    other.hand(A, "ears")
    assert phone.hand(B, "miko") == 409
    assert "Should yours still be added?" in phone.text
    phone.choose("Add mine")
    assert phone.totals == ["5", "5"]
