"""The report's own sentences. Each is a whole message, so that Japanese can put it in its own way."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.result import GAMES_WON, Ending
from scoring.league import plain_number
from scoring.wording import listed
from tournament.formats.fixtures import Part
from tournament.models import Match, Player, Seat, Stage, Tournament
from tournament.placings import Placing, Winner
from tournament.standings import Standing

# More than this many are counted, and not named.
_MOST_NAMED = 8


def paragraph(sentences: Iterable[str]) -> str:
    two = pgettext("two sentences", "%(first)s %(second)s")
    text = ""
    for sentence in sentences:
        text = two % {"first": text, "second": sentence} if text else sentence
    return text


def named(players: Sequence[Player | Seat]) -> str:
    """Such as "A, B and C". Japanese gives each a title."""
    names = [pgettext("a player in a report", "%(name)s") % {"name": player} for player in players]
    if len(names) < 2:
        return "".join(names)
    return pgettext("players in a report", "%(some)s and %(last)s") % {"some": listed(names[:-1]), "last": names[-1]}


def headline(winners: Sequence[Winner], has_results: bool, is_over: bool) -> str:
    if len(winners) == 1 and winners[0].group is None:
        return _("%(name)s takes the title") % {"name": winners[0].player}
    if 0 < len(winners) <= 3:
        return _("Group titles for %(names)s") % {"names": named([winner.player for winner in winners])}
    if winners:
        return _("%(count)d group winners are crowned") % {"count": len(winners)}
    if is_over:
        return _("How it went")
    return _("The story so far") if has_results else _("Before the first match")


def the_field(event: Tournament, players: int, played: int, is_over: bool) -> Iterator[str]:
    values = {"event": event, "players": players, "played": played}
    if is_over:
        yield (
            ngettext(
                "%(event)s brought together %(players)d players, and was decided in %(played)d match.",
                "%(event)s brought together %(players)d players, and was decided over %(played)d matches.",
                played,
            )
            % values
        )
    elif played:
        yield (
            ngettext(
                "%(event)s is under way, with %(players)d players and %(played)d match finished.",
                "%(event)s is under way, with %(players)d players and %(played)d matches finished.",
                played,
            )
            % values
        )
    elif players:
        yield (
            ngettext(
                "%(players)d player has entered %(event)s.", "%(players)d players have entered %(event)s.", players
            )
            % values
        )
    if not is_over:
        yield _("This report grows as the results come in.")


def the_champion(champion: Player, road: Sequence[Match]) -> Iterator[str]:
    """`road` is their finished matches."""
    results = [
        (match.sheet.result, seat.index) for match in road for seat in match.seats.all() if seat.player == champion
    ]
    won = sum(result.winner == seat for result, seat in results if result)
    drawn = sum(result.is_draw and result.places[seat] == 1 for result, seat in results if result)
    values = {"name": champion, "won": won, "played": len(road)}
    if len(road) < 2 or not won:
        yield _("The title went to %(name)s.") % values
    elif won == len(road):
        yield _("The title went to %(name)s, with %(won)d wins out of %(played)d.") % values
    elif won + drawn == len(road):
        yield _("The title went to %(name)s, who won %(won)d of %(played)d matches and lost none.") % values
    else:
        yield _("The title went to %(name)s, who won %(won)d of %(played)d matches.") % values


def the_podium(placings: Sequence[Placing]) -> Iterator[str]:
    second, third = ([each.player for each in placings if each.place == place] for place in (2, 3))
    values = {"second": named(second), "third": named(third)}
    if len(second) == 1 and len(third) == 1:
        yield _("%(second)s was the runner-up, and %(third)s came third.") % values
    elif len(second) == 1 and 1 < len(third) <= 4:
        yield _("%(second)s was the runner-up, and %(third)s shared third place.") % values
    elif len(second) == 1:
        yield _("%(second)s was the runner-up.") % values
    elif 1 < len(second) <= 4:
        yield _("%(second)s shared second place.") % values


def a_stage(stage: Stage, standings: Sequence[Standing]) -> Iterator[str]:
    matches = [match for standing in standings for match in standing.matches]
    values = {
        "players": sum(len(standing.players) for standing in standings),
        "groups": len(standings),
        "rounds": max((match.round for match in matches if match.status == Match.Status.FINISHED), default=0),
    }
    if not all(standing.is_complete for standing in standings):
        yield _("This stage is still being played.")
        return
    if len(standings) > 1:
        yield _("%(players)d players competed in %(groups)d groups.") % values
    elif stage.format == Stage.Kind.DOUBLE_ELIMINATION:
        yield _("%(players)d players entered a bracket in which it took two losses to go out.") % values
    elif stage.shape.is_bracket:
        yield _("%(players)d players entered the knockout.") % values
    else:
        yield (
            ngettext(
                "%(players)d players competed in %(rounds)d round.",
                "%(players)d players competed over %(rounds)d rounds.",
                values["rounds"],
            )
            % values
        )


def going_through(next_field: Sequence[Player]) -> Iterator[str]:
    if len(next_field) > _MOST_NAMED:
        yield _("%(count)d of them went through.") % {"count": len(next_field)}
    elif next_field:
        yield _("%(names)s went through.") % {"names": named(next_field)}


def a_group(standing: Standing) -> Iterator[str]:
    if standing.stage.shape.is_bracket:
        if standing.is_settled and standing.finishers and standing.stage.group_count > 1:
            yield _("%(name)s won this bracket.") % {"name": standing.players[standing.finishers[0]]}
        return
    rows = standing.table.rows
    if len(rows) < 2 or not standing.meetings or rows[0].rank == rows[1].rank or rows[0].player in standing.departed:
        return
    first, second = rows[:2]
    values = {"name": standing.players[first.player], "second": standing.players[second.player]}
    counts = {"won": first.won, "points": plain_number(first.points), "gap": plain_number(first.points - second.points)}
    if not standing.is_complete:
        yield _("%(name)s leads the table.") % values
        return
    had_bye = any(meeting.players == (first.player,) for meeting in standing.meetings)
    if first.won == first.played > 1 and not had_bye:
        yield _("%(name)s finished top with %(won)d wins out of %(won)d.") % (values | counts)
    else:
        yield _("%(name)s finished top with a points total of %(points)s.") % (values | counts)
    if len(rows) > 2 and rows[2].rank == second.rank:
        return
    if first.points == second.points:
        yield _("%(second)s was level on points, and came second only on the tie-break.") % values
    elif first.points > second.points:
        yield _("%(second)s was next, %(gap)s behind.") % (values | counts)


def the_last_rounds(matches: Iterable[Match]) -> Iterator[str]:
    """Of a bracket's finished matches: its semi-finals or losers' final, and the match for third place."""
    won = [match for match in matches if match.sheet.places.count(1) == 1 and match.sheet.ending != Ending.FORFEIT]
    if len(semi_finals := [match for match in won if match.steps_left == 1]) == 2:
        names = ("first", "first_loser", "second", "second_loser")
        seats = dict(zip(names, by_place(semi_finals[0]) + by_place(semi_finals[1]), strict=True))
        yield _("In the semi-finals, %(first)s beat %(first_loser)s and %(second)s beat %(second_loser)s.") % seats
        won = [match for match in won if match not in semi_finals]
    for match in won:
        winner, loser = by_place(match)
        values = {"winner": winner, "loser": loser}
        if match.part == Part.THIRD_PLACE:
            yield _("%(winner)s beat %(loser)s for third place.") % values
        elif match.part == Part.LOSERS:
            yield _("%(winner)s came through the losers' bracket, beating %(loser)s in its final.") % values
        elif match.steps_left == 0:
            yield _("%(winner)s beat %(loser)s to reach the grand final unbeaten.") % values
        else:
            yield _("%(winner)s beat %(loser)s to reach the final.") % values


def by_place(match: Match) -> list[Seat]:
    places = match.sheet.places
    return sorted(match.seats.all(), key=lambda seat: places[seat.index] if places else 0)


def verdict(match: Match) -> Iterator[str]:
    """Who won, and how."""
    result = match.sheet.result
    if result is None or match.status != Match.Status.FINISHED:
        return
    first, *rest = by_place(match)
    values = {"winner": first, "others": named(rest), "own": first.score, "other": rest[0].score}
    if result.is_draw:
        level = [seat for seat in (first, *rest) if result.places[seat.index] == 1]
        yield _("%(names)s finished level.") % {"names": named(level)}
    elif result.winner is None:
        yield _("Nobody came to play it.")
    elif result.ending == Ending.FORFEIT:
        yield _("%(winner)s won by a walkover.") % values
    elif result.ending == Ending.DECISION:
        yield _("Play ended level, and the decision went to %(winner)s.") % values
    elif len(rest) > 1 and (games := result.tallies.get(GAMES_WON)):
        values |= {"won": games[first.index], "games": sum(games)}
        yield _("%(winner)s took %(won)d of the %(games)d games, and won the table ahead of %(others)s.") % values
    elif len(rest) > 1:
        yield _("%(winner)s won the table ahead of %(others)s.") % values
    elif games := result.tallies.get(GAMES_WON):
        values |= {"own": games[first.index], "other": games[rest[0].index]}
        yield _("%(winner)s beat %(others)s %(own)d–%(other)d in games.") % values
    elif min(result.scores) < 0:
        yield _("%(winner)s beat %(others)s by %(own)d to %(other)d.") % values
    else:
        yield _("%(winner)s beat %(others)s %(own)d–%(other)d.") % values
    if result.ending == Ending.TIME:
        yield _("The match was stopped when time ran out.")
