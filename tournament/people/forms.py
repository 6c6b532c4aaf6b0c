from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournament.models import Player
from tournament.people.display.suggestions import Known, Suggestion
from tournament.people.models import Person, Visibility
from tournament.people.services.linking import Link

NOBODY, NEW, NAMESAKE = "", "new", "namesake"
_GONE = _("That person has changed since this page was opened. Choose again.")


class KnownPeopleField(forms.MultipleChoiceField):
    """Gives the people who were ticked."""

    def __init__(self, known: Sequence[Known]) -> None:
        self.people = {str(each.person.pk): each.person for each in known}
        super().__init__(
            label="",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            choices=[(each.person.pk, format_html("{}<small>{}</small>", each.person, each.hint)) for each in known],
            error_messages={"invalid_choice": _GONE},
        )

    def clean(self, value: Any) -> list[Person]:
        return [self.people[pk] for pk in dict.fromkeys(super().clean(value))]


def offer(form: forms.Form, known: Sequence[Known]) -> None:
    """Give a form that has a list of `players` a field of `people` to tick, and let that stand in for the list."""
    if known:
        # First, so that they are known by the time that the list is cleaned.
        form.fields = {"people": KnownPeopleField(known), **form.fields}
        form.fields["players"].required &= form.is_bound and not form["people"].data


class SuggestionsForm(forms.Form):
    """A choice for each unlinked player, with the likeliest answer chosen."""

    def __init__(self, data: QueryDict | None, suggestions: Sequence[Suggestion]) -> None:
        super().__init__(data)
        self.suggestions = suggestions
        for suggestion in suggestions:
            taken: set[tuple[int, str]] = set()
            for player in suggestion.players:
                # Nobody is two players of one event.
                likeliest = _likeliest(suggestion, player)
                initial = NOBODY if (player.tournament_id, likeliest) in taken else likeliest
                taken.add((player.tournament_id, likeliest))
                self.fields[field_of(player)] = forms.ChoiceField(
                    choices=_choices(suggestion, player),
                    initial=initial,
                    required=False,
                    widget=forms.Select(attrs={"class": "form-select"}),
                    error_messages={"invalid_choice": _GONE},
                )

    def groups(self) -> Iterator[list[tuple[Player, forms.BoundField]]]:
        for suggestion in self.suggestions:
            yield [(player, self[field_of(player)]) for player in suggestion.players]

    def links(self) -> list[Link]:
        return [link for suggestion in self.suggestions for link in self._links_in(suggestion)]

    def _links_in(self, suggestion: Suggestion) -> Iterator[Link]:
        chosen = defaultdict(list)
        for player in suggestion.players:
            chosen[self.cleaned_data[field_of(player)]].append(player)
        people = {str(each.person.pk): each.person for each in suggestion.candidates}
        for answer, players in chosen.items():
            if answer != NOBODY:
                yield Link(players, people.get(answer))


def field_of(player: Player) -> str:
    return f"player-{player.pk}"


def _likeliest(suggestion: Suggestion, player: Player) -> str:
    if known := suggestion.likeliest(player):
        return str(known.person.pk)
    return NOBODY if suggestion.candidates_for(player) else NEW


def _choices(suggestion: Suggestion, player: Player) -> list[tuple[str, Any]]:
    choices: list[tuple[str, Any]] = [(str(each.person.pk), each.label) for each in suggestion.candidates_for(player)]
    choices.append((NEW, _("New person: %s") % suggestion.name))
    if len(suggestion.players) > 1:
        choices.append((NAMESAKE, _("Another person of that name")))
    return [*choices, (NOBODY, _("Do not link"))]


class _OnePersonForm(forms.Form):
    def __init__(self, data: QueryDict | None, known: Sequence[Known], *first: tuple[str, Any], **options: Any) -> None:
        super().__init__(data)
        self._people = {str(each.person.pk): each.person for each in known}
        choices = [*first, *((str(each.person.pk), each.label) for each in known)]
        self.fields["person"] = forms.ChoiceField(choices=choices, error_messages={"invalid_choice": _GONE}, **options)

    @property
    def person(self) -> Person | None:
        return self._people.get(self.cleaned_data["person"])


class LinkForm(_OnePersonForm):
    def __init__(self, data: QueryDict | None, known: Sequence[Known], current: int | None) -> None:
        first = (NOBODY, _("Do not link")), (NEW, _("A new person"))
        super().__init__(data, known, *first, label=_("This player is"), required=False, initial=current)


class MergeForm(_OnePersonForm):
    def __init__(self, data: QueryDict | None, known: Sequence[Known]) -> None:
        help_text = _("Their events move to this person. You can undo it here.")
        super().__init__(data, known, ("", "―"), label=_("The same person as"), help_text=help_text)


class PersonForm(forms.ModelForm[Person]):
    visibility = forms.ChoiceField(
        label=_("On public pages"),
        widget=forms.RadioSelect,
        choices=lambda: [
            (level.value, format_html("{}<small>{}</small>", level.label, meaning))
            for level, meaning in {
                Visibility.SHOWN: _("In the ranking, with a career page."),
                Visibility.UNLISTED: _("Not in the ranking, and no career page. Events and series still name them."),
                Visibility.HIDDEN: _("Events and series also show “Anonymous” in place of their name."),
            }.items()
        ],
    )

    class Meta:
        model = Person
        fields = ["name", "note", "visibility"]


class EraseForm(forms.Form):
    sure = forms.BooleanField(label=_("Erase this person. It cannot be undone."))
