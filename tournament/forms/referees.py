from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.models import Group, Tournament


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=40,
        help_text=_("The organiser and other referees see it beside what you enter. A handle is fine."),
        widget=forms.TextInput(attrs={"autofocus": True}),
    )


class LinkForm(forms.Form):
    def __init__(self, data: Any, event: Tournament) -> None:
        super().__init__(data)
        self.fields["group"] = forms.ModelChoiceField(
            label=_("The link lets its holder score"),
            queryset=Group.objects.filter(stage__tournament=event).select_related("stage"),
            empty_label=_("The whole event"),
            required=False,
        )
