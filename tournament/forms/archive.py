from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.forms.addresses import AddressField


class ArchiveForm(forms.Form):
    archive = forms.FileField(label=_("Archive"), widget=forms.FileInput(attrs={"accept": ".json,application/json"}))
    slug = AddressField(
        label=_("Address"),
        max_length=60,
        required=False,
        help_text=_("Leave it empty to keep the event's own. Give another to have a copy beside it."),
    )
    replace = forms.BooleanField(
        label=_("If one of my events has that address, back it up and replace it"), required=False
    )
