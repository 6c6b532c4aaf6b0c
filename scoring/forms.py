"""A form for each kind of entry that every game has. A form knows its seats by their labels alone."""

from collections.abc import Sequence
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.contract import Data
from scoring.fields import WholeNumberField
from scoring.fold import MOST_SCORE, Kind, Line, State, heading_of
from scoring.merging import Claim, Way
from scoring.writing import Draft

Names = Sequence[str]


class _IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[UUID]:
        return frozenset(forms.UUIDField().clean(each) for each in value or ())


class Envelope(forms.Form):
    """What makes a retry harmless, and lets an entry be compared with what others wrote meanwhile."""

    entry_id = forms.UUIDField(widget=forms.HiddenInput)
    # These four are described by `merging.Claim`.
    follows = forms.UUIDField(widget=forms.HiddenInput)
    also = _IdsField(required=False)
    heading = forms.RegexField(r"^[a-z_]+(:[0-9]+)*$", max_length=40, required=False)
    undoes = forms.UUIDField(required=False)
    # Whose sheet it was entered on: a mark from the page or, from a page that had none, the players' names.
    seating = forms.CharField(required=False)
    names = forms.CharField(required=False, strip=False)
    # The referee's choice in a clash, and the version of the sheet that they were shown.
    settle = forms.ChoiceField(choices=[(way.value, way.value) for way in Way], required=False)
    compared = forms.UUIDField(required=False)

    def claim(self, kind: str, replaces: int | None) -> Claim:
        sent = self.cleaned_data
        return Claim(kind, sent["follows"], sent["also"], sent["heading"], replaces, sent["undoes"])


class EntryForm(forms.Form):
    # Templates read these off the class, which they would otherwise call.
    do_not_call_in_templates = True

    kind: ClassVar[str]
    title: ClassVar[StrOrPromise]
    # In the event's history, if the title would not always be true there.
    logged_as: ClassVar[StrOrPromise] = ""
    hint: ClassVar[StrOrPromise] = ""
    # Empty when the form's own template has its buttons.
    button: ClassVar[StrOrPromise] = _("Save")
    partial: ClassVar[str] = "referee/_fields.html"
    # Whether the engine's sums are shown while the form is being filled in.
    previews: ClassVar[bool] = False
    is_for_organisers: ClassVar[bool] = False
    # Entries on the same topic may correct each other. Without a topic, an entry can only be struck out.
    topic: ClassVar[str] = ""

    def __init__(self, data: QueryDict | None, names: Names, state: State, earlier: Data | None = None) -> None:
        """`state` is the match just before this entry, and `earlier` the entry that it corrects."""
        super().__init__(data, auto_id=f"{self.kind}_%s", initial=self.initial_from(earlier) if earlier else {})
        self.names, self.state = names, state
        self.add_fields()

    @property
    def due_heading(self) -> str:
        return heading_of(self.state, self.kind)

    def add_fields(self) -> None:
        """Add the fields that depend on the seats or the state."""

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return state.result is None

    def initial_from(self, entry: Data) -> dict[str, Any]:
        return dict(entry)

    def entry_data(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return str(cls.title)

    def draft(self, entry_id: UUID, follows: UUID, replaces: int | None = None) -> Draft:
        return Draft(str(self.kind), self.entry_data(), follows, entry_id, replaces)

    def seat_field(self, label: StrOrPromise, required: bool = True) -> forms.TypedChoiceField:
        choices = list(enumerate(self.names))
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=int, widget=forms.RadioSelect, required=required, empty_value=None
        )

    def add_for_each_seat(self, name: str, label: str = "%s", most: int = MOST_SCORE) -> None:
        for seat, player in enumerate(self.names):
            field = WholeNumberField(label=label % player, min_value=0, max_value=most)
            self.fields[f"{name}_{seat}"] = field

    def for_each_seat(self, name: str) -> list[Any]:
        return [self.cleaned_data[f"{name}_{seat}"] for seat in range(len(self.names))]


def by_seat(name: str, values: Sequence[Any]) -> dict[str, Any]:
    return {f"{name}_{seat}": value for seat, value in enumerate(values)}


def scoreline(scores: Sequence[int]) -> str:
    """A hyphen cannot stand between scores that have a minus sign."""
    return (" / " if min(scores, default=0) < 0 else "-").join(map(str, scores))


class TotalsForm(EntryForm):
    kind = topic = Kind.TOTALS
    title = _("Final score only")
    button = _("Save the result")

    def add_fields(self) -> None:
        self.add_for_each_seat("score")

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return True

    def initial_from(self, entry: Data) -> dict[str, Any]:
        return by_seat("score", entry["scores"])

    def entry_data(self) -> dict[str, Any]:
        return {"scores": self.for_each_seat("score")}

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return gettext("Final score: %s") % scoreline(line.entry.data["scores"])


class StopForm(EntryForm):
    kind = Kind.STOP
    title = button = _("Stop now")
    hint = _("Time is up. The hand in play does not count, and the score stands.")

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return state.result is None and not state.match.is_level

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return gettext("Stopped: time was up")


class ForfeitForm(EntryForm):
    kind = topic = Kind.FORFEIT
    title = _("Walkover")
    hint = _("Whoever is present wins. If nobody is, nobody gets any points.")

    def add_fields(self) -> None:
        self.fields["absent"] = forms.TypedMultipleChoiceField(
            label=_("Who is absent or gives up?"),
            choices=list(enumerate(self.names)),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return gettext("Forfeited by %s") % ", ".join(names[seat] for seat in line.entry.data["absent"])


class DecisionForm(EntryForm):
    kind = topic = Kind.DECISION
    title = _("Decide the winner")
    hint = _("For a level match that cannot be played on. The score stays as it is.")
    is_for_organisers = True

    def add_fields(self) -> None:
        self.fields["winner"] = self.seat_field(_("Winner"))
        self.fields["reason"] = forms.CharField(
            label=_("How was it decided?"), max_length=200, help_text=_("Such as rock-paper-scissors. This is public.")
        )

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return state.result is None and state.match.is_level

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        data = line.entry.data
        return gettext("Decided for %(name)s: %(reason)s") % {"name": names[data["winner"]], "reason": data["reason"]}


class Amendment(EntryForm):
    """Acts on another entry, so it is reached from that entry and not from the list of actions."""

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return False


class StrikeForm(Amendment):
    kind = Kind.STRIKE
    title = button = _("Strike out")
    hint = _("It will no longer count, and stays in the history.")


class UndoForm(Amendment):
    kind = Kind.UNDO
    title = button = _("Undo")
    hint = _("Takes back the latest entry on this sheet.")


COMMON_FORMS = (TotalsForm, StopForm, ForfeitForm, DecisionForm, StrikeForm, UndoForm)
