"""An event's records. Each game says what is worth counting."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce

from games.registry import GAMES
from scoring.bidi import isolated
from scoring.fold import Kind, Reading, fold
from scoring.highlights import Highlight
from scoring.models import Entry
from tournament.models import Match, Seat, Tournament
from tournament.models.matches import MatchQuerySet

# Records are found by playing every sheet through again. Past so many, that is too much to do after every hand.
MOST_SHEETS_DURING_PLAY = 400


def highlights(event: Tournament) -> list[Highlight]:
    return event.scorer.highlights((names, reading) for _sheet, names, reading in readings(with_detail(event)))


def records_must_wait(event: Tournament) -> bool:
    """Until no match is left to play."""
    is_in_play = Match.objects.of(event).open().exists()
    return is_in_play and with_detail(event).order_by()[MOST_SHEETS_DURING_PLAY:].exists()


def with_detail(event: Tournament) -> MatchQuerySet:
    """Bare totals set no record, unless the game takes a tally from them."""
    play = Entry.objects.filter(sheet=OuterRef("sheet")).exclude(kind__in=list(Kind))
    begun = Match.objects.of(event).current().not_annulled().filter(sheet__is_begun=True)
    return begun.filter(Exists(play) | ~Q(sheet__tallies={}))


def readings(matches: MatchQuerySet) -> Iterator[tuple[int, list[str], Reading]]:
    """Each sheet's id, names and fold. From plain rows: building the models would take longer than the folds."""
    names, entries = defaultdict(list), defaultdict(list)
    seats = Seat.objects.filter(match__in=matches)
    for sheet, name in seats.values_list("match__sheet", Coalesce("played_by__name", "player__name")):
        names[sheet].append(isolated(name or ""))
    written = Entry.objects.filter(sheet__match__in=matches)
    for entry in written.values_list("sheet", "number", "kind", "data", "replaces", "heading", named=True):
        entries[entry.sheet].append(entry)
    columns = ("sheet__game", "sheet__rules", "sheet__seats", "sheet__needs_winner", "sheet__equipment")
    for sheet, game, *start in matches.values_list("sheet", *columns):
        # One that began after the seats were read is left for the next visit.
        if sheet in names:
            yield sheet, names[sheet], fold(GAMES[game].start(*start), entries[sheet])
