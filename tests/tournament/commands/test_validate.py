"""None of these tests asks for the database, so any query would fail them."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from scoring.verdicts import LONGEST_RECORD
from tests.games.moemoe.notation import deck_rows, played_until
from tests.serving import manage
from tests.tournament.games.test_equipment import as_csv

PILE = {"game": "moemoe", "pile": {"glasses": 6, "sword": 3}, "glasses_rule": "family", "note": "ignored"}
HAND = {"game": "moemoe", **played_until(lambda record: record.end.winner == 1).as_data()}


@pytest.fixture
def validate(tmp_path):
    """Gives the exit status, the verdicts, and what went to standard error."""

    def run(*records, deck=None, encoding="utf-8"):
        file, output, errors = tmp_path / "records.jsonl", io.StringIO(), io.StringIO()
        lines = [record if isinstance(record, str) else json.dumps(record) for record in records]
        file.write_bytes("\r\n".join(lines).encode(encoding))
        (tmp_path / "deck.csv").write_bytes(deck or b"")
        status, options = 0, [] if deck is None else ["--deck", str(tmp_path / "deck.csv")]
        try:
            call_command("validate", str(file), *options, stdout=output, stderr=errors)
        except CommandError as error:
            status = error.returncode
            errors.write(str(error))
        return status, [json.loads(line) for line in output.getvalue().splitlines()], errors.getvalue()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_record_gets_one_verdict(validate, encoding):
    status, (pile, hand), errors = validate(PILE, "", HAND, encoding=encoding)
    assert (status, errors) == (0, "")
    assert pile == {"valid": True, "points": 14, "yaku": {"glasses": 2, "sword": 5}}
    assert (hand["valid"], hand["outcome"], hand["winner"]) == (True, "won", 1)


def test_an_illegal_turn_is_named_with_its_line(validate):
    first, second, *rest = HAND["turns"]
    status, verdicts, errors = validate(PILE, HAND | {"turns": [first, second | {"play": first["play"]}, *rest]})
    why = f"Turn 2: The player does not hold {first['play']}."
    assert (status, verdicts[1]) == (1, {"valid": False, "error": why, "turn": 2})
    assert f"Line 2: {why}" in errors


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("{", "This is not JSON"),
        ("[]", "must be a JSON object"),
        ("[" * 5000, "nested too deeply"),
        ('{"game": "go"}', "“game” must be one of"),
        ('{"game": "moemoe"}', "A record needs a “pile”"),
        (json.dumps(PILE | {"points": 7}), "The hand is worth 14, not 7."),
        ("{" + " " * LONGEST_RECORD, "at most 100000 characters"),
        (" " * 3 * LONGEST_RECORD + "{}", "at most 100000 characters"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_invalid_and_the_next_is_still_read(validate, line, why):
    status, (bad, good), _ = validate(line, PILE)
    assert (status, bad.keys(), good["valid"]) == (1, {"valid", "error"}, True)
    assert why in bad["error"]


def test_the_longest_record_is_read_whole(validate):
    status, verdicts, _ = validate(*[json.dumps(PILE).rjust(LONGEST_RECORD)] * 2)
    assert (status, len(verdicts)) == (0, 2)


def test_records_can_come_through_a_pipe(tmp_path):
    answer = manage(tmp_path, "validate", "-", stdin=json.dumps(PILE))
    assert (answer.returncode, json.loads(answer.stdout)["points"]) == (0, 14)


def test_a_file_without_records_is_unusable(validate):
    assert validate("") == (2, [], "The file holds no records.")


def test_a_deck_file_gives_the_cards_and_the_limits(validate):
    deck = as_csv([row | {"card": f"c{row['card']}"} for row in deck_rows()])
    renamed = json.dumps(HAND).replace('"0', '"c0').replace('"1', '"c1')
    _, verdicts, _ = validate(renamed, HAND, PILE | {"pile": {"glasses": 8}}, deck=deck)
    assert [verdict["valid"] for verdict in verdicts] == [True, False, False]


def test_a_deck_against_the_manual_is_unusable(validate):
    status, verdicts, errors = validate(PILE, deck=as_csv(deck_rows(c12_4="rain")))
    assert (status, verdicts) == (2, [])
    assert "The manual has exactly 1 of rain, and this deck has 2." in errors


def test_a_doubtful_deck_is_used_with_a_warning(validate):
    status, _, errors = validate(PILE, deck=as_csv(deck_rows(c01_3="fantasy", c02_3="fantasy", c03_3="fantasy")))
    assert status == 0
    assert "need at least 5 of sister" in errors
