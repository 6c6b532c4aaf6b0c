"""Both games as the site plays them, with no database."""

import json
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from games.bout import NEXT
from games.errors import Illegal
from games.friendly import Friendly
from games.ikki.live import LiveRow
from games.moemoe.deck import STAND_IN
from games.moemoe.records import Record
from games.registry import GAMES

TABLES = [
    ("moemoe", {"dealer_turns": 1, "glasses_rule": "family"}, 2),
    ("ikki", {"games": 2}, 3),
    ("ikki", {"hyper_card": "forbidden"}, 6),
]


def digest(text):
    return sha256(text.encode()).hexdigest()


def states(game, rules, seats, seed, by_bots=False):
    random = Random(seed)
    friendly = Friendly.begin(game, rules, seats, random, needs_winner=True)
    yield friendly
    while friendly.bout.phase != "over":
        seat = random.choice(friendly.bout.to_move)
        move = friendly.bot_move(seat, random) if by_bots else random.choice(friendly.moves(seat))
        yield (friendly := friendly.play(seat, friendly.version(seat), move, random))


def with_other_secrets(deal, reader, random):
    """The same deal as far as this reader can tell, with every card that they cannot see somewhere else."""
    if hasattr(deal, "rows"):
        return replace(deal, rows={seat: _row_with_other_secrets(row, random) for seat, row in deal.rows.items()})
    start, end = deal.record.deal, deal.record.end
    drawn = end.view(0).drawn
    hands = [hand for place, hand in enumerate(end.hands) if place ^ deal.dealer != reader]
    hidden = [card for cards in (*hands, end.stock) for card in cards if card != drawn]
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def swapped(table):
        hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in table.hands)
        return table._replace(hands=hands, stock=tuple(swap.get(card, card) for card in table.stock))

    return replace(deal, record=Record(swapped(start), deal.record.moves, swapped(end)))


def _row_with_other_secrets(row, random):
    unseen = [index for index in range(9) if index + 1 not in row.run.flips[: row.turned]]
    moved = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    return replace(row, cards=tuple(row.cards[moved.get(index, index)] for index in range(9)))


@pytest.mark.parametrize(("game", "rules", "seats"), TABLES)
def test_states_that_differ_only_in_hidden_cards_look_the_same(game, rules, seats):
    random, changed = Random(1), 0
    for seed in range(2):
        for friendly in states(game, rules, seats, seed):
            bout = friendly.bout
            for reader in (None, 0, 1):
                other = replace(bout, deal=with_other_secrets(bout.deal, reader, random))
                changed += other != bout
                assert json.dumps(other.view(reader)) == json.dumps(bout.view(reader))
                assert bout.deal.seed not in json.dumps(bout.view(reader))
    assert changed > 50


@pytest.mark.parametrize(("game", "rules", "seats"), TABLES)
def test_a_match_survives_json_and_every_deal_passes_validate(game, rules, seats):
    for seed in range(3):
        commitments = {}
        for friendly in states(game, rules, seats, seed, by_bots=seed > 0):
            assert Friendly.read(json.loads(json.dumps(friendly.as_data()))) == friendly
            commitments[friendly.view(None)["commitment"]] = None
        deals = [data for _kind, data in friendly.entries if "seed" in data]
        assert [digest(data["seed"]) for data in deals] == list(commitments)
        for data, commitment in zip(deals, commitments, strict=True):
            GAMES[game].validate({**data, "commitment": commitment}, {})
            for wrong, code in [({"seed": "other"}, "wrong_seed"), ({"commitment": "00"}, "wrong_commitment")]:
                with pytest.raises(Illegal, match=code):
                    GAMES[game].validate({**data, **wrong}, {})
        assert friendly.view(0)["result"]["winner"] == friendly.match.result.winner is not None


@pytest.mark.parametrize(("game", "rules", "seats"), TABLES)
def test_a_version_changes_exactly_when_the_seat_moved_or_its_moves_or_the_deal_changed(game, rules, seats):
    played = [friendly.bout for friendly in states(game, rules, seats, 5)]
    for before, after in zip(played, played[1:], strict=False):  # noqa: RUF007
        for seat in range(seats):
            is_news = before.moves(seat) != after.moves(seat) or before.deal.seed != after.deal.seed
            assert (before.versions[seat] != after.versions[seat]) == (is_news or before.sent[seat] != after.sent[seat])


def test_the_deals_are_in_the_order_of_the_published_hashes():
    *_, last = states("moemoe", {"dealer_turns": 1}, 2, 0)
    hand = last.entries[1][1]
    order = sorted((card.id for card in STAND_IN.cards), key=lambda card: digest(f"{hand['seed']}:{card}"))
    assert [*hand["hands"][0], *hand["hands"][1], *hand["field"], *hand["stock"]] == order
    *_, last = states("ikki", {}, 3, 0)
    rows = last.entries[0][1]
    assert rows["plays"][2]["row"] == sorted(range(1, 10), key=lambda card: digest(f"{rows['seed']}:2:{card}"))


def test_a_repeat_changes_nothing_and_other_old_or_unoffered_moves_are_refused():
    random = Random(0)
    start = Friendly.begin("ikki", {}, 2, random)
    version, (move, other, *_) = start.version(0), start.moves(0)
    after = start.play(0, version, move, random)
    assert after.play(0, version, move, random) is after
    with pytest.raises(Illegal, match="old_version"):
        after.play(0, version, other, random)
    with pytest.raises(Illegal, match="not_offered"):
        after.play(1, after.version(1), NEXT, random)


def test_no_card_is_turned_until_everybody_has_staked():
    random = Random(0)
    friendly = Friendly.begin("ikki", {}, 2, random)
    friendly = friendly.play(0, friendly.version(0), {"side": "left", "stake": 2}, random)
    assert (friendly.moves(0), friendly.view(1)["table"]["rows"][0]["step"]) == ([], "wait")
    friendly = friendly.play(1, friendly.version(1), {"side": "right", "stake": 1}, random)
    assert friendly.moves(0) == friendly.moves(1) == [{"flip": 5}]


@pytest.mark.parametrize(("choice", "flips", "score"), [("use", [5, 9, 1, 8, 2, 9], 20), ("keep", [5, 9], 39)])
def test_the_hyper_card_is_the_players_choice(choice, flips, score):
    row = LiveRow((2, 9, 4, 7, 1, 3, 6, 8, 5), (1, 2)).play({"side": "right", "stake": 2})
    while moves := row.moves():
        row = row.play({"hyper": choice} if row.step == "hyper" else moves[0])
    seen = row.view(must_wait=False)
    assert ([flip["position"] for flip in seen["flips"]], seen["score"]) == (flips, score)
