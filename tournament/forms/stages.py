from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Fieldset, Layout
from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.fields import PointsField, WholeNumberField
from scoring.league import TIEBREAKS
from tournament.display.tiebreaks import name_of
from tournament.formats import FORMATS
from tournament.models import Stage, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.outlines import OUTLINES

POINTS = ["win_points", "draw_points", "loss_points"]
SWISS = ["bye_score", "bye_margin", "sit_out_points", "club_rounds"]


class StageForm(forms.ModelForm[Stage]):
    """The stylesheet shows each `for-FORMAT` block only while that format is chosen.

    What is hidden can be neither seen nor mended, so it is not checked and not saved.
    """

    # A browser refuses to send a form with an empty required field, even one that it does not show.
    use_required_attribute = False

    class Meta:
        model = Stage
        fields = [
            "name",
            "format",
            "group_count",
            "advance",
            "wildcards",
            "rounds",
            "seats",
            "legs",
            "third_place",
            "places",
            "final_reset",
            *POINTS,
            *SWISS,
        ]
        field_classes = {
            **dict.fromkeys(["group_count", "advance", "wildcards", "rounds", "seats"], WholeNumberField),
            **dict.fromkeys(["bye_margin", "club_rounds"], WholeNumberField),
            **dict.fromkeys([*POINTS, "sit_out_points"], PointsField),
        }

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data, instance=stage)
        self.fields["name"].widget.attrs["placeholder"] = str(stage)
        self.tiebreak_fields = self._add_tiebreaks(stage)
        self.fields["places"] = _places_field(stage)
        for name in SWISS:
            self.fields[name].required = False
        if stage.format != Stage.Kind.DOUBLE_ELIMINATION:
            self.initial["final_reset"] = True
        if stage.is_last:
            del self.fields["advance"], self.fields["wildcards"]
        self.helper = FormHelper()
        self.helper.form_tag = False
        self.helper.disable_csrf = True
        self.helper.layout = Layout(
            "name",
            "format",
            Div(*(name for name in ("group_count", "advance") if name in self.fields), css_class="side-by-side"),
            *([Div("wildcards", css_class="for-points")] if "wildcards" in self.fields else []),
            Div("rounds", css_class="for-rounds"),
            Div("seats", css_class="for-tables"),
            Div("final_reset", css_class="for-double"),
            Div("legs", css_class="for-league"),
            Div("third_place", css_class="for-knockout"),
            Div("places", css_class="for-brackets"),
            Div(*SWISS, template="organiser/_swiss_settings.html", **({"open": "open"} if self.is_bound else {})),
            Fieldset(_("League points"), Div(*POINTS, css_class="side-by-side"), css_class="for-points"),
            Fieldset(
                _("Tie-breaks, in order"), Div(*self.tiebreak_fields, css_class="side-by-side"), css_class="for-points"
            ),
        )

    def _add_tiebreaks(self, stage: Stage) -> list[str]:
        event = stage.tournament
        choices = [("", "—"), *((key, capfirst(name_of(key, event))) for key in (*TIEBREAKS, *event.engine.tallies))]
        names = []
        for index in range(max(4, min(len(stage.tiebreaks) + 1, len(choices) - 1))):
            names.append(name := f"tiebreak_{index}")
            self.fields[name] = forms.ChoiceField(
                label=gettext("Tie-break %d") % (index + 1),
                choices=choices,
                required=False,
                initial=stage.tiebreaks[index] if index < len(stage.tiebreaks) else "",
            )
        return names

    def clean(self) -> dict[str, Any]:
        # Without a format there is no telling which fields were shown.
        for name in self._hidden_for(self.cleaned_data.get("format", self.instance.format)):
            self.cleaned_data.pop(name, None)
            self.errors.pop(name, None)
        # One that was not sent keeps its value, and one that was emptied goes back to its default.
        for name in {"places", *SWISS}.difference(self.data):
            self.cleaned_data.pop(name, None)
        for name in ("places", *SWISS):
            if self.cleaned_data.get(name, 0) in (None, ""):
                self.cleaned_data[name] = getattr(Stage(), name)
        return self.cleaned_data

    def _hidden_for(self, kind: str) -> list[str]:
        shape = FORMATS[kind]
        is_shown = {
            "rounds": shape.is_paired_by_round or shape.has_tables,
            "seats": shape.has_tables,
            "legs": kind == Stage.Kind.LEAGUE,
            "third_place": kind == Stage.Kind.KNOCKOUT,
            "places": shape.is_bracket,
            **dict.fromkeys(SWISS, shape.is_paired_by_round),
            "final_reset": kind == Stage.Kind.DOUBLE_ELIMINATION,
            **dict.fromkeys(["wildcards", *POINTS, *self.tiebreak_fields], not shape.is_bracket),
        }
        return [name for name in is_shown if not is_shown[name]]

    def settings(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        if FORMATS[data["format"]].is_bracket:
            # A bracket has no table to choose runners-up from.
            return data | {"wildcards": 0}
        chosen = [data.pop(name) for name in self.tiebreak_fields]
        return data | {"tiebreaks": list(dict.fromkeys(filter(None, chosen)))}


def _places_field(stage: Stage) -> forms.Field:
    depths = sorted({8, 16, 32, stage.places} - {0, MOST_PLAYERS})
    choices = [(each, gettext("Down to place %d") % each) for each in depths]
    return forms.TypedChoiceField(
        label=_("Matches for the lower places"),
        help_text=_("Those who are knocked out play on, for third place, for fifth to eighth, and so on."),
        choices=[(0, _("No such matches")), *choices, (MOST_PLAYERS, _("For every place"))],
        coerce=int,
        required=False,
    )


class NewStageForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"), choices=Stage.Kind.choices, initial=Stage.Kind.KNOCKOUT)
    group_count = WholeNumberField(label=_("Groups"), min_value=1, max_value=1024, initial=1)
    advance = WholeNumberField(min_value=1, max_value=2048)
    final_reset = forms.BooleanField(
        label=_("Play the final again if the unbeaten player loses it"), required=False, initial=True
    )

    def __init__(self, data: Any, event: Tournament) -> None:
        last = list(event.stages.all())[-1]
        super().__init__(data, initial={"advance": last.advance if last.group_count > 1 else max(2, last.advance)})
        self.fields["advance"].label = gettext("Players from each group of “%s”") % last

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        return data if data["format"] == Stage.Kind.DOUBLE_ELIMINATION else data | {"final_reset": False}


class ConsolationForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"), choices=Stage.Kind.choices, initial=Stage.Kind.KNOCKOUT)
    group_count = WholeNumberField(label=_("Groups"), min_value=1, max_value=1024, initial=1)


class OutlineForm(forms.Form):
    outline = forms.ChoiceField(
        label=_("Format"), choices=[(key, each.name) for key, each in OUTLINES.items()], widget=forms.RadioSelect
    )


class GroupNamesForm(forms.Form):
    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data)
        for group in stage.groups.all():
            label = gettext("Name of group %d") % group.number
            self.fields[f"name_{group.number}"] = forms.CharField(label=label, max_length=40, initial=group.name)

    def names(self) -> dict[int, str]:
        return {int(field.removeprefix("name_")): name for field, name in self.cleaned_data.items()}


class RandomDrawForm(forms.Form):
    seed = WholeNumberField(
        label=_("Random seed"),
        required=False,
        min_value=0,
        max_value=999_999_999,
        help_text=_("Leave it empty for a new draw. The same seed and list of players always give the same groups."),
    )


class GroupsByHandForm(forms.Form):
    """Buttons for a few groups. For many, a number is typed: a list for each of 1,000 players would be enormous."""

    def __init__(self, data: Any, stage: Stage, current: dict[int, int]) -> None:
        super().__init__(data)
        choices = [(str(group.number), str(group)) for group in stage.groups.all()]
        for player in stage.tournament.players.all():
            field: forms.Field
            if len(choices) <= 8:
                field = forms.TypedChoiceField(choices=choices, coerce=int, widget=forms.RadioSelect)
            else:
                field = WholeNumberField(min_value=1, max_value=len(choices))
            field.label, field.initial = player.name, current.get(player.pk)
            self.fields[f"player_{player.pk}"] = field

    def groups(self) -> dict[int, int]:
        return {int(field.removeprefix("player_")): group for field, group in self.cleaned_data.items()}
