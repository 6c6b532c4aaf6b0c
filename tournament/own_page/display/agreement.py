"""Who at a table has yet to agree to a reported result."""

from dataclasses import dataclass
from typing import Self

from games.contract import TableMatch
from tournament.models import Match

_SEAT = "seat-"
_BEHIND = "?"


def phone_of(seat: int) -> str:
    """What `Match.reported_from` holds for a player's own page. It names the seat, so a second phone is no help."""
    return f"{_SEAT}{seat}"


def source_of(phone: str, *, is_behind: bool) -> str:
    """For `Match.reported_from`. To write on a sheet is to agree with it, unless some of it had not been seen."""
    return phone + _BEHIND if is_behind and phone.startswith(_SEAT) else phone


def reporting_seat(match: Match) -> int | None:
    """None unless the sheet was last written from a player's own page: any other phone could be anybody's."""
    source = match.reported_from.removesuffix(_BEHIND)
    return int(source.removeprefix(_SEAT)) if source.startswith(_SEAT) else None


@dataclass(frozen=True)
class Agreement:
    """All by seat. Everyone else who played must agree, so that two at a table cannot outvote a third."""

    reporter: int | None = None
    awaited: tuple[int, ...] = ()
    # Those of the awaited who say that it is wrong.
    disputing: tuple[int, ...] = ()
    # Those whose answer is needed, whether or not they have given it.
    asked: tuple[int, ...] = ()

    @classmethod
    def of(cls, match: Match, is_allowed: bool) -> Self:
        """`is_allowed` is the event's setting. With nobody awaited, a reported result is the staff's to confirm."""
        reporter = reporting_seat(match)
        if not is_allowed or reporter is None or match.status != Match.Status.REPORTED:
            return cls()
        answers = {each.seat: each.agrees for each in match.attestations.all() if each.version == match.sheet.version}
        present = _present(match)
        others = [seat for seat in present if seat != reporter]
        asked = present if others and match.reported_from.endswith(_BEHIND) else others
        awaited = tuple(seat for seat in asked if not answers.get(seat))
        return cls(reporter, awaited, tuple(seat for seat in awaited if seat in answers), tuple(asked))


def _present(match: Match) -> list[int]:
    play = match.sheet.read().state.match if match.sheet.seats > 2 else None
    absent = play.absent if isinstance(play, TableMatch) else frozenset()
    seats = match.seats.all()
    return [seat.index for seat in seats if seat.player and seat.player.is_active and seat.index not in absent]
