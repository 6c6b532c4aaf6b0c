"""None of these tests asks for the database, so any query would fail them."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

HEADER = "player1,player2,score1,score2,place1,place2,ending\n"


@pytest.fixture
def run(tmp_path):
    def run(text, *options, command="ratings"):
        file, output = tmp_path / "results.csv", io.StringIO()
        file.write_text(text, encoding="utf-8")
        call_command(command, str(file), *options, stdout=output, stderr=io.StringIO())
        return output.getvalue()

    return run


def test_each_format_lists_the_best_first(run):
    text = HEADER + "=B,葵,0,5\n"
    assert json.loads(run(text, "--format", "json"))[0] == {
        "player": "葵",
        "rating": 1629.5,
        "uncertainty": 275.9,
        "played": 1,
    }
    assert run(text, "--format", "csv") == "player,rating,uncertainty,played\n葵,1629.5,275.9,1\n'=B,1370.5,275.9,1\n"
    assert run(text).splitlines()[:2] == ["player  rating  uncertainty  played", "葵      1629.5        275.9       1"]


def test_only_the_places_count(run):
    assert run(HEADER + "A,B,99,0\n") == run(HEADER + "A,B,1,2\n", "--low-wins") == run(HEADER + "A,B,0,7,1,2\n")


def test_walkovers_byes_and_unplayed_matches_do_not_count(run):
    unplayed = "B,A,0,0,1,2,forfeit\nB,,0,,1\nB,C,,\nB,C,0,0,2,2\n"
    assert run(HEADER + "A,B,1,0\n" + unplayed) == run(HEADER + "A,B,1,0\n")
    with pytest.raises(CommandError, match="No match in the file has been played") as refusal:
        run(HEADER + unplayed)
    assert refusal.value.returncode == 2


@pytest.mark.parametrize("command", ["ratings", "standings"])
def test_negative_scores_need_their_option(run, command):
    table = "match,player,score\n1,A,-30000\n1,B,45000\n1,C,−15000\n"
    with pytest.raises(CommandError, match=r"cannot be negative.*--allow-negative"):
        run(table, command=command)
    rows = json.loads(run(table, "--allow-negative", "--format", "json", command=command))
    assert [row["player"] for row in rows] == ["B", "C", "A"]
