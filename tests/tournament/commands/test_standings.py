"""None of these tests asks for the database, so any query would fail them."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.scoring.spreadsheets.samples import CHAMPIONSHIP, HEADER

MANAGE = Path(__file__).parents[3] / "manage.py"


@pytest.fixture
def standings(tmp_path):
    def run(text, *options, encoding="utf-8", stderr=None):
        file, output = tmp_path / "results.csv", io.StringIO()
        file.write_bytes(text.encode(encoding))
        call_command("standings", str(file), *options, stdout=output, stderr=stderr)
        return output.getvalue()

    return run


def in_a_shell(text, *options, data):
    """With the output code page of a Western Windows."""
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252", "MOEMOE_DATA": str(data)}
    command = [sys.executable, MANAGE, "standings", "-", *options]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=environment)


def test_the_2002_results_give_the_published_tables(standings):
    assert standings(CHAMPIONSHIP, "--format", "csv").splitlines() == [
        "group,rank,player,played,won,drawn,lost,for,against,difference,points",
        "黒組,1,河上小鉄,2,2,0,0,65,5,60,6",
        "黒組,2,及川,2,2,0,0,17,5,12,6",
        "黒組,3,もきー,2,0,0,2,3,31,-28,0",
        "黒組,4,緋山,2,0,0,2,7,51,-44,0",
        "銀組,1,すけぞー,2,2,0,0,41,7,34,6",
        "銀組,2,かいと,2,1,0,1,35,27,8,3",
        "銀組,3,しゅにん,2,1,0,1,19,46,-27,3",
        "銀組,4,ますべ,2,0,0,2,32,47,-15,0",
    ]


def test_the_table_lines_up_wide_characters(standings):
    assert standings(f"group,{HEADER}黒組,河上小鉄,Bo,43,3").splitlines() == [
        "黒組",
        "rank  player    played  won  drawn  lost  for  against  difference  points",
        "   1  河上小鉄       1    1      0     0   43        3          40       3",
        "   2  Bo             1    0      0     1    3       43         -40       0",
    ]


def test_json_has_a_key_for_each_further_numeric_tiebreak(standings):
    options = ["--points", "1/0.5/0", "--tiebreaks", "head_to_head,sonneborn_berger,difference", "--format", "json"]
    first = json.loads(standings(HEADER + "A,B,1,1", *options))[0]
    assert list(first.items())[-3:] == [("difference", 0), ("points", 0.5), ("sonneborn_berger", 0.25)]


def test_level_players_share_a_rank_and_an_unplayed_match_counts_for_nothing(standings):
    rows = json.loads(standings(HEADER + "A,B,5,5\nA,C,6,0\nB,C,6,0\nA,D,,", "--format", "json"))
    assert [(row["rank"], row["player"], row["played"]) for row in rows] == [
        (1, "A", 2),
        (1, "B", 2),
        (3, "D", 0),
        (4, "C", 2),
    ]


def test_low_wins_ranks_an_ikki_tousen_table(standings):
    rows = json.loads(standings("match,player,score\n1,A,40\n1,B,0\n1,C,21", "--low-wins", "--format", "json"))
    assert [(row["player"], row["points"], row["difference"]) for row in rows] == [
        ("B", 3, 30.5),
        ("C", 0, -1),
        ("A", 0, -29.5),
    ]


def test_a_formula_is_text_in_csv_and_untouched_in_json(standings):
    assert ",1,'=1+1," in standings(HEADER + "=1+1,B,1,0", "--format", "csv")
    assert '"=1+1"' in standings(HEADER + "=1+1,B,1,0", "--format", "json")


def test_a_doubtful_encoding_comes_with_the_option_that_changes_it(standings):
    errors = io.StringIO()
    assert "翔" in standings(HEADER + "翔,B,1,0", encoding="cp932", stderr=errors)
    assert "--encoding cp1252" in errors.getvalue()
    assert "ãÄ" in standings(HEADER + "翔,B,1,0", "--encoding", "cp1252", encoding="cp932")


def test_the_encoding_taken_is_named_even_if_the_file_then_cannot_be_read(standings):
    errors = io.StringIO()
    with pytest.raises(CommandError, match=r"No row of headings was found.*--columns"):
        standings("選手1,選手2,得点1,得点2\nA,B,1,0", encoding="euc_jp", stderr=errors)
    assert errors.getvalue().startswith("The file was read as")


@pytest.mark.parametrize(
    "options",
    [
        ["--columns", "player1=東,player2=西,score1=萌, 東,score2=#3"],
        ["--columns", "Player1 = 東、player2＝西", "--columns", "score=計"],
    ],
)
def test_columns_are_named_by_their_headings(standings, options):
    table = standings('東,"萌, 東",西の萌,西,計\nA,3,1,B,3-1', "--format", "csv", *options)
    assert table.splitlines()[1:] == [",1,A,1,1,0,0,3,1,2,3", ",2,B,1,0,0,1,1,3,-2,0"]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--points=3/1", "three numbers"),
        ("--points=3/x/0", "three numbers"),
        ("--points=0/1/3", "rewards a worse result"),
        ("--tiebreaks=luck", "'luck' is not a tie-break"),
        ("--encoding=klingon", "not a known encoding"),
        ("--columns=東", "give FIELD=HEADING"),
        ("--columns=east=東", "'east' is not a field"),
        ("--columns=player1=東", "No column is headed “東”"),
        ("--columns=player1=group,player1=round", "two columns for player1"),
        ("--columns=player1=group,player=round", "No layout has all of these columns"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(standings, option, cause):
    with pytest.raises(CommandError, match=cause):
        standings(CHAMPIONSHIP, option)


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_a_file_that_cannot_be_opened_is_unusable_input(tmp_path, name):
    with pytest.raises(CommandError, match="Cannot read") as caught:
        call_command("standings", str(tmp_path / name))
    assert caught.value.returncode == 2


def test_standard_input_is_read_and_the_output_is_always_utf8(tmp_path):
    run = in_a_shell(CHAMPIONSHIP, data=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert "河上小鉄" in run.stdout


def test_bad_input_exits_with_2_and_one_line(tmp_path):
    run = in_a_shell(HEADER + "及川,及川,1,0", data=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr.splitlines() == [
        "CommandError: Row 2: “及川” appears twice in one match, and cannot play against themselves."
    ]


def test_opponents_match_win_is_a_percentage(standings):
    played = HEADER + "A,B,1,0\nA,C,1,0\nA,D,1,0\nB,C,1,0\nB,D,1,0\nC,D,1,0\nE,A,1,0"
    rows = json.loads(standings(played, "--tiebreaks", "opponents_match_win", "--format", "json"))
    assert {row["player"]: row["opponents_match_win"] for row in rows} == {
        "A": 58.33,
        "B": 47.22,
        "E": 75,
        "C": 58.33,
        "D": 58.33,
    }
