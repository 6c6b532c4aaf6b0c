import re
import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from scoring.fields import WholeNumberField
from tournament.forms.addresses import AddressField
from tournament.forms.players import NO_NOTE, EntrantsField, read_entrant
from tournament.models import Player, Tournament
from tournament.models.series import Series, default_points

MOST_EVENTS = 100


class PointsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,、/]+", unicodedata.normalize("NFKC", super().clean(value)))
        if not words or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
            raise forms.ValidationError(_("Enter whole numbers from 0 to 9999, with commas between them."))
        points = [int(word) for word in words]
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("A lower place cannot be worth more than a higher one."))
        return points


class EventsField(forms.ModelMultipleChoiceField[Tournament]):
    def label_from_instance(self, event: Tournament) -> str:
        """Each year's may have the same name."""
        return format_html("{}<small>{}</small>", event.name, event.get_absolute_url())


class SeriesForm(forms.ModelForm[Series]):
    points = PointsField(
        label=_("Points for each place"),
        max_length=400,
        initial=default_points,
        help_text=_("For first place, second, and so on. The last number is also for every place after it."),
    )

    class Meta:
        model = Series
        fields = ["name", "slug", "events", "points", "best_of", "organisers"]
        field_classes = {"slug": AddressField, "events": EventsField, "best_of": WholeNumberField}
        error_messages = {"slug": {"unique": _("Another series already has this address. Choose another.")}}
        widgets = {"events": forms.CheckboxSelectMultiple, "organisers": forms.CheckboxSelectMultiple}
        labels = {"organisers": _("Organisers")}
        help_texts = {
            "slug": _("Its page is at /series/ADDRESS/. Use Latin letters, digits and hyphens."),
            "events": _("An event counts once it is public and over. They are shown in the order of their dates."),
        }

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # What a colleague added stays on offer, so that saving does not drop it.
        offered = Q(organisers=user) | Q(series=self.instance.pk or 0)
        self.fields["events"].queryset = Tournament.objects.filter(offered).distinct()  # type: ignore[attr-defined]
        self.fields["organisers"].queryset = User.objects.filter(is_active=True).order_by("username")  # type: ignore[attr-defined]

    def clean_events(self) -> Any:
        if len(self.cleaned_data["events"]) > MOST_EVENTS:
            raise forms.ValidationError(_("A series can have at most %d events.") % MOST_EVENTS)
        return self.cleaned_data["events"]


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Event name"), max_length=100)
    players = EntrantsField(required=False)

    def __init__(self, data: QueryDict | None, original: Tournament) -> None:
        # Somebody who was erased has an identity with no name.
        players = original.players.exclude(status=Player.Status.REPLACED).exclude(identity__name="")
        super().__init__(data, initial={"name": original.name, "players": "\n".join(map(_line, players))})


def _line(player: Player) -> str:
    """As an organiser would type it, unless that would be misread: then with a tab, as a spreadsheet pastes it."""
    line = f"{player.name} ({player.note})" if player.note else player.name
    return line if read_entrant(line) == (player.name, player.note) else f"{player.name}\t{player.note or NO_NOTE}"
