"""The public events, as the home page sorts them: live, upcoming and past."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, TruncDate

from tournament.models import Change, Group, Match, Stage, Tournament

# An event that nobody finished is live only for so long after its last change. Some are played over weeks.
QUIET = timedelta(days=14)


def events_by_state(now: datetime) -> dict[str, QuerySet[Tournament]]:
    last_stage = Stage.objects.filter(tournament=OuterRef(OuterRef("pk"))).order_by("-number").values("pk")[:1]
    is_over = ~Exists(Group.objects.filter(stage=Subquery(last_stage), is_settled=False))
    played = Match.objects.filter(group__stage__tournament=OuterRef("pk"), sheet__is_begun=True)
    timed = Stage.objects.filter(tournament=OuterRef("pk"), clocks__isnull=False)
    is_begun = Q(Exists(played)) | Q(Exists(timed))
    is_recent = Exists(Change.objects.filter(tournament=OuterRef("pk"), made_at__gte=now - QUIET))
    # A day's grace, since the hall's date may be behind the server's.
    is_ahead = Q(schedule__day=None) | Q(schedule__day__gte=now.date() - timedelta(days=1))

    events = Tournament.objects.filter(is_public=True).select_related("champion", "schedule", "picture", "signup")
    live, upcoming = is_begun & Q(is_recent) & ~Q(is_over), ~is_begun & is_ahead
    held_on = Coalesce("schedule__day", TruncDate("created_at"))
    return {
        "live": events.filter(live),
        "upcoming": events.filter(upcoming).order_by(F("schedule__day").asc(nulls_last=True), "-created_at"),
        "past": events.filter(~live, ~upcoming).order_by(held_on.desc(), "-created_at"),
    }
