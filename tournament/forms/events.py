import zoneinfo
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.registry import GAMES
from scoring.fields import WholeNumberField
from scoring.games import Preset, scorer_for
from scoring.rules_form import LowWinsField
from tournament.announcement.forms.details import DescriptionField
from tournament.forms.addresses import AddressField
from tournament.forms.players import EntrantsField
from tournament.models import Stage, Tournament
from tournament.outlines import FOR_SEATS, OUTLINES
from tournament.people.display.suggestions import Known
from tournament.people.forms import offer
from tournament.people.services.entering import with_people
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
    # These three are shown, and read, only for a game that the event names.
    game_name = forms.CharField(label=_("Name of the game"), max_length=60, required=False)
    seats = forms.TypedChoiceField(
        label=_("Players in a match"), choices=[(n, n) for n in FOR_SEATS], coerce=int, required=False
    )
    low_wins = LowWinsField(required=False)
    players = EntrantsField(required=False)
    outline = forms.ChoiceField(
        label=_("Format"),
        required=False,
        choices=[("", _("The usual one for these rules")), *((key, outline.name) for key, outline in OUTLINES.items())],
        help_text=_("The draw is at random. Before play you can seed it in the order above, and change every rule."),
    )
    is_draft = forms.BooleanField(label=_("Keep it a private draft for now"), required=False)

    def __init__(self, *args: Any, known: Sequence[Known] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self, known)

    def clean_players(self) -> Any:
        self.cleaned_data["players"] = with_people(self.cleaned_data.get("people", []), self.cleaned_data["players"])
        if len(self.cleaned_data["players"]) == 1:
            raise forms.ValidationError(_("Enter two players or more, one a line, or leave it empty for now."))
        return self.cleaned_data["players"]

    def clean(self) -> None:
        data = self.cleaned_data
        if "preset" not in data or not scorer_for(presets()[data["preset"]][0]).is_named_by_event:
            data["game_name"] = ""
        elif data.get("game_name") == "":
            self.add_error("game_name", _("Say which game it is."))

    def _preset(self) -> tuple[str, Preset]:
        data = self.cleaned_data
        game, preset = presets()[data["preset"]]
        if data["game_name"]:
            rules = {GAMES[game].low_wins_rule: bool(data["low_wins"])}
            preset = replace(preset, rules=rules, outline=FOR_SEATS[data["seats"] or 2])
        return game, preset

    def plan(self) -> EventPlan:
        data = self.cleaned_data
        game, preset = self._preset()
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
            settings={
                "is_public": not data["is_draft"],
                "outline": outline,
                "remembered": memory.as_json(),
                "game_name": data["game_name"],
            },
        )


class SettingsForm(forms.ModelForm[Tournament]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in sorted(zoneinfo.available_timezones())]
    )

    class Meta:
        model = Tournament
        fields = [
            "name",
            "game_name",
            "slug",
            "is_public",
            "description",
            "time_zone",
            "on_withdrawal",
            "forfeit_score",
            "players_may_score",
            "opponent_confirms",
            "needs_second_person",
        ]
        field_classes = {"slug": AddressField, "description": DescriptionField, "forfeit_score": WholeNumberField}
        error_messages = {"slug": {"unique": _("Another event already has this address. Choose another.")}}
        widgets = {"description": forms.Textarea(attrs={"rows": 3})}
        help_texts = {
            "slug": _("The public page is at /t/ADDRESS/. Changing it breaks links already handed out."),
            "description": _("Markdown. The Announcement tab has a preview, and the date, venue and fee."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.game or not self.instance.scorer.is_named_by_event:
            del self.fields["game_name"]


class OrganisersForm(forms.Form):
    organisers = forms.TypedMultipleChoiceField(
        label=_("Who organises this event?"),
        choices=lambda: User.objects.filter(is_active=True).order_by("username").values_list("pk", "username"),
        coerce=lambda pk: User.objects.get(pk=pk),
        widget=forms.CheckboxSelectMultiple,
    )


class DeleteEventForm(forms.Form):
    sure = forms.BooleanField(label=_("Delete this event, with all its results, for good"))
