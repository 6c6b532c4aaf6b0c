import pytest

from scoring.spreadsheets.encoding import Decoded, decode
from scoring.spreadsheets.wording import describe
from tests.scoring.spreadsheets.samples import CHAMPIONSHIP, HEADER, matches, notices, refusal


def saved(name, encoding):
    return f"{HEADER}{name},B,1,0\n".encode(encoding)


def first_name(source, **choices):
    return matches(source, **choices)[0][2][0]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_name_outside_plain_shift_jis_is_the_same_in_every_encoding(encoding):
    assert (first_name(saved("髙橋①", encoding)), notices(saved("髙橋①", encoding))) == ("髙橋①", [])


@pytest.mark.parametrize("name", ["José", "Müller"])
def test_a_western_name_is_read_as_windows_1252(name):
    assert (first_name(saved(name, "cp1252")), notices(saved(name, "cp1252"))) == (name, [])


@pytest.mark.parametrize("name", ["田中", "もきー", "A組", "ｱｷﾗ", "ｶﾞﾝﾀﾞﾑ", "team白", "森田", "DJ翔太"])
def test_a_japanese_name_is_read_as_cp932(name):
    assert (first_name(saved(name, "cp932")), notices(saved(name, "cp932"))) == (name, [])


@pytest.mark.parametrize("name", ["Renée", "Émile", "O’Brien", "Šimon", "Gonçalves", "Þórður", "ãÄ"])
def test_a_western_name_that_passes_for_cp932_needs_its_encoding_named(name):
    assert [describe(notice) for notice in decode(saved(name, "cp1252")).notices] == [
        "The file was read as Shift JIS (CP932). If names look wrong, choose another encoding."
    ]
    assert first_name(saved(name, "cp1252"), encoding="cp1252") == name


@pytest.mark.parametrize(("encoding", "taken"), [("utf-8-sig", "utf-8"), ("utf-16", "utf-16"), ("utf-32", "utf-32")])
def test_unicode_needs_no_notice(encoding, taken):
    assert decode("翔".encode(encoding)) == Decoded("翔", taken)


def test_asking_for_shift_jis_gives_the_one_that_excel_writes():
    assert first_name(saved("髙橋①", "cp932"), encoding="Shift_JIS") == "髙橋①"


@pytest.mark.parametrize(("name", "encoding"), [("Иванов", "cp1251"), ("河上小鉄", "euc-jp"), ("김민준", "cp949")])
def test_another_encoding_is_garbled_with_a_notice_until_it_is_named(name, encoding):
    assert [notice.code for notice in decode(saved(name, encoding)).notices] == ["encoding_taken"]
    assert first_name(saved(name, encoding), encoding=encoding) == name


def test_utf16_without_a_mark_needs_its_encoding_named():
    assert matches(CHAMPIONSHIP.encode("utf-16-le"), encoding="utf-16-le") == matches(CHAMPIONSHIP)


def test_damaged_utf8_is_refused_at_the_damage_once_it_is_named():
    damaged = CHAMPIONSHIP.encode() + b"A,3,Ren\xe9e,B,1,0"
    assert refusal(damaged).startswith("The file does not read as text in UTF-8, CP932 or Windows-1252.")
    assert refusal(damaged, encoding="utf-8").startswith("Row 10: The text cannot be read as utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "is not a known encoding" in refusal(CHAMPIONSHIP.encode(), encoding=encoding)
