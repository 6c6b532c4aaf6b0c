"""The one preview: a write's effects are whatever differs between before and after. No service reports its own."""

from collections.abc import Iterator
from functools import cached_property

from django.utils.translation import gettext as _

from tournament.models import Match
from tournament.services.effects import Effects, Unseating
from tournament.services.snapshots import Snapshot

Status = Match.Status
SEATED = Match.AWAITING_RESULT
ENDED = (Status.REPORTED, Status.FINISHED)


class Comparison:
    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self.before, self.after = before, after
        suspects = before.pairings.unlike(after.pairings) | (after.walkovers - before.walkovers)
        # A match that had no players yet has nothing to lose.
        self.changed = [pk for pk in sorted(suspects) if pk in before.pairings and any(before.pairings[pk].players)]

    def effects(self, can_keep: bool, is_undo: bool = False) -> Effects:
        """Whoever undoes a match's last entry expects the match to reopen."""
        played = [pk for pk in self.changed if pk in self.before.under_way and self._is_upset(pk)]
        # Those that can be kept are the author's choice, and not yet a consequence.
        called_off = [pk for pk in self._called_off if not (can_keep and pk in played)]
        reopened = () if is_undo else self._reopened()
        return Effects(
            unseatings=list(self._unseatings()),
            played=[self.before.title(pk) for pk in played],
            called_off=[self.before.title(pk) for pk in called_off],
            others=[
                *self._redrawn(),
                *self._paired_again(),
                *self._lost_byes(),
                *self._walkovers(),
                *reopened,
                *self._placings(),
            ],
            is_replay=any(map(self._is_reseated, played)),
            can_keep=can_keep and bool(played),
        )

    def removed(self) -> list[int]:
        return [pk for pk in self.before.pairings if pk not in self.after.pairings]

    def reseated_in_play(self) -> dict[int, str]:
        """The matches that now stand in the place of one under way, each with the players of that one."""
        found = {}
        for pk in self.changed:
            if pk in self.before.under_way and self._is_reseated(pk):
                found[pk] = self.before.players(pk)
            elif pk in self.before.under_way and pk not in self.after.pairings:
                found |= dict.fromkeys(self._successors(pk), self.before.players(pk))
        return found

    def called_off_in_play(self) -> dict[int, str]:
        """Matches that people were at, which are now cancelled or gone with nothing in their place."""
        found = {}
        for pk in self.before.under_way.intersection(self.changed):
            was = self.before.pairings[pk]
            is_replaced = any((was.round, player) in self._new_seats for player in was.players)
            is_gone = pk not in self.after.pairings and not is_replaced
            if was.status in SEATED and (is_gone or pk in self._called_off):
                found[pk] = self.before.players(pk)
        return dict(sorted(found.items()))

    def _successors(self, removed: int) -> Iterator[int]:
        was = self.before.pairings[removed]
        for player in was.players:
            pk = self._new_seats.get((was.round, player))
            if pk and set(self.after.pairings[pk].players) != set(was.players):
                yield pk

    @cached_property
    def _new_seats(self) -> dict[tuple[int, int | None], int]:
        new = {pk: self.after.pairings[pk] for pk in self.after.pairings if pk not in self.before.pairings}
        return {(now.round, each): pk for pk, now in new.items() if now.status in SEATED for each in now.players}

    def _is_upset(self, pk: int) -> bool:
        was, now = self.before.pairings[pk], self.after.pairings.get(pk)
        if now is None or now.status == Status.CANCELLED or now.round != was.round:
            return True
        return self._is_reseated(pk) or self._is_forfeited(pk)

    def _is_reseated(self, pk: int) -> bool:
        now = self.after.pairings.get(pk)
        return now is not None and now.players != self.before.pairings[pk].players

    def _is_forfeited(self, pk: int) -> bool:
        is_new = pk in self.after.walkovers and pk not in self.before.walkovers
        return is_new and self.before.pairings[pk].status in SEATED

    @cached_property
    def _called_off(self) -> list[int]:
        """Cancelled, or left without players, as when a final no longer needs playing again."""
        return [
            pk
            for pk in self.changed
            if (now := self.after.pairings.get(pk))
            and (was := self.before.pairings[pk]).status not in (Status.CANCELLED, Status.BYE)
            and (now.status == Status.CANCELLED or (now.status == Status.BYE and all(was.is_fed) and all(was.players)))
        ]

    def _unseatings(self) -> Iterator[Unseating]:
        before, after = self.before, self.after
        moved = set()
        for pk, (group, player) in before.slots.items():
            if player and pk in after.slots and (successor := after.slots[pk][1]) != player:
                moved.add(player)
                yield Unseating(str(before.groups[group]), before.name(player), after.name(successor))
        called_off = set(self._called_off)
        for pk in self.changed:
            was, now = before.pairings[pk], after.pairings.get(pk)
            if now is None or pk in called_off or was.status == Status.PROPOSED:
                continue
            for player, successor, is_fed in zip(was.players, now.players, was.is_fed, strict=True):
                # A seat that follows its slot has been told of with the slot.
                if player and player != successor and (is_fed or player not in moved):
                    yield Unseating(before.where(pk), before.name(player), after.name(successor))

    @cached_property
    def _redrawn_groups(self) -> set[int]:
        return {group for pk, (group, player) in self.before.slots.items() if player and pk not in self.after.slots}

    def _redrawn(self) -> Iterator[str]:
        stages = dict.fromkeys(group.stage for pk, group in self.before.groups.items() if pk in self._redrawn_groups)
        for stage in stages if self.before.has_fixed_draw else ():
            yield _("The draw of “%s” is thrown away. Its open or printed sheets can no longer be used.") % stage

    def _paired_again(self) -> Iterator[str]:
        rounds: dict[tuple[int, int], list[int]] = {}
        for pk in self.changed:
            was = self.before.pairings[pk]
            if pk in self.after.pairings or was.group in self._redrawn_groups:
                continue
            if was.status == Status.PROPOSED and was.is_by_hand:
                yield _("%s was paired by hand, and cannot stand.") % self.before.title(pk)
            elif was.status in SEATED and self.before.has_fixed_draw:
                rounds.setdefault((was.group, was.round), []).append(pk)
        for *others, pk in rounds.values():
            if self.before.pairings[pk].is_by_hand and not others:
                yield _("%s will not be played.") % self.before.title(pk)
            else:
                yield _("%s: the pairings no longer stand.") % self.before.where(pk)

    def _lost_byes(self) -> Iterator[str]:
        for pk in self.changed:
            was, now = self.before.pairings[pk], self.after.pairings.get(pk)
            if was.status == Status.BYE and now and now.status in SEATED:
                yield _("%s is played in place of a bye.") % self.after.title(pk)

    def _walkovers(self) -> Iterator[str]:
        for pk in filter(self._is_forfeited, self.changed):
            if self.after.pairings[pk].status in ENDED:
                yield _("%s becomes a walkover.") % self.after.title(pk)
            else:
                yield _("%s goes on without whoever has left.") % self.after.title(pk)

    def _reopened(self) -> Iterator[str]:
        for pk in self.changed:
            was, now = self.before.pairings[pk], self.after.pairings.get(pk)
            is_open = now is not None and now.status in (Status.READY, Status.PLAYING)
            if is_open and was.status in ENDED and pk not in self.before.walkovers and not self._is_reseated(pk):
                yield _("%s is no longer over, and must be played on.") % self.before.title(pk)

    def _placings(self) -> Iterator[str]:
        before, after = self.before, self.after
        if before.champion and before.champion != after.champion:
            names = {"before": before.name(before.champion), "after": after.name(after.champion)}
            if after.champion:
                yield _("%(after)s becomes the champion in place of %(before)s.") % names
            else:
                yield _("%(before)s is no longer the champion.") % names
        successors = {held: after.slots[pk][1] for pk, held in before.slots.items() if pk in after.slots}
        for pk, ranks in before.ranks.items():
            if pk in self._redrawn_groups:
                continue
            if pk not in after.ranks:
                yield _("%s: the placings are open again.") % before.groups[pk]
                continue
            for player, was in ranks.items():
                # A substitute takes the rank with the slot, which is told as an unseating.
                now = after.ranks[pk].get(player) or after.ranks[pk].get(successors.get((pk, player)) or 0)
                values = {"where": before.groups[pk], "name": before.name(player), "was": was, "now": now}
                if now is None:
                    yield _("%(where)s: %(name)s is no longer No. %(was)d.") % values
                elif now != was:
                    yield _("%(where)s: %(name)s goes from No. %(was)d to No. %(now)d.") % values
