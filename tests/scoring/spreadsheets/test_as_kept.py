import pytest

from scoring.spreadsheets import Choices, Unreadable, read_results
from scoring.spreadsheets.wording import describe
from tests.scoring.spreadsheets.kept import CROSS_TABLE, FORMS, OWN_HEADINGS, SCORES, SHAPES, text
from tests.scoring.spreadsheets.samples import HEADER, PLAIN_ROWS, edited, matches, notices, refusal, xlsx

ONE_CELL = "Team 1,Score,Team 2\n"
WINNERS = "Winner,Winner's score,Opponent,Opponent's score\n"
NAMED = {"player1": "東", "player2": "西", "score1": "東の萌", "score2": "西の萌"}


def scores(source, **choices):
    return {frozenset(zip(players, scored, strict=True)) for *_, players, scored in matches(source, **choices)}


def told(source, **options):
    return [(match.players, match.scores, match.places) for match in read_results(source, **options).matches]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_matches_in_every_form(shape, form):
    source = FORMS[form](SHAPES[shape])
    results = read_results(source)
    assert (scores(source), len(results.matches)) == (SCORES, 6)
    assert read_results(source, results.sheet.choices).matches == results.matches


@pytest.mark.parametrize("form", FORMS)
def test_headings_that_nobody_could_guess_can_be_named(form):
    source = FORMS[form](OWN_HEADINGS)
    assert refusal(source).startswith("No row of headings was found")
    assert scores(source, headings=NAMED) == SCORES


@pytest.mark.parametrize(
    ("source", "headings"),
    [
        ("東,萌,西,萌\nA,3,B,1", {"player1": "東", "player2": "西", "score1": "#2", "score2": "#4"}),
        ("A,3,B,1", {"player1": "#1", "player2": "#3", "score1": "#2", "score2": "#4"}),
        ("東,萌,西\nA,3-1,B", {"player1": "東", "player2": "西"}),
        ("player1,score1,Foe,score2\nA,3,B,1", {"player2": "FOE"}),
    ],
)
def test_only_what_the_reader_cannot_tell_needs_naming(source, headings):
    assert matches(source, headings=headings) == [("", "", ("A", "B"), (3, 1))]


def test_a_heading_that_is_named_wrongly_is_shown_the_real_ones():
    assert refusal(text(OWN_HEADINGS), headings=NAMED | {"player2": "北"}) == (
        "Row 1: No column is headed “北”. The headings are: 東, 東の萌, 西の萌, 西."
    )


def test_a_list_of_matches_is_preferred_to_a_cross_table_on_an_earlier_worksheet():
    assert matches(xlsx(cross=SHAPES["cross-table"], results=PLAIN_ROWS)) == [("", "", ("A", "B"), (43, 3))]


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        (WINNERS + "A,3,B,5", "Row 2: “A” is named as the winner, but has the worse result."),
        (WINNERS + "A,,B,", "Row 2: “A” is named as the winner, but the scores are missing."),
        (ONE_CELL + "A,3-1,B\nA,21,C", "Row 3: Score must hold both scores, such as 21-4, not “21”."),
        (ONE_CELL + "A,3-1,B\nA,4²-1,C", "Row 3: Score must hold both scores"),
        (ONE_CELL + "A,3月1日,B", "Row 2: Score has become a date"),
        (ONE_CELL + "A,3--1,B", "Row 2: Score is 3--1, but cannot be negative."),
        (ONE_CELL + "A,○1-3,B", "Row 2: Score is “○1-3”, whose mark does not agree"),
        (ONE_CELL + "A,3-1,", "Row 2: Team 2 is empty."),
        ("P1,表,裏,P2\nA,3-1,2-0,B", "Row 1: More than one column could be meant: 表, 裏."),
        ("Team 2,Score,Team 1\nA,3-1,B", "Row 1: These columns are missing: score1, score2. A score with no side"),
        ("P1,P2,When\nA,B,13:30", "Row 1: These columns are missing: score1, score2."),
        ("P1,P2,甲,乙,Result\nA,B,3,1,", "Row 1: These columns are missing: score1, score2."),
        (CROSS_TABLE.replace("\nもみじ", "\n紅葉"), "Row 5: “紅葉” has results, but no column of its own."),
        (CROSS_TABLE.rpartition("\n")[0].replace("○13-0", ""), "Row 1: The column “もみじ” has results, but no row."),
        (CROSS_TABLE.replace("＼", "1-0", 1), "Row 2: “さくら” appears twice in one match"),
        (CROSS_TABLE.replace("○13-0", "勝った"), "Row 3: E3 must hold both scores"),
    ],
)
def test_what_could_mean_two_things_is_refused(source, sentence):
    assert refusal(source).startswith(sentence)


@pytest.mark.parametrize("cell", ["●6-18", "○", "18-5"])
def test_halves_that_disagree_are_both_named(cell):
    assert refusal(CROSS_TABLE.replace("●5-18", cell)).startswith(
        f"Row 2: C2 says “○18-5”, but B3 in row 3 says “{cell}” of the same match."
    )


def test_a_guess_about_a_column_or_a_level_winner_is_pointed_out():
    assert notices("P1,萌くらべ,P2\nA,3-1,B") == ["The column “萌くらべ” was read as both players' scores."]
    assert notices(WINNERS + "A,6,B,6")[0].startswith("Row 2: “A” is named as the winner, but the scores are level.")


@pytest.mark.parametrize("source", [WINNERS + "A,3,B,5", ",A,B\nA,,○3-5\nB,●5-3,"])
def test_where_low_wins_the_winner_has_the_lower_score(source):
    assert told(source, low_wins=True) == [(("A", "B"), (3, 5), None)]


@pytest.mark.parametrize("cell", ["-5--3", "-5 - -3", "(-5)-(-3)", "−５：−３", "'-5--3", "●-5–-3"])
def test_negative_scores_share_a_cell_too(cell):
    for source in (f"{ONE_CELL}A,{cell},B", f",A,B\nA,-,{cell}\nB,-3:-5,-"):
        assert told(source, allow_negative=True) == [(("A", "B"), (-5, -3), None)]


def test_a_dash_that_could_be_a_minus_sign_is_refused():
    with pytest.raises(Unreadable) as caught:
        told(ONE_CELL + "A,5 -3,B", allow_negative=True)
    assert "the dash could be a minus sign" in describe(caught.value)


def test_a_cross_table_may_have_marks_alone_walkovers_and_matches_to_come():
    source = ",A,B,C,D\nA,×,○,不戦敗,-\nB,●,×,△,○4-4\nC,,△,×,\nD,-,●,,×"
    assert told(source) == [
        (("A", "B"), (0, 0), (1, 2)),
        (("A", "C"), (0, 0), (2, 1)),
        (("A", "D"), None, None),
        (("B", "C"), (0, 0), None),
        (("B", "D"), (4, 4), (1, 2)),
        (("C", "D"), None, None),
    ]
    assert read_results(source).matches[1].ending == "forfeit"
    assert notices(source) == ["Results that have a mark but no scores were read as 0-0, with the winner as marked."]


@pytest.mark.parametrize(
    "source",
    ["黒組,A,B\nA,,3-1\nB,1-3,\n\n銀組,C,D\nC,,0-2\nD,2-0,", "例会\n黒組\n,A,B\nA,,3-1\nB,,\n銀組\n,C,D\nC,,0-2\nD,,"],
)
def test_cross_tables_one_below_the_other_are_groups(source):
    assert matches(source) == [("黒組", "", ("A", "B"), (3, 1)), ("銀組", "", ("C", "D"), (0, 2))]


@pytest.mark.parametrize(
    ("source", "score"),
    [
        (HEADER + "A,Bye,1,0", 1),
        (HEADER + "BYE,A,,", 0),
        (HEADER + "A,（不戦勝）,5,-", 5),
        (WINNERS + "A,,不戦勝,", 0),
        (ONE_CELL + "A,1-0,bye", 1),
        (ONE_CELL + "X,1-0,Y\nA,不戦勝,", 0),
        ("match,player,score\n1,A,2\n1,Bye,0", 2),
        (",A,Bye\nA,,○1-0\nBye,,", 1),
    ],
)
def test_a_word_for_a_bye_is_not_a_player(source, score):
    assert told(source)[-1] == (("A",), (score,), (1,))
    assert notices(source)[-1].endswith("is not a player, so “A” has a bye.")


def test_a_rest_is_neither_a_player_nor_a_win():
    assert told(HEADER + "A,B,1,0\nC,休み,,") == [(("A", "B"), (1, 0), None)]


@pytest.mark.parametrize("scored", ["0,1", "1,0"])
def test_where_low_wins_a_bye_may_be_written_either_way(scored):
    assert [players for players, *_ in told(f"{HEADER}A,Bye,{scored}", low_wins=True)] == [("A",)]


@pytest.mark.parametrize(("corner", "first", "second"), [(",", "P1", "P2"), (",", "メモ", "Score"), ("", "A", "B")])
def test_a_cross_table_needs_no_corner_and_its_players_may_sound_like_headings(corner, first, second):
    source = f"{corner}{first},{second},C\n{first},-,3-1,2-2\n{second},1-3,-,0-1\nC,2-2,1-0,-\n合計,3-5,3-2,2-3"
    assert [players for players, *_ in told(source)] == [(first, second), (first, "C"), (second, "C")]


def test_a_long_tail_below_a_cross_table_is_refused():
    assert refusal(CROSS_TABLE + "\nx" * 1000).startswith("There are 1000 or more other rows")


def test_two_bare_scores_are_preferred_to_a_short_heading():
    assert told("選手1,得点,選手2,得点,S1,S2\nA,3,B,1,9,9") == [(("A", "B"), (3, 1), None)]


def test_a_player_who_really_is_called_bye_stays_one():
    assert told(HEADER + "A,Bye,1,0", players=["A", "Bye"]) == [(("A", "Bye"), (1, 0), None)]
    assert [players for players, *_ in told(HEADER + "A,Bye,1,0\nBye,B,3,2")] == [("A", "Bye"), ("Bye", "B")]
    assert notices(HEADER + "Bye,B,3,2")[0].startswith("Row 2: “Bye” outscores an opponent")


@pytest.mark.parametrize("number_format", [27, 36, 50, 56, 58])
def test_a_score_that_japanese_excel_made_a_date_is_named_as_one(number_format):
    for rows, cell in (([PLAIN_ROWS[0], ["A", "B", 46082, 0]], "C2"), ([["P1", "FT", "P2"], ["A", 46082, "B"]], "B2")):
        style = f'<xf numFmtId="{number_format}"/></cellXfs>'.encode()
        book = edited(xlsx(results=rows), b"</cellXfs>", style, part="xl/styles.xml")
        book = edited(book, f'r="{cell}"'.encode(), f'r="{cell}" s="1"'.encode())
        assert "has become a date, “2026-03-01”" in refusal(book)


def test_a_layout_can_be_chosen():
    with pytest.raises(Unreadable, match="no_cross_table"):
        read_results(HEADER + "A,B,1,0", Choices(layout="cross_table", header_row=1, columns={"player": 0}))
