from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.fields import WholeNumberField
from tournament.models import Match
from tournament.models.online import LONGEST_ROUND

_MINUTES_IN_A_DAY = 24 * 60


def _seats(match: Match) -> list[tuple[int, str]]:
    return list(enumerate(match.names))


class MoreTimeForm(forms.Form):
    """For some players' clocks, or while they gather, for the wait."""

    seats = forms.TypedMultipleChoiceField(
        label=_("For"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one player.")},
    )
    minutes = WholeNumberField(label=_("Minutes to add"), min_value=1, max_value=600, initial=5)
    days = WholeNumberField(label=_("Days to add"), min_value=1, max_value=LONGEST_ROUND, initial=1)

    def __init__(self, data: QueryDict | None, match: Match, is_gathering: bool) -> None:
        super().__init__(data, prefix="time")
        self._everyone = [seat for seat, _name in _seats(match)]
        self.fields["seats"].choices, self.fields["seats"].initial = _seats(match), self._everyone  # type: ignore[attr-defined]
        if is_gathering:
            del self.fields["seats"]
        del self.fields["minutes" if is_gathering and match.group.stage.days_per_round else "days"]

    def chosen(self) -> tuple[list[int], int]:
        """The seats, and the minutes."""
        data = self.cleaned_data
        return data.get("seats", self._everyone), data.get("minutes") or data["days"] * _MINUTES_IN_A_DAY


class WalkoverForm(forms.Form):
    seats = forms.TypedMultipleChoiceField(
        label=_("Who loses this match"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one player.")},
    )
    follows = forms.UUIDField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, match: Match) -> None:
        super().__init__(data, prefix="walkover", initial={"follows": match.sheet.version})
        self.fields["seats"].choices = _seats(match)  # type: ignore[attr-defined]
