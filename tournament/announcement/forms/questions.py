from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.announcement.models import LONGEST_LABEL, MOST_CHOICES, Question
from tournament.forms.signup import LineField


class ChoicesField(forms.CharField):
    """A list, typed one to a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = [line for line in super().clean(value).splitlines() if line.strip()]
        if len(lines) > MOST_CHOICES:
            raise forms.ValidationError(gettext("A question can have at most %d choices.") % MOST_CHOICES)
        return list(dict.fromkeys(map(LineField(max_length=LONGEST_LABEL).clean, lines)))


class QuestionForm(forms.ModelForm[Question]):
    choices = ChoicesField(label=_("Choices, one a line"), required=False, widget=forms.Textarea({"rows": 4}))

    class Meta:
        model = Question
        fields = ["label", "kind", "choices", "is_required", "is_public"]
        field_classes = {"label": LineField}

    def clean(self) -> None:
        if self.cleaned_data.get("kind") != Question.Kind.CHOICE:
            self.cleaned_data["choices"] = []
        elif "choices" in self.cleaned_data and len(self.cleaned_data["choices"]) < 2:
            self.add_error("choices", _("Give two choices or more, one a line."))
