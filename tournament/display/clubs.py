"""Where the draw has players of one club together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tournament.formats import clubs as club_draw
from tournament.models import Group, Match, Player, Seat, Stage


@dataclass(frozen=True)
class Together:
    where: str
    players: list[Player]
    # A new draw would do better, as after one by hand or one that was fixed before the clubs were entered.
    is_avoidable: bool


def clubmates_together(stage: Stage) -> list[Together] | None:
    """In a group, where there are several, and in a match of the first round. None if nobody has a club.

    Prefetch the slots of its groups, with their players.
    """
    members = {group: [slot.player for slot in group.slots.all() if slot.player] for group in stage.groups.all()}
    if not any(player.club for players in members.values() for player in players):
        return None
    found = [*_together({str(group): players for group, players in members.items()})] if len(members) > 1 else []
    if not stage.shape.is_round_robin:
        for group, tables in _first_round(stage).items():
            found += _together(tables, _could_do_better(stage, members[group]) if stage.shape.is_bracket else None)
    return found


def _first_round(stage: Stage) -> dict[Group, dict[str, list[Player]]]:
    matches = Match.objects.current().filter(group__stage=stage, round=1).exclude(status=Match.Status.BYE)
    tables: dict[Group, dict[str, list[Player]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(match__in=matches).select_related("match__group__stage", "player")
    for seat in seats.order_by("match__number", "index"):
        tables[seat.match.group][seat.match.label] += [seat.player] if seat.player else []
    return tables


def _together(places: dict[str, list[Player]], is_avoidable: bool | None = None) -> Iterator[Together]:
    """Unless told, it takes a club to be badly spread if some other place has two fewer of it."""
    counts = {where: Counter(player.club_key for player in players) for where, players in places.items()}
    for where, players in places.items():
        for club, count in counts[where].items():
            if club and count > 1:
                has_room = any(other[club] < count - 1 for other in counts.values())
                mates = [player for player in players if player.club_key == club]
                yield Together(where, mates, has_room if is_avoidable is None else is_avoidable)


def _could_do_better(stage: Stage, players: Sequence[Player]) -> bool:
    clubs = {index: player.club_key for index, player in enumerate(players) if player.club_key}
    drawn = list(range(len(players)))
    return club_draw.within_group(drawn, clubs, stage.shape, stage.options, stage.draw != Stage.Draw.RANDOM) != drawn
