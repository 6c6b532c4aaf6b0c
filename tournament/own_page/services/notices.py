"""The organiser's notices."""

from django.utils.translation import gettext as _

from tournament.models import Notice, Tournament
from tournament.own_page.models import MOST_NOTICES
from tournament.services.writing import Author, Refused, writing


def post(event: Tournament, by: Author, text: str) -> Notice:
    with writing(event, by, "notice_posted", text=text) as write:
        write.is_aside = True
        if write.tournament.notices.count() >= MOST_NOTICES:
            raise Refused(_("An event can have %d notices up at once. Take an old one down first.") % MOST_NOTICES)
        return write.tournament.notices.create(text=text)


def take_down(notice: Notice, by: Author) -> None:
    with writing(notice.tournament, by, "notice_taken_down", text=notice.text) as write:
        write.is_aside = True
        write.is_discarded = not Notice.objects.filter(pk=notice.pk).delete()[0]
