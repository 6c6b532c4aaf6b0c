"""The two layouts of a results file, with the headings that each goes by."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.spreadsheets.columns import Column, Shape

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

    def positions_in(self, plain: Sequence[str]) -> list[int]:
        if numbered := super().positions_in(plain):
            return numbered
        shared = [position for position, heading in enumerate(plain) if heading in self.bare]
        if len(shared) != 2:
            return []
        first, second = (Column(f"player{side}", _numbered(PLAYER, side)).positions_in(plain) for side in (1, 2))
        # With the second player first, which is whose could only be guessed.
        return [shared[self.side - 1]] if first <= second else []


def _numbered(stems: tuple[str, ...], side: int) -> tuple[str, ...]:
    return tuple(f"{stem}{suffix}" for stem in stems for suffix in (side, "ab"[side - 1]))


def _side(side: int) -> tuple[Column, ...]:
    players = _numbered(("player", "選手", "プレイヤー"), side)
    players_scores = tuple(player + score for player in players for score in SCORE)
    return (
        Column(f"player{side}", _numbered(PLAYER, side)),
        SideColumn(f"score{side}", _numbered(SCORE, side) + players_scores, side=side, bare=SCORE),
        SideColumn(f"place{side}", _numbered(PLACE, side), required=False, side=side, bare=PLACE),
    )


SEAT = (Column("player", PLAYER), Column("score", SCORE), Column("place", PLACE, required=False))

ROW_A_MATCH = Shape((STAGE, GROUP, ROUND, *_side(1), *_side(2), ENDING))
ROW_A_SEAT = Shape((STAGE, GROUP, ROUND, MATCH, *SEAT, ENDING))
RESULT_SHAPES = (ROW_A_MATCH, ROW_A_SEAT)
