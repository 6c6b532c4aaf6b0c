"""Building a stage's groups, slots and matches from its settings."""

from collections.abc import Mapping, Sequence

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.formats import apart, clubs, seeding, swiss
from tournament.formats.fixtures import Fixture, Position
from tournament.formats.league import MOST_MATCHES as MOST_MATCHES
from tournament.models import Adjustment, Group, Match, Player, Slot, Stage, Tournament
from tournament.services import progress
from tournament.services.fixtures import clubs_by_position, create_matches
from tournament.services.writing import Refused, Write


def lay_out(write: Write, first: int = 1, by_hand: Mapping[int, int] | None = None) -> None:
    """Build stage `first` and all after it afresh. `by_hand` gives a group number for each player's key."""
    event = Tournament.objects.prefetch_related("stages").get(pk=write.tournament.pk)
    stages = [stage for stage in event.stages.all() if stage.number >= first]
    by_hand = by_hand or current_groups(event)
    clear(stages)
    Tournament.objects.filter(pk=event.pk).update(champion=None)
    for stage in stages:
        _build(stage, by_hand)
    earlier = [stage for stage in event.stages.all() if stage.number < max(2, first) and not stage.is_consolation]
    progress.after_groups(write, earlier[-1].groups.all())


def lay_out_consolation(write: Write, stage: Stage) -> None:
    """No later stage depends on it, so they are left alone, even if they have begun."""
    clear([stage])
    _build(stage, {})
    settle_around(write, stage.number)


def settle_around(write: Write, number: int) -> None:
    """When the consolation stage with this number has been built or removed: fill it, and see if the event is over."""
    stages = list(write.tournament.stages.all())
    for stage in (stages[number - 2], stages[-1]):
        progress.after_groups(write, stage.groups.all())


def resize_after(write: Write, stage: Stage) -> None:
    """Fit the later stages to a stage whose groups have grown or shrunk, while they have not begun."""
    later = write.tournament.stages.filter(number__gt=stage.number)
    if stage.is_consolation or not later or any(each.is_begun() for each in later):
        return
    stage = write.stage(stage)
    is_resized = any(
        Slot.objects.filter(group__stage=each).count() != sum(map(len, _members(each, stage)))
        for each in filter(None, (stage.neighbour(+1), stage.consolation))
    )
    if is_resized and not write.spared(Match.objects.filter(group__stage__in=later)):
        lay_out(write, stage.number + 1)


def check_sizes(event: Tournament) -> None:
    """Refuse settings that leave a group without a match, unless the event is still waiting for its players."""
    groups = Group.objects.filter(stage__tournament=event).annotate(size=Count("slots"))
    if event.players.count() > 1 and (short := groups.filter(size__lt=2).select_related("stage").first()):
        stage = short.stage
        values = {
            "stage": stage,
            "players": Slot.objects.filter(group__stage=stage).count(),
            "groups": stage.group_count,
        }
        message = _("“%(stage)s” needs two players or more in each of its %(groups)d group(s). It has %(players)d.")
        raise Refused(message % values)


def current_groups(event: Tournament) -> dict[int, int]:
    slots = Slot.objects.filter(group__stage__tournament=event, group__stage__number=1)
    return dict(slots.values_list("player", "group__number"))


def clear(stages: Sequence[Stage]) -> None:
    for stage in stages:
        if stage.timed_round() and not stage.groups.filter(matches__sheet__is_begun=True).exists():
            raise Refused(_("The round clock is running. If play has not really begun, clear it on the desk first."))
        if stage.is_begun():
            raise Refused(_("Play has begun in “%s”, so its groups and matches can no longer change.") % stage)
    # Deleting a sheet deletes its match.
    Sheet.objects.filter(match__group__stage__in=stages).delete()
    Slot.objects.filter(group__stage__in=stages).delete()


def _build(stage: Stage, by_hand: Mapping[int, int]) -> None:
    groups = _groups(stage)
    before = stage.neighbour(-1)
    members = _members(stage, before) if before else _entrants(stage, by_hand)
    _check_length(stage, members)
    for group, slots in zip(groups, members, strict=True):
        for position, slot in enumerate(slots, 1):
            slot.group, slot.position = group, position
    Slot.objects.bulk_create(slot for slots in members for slot in slots)
    is_sitting_out = not before and stage.allows_sitting_out
    away = set(stage.sit_outs.filter(round=1).values_list("player", flat=True) if is_sitting_out else ())
    plans = [_fixtures(stage, slots, away) if len(slots) > 1 else [] for slots in members]
    create_matches(stage, list(zip(groups, members, plans, strict=True)))


def _fixtures(stage: Stage, slots: Sequence[Slot], sitting_out: set[int]) -> list[Fixture]:
    if not stage.shape.is_paired_by_round:
        return stage.shape.fixtures(len(slots), stage.options)
    playing = [slot for slot in slots if slot.player_id not in sitting_out]
    positions = [slot.position for slot in (playing if len(playing) > 1 else slots)]
    return [Fixture(1, tuple(map(Position, table))) for table in swiss.first_round(positions, clubs_by_position(slots))]


def _check_length(stage: Stage, members: list[list[Slot]]) -> None:
    pairs = sum(len(slots) * (len(slots) - 1) // 2 for slots in members)
    if stage.shape.is_round_robin and pairs * stage.legs > MOST_MATCHES:
        message = _("“%(stage)s” would have more than %(most)d matches. Use more groups.")
        raise Refused(message % {"stage": stage, "most": MOST_MATCHES})


def _groups(stage: Stage) -> list[Group]:
    """Groups outlive a new layout, and with them their names and their referees' links."""
    spare = stage.groups.filter(number__gt=stage.group_count)
    if spare.exists():
        Adjustment.objects.filter(group__in=spare).update(group=stage.groups.get(number=1))
        spare.delete()
    stage.groups.update(uneven_accepted=False, is_settled=False)
    stage.lots.all().delete()
    missing = range(stage.groups.count() + 1, stage.group_count + 1)
    Group.objects.bulk_create(Group(stage=stage, number=number, name=Group.letter(number)) for number in missing)
    return list(stage.groups.all())


def _entrants(stage: Stage, by_hand: Mapping[int, int]) -> list[list[Slot]]:
    players = list(stage.tournament.players.filter(status=Player.Status.ACTIVE))
    order = seeding.shuffled(players, stage.draw_seed) if stage.draw == Stage.Draw.RANDOM else players
    if stage.draw == Stage.Draw.BY_HAND:
        members = _as_chosen(players, by_hand, stage.group_count)
    else:
        members = seeding.snake(order, stage.group_count)
    if any(player.club for player in players):
        members = _with_clubs_apart(stage, order, members)
    return [[Slot(player=player) for player in group] for group in members]


def _with_clubs_apart(stage: Stage, order: list[Player], members: list[list[Player]]) -> list[list[Player]]:
    """Groups that were filled by hand keep their players."""
    ranks = {player: rank for rank, player in enumerate(order)}
    keys = {rank: player.club_key for player, rank in ranks.items() if player.club_key}
    groups = [[ranks[player] for player in group] for group in members]
    if stage.draw != Stage.Draw.BY_HAND:
        groups = clubs.across_groups(groups, keys)
    is_seeded = stage.draw != Stage.Draw.RANDOM
    parted = (clubs.within_group(group, keys, stage.shape, stage.options, is_seeded) for group in groups)
    return [[order[rank] for rank in group] for group in parted]


def _as_chosen(players: list[Player], by_hand: Mapping[int, int], groups: int) -> list[list[Player]]:
    """Whoever has no group yet joins the smallest."""
    members = [[player for player in players if by_hand.get(player.pk) == number] for number in range(1, groups + 1)]
    for player in players:
        if not 1 <= by_hand.get(player.pk, 0) <= groups:
            min(members, key=len).append(player)
    return members


def _members(stage: Stage, before: Stage) -> list[list[Slot]]:
    if not stage.is_consolation:
        return _qualifiers(stage, before)
    staying = Slot.objects.filter(group__stage=before, departure="").count()
    size = staying - sum(map(len, _qualifiers(before.neighbour(+1) or stage, before)))
    return seeding.snake([Slot(source_rank=seed) for seed in range(1, size + 1)], stage.group_count)


def _qualifiers(stage: Stage, before: Stage) -> list[list[Slot]]:
    staying = before.groups.annotate(size=Count("slots", filter=Q(slots__departure=""))).order_by("number")
    sizes = {group: group.size for group in staying}
    ranks = range(1, min(before.advance, max(sizes.values())) + 1)
    tiers = [[Slot(source_group=group, source_rank=rank) for group in sizes if sizes[group] >= rank] for rank in ranks]
    wildcards = min(before.wildcards, sum(size > before.advance for size in sizes.values()))
    tiers.append([Slot(source_rank=rank) for rank in range(1, wildcards + 1)])
    slots = [slot for tier in tiers for slot in tier]
    if stage.shape.is_bracket and stage.group_count == 1 and len(sizes) > 1:
        seeds = seeding.spread_over_bracket([[slot.source_group for slot in tier] for tier in tiers])
        dealt = [sorted(range(len(slots)), key=seeds.__getitem__)]
    else:
        dealt = seeding.spread_over_groups([slot.source_group for slot in slots], stage.group_count)
    if stage.fixture_version > 1 and len(sizes) > 1:
        origins = {index: slot.source_group for index, slot in enumerate(slots) if slot.source_group}
        bands = {index: slot.source_group and slot.source_rank for index, slot in enumerate(slots)}
        dealt = apart.in_stage(dealt, origins, bands, stage.shape.is_bracket)
    return [[slots[index] for index in group] for group in dealt]
