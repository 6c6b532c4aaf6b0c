"""The two games, as far as the machine plays them. Each `after` gives the next state, or None for what does not fit."""

from dataclasses import dataclass, replace

# Under the Glasses rule, which doubles the first.
YAKU = {"glasses": 2, "plain": 1, "sword": 5}
WORST_ROW = 40


@dataclass(frozen=True)
class Result:
    scores: tuple
    places: tuple
    is_walkover: bool = False


def places_by(merits):
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def _plus(values, seat, amount):
    return tuple(value + amount * (each == seat) for each, value in enumerate(values))


def _walkover(absent, scores):
    return Result(scores, tuple(2 if seat in absent else 1 for seat in range(len(scores))), is_walkover=True)


@dataclass(frozen=True)
class MoeMoe:
    """One turn each as dealer."""

    needs_winner: bool
    scores: tuple = (0, 0)
    dealer: int | None = None
    hands: int = 0
    deals_passed: int = 0
    has_ended: bool = False
    walkover: Result | None = None
    princesses = (0, 0)

    @property
    def result(self):
        is_level = self.needs_winner and self.scores[0] == self.scores[1]
        return self.walkover or (
            Result(self.scores, places_by(self.scores)) if self.has_ended and not is_level else None
        )

    @property
    def due(self):
        """The kind of entry that comes next, and its heading."""
        kind = "dealer" if self.dealer is None else "hand"
        return kind, f"{kind}:{self.hands + 1}"

    def after(self, entry):
        match entry.kind:
            case "totals":
                return replace(self, scores=entry.value, has_ended=True, walkover=None)
            case "forfeit":
                return replace(self, walkover=_walkover(entry.value, (0, 0)))
            case _ if self.result:
                return None
            case "stop":
                return replace(self, has_ended=True)
            case "dealer":
                return replace(self, dealer=entry.value)
            case "hand" if self.dealer is not None:
                return self._after_hand(*entry.value)

    def _after_hand(self, winner, yaku):
        passes = winner != self.dealer
        return replace(
            self,
            scores=_plus(self.scores, winner, YAKU.get(yaku, 0)),
            dealer=1 - self.dealer if passes else self.dealer,
            hands=self.hands + 1,
            deals_passed=self.deals_passed + passes,
            has_ended=self.has_ended or self.deals_passed + passes == 2,
        )


@dataclass(frozen=True)
class Ikki:
    """Nobody brings the hyper card, so every stake is one princess."""

    needs_winner: bool
    length: int
    scores: tuple
    wins: tuple
    princesses: tuple
    games: int = 0
    # Replays and deciding games since the latest game began.
    extras: int = 0
    staked: tuple = ()
    tied: tuple = ()
    absent: frozenset = frozenset()
    is_stopped: bool = False
    has_ended: bool = False
    decider_winner: int | None = None
    walkover: Result | None = None

    @classmethod
    def at_table(cls, seats, length, needs_winner):
        return cls(needs_winner, length, *[(0,) * seats] * 3)

    @property
    def seats(self):
        return range(len(self.scores))

    @property
    def places(self):
        return places_by(
            [(s not in self.absent, self.wins[s], -self.scores[s], s == self.decider_winner) for s in self.seats]
        )

    @property
    def result(self):
        is_decided = self.places.count(1) == 1 or (self.is_stopped and not self.needs_winner)
        return self.walkover or (Result(self.scores, self.places) if self.has_ended and is_decided else None)

    @property
    def due(self):
        if self.tied or self.has_ended:
            return "scores", f"{'replay' if self.tied else 'decider'}:{self.games}:{self.extras + 1}"
        return "scores", f"game:{self.games + 1}"

    @property
    def due_to_play(self):
        if self.has_ended and not self.tied:
            return tuple(seat for seat in self.seats if self.places[seat] == 1)
        return self.tied or tuple(seat for seat in self.seats if seat not in self.absent)

    def after(self, entry):
        match entry.kind:
            case "forfeit" if len(absent := self.absent | set(entry.value)) >= len(self.seats) - 1:
                worst = WORST_ROW * self.length if len(self.seats) > 2 else 0
                return replace(self, walkover=_walkover(absent, tuple(worst * (s in absent) for s in self.seats)))
            case _ if self.result:
                return None
            case "forfeit":
                left = replace(self, absent=absent)
                return left._lowest_are(tuple(s for s in self.tied if s not in absent)) if self.tied else left
            case "stop":
                return replace(self, tied=(), has_ended=True, is_stopped=True)
            case "scores" if entry.word == self.due[1].split(":")[0]:
                rows = {seat: score for seat, score in enumerate(entry.value) if score is not None}
                return self._after_deal(rows) if tuple(rows) == self.due_to_play else None

    def _after_deal(self, rows):
        """Only a game's own scores count, and not those of a replay or a deciding game."""
        if self.tied or self.has_ended:
            dealt = replace(self, extras=self.extras + 1, staked=self.staked if self.tied else tuple(rows))
        else:
            scores = tuple(self.scores[seat] + rows.get(seat, WORST_ROW) for seat in self.seats)
            dealt = replace(self, scores=scores, games=self.games + 1, extras=0, staked=tuple(rows))
        return dealt._lowest_are(tuple(seat for seat in rows if rows[seat] == min(rows.values())))

    def _lowest_are(self, lowest):
        if len(lowest) > 1:
            return replace(self, tied=lowest)
        settled = replace(self, tied=(), has_ended=self.has_ended or self.games == self.length)
        if not lowest:
            return settled
        [winner] = lowest
        paid = tuple(self.princesses[seat] - (seat in self.staked) for seat in self.seats)
        settled = replace(settled, princesses=_plus(paid, winner, len(self.staked)))
        if self.has_ended:
            return replace(settled, decider_winner=winner)
        return replace(settled, wins=_plus(self.wins, winner, 1))
