"""Referees' private links."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournament.models import Group, Match, RefereeLink, Tournament
from tournament.services.writing import Author, Refused, writing


def issue_link(event: Tournament, by: Author, group: Group | None = None) -> RefereeLink:
    with writing(event, by, "link_issued") as write:
        link = event.referee_links.create(group=group)
        write.note(scope=link)
    return link


def players_link(match: Match, by: Author) -> RefereeLink:
    """The link with which a match's players score it themselves."""
    with writing(match.group.stage.tournament, by, "link_issued", scope=match) as write:
        write.match = match
        if not write.tournament.players_may_score:
            raise Refused(_("This event does not let players score their own matches."))
        link, is_new = write.tournament.referee_links.get_or_create(match=match, is_revoked=False)
        write.is_discarded = not is_new
    return link


def note_shown(links: QuerySet[RefereeLink], origin: str) -> None:
    """Not a change to the event, so it is not in the history."""
    links.exclude(shown_at=origin).update(shown_at=origin)


def revoke_link(link: RefereeLink, by: Author) -> None:
    with writing(link.tournament, by, "link_revoked", scope=link):
        link.is_revoked = True
        link.save(update_fields=["is_revoked"])


def revoke_players_link(match: Match, by: Author) -> None:
    """What its phones have entered stays on the sheet, and still waits to be confirmed."""
    with writing(match.group.stage.tournament, by, "link_revoked", scope=match) as write:
        write.match = match
        write.is_discarded = not match.links.filter(is_revoked=False).update(is_revoked=True)
