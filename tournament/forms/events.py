import zoneinfo
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.registry import GAMES
from scoring.fields import WholeNumberField
from scoring.games import Preset, scorer_for
from tournament.announcement.forms.details import DescriptionField
from tournament.forms.addresses import AddressField
from tournament.forms.players import EntrantsField
from tournament.models import Stage, Tournament
from tournament.outlines import OUTLINES
from tournament.services.events import EventPlan
from tournament.services.remembering import Memory
from tournament.services.stages import new_seed

DEFAULT_PRESET = "standard"


def presets() -> dict[str, tuple[str, Preset]]:
    """Every game's presets by key, each with its game."""
    offered = {game: scorer_for(game).presets for game in GAMES}
    # The game with the default preset leads.
    games = sorted(offered, key=lambda game: offered[game][0].key != DEFAULT_PRESET)
    return {preset.key: (game, preset) for game in games for preset in offered[game]}


class NewEventForm(forms.Form):
    name = forms.CharField(label=_("Event name"), max_length=100, widget=forms.TextInput(attrs={"autofocus": True}))
    preset = forms.ChoiceField(
        label=_("Rules"),
        initial=DEFAULT_PRESET,
        widget=forms.RadioSelect,
        choices=lambda: [
            (key, format_html("{}<small>{}</small>", preset.name, preset.summary))
            for key, (_game, preset) in presets().items()
        ],
    )
    players = EntrantsField(required=False)
    outline = forms.ChoiceField(
        label=_("Format"),
        required=False,
        choices=[("", _("The usual one for these rules")), *((key, outline.name) for key, outline in OUTLINES.items())],
        help_text=_("The draw is at random. Before play you can seed it in the order above, and change every rule."),
    )
    is_draft = forms.BooleanField(label=_("Keep it a private draft for now"), required=False)

    def clean_players(self) -> Any:
        if len(self.cleaned_data["players"]) == 1:
            raise forms.ValidationError(_("Enter two players or more, one a line, or leave it empty for now."))
        return self.cleaned_data["players"]

    def plan(self) -> EventPlan:
        data = self.cleaned_data
        game, preset = presets()[data["preset"]]
        outline = data["outline"] or preset.outline
        stages = OUTLINES[outline].stages(len(data["players"]))
        stages[0] |= {"draw": Stage.Draw.RANDOM, "draw_seed": new_seed()}
        if len(stages) > 1:
            stages[-1]["rules"] = preset.final_rules
        # For a later format, where this one has no final or another number of groups.
        final = {"rules": preset.final_rules} if len(stages) == 1 else None
        memory = Memory.model_validate({"final": final, "group_names": dict(enumerate(preset.group_names, 1))})
        return EventPlan(
            name=data["name"],
            game=game,
            players=data["players"],
            stages=stages,
            rules=preset.rules,
            group_names=preset.group_names if stages[0].get("group_count") == len(preset.group_names) else (),
            settings={"is_public": not data["is_draft"], "outline": outline, "remembered": memory.as_json()},
        )


class SettingsForm(forms.ModelForm[Tournament]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in sorted(zoneinfo.available_timezones())]
    )

    class Meta:
        model = Tournament
        fields = [
            "name",
            "slug",
            "is_public",
            "description",
            "time_zone",
            "on_withdrawal",
            "forfeit_score",
            "players_may_score",
            "needs_second_person",
        ]
        field_classes = {"slug": AddressField, "description": DescriptionField, "forfeit_score": WholeNumberField}
        error_messages = {"slug": {"unique": _("Another event already has this address. Choose another.")}}
        widgets = {"description": forms.Textarea(attrs={"rows": 3})}
        help_texts = {
            "slug": _("The public page is at /t/ADDRESS/. Changing it breaks links already handed out."),
            "description": _("Markdown. The Announcement tab has a preview, and the date, venue and fee."),
        }


class OrganisersForm(forms.Form):
    organisers = forms.TypedMultipleChoiceField(
        label=_("Who organises this event?"),
        choices=lambda: User.objects.filter(is_active=True).order_by("username").values_list("pk", "username"),
        coerce=lambda pk: User.objects.get(pk=pk),
        widget=forms.CheckboxSelectMultiple,
    )


class DeleteEventForm(forms.Form):
    sure = forms.BooleanField(label=_("Delete this event, with all its results, for good"))
