from datetime import datetime, timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.forms.timing import AwayForm
from tournament.models import Tournament
from tournament.own_page.models import LONGEST_NOTICE

# A longer absence holds up other people's matches, so it is the organiser's to allow.
MOST_MINUTES_AWAY = 120
_USUAL_MINUTES_AWAY = 15


class NoticeForm(forms.Form):
    text = forms.CharField(
        label=_("Notice"),
        max_length=LONGEST_NOTICE,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text=_("It appears on the players' pages, the public page and the projector."),
    )


class SteppingOutForm(AwayForm):
    def __init__(self, data: QueryDict | None, event: Tournament) -> None:
        super().__init__(data, event)
        del self.fields["player"]
        back_at = timezone.now() + timedelta(minutes=_USUAL_MINUTES_AWAY)
        self.initial = {"until": back_at.astimezone(event.zone).time()}

    def clean_until(self) -> datetime:
        until = super().clean_until()
        if until > timezone.now() + timedelta(minutes=MOST_MINUTES_AWAY):
            message = gettext("To be away for more than %d minutes, ask the organiser.")
            raise forms.ValidationError(message % MOST_MINUTES_AWAY)
        return until


class WithdrawalForm(forms.Form):
    note = forms.CharField(
        label=_("Reason"), max_length=200, required=False, help_text=_("Only the organiser sees this.")
    )


class AttestationForm(forms.Form):
    version = forms.UUIDField()
    answer = forms.ChoiceField(choices=[("agree", "agree"), ("dispute", "dispute")])
