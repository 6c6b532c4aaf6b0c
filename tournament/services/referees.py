"""Referees' private links."""

from tournament.models import Group, RefereeLink, Tournament
from tournament.services.writing import Author, writing


def issue_link(event: Tournament, by: Author, group: Group | None = None) -> RefereeLink:
    with writing(event, by, "link_issued") as write:
        link = event.referee_links.create(group=group)
        write.note(scope=link)
    return link


def revoke_link(link: RefereeLink, by: Author) -> None:
    with writing(link.tournament, by, "link_revoked", scope=link):
        link.is_revoked = True
        link.save(update_fields=["is_revoked"])
