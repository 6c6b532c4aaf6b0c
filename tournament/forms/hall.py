from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.models.events import MOST_PLAYERS


class CertificateForm(forms.Form):
    place = forms.IntegerField(label=_("For which place?"), min_value=1, max_value=MOST_PLAYERS)
