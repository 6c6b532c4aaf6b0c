"""From an archive to the database: all of it, or nothing.

It adds no line to the event's history, which stays exactly as it was exported.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from tournament.archive.coherence import check_coherence
from tournament.archive.contents import EVENT, TABLES
from tournament.archive.errors import Damaged
from tournament.archive.export import export_event
from tournament.archive.reading import Rows, read_archive
from tournament.archive.rehearsal import rehearse
from tournament.hosting.backups import Reason, draft_of, forget_old, new_backup
from tournament.models import Tournament
from tournament.people.services.linking import link_again, links_in
from tournament.services.events import delete_event
from tournament.services.writing import Refused


class AlreadyHere(Refused):
    def __init__(self, slug: str) -> None:
        super().__init__(_("Another event already has the address “%s”.") % slug)


def import_event(
    content: bytes,
    *,
    slug: str = "",
    owner: User | None = None,
    may_replace: Callable[[Tournament], bool] = lambda event: False,
) -> Tournament:
    """Raises Refused. An event that is replaced is backed up, and hands on its organisers, series and people."""
    rows = read_archive(content)
    check_coherence(rows)
    event: Tournament = rows[EVENT.name][0]
    event.slug = _checked(slug) if slug else event.slug
    with transaction.atomic():
        old = Tournament.objects.filter(slug=event.slug).first()
        if old and not may_replace(old):
            raise AlreadyHere(event.slug)
        if old:
            _replace(old, rows)
        else:
            _insert(rows)
        if owner:
            event.organisers.add(owner)
    return event


def _checked(slug: str) -> str:
    try:
        return str(Tournament._meta.get_field("slug").clean(slug, None))
    except ValidationError:
        raise Refused(_("An address can have up to 60 Latin letters, digits, hyphens and underscores.")) from None


def _replace(old: Tournament, rows: Rows) -> None:
    backup, organisers, series = export_event(old), list(old.organisers.all()), list(old.series.all())
    links = links_in(old)
    delete_event(old, keep_people=True)
    event = _insert(rows)
    link_again(event, links)
    event.organisers.set(organisers)
    event.series.set(series)
    try:
        with draft_of(new_backup(settings.DATA_FOLDER, Reason.REPLACE, f".{old.slug}.json")) as draft:
            draft.write_bytes(backup)
        forget_old(settings.DATA_FOLDER, Reason.REPLACE)
    except OSError as error:
        raise Refused(_("The event could not be backed up, so it was not replaced: %s") % error.strerror) from None


def _insert(rows: Rows) -> Tournament:
    event: Tournament = rows[EVENT.name][0]
    event.revision = max((change.revision for change in rows["history"]), default=0)
    for entry in rows["entries"]:
        entry.sheet.version = entry.uuid
    # The event refers to rows that refer to it, so those references are saved last.
    later = {field.name: getattr(event, field.name) for field in EVENT.fields if field.is_relation}
    for name in later:
        setattr(event, name, None)
    for table in TABLES:
        try:
            table.model._default_manager.bulk_create(rows[table.name], batch_size=500)
        except IntegrityError:
            fault = Damaged(table.name, _("Two rows have the same name or number."))
            raise (AlreadyHere(event.slug) if table is EVENT else fault) from None
    for name, row in later.items():
        setattr(event, name, row)
    event.save(update_fields=list(later))
    rehearse(Tournament.objects.get(pk=event.pk))
    return event
