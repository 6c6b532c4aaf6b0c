"""What is waiting for the organiser."""

from collections.abc import Iterator

from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.wording import listed
from tournament import swiss_rounds
from tournament.display.tasks import Task
from tournament.models import Group, Match, Seat, Slot, Stage, Tournament
from tournament.own_page.display import tasks as from_players
from tournament.runners_up import RunnersUp
from tournament.standings import standings_of


def tasks(event: Tournament) -> list[Task]:
    """The urgent ones first."""
    stages = list(event.stages.all())
    found = [
        *from_players.referee_calls(event),
        *from_players.called_off(event),
        *from_players.unconfirmed(event),
        *from_players.withdrawals(event),
        *_too_few_players(stages[0]),
        *_reseated(event),
        *_level_matches(event),
        *_unsettled_groups(event),
        *(task for stage in stages for task in (*_latecomers(stage), *_next_round(stage), *_tied_runners_up(stage))),
        *_missing_final(stages[-1]),
        *_split_final_table(stages[-1]),
        *from_players.stepped_out(event),
    ]
    return sorted(found, key=lambda task: not task.is_urgent)


def has_kept(event: Tournament) -> bool:
    """Somebody plays on although a corrected result says otherwise."""
    slots = Slot.objects.filter(group__stage__tournament=event, is_kept=True)
    return slots.exists() or Seat.objects.filter(match__group__stage__tournament=event, is_kept=True).exists()


def _too_few_players(first: Stage) -> Iterator[Task]:
    if first.groups.annotate(size=Count("slots")).filter(size__lt=2).exists() and not first.is_begun():
        text = _("There are too few players for this format. Add some, or choose another format.")
        yield Task(text, _("Add players"), reverse("organiser:players", args=[first.tournament.slug]))


def _reseated(event: Tournament) -> Iterator[Task]:
    for match in Match.objects.of(event).exclude(reseated_from="").for_display():
        text = _("%(where)s was called as %(before)s, and is now %(now)s. Check who is at the table.")
        url = reverse("organiser:reseating_seen", args=[event.slug, match.pk])
        names = {"where": match.label, "before": match.reseated_from, "now": match}
        yield Task(text % names, _("I have checked"), url, posts=True, is_urgent=True)


def _latecomers(stage: Stage) -> Iterator[Task]:
    for group, (first, second) in swiss_rounds.latecomers(stage).items():
        text = _("%(first)s and %(second)s both have no opponent in this round. A match would take the place of a bye.")
        url = reverse("organiser:pair_latecomers", args=[stage.tournament.slug, group, first.number, second.number])
        yield Task(text % {"first": first, "second": second}, _("Pair them"), url, posts=True)


def _next_round(stage: Stage) -> Iterator[Task]:
    if not stage.shape.is_paired_by_round:
        return
    args = [stage.tournament.slug, stage.number]
    if stage.groups.filter(matches__status=Match.Status.PROPOSED).exists():
        text = _("A round is already waiting to be published.")
        yield Task(text, _("Pairings"), reverse("organiser:pairings", args=args))
    elif not swiss_rounds.obstacle(stage):
        text = _("“%s” is ready for its next round.") % stage
        yield Task(
            text, _("Pair the next round"), f"{reverse('organiser:propose_round', args=args)}?id={stage.pk}", posts=True
        )


def _tied_runners_up(stage: Stage) -> Iterator[Task]:
    runners_up = RunnersUp(stage)
    for tie in runners_up.blocking_ties[:1] if stage.wildcards and not stage.is_last else ():
        names = listed([runners_up.players[player].name for player in tie])
        url = reverse("organiser:runners_up_lot", args=[stage.tournament.slug, stage.number])
        yield Task(_("Among the best runners-up, nothing separates %s.") % names, _("Settle the tie"), url)


def _level_matches(event: Tournament) -> Iterator[Task]:
    for match in Match.objects.of(event).filter(status=Match.Status.PLAYING, sheet__is_level=True).for_display():
        text = _("%s ended level. They can play on, or you can decide it.") % match
        yield Task(text, _("Open the sheet"), reverse("referee:sheet", args=[event.slug, match.pk]))


def _unsettled_groups(event: Tournament) -> Iterator[Task]:
    played_out = Group.objects.filter(stage__tournament=event, is_settled=False).exclude(matches__status__in=Match.OPEN)
    for standing in standings_of(played_out):
        group, args = standing.group, [event.slug, standing.group.pk]
        if standing.awaits_acceptance:
            text = _("In %s, players have had unequal numbers of matches.") % group
            yield Task(text, _("Let the table stand"), reverse("organiser:accept_uneven", args=args), posts=True)
        for tie in standing.blocking_ties[:1]:
            names = listed([standing.players[player].name for player in tie])
            text = _("In %(group)s, nothing separates %(names)s.") % {"group": group, "names": names}
            yield Task(text, _("Settle the tie"), reverse("organiser:lot", args=args))


def _missing_final(last: Stage) -> Iterator[Task]:
    if last.group_count > 1 and not last.is_begun():
        text = _("The last stage has several groups, so it cannot give a champion.")
        yield Task(text, _("Add a stage"), reverse("organiser:add_stage", args=[last.tournament.slug]))


def _split_final_table(last: Stage) -> Iterator[Task]:
    if not last.shape.has_tables or last.rounds > 1 or last.group_count > 1 or last.is_begun():
        return
    if (tables := Match.objects.current().filter(group__stage=last).count()) > 1:
        text = _("“%(stage)s” is one round at %(tables)d tables, so the champion will not have met everyone in it.")
        url = reverse("organiser:stages", args=[last.tournament.slug])
        yield Task(text % {"stage": last, "tables": tables}, _("Change the format"), url)
