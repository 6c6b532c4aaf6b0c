"""Players from a file: every row or none. A preview is the same write, taken back."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from scoring.spreadsheets.players import Lengths, Listed
from scoring.spreadsheets.record import composed
from tournament.announcement.models import LONGEST_ANSWER
from tournament.announcement.services.answers import import_answers
from tournament.models import Match, Player, Slot, Stage, Tournament
from tournament.services import layout, players, regrouping, stages
from tournament.services.players import Entrant
from tournament.services.writing import Author, Downstream, Refused, Write, writing

LENGTHS = Lengths(name=players.LONGEST_NAME, note=players.LONGEST_NOTE, group=40, answer=LONGEST_ANSWER)


class Verdict(models.TextChoices):
    NEW = "new", pgettext_lazy("import", "New")
    CHANGED = "changed", pgettext_lazy("import", "Changed")
    SAME = "same", pgettext_lazy("import", "Already in")


@dataclass(frozen=True)
class Outcome:
    listed: Listed
    verdict: Verdict

    @property
    def is_written(self) -> bool:
        return self.verdict is not Verdict.SAME


@dataclass(frozen=True)
class Report:
    outcomes: list[Outcome]
    # Each stage as the import leaves it, with its number of groups.
    stages: list[tuple[str, int]]
    # The draw was at random, and now follows the file's seeds.
    is_newly_seeded: bool = False
    # The file has seeds but no groups, and the groups that were made by hand stay.
    keeps_groups_by_hand: bool = False
    # Somebody's matches change, in a draw that had been fixed.
    remakes_fixed_draw: bool = False
    # How many players the event is left with.
    players: int = 0


def import_players(event: Tournament, by: Author, listed: Sequence[Listed], *, preview: bool = False) -> Report:
    """Adds the new names, and gives known ones the file's notes, seeds, groups and answers. Nobody is removed."""
    with writing(event, by, "players_imported") as write:
        known, matches = _by_name(write.tournament), Match.objects.of(write.tournament)
        fixed_match = matches.first() if write.tournament.has_fixed_draw() and not write.tournament.is_begun() else None
        changed = _set_notes(listed, known)
        newcomers = [Entrant(each.name, each.note) for each in listed if each.name not in known]
        _add(write, newcomers)
        reseeded = _set_seeds(write, listed)
        seeded = _follow_seeds(write, listed, has_news=bool(newcomers or reseeded))
        changed |= reseeded | seeded | _set_groups(write, listed) | _set_answers(write, listed)
        outcomes = [Outcome(each, _verdict(each.name in known, each.name in changed)) for each in listed]
        now = list(write.tournament.stages.all())
        has_only_seeds = any(each.seed for each in listed) and not any(each.group for each in listed)
        report = Report(
            outcomes,
            [(str(stage), stage.group_count) for stage in now],
            is_newly_seeded=bool(seeded),
            keeps_groups_by_hand=has_only_seeds and now[0].draw == Stage.Draw.BY_HAND and now[0].group_count > 1,
            remakes_fixed_draw=fixed_match is not None and not matches.filter(pk=fixed_match.pk).exists(),
            players=write.tournament.players.filter(status=Player.Status.ACTIVE).count(),
        )
        written = sum(outcome.is_written for outcome in outcomes)
        write.note(count=written)
        write.is_discarded = preview or not written
    return report


def _verdict(is_known: bool, is_changed: bool) -> Verdict:
    if not is_known:
        return Verdict.NEW
    return Verdict.CHANGED if is_changed else Verdict.SAME


def _by_name(event: Tournament) -> dict[str, Player]:
    return {composed(player.name): player for player in event.players.all()}


def _add(write: Write, entrants: Sequence[Entrant]) -> None:
    if entrants:
        # A write of its own inside ours. It gets a copy of the event, whose revision it moves on.
        players.add_players(copy(write.tournament), write.by, entrants)


def _set_notes(listed: Sequence[Listed], known: Mapping[str, Player]) -> set[str]:
    notes = {each.name: each.note for each in listed if each.note and each.name in known}
    changed = {name for name, note in notes.items() if note != composed(known[name].note)}
    for name in changed:
        known[name].note = notes[name]
    Player.objects.bulk_update([known[name] for name in changed], ["note"], batch_size=200)
    return changed


def _set_answers(write: Write, listed: Sequence[Listed]) -> set[str]:
    if not any(each.answers for each in listed):
        return set()
    known = _by_name(write.tournament)
    changed = import_answers(write, {known[each.name]: dict(each.answers) for each in listed if each.answers})
    return {each.name for each in listed if known[each.name] in changed}


def _set_seeds(write: Write, listed: Sequence[Listed]) -> set[str]:
    """The listed players trade the seeds that they hold, so that anyone else keeps theirs."""
    if not any(each.seed for each in listed):
        return set()
    known = _by_name(write.tournament)
    seeds = zip(listed, sorted(known[each.name].seed for each in listed), strict=True)
    moves = {each.name: seed for each, seed in seeds if known[each.name].seed != seed}
    if moves:
        _refuse_after_play(write, _("Play has begun, so the seeds cannot change. Leave the seed column out."))
        for name, seed in moves.items():
            known[name].seed = seed
        Player.objects.bulk_update([known[name] for name in moves], ["seed"], batch_size=200)
        layout.lay_out(write)
    return set(moves)


def _follow_seeds(write: Write, listed: Sequence[Listed], *, has_news: bool) -> set[str]:
    """A random draw would ignore the file's seeds, so it becomes a seeded one. Returns whom that changes."""
    seeded = {each.name for each in listed if each.seed}
    # The event's own export has seeds and groups, and must import as no change.
    if not seeded or (any(each.group for each in listed) and not has_news) or _is_in_play(write):
        return set()
    if not write.tournament.stages.filter(number=1, draw=Stage.Draw.RANDOM).update(draw=Stage.Draw.SEEDED):
        return set()
    layout.lay_out(write)
    return set() if any(each.group for each in listed) else seeded


def _set_groups(write: Write, listed: Sequence[Listed]) -> set[str]:
    """The first stage gets the groups that the file names, and any that still hold somebody else."""
    first = write.tournament.stages.all()[0]
    groups = list(first.groups.all())
    # "Group A" in the file is the group whose name is "A".
    names = {label: group.name for group in groups for label in (str(group), group.name)}
    wanted = {each.name: names.get(each.group, each.group) for each in listed if each.group}
    slots = Slot.objects.filter(group__stage=first).values_list("player__name", "group__name")
    present = {composed(player): group for player, group in slots}
    moved = {name for name in wanted if present.get(name, wanted[name]) != wanted[name]}
    if moved:
        _refuse_after_play(write, _("Play has begun, so the groups cannot change. Leave the group column out."))
        _regroup(write, first, wanted | {name: group for name, group in present.items() if name not in wanted})
    elif wanted and not _is_in_play(write):
        # The draw happened to agree with the file, and must go on doing so when somebody joins.
        write.tournament.stages.filter(pk=first.pk).update(draw=Stage.Draw.BY_HAND)
    return moved


def _regroup(write: Write, first: Stage, groups: Mapping[str, str]) -> None:
    names = _in_order(list(dict.fromkeys(groups.values())))
    first.group_count, first.draw = len(names), Stage.Draw.BY_HAND
    stages.save_stage(first)
    known = _by_name(write.tournament)
    layout.lay_out(write, by_hand={known[player].pk: names.index(group) + 1 for player, group in groups.items()})
    for number, name in enumerate(names, 1):
        first.groups.filter(number=number).update(name=name)
    regrouping.check_sizes(write.tournament)


def _in_order(names: list[str]) -> list[str]:
    """Names such as A, B or 2組, 10組 in their own order; others as they come."""
    if all(len(re.findall("[A-Z]{1,2}(?![a-z])|[0-9]+", name)) == 1 for name in names):
        return sorted(names, key=lambda name: (len(name), name))
    return names


def _refuse_after_play(write: Write, message: str) -> None:
    if _is_in_play(write):
        raise Refused(message)


def _is_in_play(write: Write) -> bool:
    """Also when the sheets are blank, if the organiser has chosen to keep the matches that are at their tables."""
    event = write.tournament
    return event.is_begun() or (write.by.downstream is Downstream.KEEP and bool(write.spared(Match.objects.of(event))))
