from tests.events import make_event, match_of
from tests.tournament.referee.phones import A, B, Phone


def play_to_the_end(phone):
    for winner in (B, A, B, A):
        phone.hand(winner, "ears")


def test_undoing_the_last_hand_reopens_the_match_and_the_history_shows_both(phone, match):
    play_to_the_end(phone)
    assert "The match is over" in phone.text
    phone.send("undo")

    match.refresh_from_db()
    assert match.status == "playing"
    assert phone.totals == ["5", "10"]
    assert "B 10 Dealer turn 2 of 2" in phone.text
    assert "Undid: Hand 4, A: ears 5" in phone.text
    assert "<del>Hand 4, A: ears 5</del>" in phone.source


def test_the_history_says_who_wrote_each_entry_and_when_in_the_events_zone(phone, match):
    phone.hand(A, "ears")
    written = match.sheet.entries.last().written_at.astimezone(match.group.stage.tournament.zone)
    assert f"{written:%m-%d %H:%M:%S} Ref" in phone.text


def test_correcting_an_earlier_hand_starts_from_what_was_written_and_moves_later_deals(phone):
    phone.hand(B, "sisters", cards_sisters="6")
    phone.hand(A, "ears")
    phone.tap("Correct: Hand 1")
    assert phone.ticked >= {("winner", B), ("yaku", "sisters"), ("cards_sisters", "6")}
    phone.hand(A, "sisters", cards_sisters="6")
    assert "A 7 Dealer turn 1 of 2" in phone.text


def test_hands_that_a_correction_leaves_past_the_end_are_announced_kept_and_not_counted(phone):
    for winner, yaku in ((A, "plain"), (B, "plain"), (A, "plain"), (B, "plain"), (B, "ears"), (B, "miko")):
        phone.hand(winner, yaku)
    phone.tap("Correct: Hand 5")
    assert "1 later entry will not count." in phone.preview("hand", winner=A, yaku="ears")
    phone.hand(A, "ears")

    assert phone.totals == ["7", "2"]
    assert "1 entry below does not count" in phone.text
    assert "Not counted. The match was already over." in phone.text
    phone.tap("Correct: A hand won by B")
    phone.tap("Strike out")
    phone.send("strike")
    assert "does not count" not in phone.text
    assert "Struck out: Hand 6, B: miko 5" in phone.text


def test_a_hand_can_be_corrected_to_its_points_alone(phone):
    phone.hand(A, "ears")
    phone.tap("Correct: Hand 1")
    phone.tap("Hand by its points only")
    phone.send("points", winner=A, points=6)
    assert phone.totals == ["6", "0"]


def test_a_correction_that_would_unseat_a_finalist_in_play_is_left_to_the_organiser(groups_2002, desk):
    Phone.at(match_of(groups_2002, stage=2)).send("dealer", seat=A)
    match = match_of(groups_2002, "すけぞー", "かいと")
    scores = {f"score_{seat}": {"すけぞー": 6, "かいと": 7}[name] for seat, name in enumerate(match.names)}
    for phone, status, words in ((Phone.at(match), 422, "Ask the organiser"), (Phone(desk, match), 409, "replay them")):
        phone.tap("Correct: Final score")
        assert phone.send("totals", **scores) == status
        assert words in phone.text


def test_the_preview_says_when_a_correction_reopens_the_match(db):
    match = match_of(make_event(["A", "B"], rules={"dealer_turns": 1}))
    phone = Phone.at(match)
    phone.send("dealer", seat=A)
    phone.hand(B, "ears")
    phone.hand(A, "plain")
    phone.tap("Correct: Hand 1")
    assert "This reopens the match." in phone.preview("hand", winner=A, yaku="ears")
    assert phone.preview("hand", winner=B, yaku="miko") == "Hand 1, B: miko 5 → 1 - 5"
    assert "This makes A the winner." in phone.preview("hand", winner=B, yaku="otoko")
    assert "This leaves the match without a winner." in phone.preview("hand", winner=B, yaku="plain")


def test_a_final_score_that_overrules_a_corrected_hand_says_so_and_can_be_lifted(phone):
    phone.hand(A, "ears")
    phone.tap("Final score only")
    phone.send("totals", score_0=43, score_1=3)
    stands = "“Final score: 43-3” stands"
    assert stands not in phone.text
    phone.tap("Correct: Hand 1")
    assert stands in phone.text
    assert "The result does not change." in phone.preview("hand", winner=B, yaku="ears")
    phone.hand(B, "ears")
    assert stands in phone.text
    assert phone.choose("Lift it, and go back to 0-5") == 409
    phone.choose("Save")
    assert phone.totals == ["0", "5"]
