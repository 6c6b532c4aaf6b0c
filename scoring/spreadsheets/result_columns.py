"""The two layouts of a results file, with the headings that each goes by."""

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


def _side(number: int, letter: str) -> tuple[Column, ...]:
    def numbered(stems: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"{stem}{suffix}" for stem in stems for suffix in (number, letter))

    players_scores = tuple(player + score for player in numbered(("player", "選手", "プレイヤー")) for score in SCORE)
    return (
        Column(f"player{number}", numbered(PLAYER)),
        Column(f"score{number}", numbered(SCORE) + players_scores),
        Column(f"place{number}", numbered(PLACE), required=False),
    )


SEAT = (Column("player", PLAYER), Column("score", SCORE), Column("place", PLACE, required=False))

ROW_A_MATCH = Shape((STAGE, GROUP, ROUND, *_side(1, "a"), *_side(2, "b"), ENDING))
ROW_A_SEAT = Shape((STAGE, GROUP, ROUND, MATCH, *SEAT, ENDING))
RESULT_SHAPES = (ROW_A_MATCH, ROW_A_SEAT)
