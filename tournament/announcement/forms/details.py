from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.fields import WholeNumberField
from tournament.announcement.colours import SITE_COLOUR
from tournament.forms.signup import LineField
from tournament.forms.timing import HoursForm
from tournament.models import Schedule, SignUp, Tournament
from tournament.models.events import MOST_PLAYERS, WEB_ADDRESS
from tournament.pictures.forms import PictureField


def _line(name: str, **more: Any) -> LineField:
    field: Any = Tournament._meta.get_field(name)
    return LineField(label=field.verbose_name, max_length=field.max_length, required=False, **more)


def _web_address(label: Any, help_text: Any) -> forms.URLField:
    return forms.URLField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=500,
        assume_scheme="https",
        validators=[WEB_ADDRESS],
    )


class DescriptionField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line's end as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PictureForm(forms.Form):
    picture = PictureField(label=_("Picture"))


class DescriptionForm(forms.Form):
    description = DescriptionField(
        label=_("About the event"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 9}),
        help_text=_(
            "Markdown: ## heading, **bold**, - list, [words](https://…). The format and rules are added for you."
        ),
    )


class DetailsForm(HoursForm, DescriptionForm):
    tables = None  # type: ignore[assignment]
    venue = _line("venue")
    fee = _line("fee", help_text=_("Such as “500 yen, on the day”."))
    contact = _line("contact", help_text=_("It is shown in public."))
    cap = WholeNumberField(label=_("Number of places"), required=False, min_value=2, max_value=MOST_PLAYERS)
    colour = forms.RegexField(r"\A#[0-9a-fA-F]{6}\Z", label=_("Colour"), required=False, widget=forms.ColorInput)
    outside_form = _web_address(
        _("Address of an outside form"), _("Such as a Google Form. The announcement's button leads there.")
    )
    site_address = _web_address(
        _("Address of the folder that you will upload to"), _("With it, a shared link shows the event's picture.")
    )

    def __init__(self, data: QueryDict | None, event: Tournament) -> None:
        rows = (event, getattr(event, "schedule", Schedule()), getattr(event, "signup", SignUp()))
        initial = {name: getattr(row, name) for name in self.base_fields for row in rows if hasattr(row, name)}
        super().__init__(data, initial=initial | {"colour": event.colour or SITE_COLOUR})

    def clean_colour(self) -> str:
        """A colour picker cannot be left empty."""
        colour: str = self.cleaned_data["colour"].lower()
        return "" if colour == SITE_COLOUR else colour

    def clean_site_address(self) -> str:
        address: str = self.cleaned_data["site_address"].partition("#")[0].partition("?")[0]
        return address and address.removesuffix("index.html").rstrip("/") + "/"
