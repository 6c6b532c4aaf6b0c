"""The verdict on a captured pile or on a whole hand, as `validate` prints it."""

from typing import Any

from games.contract import Data
from games.errors import Illegal, Malformed
from games.moemoe.dealing import deal_from
from games.moemoe.deck import deck_in
from games.moemoe.piles import read_captured
from games.moemoe.records import Record
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Step
from games.moemoe.yaku import Score, score
from games.reading import option, whole
from games.seeds import seed_of

OUTCOMES = {Step.STOPPED: "won", Step.VOID: "void"}


def validate(data: Data, equipment: Data) -> dict[str, Any]:
    deck = deck_in(equipment)
    rule = option(data.get("glasses_rule", "off"), "glasses_rule", GlassesRule)
    if data.keys() & {"hands", "turns"}:
        record = Record.read(data, deck)
        if (seed := seed_of(data)) is not None and record.deal != deal_from(seed, deck):
            raise Illegal("wrong_seed")
        scored = record.score(rule)
        outcome = {"outcome": OUTCOMES.get(record.end.step, "unfinished"), "winner": record.end.winner}
    elif "pile" in data:
        scored, outcome = score(read_captured(data["pile"], deck), rule), {}
    else:
        raise Malformed("neither_pile_nor_hand")
    check_claim(data, scored)
    return {**outcome, "points": scored.points, "yaku": scored.yaku}


def check_claim(data: Data, scored: Score) -> None:
    if "points" in data and whole(data["points"], "points", 0, 9999) != scored.points:
        raise Illegal("wrong_points", claimed=data["points"], points=scored.points)
