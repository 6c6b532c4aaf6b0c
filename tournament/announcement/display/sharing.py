"""What a shared link says about an event, in words and on its picture."""

import re
from datetime import date
from functools import lru_cache

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import pgettext

from tournament.announcement.display.description import description_text
from tournament.announcement.link_picture import Wording, link_picture
from tournament.models import Tournament
from tournament.pictures.models import Picture

_JAPANESE = re.compile("[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")


def long_day(day: date) -> str:
    # Translators: Django's date format, with the day of the week.
    return date_format(day, pgettext("date format", "D j F Y"))


def summary(event: Tournament) -> str:
    """The champion if there is one, and otherwise when and where, before the description."""
    lead = [_champion(event)] if event.champion else [_when(event), event.venue]
    return " · ".join(filter(None, [*lead, " ".join(description_text(event).split()) or str(event.scorer.name)]))


def card_address(event: Tournament, is_published: bool) -> str:
    """Whole where that can be known without a request, since most sites ignore a relative one."""
    path = reverse("announcement:card", args=[event.slug])
    if not is_published:
        return f"{settings.PUBLIC_URL or settings.LAN_URL or settings.LOCAL_URL}{path}"
    if event.site_address:
        return f"{event.site_address}card.png"
    return f"{settings.PUBLIC_URL}{path}" if event.is_public else path


def picture_for_links(event: Tournament) -> bytes:
    """In the language of the event's own words, since the programs that fetch it ask for none."""
    with translation.override("ja" if _JAPANESE.search(event.name + event.venue) else "en"):
        second_line = _champion(event) if event.champion else event.venue
        wording = Wording(event.name, str(event.scorer.name), _when(event), second_line)
    return _drawn(wording, event.colour, (event.picture.pk, event.picture.key) if event.picture else None)


@lru_cache(maxsize=8)
def _drawn(wording: Wording, colour: str, picture: tuple[int, str] | None) -> bytes:
    """The picture's key is beside its id, which a restored database may give to another."""
    jpeg = Picture.objects.filter(pk=picture[0]).values_list("jpeg", flat=True).first() if picture else None
    return link_picture(wording, colour, bytes(jpeg) if jpeg else None)


def _when(event: Tournament) -> str:
    if event.day is None:
        return ""
    return f"{long_day(event.day)} {event.starts_at:%H:%M}" if event.starts_at else long_day(event.day)


def _champion(event: Tournament) -> str:
    return f"{event.scorer.champion_title}: {event.champion}"
