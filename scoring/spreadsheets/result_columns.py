"""The layouts of a results file, with the headings that each goes by."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.spreadsheets.columns import Column, Shape
from scoring.spreadsheets.cross_layout import CrossLayout
from scoring.spreadsheets.one_cell import OneCellLayout

PLAYER = (
    "player",
    "name",
    "選手",
    "選手名",
    "プレイヤー",
    "プレーヤー",
    "プレイヤー名",
    "対戦者",
    "参加者",
    "名前",
    "氏名",
)
SCORE = ("score", "得点", "スコア", "点数", "萌")
PLACE = ("place", "着順", "順位")

STAGE = Column("stage", ("ステージ",), required=False)
GROUP = Column("group", ("pool", "組", "組名", "グループ", "グループ名", "ブロック", "リーグ"), required=False)
ROUND = Column("round", ("回戦", "ラウンド", "節"), required=False)
MATCH = Column("match", ("match no", "match id", "試合", "試合番号", "対戦", "table", "卓", "卓番号", "テーブル"))
ENDING = Column("ending", ("決着",), required=False)


@dataclass(frozen=True)
class SideColumn(Column):
    """One side's column, which may share a bare heading with the other side's: 選手1, 得点, 選手2, 得点."""

    side: int = 1
    bare: tuple[str, ...] = ()
    players: tuple[Column, ...] = ()
    last_resort: Column | None = None  # Headings that are less sure than a bare one.

    def positions_in(self, plain: Sequence[str]) -> list[int]:
        if numbered := super().positions_in(plain):
            return numbered
        shared = [position for position, heading in enumerate(plain) if heading in self.bare]
        if len(shared) != 2:
            return self.last_resort.positions_in(plain) if self.last_resort else []
        first, second = (player.positions_in(plain) for player in self.players or _PLAYERS)
        # With the second player first, which is whose could only be guessed.
        return [shared[self.side - 1]] if first <= second else []


def _numbered(stems: tuple[str, ...], side: int) -> tuple[str, ...]:
    return tuple(f"{stem}{suffix}" for stem in stems for suffix in (side, "ab"[side - 1]))


def _scores_of(owners: Sequence[str], *more_nouns: str) -> tuple[str, ...]:
    """Such as "P1Score", "Winner's score", 勝者の得点 and "Score (home)"."""
    nouns = (*SCORE, "goals", "点", *more_nouns)
    forms = ("{0}{1}", "{0}'s{1}", "{0}の{1}", "{1}{0}")
    return tuple(form.format(owner, noun) for noun in nouns for form in forms for owner in owners)


_SIDES = (
    ("home", "home team", "home player", "white", "ホーム", "先手", "先攻"),
    ("away", "away team", "away player", "black", "アウェイ", "アウェー", "後手", "後攻"),
)
_PLAYERS = tuple(
    Column(
        f"player{side}",
        (
            *_numbered((*PLAYER, "p", "team", "チーム"), side),
            *(f"{owner} name" for owner in _numbered(("player", "p"), side)),
            *_SIDES[side - 1],
        ),
    )
    for side in (1, 2)
)
_OPPONENTS = ("opponent", "opponent name", "opponent's name", "対戦相手", "相手", "相手の名前")
# Not headed player1 or score1, which would not say who won.
_WINNERS = (
    Column(
        "player1",
        ("winner", "winner name", "winner's name", "勝者", "勝者名", "勝者の名前", "勝った人", "勝利者", "勝ち"),
        ceded=frozenset({"player1"}),
    ),
    Column(
        "player2",
        ("loser", "loser name", "loser's name", "敗者", "敗者名", "敗者の名前", "負けた人", "負け", *_OPPONENTS),
        ceded=frozenset({"player2"}),
    ),
)


def _side(side: int) -> tuple[Column, ...]:
    players = _numbered(("player", "選手", "プレイヤー"), side)
    players_scores = tuple(player + score for player in players for score in SCORE)
    others = Column(f"s{side}", (*_scores_of(_PLAYERS[side - 1].headings), ("fthg", "ftag")[side - 1]))
    return (
        _PLAYERS[side - 1],
        SideColumn(f"score{side}", _numbered(SCORE, side) + players_scores, side=side, bare=SCORE, last_resort=others),
        SideColumn(f"place{side}", _numbered(PLACE, side), required=False, side=side, bare=PLACE),
    )


def _winners_side(side: int) -> tuple[Column, ...]:
    player, key = _WINNERS[side - 1], f"score{side}"
    headings = _scores_of((*player.aliases, ("winning", "losing")[side - 1]), "points", "pts")
    return player, SideColumn(key, headings, ceded=frozenset({key}), side=side, bare=SCORE, players=_WINNERS)


SEAT = (Column("player", PLAYER), Column("score", SCORE), Column("place", PLACE, required=False))
_WHERE = (STAGE, GROUP, ROUND)
_SCORES = Column("scores", ("ft", "full time", "final score", *SCORE, "result", "結果", "対戦結果", "試合結果"))
_FIRST, _SECOND = _side(1), _side(2)
_WINNER, _OPPONENT = _winners_side(1), _winners_side(2)

ROW_A_MATCH = Shape((*_WHERE, *_FIRST, *_SECOND, ENDING), "match")
ROW_A_SEAT = Shape((*_WHERE, MATCH, *SEAT, ENDING), "seat")
ONE_CELL = OneCellLayout((*_WHERE, *_FIRST[::2], *_SECOND[::2], _SCORES, ENDING), "one_cell", is_fallback=True)
WINNER_FIRST = (
    Shape((*_WHERE, *_WINNER, *_OPPONENT, ENDING), "winner", is_fallback=True),
    OneCellLayout((*_WHERE, _WINNER[0], _OPPONENT[0], _SCORES, ENDING), "winner_one_cell", is_fallback=True),
)
CROSS_TABLE = CrossLayout((SEAT[0],), "cross_table", is_fallback=True, has_records=False)
RESULT_SHAPES = (ROW_A_MATCH, ROW_A_SEAT, CROSS_TABLE, ONE_CELL, *WINNER_FIRST)
