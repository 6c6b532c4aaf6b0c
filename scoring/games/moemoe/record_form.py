"""A hand from a record of its every move."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.errors import RuleError
from games.moemoe.records import Record
from games.moemoe.verdicts import check_claim
from scoring.fold import Line
from scoring.forms import Names
from scoring.games.moemoe.forms import HandEntryForm, match_in
from scoring.games.moemoe.words import explain
from scoring.verdicts import LONGEST_RECORD, Unreadable, parse


class MovesForm(HandEntryForm):
    """Either of the forms whose entry is a record."""

    button = _("Save the hand")
    previews = True

    @property
    def dealer(self) -> int:
        """Whose cards come first in the record. That stays so, whoever the sheet has since made the dealer."""
        if (posted := self.data.get("dealer")) in ("0", "1"):
            return int(posted)
        return int(self.initial.get("dealer", self.due_dealer))

    @property
    def due_dealer(self) -> int:
        return match_in(self.state).dealer or 0

    @property
    def names_from_dealer(self) -> Names:
        return [self.names[self.dealer], self.names[1 - self.dealer]]

    def entry_for(self, record: Record) -> dict[str, Any]:
        return {"dealer": self.dealer, **record.as_data()}

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return gettext("A recorded hand") if line.problem else super().describe(line, names)


class RecordForm(MovesForm):
    kind = "record"
    title = _("Hand from a record")
    partial = "games/moemoe/_record_form.html"

    def add_fields(self) -> None:
        self.fields["dealer"] = self.seat_field(_("Who dealt? The first hand in the record is theirs."), required=False)
        self.fields["dealer"].initial = self.due_dealer
        self.fields["record"] = forms.CharField(
            label=_("The record, as JSON"),
            max_length=LONGEST_RECORD,
            widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
        )

    def initial_from(self, entry: Data) -> dict[str, Any]:
        record = {"game": "moemoe", **{key: value for key, value in entry.items() if key != "dealer"}}
        return {**entry, "record": json.dumps(record, ensure_ascii=False)}

    def clean_record(self) -> Record:
        try:
            data = parse(self.cleaned_data["record"])
            record = Record.read(data, self.deck)
            check_claim(data, record.score(match_in(self.state).rules.glasses_rule))
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None
        return record

    def entry_data(self) -> dict[str, Any]:
        return self.entry_for(self.cleaned_data["record"])
