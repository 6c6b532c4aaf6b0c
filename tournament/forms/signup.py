from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.fields import WholeNumberField
from scoring.spreadsheets.doubts import skeleton
from scoring.spreadsheets.record import CONTROL_CHARACTER, composed
from tournament.announcement.models import LONGEST_ANSWER, TICKED, Question
from tournament.announcement.services.answers import as_asked, questions_changed
from tournament.display.zones import zone_name
from tournament.models import Stage, Tournament
from tournament.models.signup import SignUp
from tournament.outlines import OUTLINES
from tournament.services.players import LONGEST_NAME, LONGEST_NOTE, Entrant


class LineField(forms.CharField):
    def clean(self, value: Any) -> str:
        text = composed(super().clean(value))
        if CONTROL_CHARACTER.search(text) or (text and not skeleton(text)):
            raise forms.ValidationError(gettext("Use visible characters, on one line."))
        return text


class WalkInForm(forms.Form):
    # Not called "name", which browsers offer to fill with the real one.
    handle = LineField(label=_("Handle"), max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "nickname"}))
    note = LineField(label=_("Favourite character (optional)"), max_length=LONGEST_NOTE, required=False)

    def entrant(self) -> Entrant:
        return Entrant(self.cleaned_data["handle"], self.cleaned_data["note"])


class SignUpForm(WalkInForm):
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    # The questions as the page showed them, so that nobody answers in public what was asked in private.
    asked = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any = None, questions: Sequence[Question] = ()) -> None:
        self.questions, now = questions, as_asked(questions)
        self.is_outdated = data is not None and data.get("asked", now) != now
        if self.is_outdated:
            data = data.copy()
            data["asked"] = now
        super().__init__(data, initial={"asked": now})
        self.fields |= {question.key: _field_for(question) for question in questions}

    def clean(self) -> None:
        if self.is_outdated:
            raise forms.ValidationError(questions_changed())

    def answers(self) -> dict[Question, str]:
        return _answers(self, self.questions)


class AnswersForm(forms.Form):
    """One person's answers, for an organiser, who need not know them all."""

    def __init__(self, data: Any, questions: Sequence[Question], stored: Mapping[int, str]) -> None:
        super().__init__(data)
        self.questions = questions
        self.fields |= {each.key: _field_to_correct(each, stored.get(each.pk, "")) for each in questions}

    def corrections(self) -> dict[Question, str]:
        return _answers(self, [each for each in self.questions if each.key in self.changed_data])


def _answers(form: forms.Form, questions: Sequence[Question]) -> dict[Question, str]:
    given = {question: form.cleaned_data[question.key] for question in questions}
    return {question: TICKED if value is True else value or "" for question, value in given.items()}


def _field_to_correct(question: Question, stored: str) -> forms.Field:
    """An imported answer may be in an outside form's own words, and then stays on offer."""
    shown = copy(question)
    if question.kind == Question.Kind.TICK and stored not in ("", TICKED):
        shown.kind = Question.Kind.CHOICE
    field = _field_for(shown)
    if isinstance(field, forms.ChoiceField):
        usual = {TICKED: "✓"} if question.kind == Question.Kind.TICK else {each: each for each in question.choices}
        field.choices = list(({"": "—"} | usual | ({stored: stored} if stored else {})).items())
    field.label, field.required = question.label, False
    field.initial = stored == TICKED if shown.kind == Question.Kind.TICK else stored
    return field


def _field_for(question: Question) -> forms.Field:
    audience = _("Shown in public.") if question.is_public else _("Only the organisers see this.")
    is_optional = not question.is_required and question.kind != Question.Kind.TICK
    label = gettext("%s (optional)") % question.label if is_optional else question.label
    common: dict[str, Any] = {"label": label, "required": question.is_required, "help_text": audience}
    if question.kind == Question.Kind.TICK:
        return forms.BooleanField(**common)
    if question.kind == Question.Kind.CHOICE:
        return forms.ChoiceField(choices=[("", "—"), *((each, each) for each in question.choices)], **common)
    return LineField(max_length=LONGEST_ANSWER, **common)


class SignUpSettingsForm(forms.ModelForm[SignUp]):
    """To be cleaned and shown in the event's time zone."""

    class Meta:
        model = SignUp
        fields = ["is_open", "cap", "closes_at"]
        field_classes = {"cap": WholeNumberField}
        widgets = {"closes_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hint = gettext("In %s. Sign-up also closes with the draw, or when play begins.")
        self.fields["closes_at"].help_text = hint % zone_name(self.instance.tournament.time_zone)

    def clean_closes_at(self) -> Any:
        moment = self.cleaned_data["closes_at"]
        # A year such as 0001 has no equivalent in UTC.
        if moment and not 2000 <= moment.year <= 2999:
            raise forms.ValidationError(gettext("Check the year."))
        return moment


class DrawForm(forms.Form):
    # Its choices depend on the event.
    method = forms.ChoiceField()
    outline = forms.ChoiceField(
        label=_("Format"),
        required=False,
        choices=[("", _("Keep the present stages and groups")), *((key, each.name) for key, each in OUTLINES.items())],
        help_text=_("Choosing a format fits it to the number present."),
    )

    def __init__(self, data: Any, event: Tournament) -> None:
        first = event.stages.all()[0]
        # Groups made by hand are kept, and an event that was shaped by hand has no outline.
        outline = "" if first.draw == Stage.Draw.BY_HAND else event.outline
        super().__init__(data, initial={"method": first.draw, "outline": outline})
        methods = {Stage.Draw.RANDOM: Stage.Draw.RANDOM.label, Stage.Draw.SEEDED: Stage.Draw.SEEDED.label}
        if first.draw == Stage.Draw.BY_HAND:
            methods[Stage.Draw.BY_HAND] = _("Keep everyone in their group")
        self.fields["method"] = forms.ChoiceField(label=gettext("Draw"), choices=list(methods.items()))
