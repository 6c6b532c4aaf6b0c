"""The same six matches, in each of the shapes that clubs keep them in."""

from tests.scoring.spreadsheets.samples import xlsx

PLAYERS = ["さくら", "つばき", "すみれ", "もみじ"]
MATCHES = [
    ("さくら", 18, 5, "つばき"),
    ("すみれ", 7, 10, "もみじ"),
    ("さくら", 4, 4, "すみれ"),
    ("つばき", 13, 0, "もみじ"),
    ("さくら", 2, 11, "もみじ"),
    ("つばき", 9, 25, "すみれ"),
]
SCORES = {frozenset({(one, first), (other, second)}) for one, first, second, other in MATCHES}
_WINNERS = [(a, x, b, y) if x >= y else (b, y, a, x) for a, x, y, b in MATCHES]

CROSS_TABLE = """\
,さくら,つばき,すみれ,もみじ,勝敗,勝点,順位
さくら,＼,○18-5,△4-4,●2-11,1-1,4,3
つばき,●5-18,＼,●9-25,○13-0,1-2,3,4
すみれ,△4-4,○25-9,＼,●7-10,1-1,4,2
もみじ,○11-2,●0-13,○10-7,＼,2-1,6,1"""
_NUMBERED = """\
No.,所属,名前,1,2,3,4,Pts
1,東京,さくら,*,18-5,4-4,2-11,4
2,大阪,つばき,,*,9-25,13-0,3
3,東京,すみれ,,,*,7-10,4
4,京都,もみじ,,,,*,6"""

SHAPES = {
    "winners": [
        ["Timestamp", "Winner", "Winner's score", "Opponent", "Opponent's score"],
        *(["12/05/2026 13:31:02", *match] for match in _WINNERS),
    ],
    "winners, from a Japanese form": [["勝者（必須）", "得点", "敗者（必須）", "得点"], *map(list, _WINNERS)],
    "winners, with one cell": [["勝者", "敗者", "スコア"], *([a, b, f"{x}対{y}"] for a, x, b, y in _WINNERS)],
    "one cell": [["Time", "Team 1", "萌くらべ", "Team 2"], *(["13:30", a, f"{x} – {y}", b] for a, x, y, b in MATCHES)],
    "one cell, beside half-time": [
        ["Home", "HT", "FT", "Away"],
        *([a, "0-0", f"{x}:{y}", b] for a, x, y, b in MATCHES),
    ],
    "short headings": [["P1", "P2", "P1Score", "P2Score"], *([a, b, x, y] for a, x, y, b in MATCHES)],
    "cross-table": [line.split(",") for line in CROSS_TABLE.splitlines()],
    "half a numbered cross-table": [line.split(",") for line in _NUMBERED.splitlines()],
}
OWN_HEADINGS = [["東", "東の萌", "西の萌", "西"], *map(list, MATCHES)]


def text(rows, delimiter=","):
    return "\n".join(delimiter.join(map(str, row)) for row in rows)


FORMS = {
    "CP932": lambda rows: text(rows).replace("–", "－").encode("cp932"),
    "pasted": lambda rows: text(rows, "\t"),
    "xlsx": lambda rows: xlsx(memo=[["会場"]], results=[["例会"], [], *([None, *row] for row in rows)]),
    "untidy": lambda rows: ("Result\n\n" + text(rows, " ; ").upper().replace("\n", "\r\n;;\r\n")).encode(),
}
