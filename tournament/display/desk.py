"""What is waiting for the organiser."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.wording import listed
from tournament.models import Group, Match, Tournament
from tournament.standings import Standing


@dataclass(frozen=True)
class Task:
    text: str
    button: str
    url: str
    # A button that acts at once, not a link to a form.
    posts: bool = False


def tasks(event: Tournament) -> list[Task]:
    return [*_level_matches(event), *_unsettled_groups(event), *_missing_final(event)]


def _level_matches(event: Tournament) -> Iterator[Task]:
    for match in Match.objects.of(event).filter(status=Match.Status.PLAYING, sheet__is_level=True).for_display():
        text = _("%s ended level. They can play on, or you can decide it.") % match
        yield Task(text, _("Open the sheet"), reverse("referee:sheet", args=[event.slug, match.pk]))


def _unsettled_groups(event: Tournament) -> Iterator[Task]:
    played_out = Group.objects.filter(stage__tournament=event, is_settled=False).exclude(matches__status__in=Match.OPEN)
    for group in played_out.select_related("stage__tournament"):
        standing, args = Standing(group), [event.slug, group.pk]
        if standing.awaits_acceptance:
            text = _("In %s, players have had unequal numbers of matches.") % group
            yield Task(text, _("Let the table stand"), reverse("organiser:accept_uneven", args=args), posts=True)
        for tie in standing.blocking_ties[:1]:
            names = listed([standing.players[player].name for player in tie])
            text = _("In %(group)s, nothing separates %(names)s.") % {"group": group, "names": names}
            yield Task(text, _("Settle the tie"), reverse("organiser:lot", args=args))


def _missing_final(event: Tournament) -> Iterator[Task]:
    last = list(event.stages.all())[-1]
    if last.group_count > 1:
        text = _("The last stage has several groups, so it cannot give a champion.")
        yield Task(text, _("Add a stage"), reverse("organiser:add_stage", args=[event.slug]))
