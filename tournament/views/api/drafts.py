"""From a request to an entry for a sheet, with the checks that a referee's form makes by what it offers."""

import json
from itertools import takewhile
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from ninja.errors import HttpError
from pydantic import Field, StrictBool, StrictInt

from games.errors import Malformed
from scoring.fold import Kind
from scoring.games import scorer_for
from scoring.verdicts import LONGEST_RECORD
from scoring.writing import Draft, try_out
from tournament.models import Match
from tournament.models.matches import AUTOMATIC
from tournament.views.api.bodies import Correction, Count

LONGEST_REASON = 200


class Write(Correction):
    version: UUID = Field(description="The match's, as last read.")
    entry_id: UUID = Field(description="Made by you. Sending the same request again changes nothing.")

    def follows_on(self, match: Match) -> bool:
        """Otherwise it is a repeat, stale or out of turn, and the service tells which while it holds the lock."""
        is_repeat = any(entry.uuid == self.entry_id for entry in match.sheet.entries.all())
        return not is_repeat and self.version == match.sheet.version and match.status in Match.SCORABLE


class Undo(Write):
    def draft(self, match: Match) -> Draft:
        return Draft(Kind.UNDO.value, {}, self.version, self.entry_id)


class Result(Write):
    scores: list[StrictInt] = Field(max_length=6, description="By seat.")
    places: list[StrictInt] | None = Field(None, max_length=6, description="When scores cannot tell the winner.")
    replace_hands: StrictBool = Field(False, description="Needed to put totals over a hand-by-hand sheet.")

    def draft(self, match: Match) -> Draft:
        data = {"scores": self.scores} | ({} if self.places is None else {"places": self.places})
        draft = Draft(Kind.TOTALS.value, data, self.version, self.entry_id)
        if not self.follows_on(match):
            return draft
        entries = [line.entry for line in match.sheet.read().lines]
        since_totals = list(takewhile(lambda entry: entry.kind != Kind.TOTALS, reversed(entries)))
        if not self.replace_hands and any(entry.kind not in tuple(Kind) for entry in since_totals):
            raise HttpError(409, _("This sheet is kept hand by hand. To put totals over it, send “replace_hands”."))
        if try_out(match.sheet, draft)[1].state.result is None:
            raise HttpError(422, _("The scores are level, and this match needs a winner. Send “places” too."))
        return draft


class NewEntry(Write):
    kind: str = Field(max_length=20, description="Such as `dealer`, `hand`, `scores`, `stop` or `forfeit`.")
    data: dict[str, Any] = Field({}, description="Depends on the kind. Seats count from 0.")
    replaces: Count | None = Field(None, description="The number of the entry that this corrects or strikes out.")

    def draft(self, match: Match) -> Draft:
        if self.kind in (Kind.TOTALS, Kind.UNDO):
            raise HttpError(422, _("Totals and undoing have their own addresses: /result and /undo."))
        if self.kind not in scorer_for(match.sheet.game).forms:
            raise Malformed("unknown_entry", kind=self.kind)
        self._check_data()
        if self.replaces and self.kind != Kind.STRIKE and self.follows_on(match):
            self._check_target(match, self.replaces)
        return Draft(self.kind, self.data, self.version, self.entry_id, self.replaces)

    def _check_data(self) -> None:
        if len(json.dumps(self.data, ensure_ascii=False)) > LONGEST_RECORD:
            raise HttpError(422, _("A record can have at most %d characters.") % LONGEST_RECORD)
        if AUTOMATIC in self.data:
            raise HttpError(422, _("“%s” is not a key that this request takes.") % f"data.{AUTOMATIC}")
        if self.kind == Kind.DECISION or "reason" in self.data:
            reason = self.data.get("reason")
            if not isinstance(reason, str) or not 0 < len(reason.strip()) <= len(reason) <= LONGEST_REASON:
                raise HttpError(422, _("“reason” must be a text of 1 to %d characters.") % LONGEST_REASON)

    def _check_target(self, match: Match, number: int) -> None:
        scorer, target = scorer_for(match.sheet.game), match.sheet.read().line(number)
        if target and scorer.forms[self.kind] not in scorer.corrections_of(target.entry.kind):
            raise HttpError(422, _("An entry can be corrected only by one of its own sort. Strike it out instead."))
