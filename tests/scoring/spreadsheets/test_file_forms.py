import re
import unicodedata

import pytest

from scoring.spreadsheets import read_results
from tests.scoring.spreadsheets.samples import CHAMPIONSHIP, HEADER, matches, refusal, xlsx

LINES = CHAMPIONSHIP.splitlines()
ROWS = [line.split(",") for line in LINES]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def each_cell(change, delimiter=","):
    return "\n".join(delimiter.join(change(cell) for cell in row) for row in ROWS)


def with_header(header):
    return "\n".join([header, *LINES[1:]])


FORMS = {
    "UTF-8": CHAMPIONSHIP.encode(),
    "UTF-8 with a BOM": CHAMPIONSHIP.encode("utf-8-sig"),
    "CP932": CHAMPIONSHIP.encode("cp932"),
    "UTF-16 as Excel saves it": CHAMPIONSHIP.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CHAMPIONSHIP).encode("utf-16-be"),
    "semicolons": CHAMPIONSHIP.replace(",", ";"),
    "pasted cells": CHAMPIONSHIP.replace(",", "\t"),
    "a sep line": "sep=;\n" + CHAMPIONSHIP.replace(",", ";"),
    "Windows line ends": CHAMPIONSHIP.replace("\n", "\r\n"),
    "old Mac line ends": CHAMPIONSHIP.replace("\n", "\r"),
    "mixed line ends": CHAMPIONSHIP.replace("\n", "\r\n", 3),
    "a title": "第１回モエモエ杯; Tokyo; 2002\n\nround,2\n" + CHAMPIONSHIP,
    "empty rows": CHAMPIONSHIP.replace("\n", "\n\n,,,,,\n 　\n"),
    "a repeated header": "\n".join([*LINES[:5], LINES[0], *LINES[5:]]),
    "extra columns": "\n".join(f"note,{line}," for line in LINES),
    "reordered columns": "\n".join(",".join(reversed(row)) for row in ROWS),
    "headings in any case": with_header("GROUP,Round,Player 1,PLAYER_2,Score #1,Player 2 score"),
    "Japanese headings": with_header("組,回戦,選手１,選手２,得点１,得点２"),
    "lettered headings": with_header("グループ,ラウンド,プレイヤーA,プレイヤーB,スコアA,スコアB"),
    "stray spaces": each_cell(lambda cell: f" {cell} "),
    "full-width spaces": each_cell(lambda cell: f"　{cell}　"),
    "full-width digits": CHAMPIONSHIP.translate(FULL_WIDTH),
    "quotes": each_cell(lambda cell: f'"{cell}"', ", "),
    "43.0": each_cell(lambda cell: re.sub(r"^\d+$", r"\g<0>.0", cell)),
    "43,00": each_cell(lambda cell: re.sub(r"^\d+$", r"\g<0>,00", cell), ";"),
    "exponents": each_cell(lambda cell: f"{int(cell):.2E}" if cell.isdigit() else cell),
    "kana as macOS stores them": unicodedata.normalize("NFD", CHAMPIONSHIP),
    "xlsx": xlsx(results=[[int(cell) if cell.isdigit() else cell for cell in row] for row in ROWS]),
    "xlsx with a title and numbers as text": xlsx(results=[["結果"], [], *([None, *row] for row in ROWS)]),
}


def test_a_clean_file_gives_its_matches():
    found = matches(CHAMPIONSHIP)
    assert (len(found), found[0]) == (8, ("黒組", "1", ("緋山", "河上小鉄"), (3, 43)))


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_same_result_as_a_clean_one(form):
    assert matches(FORMS[form]) == matches(CHAMPIONSHIP)
    assert read_results(FORMS[form]).notices == ()


@pytest.mark.parametrize("form", FORMS)
def test_the_guesses_read_the_file_the_same_way_when_passed_back(form):
    first = read_results(FORMS[form])
    assert read_results(FORMS[form], first.sheet.choices) == first


@pytest.mark.parametrize(
    "name", ["ｱｷﾗ", "Ａ１", "山田　太郎", "007", "1.0", "NA", "\ufa19田", "O'Brien", "'tis", "<b>"]
)
def test_a_name_is_kept_exactly_as_typed(name):
    assert matches(f"{HEADER}{name},B,1,0")[0][2] == (name, "B")


def test_commas_in_names_do_not_hide_the_semicolons():
    assert matches("player1;player2;score1;score2\nA, b, c, d;E, f, g;1;0")[0][2] == ("A, b, c, d", "E, f, g")


def test_pasted_cells_keep_their_bare_quotation_marks():
    assert matches(HEADER.replace(",", "\t") + '"Ace" Taro\tB\t1\t0')[0][2] == ('"Ace" Taro', "B")


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'Cup\n\nplayer1,player2,score1,score2,note\nA,B,1,0,"two\nlines"\n\nA,C,x,0\n'
    assert refusal(text) == "Row 6: score1 must be a plain whole number, not “x”."
