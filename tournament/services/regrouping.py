"""Laying an event out again when the number of its first groups may have changed."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from django.db.models import Count
from django.utils.translation import gettext as _

from tournament.models import Group, Player, Stage, Tournament
from tournament.services import layout
from tournament.services.remembering import Memory
from tournament.services.writing import Refused, Write

# Groups that go by colours, as in the first championship, go on doing so when there are more of them.
_COLOURS = [f"{colour}組" for colour in "黒銀金白紅青緑紫黄桃橙藍茶空朱紺"]


def lay_out(write: Write, by_hand: Mapping[int, int]) -> None:
    """Group names are kept, and so are groups made by hand, as far as their new number allows."""
    first = write.tournament.stages.get(number=1)
    before = list(first.groups.all())
    if len(before) == first.group_count:
        layout.lay_out(write, by_hand=by_hand)
        return
    memory = Memory.of(write.tournament)
    memory.note_groups(before)
    memory.save(write.tournament)
    players = list(write.tournament.players.filter(status=Player.Status.ACTIVE).values_list("pk", flat=True))
    layout.lay_out(write, by_hand=_evened_out(players, by_hand, first.group_count))
    _name_groups(list(first.groups.all()), before, memory.group_names)


def _evened_out(players: Sequence[int], by_hand: Mapping[int, int], groups: int) -> dict[int, int]:
    """Moves as few players as gives groups of even size, and the lowest seeds first."""
    members: dict[int, list[int]] = {number: [] for number in range(1, groups + 1)}
    homeless: list[int] = []
    for player in players:
        members.get(by_hand.get(player, 0), homeless).append(player)
    for player in homeless:
        min(members.values(), key=len).append(player)
    while len(largest := max(members.values(), key=len)) - len(smallest := min(members.values(), key=len)) > 1:
        smallest.append(largest.pop())
    return {player: number for number, group in members.items() for player in group}


def _name_groups(groups: Sequence[Group], before: Sequence[Group], remembered: Mapping[int, str]) -> None:
    if len(groups) == 1:
        Group.objects.filter(pk=groups[0].pk).update(name=Group.letter(1))
        return
    named = [group for group in before if len(before) > 1 or group.name != Group.letter(1)]
    taken = {group.name for group in named}
    fresh = groups[len(named) :]
    colours = _COLOURS if (known := taken or set(remembered.values())) and known <= set(_COLOURS) else []
    if len(groups) > len(colours) > 0:
        # Too few to go round, so all take letters.
        fresh, taken, colours, remembered = groups, set(), [], {}
    for group in fresh:
        spare = (name for name in chain(colours, map(Group.letter, count(group.number))) if name not in taken)
        name = remembered.get(group.number)
        group.name = name if name and name not in taken else next(spare)
        taken.add(group.name)
    Group.objects.bulk_update(fresh, ["name"], batch_size=200)


def check_sizes(event: Tournament) -> None:
    """Where there are players enough, but the organiser left one group short, name that group."""
    first = event.stages.get(number=1)
    sizes = {group: group.size for group in first.groups.annotate(size=Count("slots")).order_by("number")}
    short = next((group for group in sizes if sizes[group] < 2), None)
    if short and first.draw == Stage.Draw.BY_HAND and sum(sizes.values()) >= 2 * len(sizes):
        message = _("Every group needs two players or more, and “%(group)s” would have %(players)d.")
        raise Refused(message % {"group": short, "players": sizes[short]})
    layout.check_sizes(event)
