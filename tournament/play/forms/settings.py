from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext

from scoring.fields import WholeNumberField
from tournament.models import Stage
from tournament.models.online import LASTING_SETTINGS

_NUMBERS = ("bank_minutes", "increment_seconds", "days_per_round", "no_show_minutes")


class OnlineForm(forms.ModelForm[Stage]):
    """Part of a stage's page, to be shown in the event's time zone. A number left empty stays as it is."""

    class Meta:
        model = Stage
        fields = [*LASTING_SETTINGS, "opens_at"]
        field_classes = dict.fromkeys(_NUMBERS, WholeNumberField)
        widgets = {"opens_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}

    def __init__(self, data: QueryDict | None, stage: Stage) -> None:
        super().__init__(data, instance=stage)
        for name in (*_NUMBERS, "on_timeout"):
            self.fields[name].required = False
        zone = gettext("In %s time.") % stage.tournament.time_zone
        self.fields["opens_at"].help_text = f"{self.fields['opens_at'].help_text} {zone}"

    def full_clean(self) -> None:
        with timezone.override(self.instance.tournament.zone):
            super().full_clean()

    def clean_opens_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["opens_at"]
        # A year such as 0001 has no equivalent in UTC.
        if moment and not 2000 <= moment.year <= 2999:
            raise forms.ValidationError(gettext("Check the year."))
        stored: datetime | None = self.initial["opens_at"]
        # The page shows no seconds, and a changed time would begin every wait again.
        return stored if stored and moment == stored.replace(second=0, microsecond=0) else moment

    def clean(self) -> dict[str, Any]:
        for name in (*_NUMBERS, "on_timeout"):
            if name in self.cleaned_data and self.cleaned_data[name] in (None, ""):
                self.cleaned_data[name] = self.initial[name]
        return self.cleaned_data
