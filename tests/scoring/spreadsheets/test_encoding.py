import pytest

from tests.scoring.spreadsheets.samples import CHAMPIONSHIP, HEADER, matches, notices, refusal


def saved(name, encoding):
    return f"{HEADER}{name},B,1,0\n".encode(encoding)


def first_name(source, **choices):
    return matches(source, **choices)[0][2][0]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_name_outside_plain_shift_jis_is_the_same_in_every_encoding(encoding):
    assert (first_name(saved("髙橋①", encoding)), notices(saved("髙橋①", encoding))) == ("髙橋①", [])


@pytest.mark.parametrize("name", ["Renée", "José", "Müller", "Émile", "O’Brien", "Šimon", "Gonçalves", "Þórður"])
def test_a_western_name_is_read_as_windows_1252(name):
    assert (first_name(saved(name, "cp1252")), notices(saved(name, "cp1252"))) == (name, [])


@pytest.mark.parametrize("name", ["田中", "もきー", "A組", "ｱｷﾗ", "ｶﾞﾝﾀﾞﾑ", "team白", "森田", "DJ翔太"])
def test_a_japanese_name_is_read_as_cp932(name):
    assert (first_name(saved(name, "cp932")), notices(saved(name, "cp932"))) == (name, [])


def test_when_both_are_plausible_the_reader_says_which_it_took():
    both = saved("翔", "cp932")
    assert (first_name(both), first_name(both, encoding="cp1252")) == ("翔", "ãÄ")
    assert notices(both) == [
        "The file reads as both cp932 and cp1252, and cp932 was taken. If names look wrong, choose cp1252."
    ]


def test_asking_for_shift_jis_gives_the_one_that_excel_writes():
    assert first_name(saved("髙橋①", "cp932"), encoding="Shift_JIS") == "髙橋①"


@pytest.mark.parametrize(("name", "encoding"), [("Иванов", "cp1251"), ("河上小鉄", "euc-jp"), ("김민준", "cp949")])
def test_another_encoding_is_refused_until_it_is_named(name, encoding):
    assert "encoding, or save it as UTF-8" in refusal(saved(name, encoding))
    assert first_name(saved(name, encoding), encoding=encoding) == name


def test_damaged_utf8_is_refused_at_the_damage():
    assert refusal(CHAMPIONSHIP.encode() + b"A,3,Ren\xe9e,B,1,0").startswith("Row 10: The text cannot be read as utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "is not a known encoding" in refusal(CHAMPIONSHIP.encode(), encoding=encoding)
