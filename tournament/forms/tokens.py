from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.models.tokens import LONGEST_LABEL


class TokenForm(forms.Form):
    label = forms.CharField(
        label=_("What is it for?"),
        max_length=LONGEST_LABEL,
        help_text=_("Such as “stream overlay”. Only you see this."),
    )
