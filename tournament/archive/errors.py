from django.utils.translation import gettext as _

from tournament.services.writing import Refused


class Damaged(Refused):
    """`where` is in the archive's own words, such as `players 3, name`."""

    def __init__(self, where: str, fault: str) -> None:
        super().__init__(_("The archive is damaged at “%(where)s”. %(fault)s") % {"where": where, "fault": fault})
