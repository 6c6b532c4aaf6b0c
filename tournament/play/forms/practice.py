from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.play.models.practice import LONGEST_GUEST_NAME


class GuestForm(forms.Form):
    name = forms.CharField(label=_("Your name (optional)"), max_length=LONGEST_GUEST_NAME, required=False)


class PracticeForm(GuestForm):
    """Every field but the name and `seats` is a house rule. Matches are kept short, so that they stay cheap."""

    game: str
    opponent = forms.ChoiceField(choices=[("bot", "bot"), ("friend", "friend")], widget=forms.HiddenInput)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.game}-%s")

    def terms(self) -> dict[str, Any]:
        rules = dict(self.cleaned_data)
        name, seats, opponent = rules.pop("name"), rules.pop("seats", 2), rules.pop("opponent")
        return {"game": self.game, "rules": rules, "seats": seats, "has_bots": opponent == "bot", "name": name}


def _one_of(label: Any, *numbers: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=[(number, number) for number in numbers], coerce=int)


class MoeMoePracticeForm(PracticeForm):
    game = "moemoe"
    dealer_turns = _one_of(_("Turns each as dealer"), 1, 2, 3, 6)
    glasses_rule = forms.ChoiceField(
        label=_("Glasses rule"),
        choices=[("off", _("Off")), ("family", _("“Glasses” or “Kansai glasses” doubles the hand"))],
    )


class IkkiPracticeForm(PracticeForm):
    game = "ikki"
    seats = _one_of(_("Players at the table"), 2, 3, 4, 5, 6)
    games = _one_of(_("Games to play"), 1, 3, 5)


PRACTICE_FORMS: dict[str, type[PracticeForm]] = {form.game: form for form in (MoeMoePracticeForm, IkkiPracticeForm)}
