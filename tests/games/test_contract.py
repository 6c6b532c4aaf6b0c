"""What the rest of the project relies on, for every game in the registry and every size of table that it seats."""

import json
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from games.contract import TableMatch
from games.errors import RuleError
from games.pace import pace_for
from games.registry import GAMES
from games.result import Ending, places_by
from scoring.fold import Kind, fold
from scoring.games import scorer_for
from scoring.models import Entry
from scoring.writing import MOST_ENTRIES
from tests.events import make_event, match_of, write
from tests.junk import spoiled
from tournament.display.statistics import highlights
from tournament.outlines import OUTLINES

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
WITH_HANDS = [game for game in GAMES.values() if scorer_for(game.key).has_hands]


def tables_of(games):
    tables = [pytest.param(game, seats, id=f"{game.key}-{seats}") for game in games for seats in game.seats]
    return pytest.mark.parametrize(("game", "seats"), tables)


every_table, every_table_with_hands = tables_of(GAMES.values()), tables_of(WITH_HANDS)


def start(game, seats, needs_winner=True):
    return game.start(game.read_rules({}), seats, needs_winner, {})


def playout(game, seats, seed):
    """Each entry of a random match, as it comes back from the database, and the match before it."""
    match, random, steps = start(game, seats), Random(seed), []
    while not match.result:
        kind, data = game.random_entry(match, random)
        steps.append((match, Entry(number=len(steps) + 1, kind=kind, data=json.loads(json.dumps(data)))))
        match = match.record(kind, data)
        assert len(steps) < MOST_ENTRIES
    return steps, match


@every_game
def test_house_rules_are_json_and_reading_them_again_changes_nothing(game):
    rules = game.read_rules({})
    assert game.read_rules(json.loads(json.dumps(rules))) == rules
    for bad in ({"no_such_rule": 1}, *({name: ["x"]} for name in rules)):
        with pytest.raises(RuleError):
            game.read_rules(bad)


@every_table_with_hands
def test_random_play_ends_with_one_winner_and_a_value_for_each_seat(game, seats):
    for seed in range(5):
        _, match = playout(game, seats, seed)
        result = match.result
        assert result.winner is not None
        assert not match.is_level
        assert result.places == places_by([-place for place in result.places])
        assert (result.scores, set(result.tallies)) == (match.scores, set(game.tallies))
        assert {len(column) for column in (result.places, result.scores, *result.tallies.values())} == {seats}


@every_table_with_hands
def test_a_match_depends_on_nothing_but_its_entries(game, seats):
    steps, match = playout(game, seats, seed=1)
    reading = fold(start(game, seats), [entry for _, entry in steps])
    assert [line.before.match for line in reading.lines] == [before for before, _ in steps]
    assert reading.state.result == match.result == playout(game, seats, seed=1)[1].result


@every_table_with_hands
def test_a_finished_match_takes_no_more_play_but_can_be_given_by_its_totals(game, seats):
    steps, match = playout(game, seats, seed=2)
    last = steps[-1][1]
    with pytest.raises(RuleError, match="match_over"):
        match.record(last.kind, last.data)
    again = start(game, seats).with_totals(match.scores, match.result.places).result
    assert (again.scores, again.places) == (match.scores, match.result.places)


@every_table_with_hands
def test_stopping_before_any_play_is_a_draw_unless_a_winner_is_needed(game, seats):
    drawn = start(game, seats, needs_winner=False).stop_now().result
    assert (drawn.is_draw, drawn.ending) == (True, Ending.TIME)
    assert start(game, seats).stop_now().is_level
    entries = [Entry(number=1, kind=Kind.STOP), Entry(number=2, kind=Kind.DECISION, data={"winner": 1})]
    assert fold(start(game, seats), entries).state.result.winner == 1


@every_table
def test_the_others_play_on_without_an_absent_player_until_one_is_left(game, seats):
    assert seats == 2 or isinstance(start(game, seats), TableMatch)
    leaving = [Entry(number=seat, kind=Kind.FORFEIT, data={"absent": [seat]}) for seat in range(1, seats)]
    *earlier, last = (line.after.result for line in fold(start(game, seats), leaving).lines)
    assert earlier == [None] * (seats - 2)
    assert (last.winner, last.ending) == (0, Ending.FORFEIT)


@every_table_with_hands
def test_junk_in_an_entry_is_refused_with_a_sentence_in_both_languages(game, seats):
    random, refusals = Random(3), []
    for before, entry in playout(game, seats, seed=3)[0][:3] * 30:
        data = spoiled(entry.data, random)
        try:
            before.record(entry.kind, data if isinstance(data, dict) else {})
        except RuleError as error:
            refusals.append(error)
    assert refusals
    for error in refusals:
        with translation.override("ja"):
            japanese = scorer_for(game.key).explain(error)
        assert japanese != scorer_for(game.key).explain(error)


@every_game
def test_the_site_has_a_field_for_each_rule_a_name_for_each_tally_and_presets_that_work(game):
    scorer, rules = scorer_for(game.key), game.read_rules({})
    assert set(scorer.rules_form.base_fields) == set(rules)
    assert scorer.rules_form(rules).is_valid()
    assert set(game.tallies) <= set(scorer.terms)
    assert str(scorer.name) in render_to_string(scorer.templates["rules"], scorer.rules_context(rules))
    assert pace_for(game.key).length_rule in (rules if scorer.has_hands else [""])
    for preset in scorer.presets:
        assert preset.outline in OUTLINES
        assert preset.final_rules.items() <= game.read_rules(preset.rules | preset.final_rules).items()


@pytest.mark.parametrize("game", WITH_HANDS, ids=lambda game: game.key)
def test_the_referee_and_the_public_can_read_a_random_match_from_start_to_end(game, owner, desk):
    event = make_event(["Aoi", "Ren"], game=game.key, owner=owner, slug="cup")
    match = match_of(event)
    page = f"/referee/cup/matches/{match.pk}/"
    assert "Aoi" in desk.get(page).text
    steps, played = playout(game, 2, seed=4)
    for _, entry in steps:
        write(match, entry.kind, **entry.data)
    assert match.sheet.scores == list(played.scores)
    assert highlights(event)
    for address in (page, f"/t/cup/matches/{match.pk}/"):
        assert f'<span class="total">{played.scores[0]}</span>' in desk.get(address).text
