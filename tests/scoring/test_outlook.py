from itertools import combinations, product
from random import Random

import pytest

from games.result import places_by
from scoring.league import Meeting, Scheme, rank
from scoring.league.outlook import Outcome, Outlook, Verdict

CHAINS = [("difference",), ("head_to_head", "difference"), ("wins", "scored"), ("difference", "scored", "head_to_head")]
# Draws, narrow wins and wins wider than anything played so far.
SCORES = [(0, 0), (99, 99), (1, 0), (0, 1), (99, 0), (0, 99)]


def meeting(pair, scores):
    return Meeting(pair, scores, places_by(scores))


def claims_and_truths(seed):
    random = Random(seed)
    players, places, scheme = (
        range(random.choice([3, 4, 5])),
        random.choice([1, 2]),
        Scheme(tiebreaks=random.choice(CHAINS)),
    )
    pairs = list(combinations(players, 2))
    random.shuffle(pairs)
    remaining = pairs[: random.choice([1, 2, 2, 3])]
    played = [meeting(pair, (random.randrange(4), random.randrange(4))) for pair in pairs[len(remaining) :]]
    rows = rank(players, played, scheme).rows
    outlook = Outlook(rows, played, remaining, scheme, places=places, last_hope=places, score_decides=True)
    for scores in product(SCORES, repeat=len(remaining)):
        final = rank(players, played + list(map(meeting, remaining, scores)), scheme).rows
        for row in final:
            level_or_above = sum(other.rank <= row.rank for other in final)
            truth = Verdict.THROUGH if level_or_above <= places else Verdict.OUT if row.rank > places else Verdict.OPEN
            yield outlook.verdict(row.player), truth
            for pair, each in [
                (pair, each) for pair, each in zip(remaining, scores, strict=True) if row.player in pair
            ][:1]:
                mine, theirs = each[:: 1 if pair[0] == row.player else -1]
                yield outlook.after(row.player, Outcome((mine > theirs) - (mine < theirs))), truth


@pytest.mark.parametrize("first_seed", range(0, 60, 20))
def test_every_claim_holds_however_the_remaining_matches_end(first_seed):
    seeds = range(first_seed, first_seed + 20)
    claims = {(claim, truth) for seed in seeds for claim, truth in claims_and_truths(seed) if claim is not Verdict.OPEN}
    assert claims == {(Verdict.THROUGH, Verdict.THROUGH), (Verdict.OUT, Verdict.OUT)}


def test_nothing_is_said_where_the_search_would_be_too_large():
    players = range(8)
    rows = rank(players, [], Scheme(), adjustments={0: 100}).rows
    outlook = Outlook(rows, [], list(combinations(players, 2)), Scheme(), places=1, last_hope=1, score_decides=True)
    assert outlook.verdict(0) is Verdict.OPEN
