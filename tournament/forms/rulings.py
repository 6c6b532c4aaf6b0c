from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.fields import PointsField
from tournament.formats import FORMATS
from tournament.models import Adjustment, Group, Lot, Match, Player, Stage


class CancelRoundsForm(forms.Form):
    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data)
        unplayed = Match.objects.open().filter(group__stage=stage, sheet__is_begun=False)
        rounds = sorted(set(unplayed.values_list("round", flat=True)))
        if stage.shape.is_paired_by_round:
            paired = Match.objects.current().filter(group__stage=stage).aggregate(last=Max("round", default=0))["last"]
            rounds += range(paired + 1, stage.rounds + 1)
        self.fields["first_round"] = forms.TypedChoiceField(
            label=_("Cancel"),
            coerce=int,
            choices=[(number, gettext("Round %d and later") % number) for number in reversed(rounds)],
        )
        if stage.group_count > 1 and not stage.shape.is_paired_by_round:
            self.fields["group"] = forms.ModelChoiceField(
                label=_("In"), queryset=stage.groups.all(), empty_label=_("Every group"), required=False
            )


class LotForm(forms.ModelForm[Lot]):
    class Meta:
        model = Lot
        fields = ["method", "note"]
        help_texts = {"note": _("Such as rock-paper-scissors, or the play-off's score. This is public.")}

    def __init__(self, data: Any, tied: Sequence[Player]) -> None:
        super().__init__(data)
        self.tied = {player.number: player for player in tied}
        self.places = [f"place_{place}" for place in range(1, len(tied))]
        choices = [("", "—"), *((player.number, player.name) for player in tied)]
        for place, name in enumerate(self.places, 1):
            label = gettext("No. %d among them") % place
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)
        self.order_fields(self.places)

    def clean(self) -> None:
        chosen = [self.cleaned_data[name] for name in self.places if name in self.cleaned_data]
        if len(set(chosen)) < len(chosen):
            raise forms.ValidationError(_("Each player can have only one place."))

    def order(self) -> list[Player]:
        """Whoever was not chosen comes last."""
        chosen = [self.cleaned_data[name] for name in self.places]
        return [self.tied[number] for number in dict.fromkeys([*chosen, *self.tied])]


class AdjustmentForm(forms.ModelForm[Adjustment]):
    class Meta:
        model = Adjustment
        fields = ["group", "points", "reason"]
        field_classes = {"points": PointsField}

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data)
        with_points = [key for key, shape in FORMATS.items() if not shape.is_bracket]
        groups = Group.objects.filter(slots__player=player, stage__format__in=with_points).reverse()
        self.fields["group"] = forms.ModelChoiceField(label=_("In"), queryset=groups, empty_label=None)


class SwapForm(forms.Form):
    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data)
        players = Player.objects.filter(slots__group__stage=stage, slots__departure="").order_by("name")
        self.fields["first"] = forms.ModelChoiceField(label=_("Swap"), queryset=players, empty_label="—")
        self.fields["second"] = forms.ModelChoiceField(label=_("With"), queryset=players, empty_label="—")
