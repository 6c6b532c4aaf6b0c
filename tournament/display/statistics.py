"""An event's records. Each game says what is worth counting."""

from scoring.highlights import Highlight
from tournament.models import Match, Tournament


def highlights(event: Tournament) -> list[Highlight]:
    played = Match.objects.of(event).current().filter(sheet__is_begun=True)
    sheets = ((match.names, match.sheet.read()) for match in played.for_display().prefetch_related("sheet__entries"))
    return event.scorer.highlights(sheets)
