import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.fields import WholeNumberField
from scoring.spreadsheets.numbering import without_numbers
from tournament.models import Player, Tournament
from tournament.people.display.suggestions import Known
from tournament.people.forms import offer
from tournament.services.players import LONGEST_NAME, LONGEST_NOTE, Entrant, check_entrants
from tournament.services.writing import Refused

# As in the 2002 report: すけぞー(由宇).
NOTE_IN_BRACKETS = re.compile(r"(?P<name>[^(（]+)[(（](?P<note>.*)[)）]")
# After a tab, where an empty note would be trimmed away with the tab.
NO_NOTE = "-"


def read_entrant(line: str) -> Entrant:
    """A name, with an optional note in brackets or, as a spreadsheet pastes it, after a tab."""
    if "\t" in line:
        name, *notes = (cell.strip() for cell in line.split("\t"))
        return Entrant(name, " ".join(note for note in notes if note not in ("", NO_NOTE)))
    if found := NOTE_IN_BRACKETS.fullmatch(line):
        return Entrant(found["name"].strip(), found["note"].strip())
    return Entrant(line)


class EntrantsField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label=_("Players"),
            help_text=_("One a line. A note, such as a favourite character, goes in brackets."),
            widget=forms.Textarea(attrs={"rows": 9, "placeholder": _("Name\nName (favourite character)")}),
            **kwargs,
        )

    def clean(self, value: Any) -> list[Entrant]:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        entrants = [read_entrant(line) for line in without_numbers(lines) or lines]
        try:
            check_entrants(entrants)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return entrants


KEEP_ROUND = _("Players are at their tables: keep the current round")


class AddPlayersForm(forms.Form):
    players = EntrantsField()
    keep_round = forms.BooleanField(label=KEEP_ROUND, required=False)

    def __init__(self, data: QueryDict | None, event: Tournament, known: Sequence[Known] = ()) -> None:
        self.is_begun = is_begun = event.is_begun()
        # A round that is scored by its totals leaves no trace until it ends. Referees are the sign that it is the day.
        super().__init__(
            data, initial={"keep_round": is_begun or event.referee_links.filter(is_revoked=False).exists()}
        )
        offer(self, [each for each in known if event.pk not in each.events])
        if event.players.count() < 2:
            del self.fields["keep_round"]
        elif is_begun:
            self.fields["keep_round"].help_text = _("Otherwise a round with nothing on its sheets may be paired again.")
        else:
            self.fields["keep_round"].help_text = _("Otherwise the whole draw is made again.")


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    note = forms.CharField(
        label=_("Note"), max_length=LONGEST_NOTE, required=False, help_text=_("Such as a favourite character.")
    )
    seed = WholeNumberField(label=_("Seed"), min_value=1, max_value=9999)


class SubstituteForm(PlayerForm):
    seed = None  # type: ignore[assignment]


class ReseatingForm(forms.Form):
    """For a player who leaves or returns. Only at tables does that move the others."""

    keep_round = forms.BooleanField(
        label=KEEP_ROUND,
        help_text=_("Later rounds are seated again. Without this, so is the current one if nothing is on its sheets."),
        required=False,
        initial=True,
    )

    def __init__(self, data: QueryDict | None, player: Player) -> None:
        super().__init__(data)
        if not any(slot.group.stage.shape.has_tables for slot in player.slots.select_related("group__stage")):
            del self.fields["keep_round"]


class LeavingForm(ReseatingForm):
    field_order = ["disqualify", "reason"]

    disqualify = forms.TypedChoiceField(
        label=_("They are"),
        choices=[(0, _("Withdrawing")), (1, _("Disqualified, and get no placing"))],
        coerce=lambda value: value == "1",
        initial=0,
        widget=forms.RadioSelect,
    )
    reason = forms.CharField(label=_("Reason"), max_length=200, required=False, help_text=_("This is public."))
