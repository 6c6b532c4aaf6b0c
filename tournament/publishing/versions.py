"""Tells which pages of a static site a result has changed, without rendering them."""

from collections import defaultdict

from django.urls import reverse

from tournament.digests import fingerprint
from tournament.display.group_rounds import MATCHES_ON_A_PAGE
from tournament.display.links import numbered_link
from tournament.formats import FORMATS
from tournament.models import Group, Match, Slot, Tournament
from tournament.models.matches import IN_ORDER_OF_PLAY
from tournament.people.display.club import club_version

# What a write to one match can change about any match.
MATCH_STATE = ("pk", "status", "sheet__version", "sitting__table", "seats__is_empty")


class Versions:
    """A page's version differs whenever the page may. Any write that is not about a match changes them all."""

    def __init__(self, event: Tournament) -> None:
        self._stamp, self._club, self._people = event.stamp, club_version(), reverse("people:ranking")
        others = event.changes.filter(match=None).values_list("pk", "made_at").first()
        # Every page names the champion, and says whether the draw is provisional.
        self._frame = (others, event.champion_id, event.is_over(), event.is_draw_fixed, event.is_begun())
        self._shown: dict[str, list[object]] = defaultdict(list)
        self._add_matches(event)
        self._add_groups(event)
        for route in ("public:players", "public:rules"):
            self._shown[reverse(route, args=[event.slug])] = []

    def of(self, path: str) -> str:
        """A page that is not known here changes with every write."""
        if path.startswith(self._people):
            return fingerprint(self._frame, self._club)
        return fingerprint(self._frame, self._shown.get(path, self._stamp))

    def _add_matches(self, event: Tournament) -> None:
        sheet, player = numbered_link("public:sheet", event.slug), numbered_link("public:player", event.slug)
        in_order = Match.objects.of(event).order_by(*IN_ORDER_OF_PLAY, "seats__index")
        matches = defaultdict(list)
        for seat in in_order.values_list(*MATCH_STATE, "seats__player__number", "seats__played_by__number"):
            matches[seat[0]].append(seat)
        for pk, seats in matches.items():
            self._shown[sheet(pk)].append(seats)
            for number in {number for seat in seats for number in seat[-2:] if number}:
                self._shown[player(number)].append(seats)
        listed = [seats for seats in matches.values() if seats[0][1] != Match.Status.BYE]
        pages = [listed[first : first + MATCHES_ON_A_PAGE] for first in range(0, len(listed), MATCHES_ON_A_PAGE)]
        for number, page in enumerate(pages, 1):
            self._shown[reverse("public:matches", args=[event.slug, number])] = [page, len(pages)]
        if pages:
            self._shown[reverse("public:matches", args=[event.slug])] = [pages[0], len(pages)]

    def _add_groups(self, event: Tournament) -> None:
        groups = Group.objects.filter(stage__tournament=event)
        for stage, number, stamp in groups.values_list("stage__number", "number", "stamp"):
            self._shown[reverse("public:group", args=[event.slug, stage, number])].append(stamp)
        player = numbered_link("public:player", event.slug)
        held = Slot.objects.filter(group__in=groups, player__isnull=False).order_by("pk")
        for number, group, stamp, kind in held.values_list(
            "player__number", "group", "group__stamp", "group__stage__format"
        ):
            # Their rank depends on everybody's results, but a bracket has none.
            self._shown[player(number)].append((group, None if FORMATS[kind].is_bracket else stamp))
