"""Shows an imported event to nobody before it is committed, in case it is wrong in a way that no check foresaw."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError
from django.urls import resolve, reverse
from django.utils.translation import gettext as _

from tournament.archive.errors import Damaged
from tournament.display.desk import tasks
from tournament.display.history import tell
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, Tournament
from tournament.placings import placings
from tournament.publishing.pages import is_page_of, static_html
from tournament.publishing.site import LINK


def rehearse(event: Tournament) -> None:
    """One public page of each kind, the standings of every group, and the words for every sheet and change."""
    waiting = [event.get_absolute_url()]
    kinds = {resolve(waiting[0]).view_name}
    for page in waiting:
        with _showing(page):
            links = [path for _name, path in LINK.findall(static_html(event, page))]
        for path in dict.fromkeys(links):
            if is_page_of(event, path) and (kind := resolve(path).view_name) not in kinds:
                kinds.add(kind)
                waiting.append(path)
    with _showing(reverse("organiser:desk", args=[event.slug])):
        tasks(event)
        placings(event)
    with _showing("history"):
        for change in event.changes.iterator():
            tell(change, event)
    written = Match.objects.of(event).filter(sheet__entries__number=1).for_display()
    for match in written.prefetch_related("sheet__entries").iterator(chunk_size=200):
        with _showing(f"{match.where}: {match}"):
            shown = SheetDisplay(match)
            _words = shown.rows, shown.history, shown.rules


@contextmanager
def _showing(where: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError:
        raise
    except Exception as error:
        raise Damaged(where, _("This cannot be shown (%s).") % repr(error)[:100]) from error
