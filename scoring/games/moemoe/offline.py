"""MoeMoe without the server: what each family of yaku is worth, and where the deal goes next."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

from django.utils.translation import gettext as _

from games.errors import RuleError
from games.moemoe.cards import DECK_SIZE, FAMILIES
from games.moemoe.claims import Claims
from games.moemoe.entries import Outcome
from games.moemoe.match import Match
from games.moemoe.yaku import YAKU, Yaku
from scoring.fold import State
from scoring.forms import Names
from scoring.games.moemoe.forms import VOID, SoFarForm, match_in
from scoring.games.moemoe.words import ERRORS
from scoring.offline import UNTICKED, Provisions, Step, Sum, Table, Tick, chart_course, each_seat


class BlankSoFarForm(SoFarForm):
    """What the server last knew would be out of date after any waiting entry."""

    def add_fields(self) -> None:
        super().add_fields()
        self.initial = {}


def blank(state: State) -> Match:
    match = match_in(state)
    return Match(match.rules, match.needs_winner, match.deck, dealer=0)


def position(state: State) -> str:
    match = match_in(state)
    return "over" if match.ending else f"{match.dealer} {match.turns_done} {match.last_hand_called}"


def sums(state: State, names: Names) -> dict[str, Sum]:
    tables = _tables(blank(state))
    return {
        "hand": Sum(seat="winner", tables=tables, word="hand", counts=True, if_empty=ERRORS["no_yaku"]),
        "points": Sum(seat="winner", typed="points", word="hand", counts=True),
        "dealer": Sum(seat="seat", word="dealer"),
        "so_far": Sum(sets=each_seat("score", names), word="so_far"),
        "last_hand": Sum(word="last_hand"),
    }


def provisions(state: State, names: Names) -> Provisions:
    course = chart_course(state, _moves, position, partial(_step, names=names))
    return Provisions(State(blank(state)), course=course, forms=[BlankSoFarForm], titles={"hand": _("Hand %(number)s")})


@lru_cache(maxsize=32)
def _tables(blank: Match) -> list[Table]:
    """Families never share a card, so a hand is the sum of one value from each family's table."""
    return [_table([yaku for yaku in YAKU.values() if yaku.family == family], blank) for family in FAMILIES]


def _table(family: list[Yaku], blank: Match) -> Table:
    values = {",".join([UNTICKED] * len(family)): (0, 1)}
    for claims in _possible_claims(family):
        try:
            hand = blank.record("hand", {"winner": 0, "yaku": claims}).latest
        except RuleError:
            continue
        if hand and (score := hand.outcome.score):
            key = ",".join(str(claims.get(yaku.key, UNTICKED) or "") for yaku in family)
            values[key] = sum(score.yaku.values()), 2 if score.doubled else 1
    return Table([Tick("yaku", yaku.key, f"cards_{yaku.key}") for yaku in family], values)


def _possible_claims(family: list[Yaku]) -> Iterator[Claims]:
    """Each choice of yaku. Those that count cards count the same ones, so one number serves them all."""
    for cards in range(1, DECK_SIZE // 2):
        for chosen in product(*(_ways_to_claim(yaku, cards) for yaku in family)):
            claims = {key: count for way in chosen for key, count in way.items()}
            if cards == 1 or cards in claims.values():
                yield claims


def _ways_to_claim(yaku: Yaku, cards: int) -> list[Claims]:
    ways: list[Claims] = [{}, {yaku.key: None}]
    return [*ways, {yaku.key: cards}] if yaku.per_extra_card and cards >= yaku.needs else ways


def _moves(state: State) -> dict[str, State]:
    match = match_in(state)
    if match.ending:
        return {}
    if match.dealer is None:
        return {f"dealer:{seat}": State(match.give_deal(seat)) for seat in (0, 1)}
    wins = {f"{kind}:{seat}": State(match.play(Outcome(seat))) for kind in ("hand", "points") for seat in (0, 1)}
    return wins | {f"hand:{VOID}": State(match.play(Outcome(None))), "last_hand:": State(match.record("last_hand", {}))}


def _step(state: State, names: Names) -> Step:
    match = match_in(state)
    if match.ending and match.needs_winner:
        return Step(_("The match is over, unless it is level. Then play on until somebody leads."))
    if match.ending:
        return Step(_("The match is over"), is_over=True)
    if match.dealer is None:
        return Step(_("Record who deals first."))
    values = {"name": names[match.dealer], "turn": match.dealer_turn, "turns": match.rules.dealer_turns}
    dealer = _("%(name)s deals: turn %(turn)d of %(turns)d") % values
    return Step(f"{dealer} · {_('Last hand')}" if match.last_hand_called else dealer)
