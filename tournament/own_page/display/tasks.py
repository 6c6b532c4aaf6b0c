"""What players are waiting for from the staff."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.forms import scoreline
from scoring.wording import listed
from tournament.display.tasks import Task
from tournament.display.timing import absences, sitting_of
from tournament.models import HelpRequest, Match, Player, Tournament
from tournament.own_page.display.agreement import Agreement

# How long an opponent has to confirm a result before the desk is told.
PATIENCE = timedelta(minutes=3)
MOST_LISTED = 40


def referee_calls(event: Tournament) -> list[Task]:
    """For referees as well as the desk. The oldest is first."""
    calls = list(_requests(event, HelpRequest.Kind.REFEREE))
    matches = Match.objects.current().filter(seats__player__in=[call.player_id for call in calls])
    whereabouts: dict[int | None, str] = {}
    for match in matches.to_play().for_display(with_sources=False).reverse():
        whereabouts |= {seat.player_id: _title(match) for seat in match.seats.all()}
    return [
        Task(
            _("%(name)s is calling a referee.") % {"name": call.player},
            _("Seen to"),
            reverse("own_page:call_answered", args=[event.slug, call.pk]),
            posts=True,
            is_urgent=True,
            detail=whereabouts.get(call.player_id, ""),
            since=call.made_at,
        )
        for call in calls
    ]


def withdrawals(event: Tournament) -> Iterator[Task]:
    for request in _requests(event, HelpRequest.Kind.WITHDRAWAL):
        args = [event.slug, request.player.number]
        # Before the start there is nothing to withdraw from, and the player's page has the way to remove them.
        url = reverse("organiser:withdraw" if event.has_started() else "organiser:player", args=args)
        yield Task(
            _("%(name)s asks to withdraw.") % {"name": request.player},
            _("Take them out"),
            url,
            detail=request.note,
            since=request.made_at,
            dismiss_url=reverse("own_page:dismiss", args=[event.slug, request.pk]),
        )


def _requests(event: Tournament, kind: str) -> list[HelpRequest]:
    requests = HelpRequest.objects.filter(player__tournament=event, kind=kind, player__status=Player.Status.ACTIVE)
    return list(requests.select_related("player")[:MOST_LISTED])


def unconfirmed(event: Tournament) -> Iterator[Task]:
    """Reported results, but for those that an opponent may be about to confirm."""
    reported = Match.objects.of(event).filter(status=Match.Status.REPORTED).for_display(with_sources=False)
    dated = reported.annotate(reported_at=Max("sheet__entries__written_at")).order_by("reported_at", "pk")
    for match in dated.prefetch_related("attestations"):
        agreement, names = Agreement.of(match, event.opponent_confirms), match.names
        if agreement.disputing:
            text = _("%(names)s disputes the result.") % {"names": listed([names[s] for s in agreement.disputing])}
        elif not agreement.awaited:
            text = _("A result is waiting to be confirmed.")
        elif match.reported_at + PATIENCE <= timezone.now():
            text = _("%(names)s has not confirmed the result.") % {
                "names": listed([names[seat] for seat in agreement.awaited])
            }
        else:
            continue
        yield Task(
            text,
            _("Open the sheet"),
            reverse("referee:sheet", args=[event.slug, match.pk]),
            is_urgent=bool(agreement.disputing),
            detail=f"{_title(match)} ({scoreline(match.sheet.scores)})",
            since=match.reported_at,
        )


def called_off(event: Tournament) -> Iterator[Task]:
    """One task for them all, since a whole round may have gone. A match that has been restored is not among them."""
    restored = Match.objects.of(event).filter(status__in=Match.SCORABLE).values("pk")
    if matches := list(event.called_off.exclude(match_key__in=restored)):
        text = _("Matches that had been called are now called off: %(count)d. Tell their players.")
        url = reverse("own_page:called_off_seen", args=[event.slug, matches[-1].pk])
        names = listed([each.players for each in matches[:MOST_LISTED]])
        yield Task(text % {"count": len(matches)}, _("I have told them"), url, posts=True, is_urgent=True, detail=names)


def stepped_out(event: Tournament) -> Iterator[Task]:
    """A timed event lists them beside its tables."""
    if hasattr(event, "schedule"):
        return
    for absence in absences(event).filter(until__gt=timezone.now()).select_related("player")[:MOST_LISTED]:
        values = {"name": absence.player, "time": f"{absence.until.astimezone(event.zone):%H:%M}"}
        url = reverse("timing:back", args=[event.slug, absence.player.number])
        yield Task(_("%(name)s is away until %(time)s.") % values, _("They are back"), url, posts=True)


def _title(match: Match) -> str:
    table = sitting_of(match).table
    where = _("Table %(number)s") % {"number": table} if table else match.label
    return f"{where}: {match}"
