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


def last_round(size, seed, tiebreaks):
    """Two rounds played at random and a third to come, in which the first player may rest."""
    random, players, scheme = Random(seed), range(size), Scheme(tiebreaks=tiebreaks)
    orders = [random.sample(players, size) for _ in range(3)]
    *earlier, remaining = [list(zip(order[-1::-2], order[-2::-2], strict=False)) for order in orders]
    played = [meeting(pair, (random.randrange(3), random.randrange(3))) for pairs in earlier for pair in pairs]
    rows = rank(players, played, scheme).rows
    found = Outlook(rows, played, remaining, scheme, places=size // 3, last_hope=size // 3 + 1, score_decides=True)
    return [(found.verdict(player), *(found.after(player, outcome) for outcome in Outcome)) for player in players]


@pytest.mark.parametrize("tiebreaks", [("difference",), ("wins", "scored"), ("buchholz",)])
def test_a_last_round_taken_match_by_match_says_what_the_full_search_does(monkeypatch, tiebreaks):
    cases = [(size, seed, tiebreaks) for size in (5, 6, 9) for seed in range(10)]
    in_full = [last_round(*case) for case in cases]
    monkeypatch.setattr("scoring.league.outlook.LARGEST_SEARCH", 0)
    assert [last_round(*case) for case in cases] == in_full
    assert {verdict for case in in_full for verdicts in case for verdict in verdicts} == set(Verdict)


def test_a_large_last_round_still_has_certainties():
    assert {verdicts[0] for verdicts in last_round(64, 0, ("difference",))} >= {Verdict.OUT, Verdict.OPEN}


def test_an_open_group_is_judged_from_a_few_futures_and_not_from_all_6561(monkeypatch):
    players, pairs = range(5), list(combinations(range(5), 2))
    played = [meeting(pair, (1, 0)) for pair in [(0, 1), (2, 3)]]
    remaining = [pair for pair in pairs if pair not in [(0, 1), (2, 3)]]
    judged, judge = [], Outlook._judge
    monkeypatch.setattr(Outlook, "_judge", lambda *future: judged.append(1) or judge(*future))
    rows = rank(players, played, Scheme()).rows
    outlook = Outlook(rows, played, remaining, Scheme(), places=2, last_hope=2, score_decides=True)
    assert {outlook.verdict(player) for player in players} == {Verdict.OPEN}
    assert len(judged) == 10
