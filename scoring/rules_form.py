"""The base of each game's form for its house rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.contract import Data
from scoring.fields import WholeNumberField


class TimeLimitField(WholeNumberField):
    def __init__(self, longest: int) -> None:
        hint = gettext_lazy("In minutes. 0 is no limit.")
        super().__init__(label=gettext_lazy("Time limit"), min_value=0, max_value=longest, help_text=hint)


class LowWinsField(forms.TypedChoiceField):
    def __init__(self, required: bool = True) -> None:
        choices = [(False, gettext_lazy("The highest score")), (True, gettext_lazy("The lowest score"))]
        label = gettext_lazy("What wins")
        super().__init__(label=label, choices=choices, coerce=lambda value: value == "True", required=required)


class RulesForm(forms.Form):
    """Has one field for each house rule, under the rule's own key."""

    def inherit(self, rules: Data) -> None:
        """Make every field optional, for a stage that follows the event's `rules` unless it says otherwise."""
        for name, field in self.fields.items():
            same = _("As the event: %s") % self.shown(name, rules[name])
            field.required = False
            if isinstance(field, forms.ChoiceField):
                field.choices = [("", same), *field.choices]  # type: ignore[misc]
            else:
                field.widget.attrs["placeholder"] = same

    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}

    def shown(self, name: str, value: Any) -> str:
        if isinstance(self.fields[name], TimeLimitField):
            return _("%d minutes") % value if value else _("None")
        return str(dict(getattr(self.fields[name], "choices", ())).get(value, value))

    @classmethod
    def summary(cls, rules: Data) -> list[tuple[str, str]]:
        form = cls()
        return [(str(field.label), form.shown(name, rules[name])) for name, field in form.fields.items()]
