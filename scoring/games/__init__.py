"""Each game's side of the site: a package with a `SCORER`, and partials in templates/games/KEY/."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from importlib import import_module
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.contract import Data
from games.errors import RuleError
from scoring import wording
from scoring.course import Course
from scoring.equipment import Equipment
from scoring.fold import Kind, State
from scoring.forms import COMMON_FORMS, EntryForm
from scoring.highlights import Favourites, Highlight, Sheets
from scoring.rules_form import RulesForm


@dataclass(frozen=True)
class Preset:
    """A starting point for an event."""

    key: str
    name: StrOrPromise
    summary: StrOrPromise
    rules: dict[str, Any] = field(default_factory=dict)
    # Where the last stage differs.
    final_rules: dict[str, Any] = field(default_factory=dict)
    group_names: Sequence[str] = ()
    # The format that goes with it, unless the organiser picks another.
    outline: str = "groups"


@dataclass(frozen=True)
class GamePage:
    """A public page of the game's own, at /t/SLUG/game/KEY/, drawn by its partial `_KEY.html`."""

    key: str
    title: StrOrPromise
    # From the query, the name and house rules of each stage, and the event's equipment.
    context: Callable[[QueryDict, Sequence[tuple[str, Data]], Data], dict[str, Any]]


@dataclass(frozen=True)
class Scorer:
    key: str
    name: StrOrPromise
    champion_title: StrOrPromise
    presets: Sequence[Preset]
    rules_form: type[RulesForm]
    # The game's own kinds of entry. One with a common kind takes the common form's place.
    entry_forms: Sequence[type[EntryForm]]
    # The kinds of entry to put in front of the referee now.
    next_kinds: Callable[[State], Sequence[str]]
    # What its part of the rules page shows, from the house rules.
    rules_context: Callable[[Data], dict[str, Any]] = dict
    # A sentence for each of the game's error codes, and a name for each of its terms.
    errors: Mapping[str, StrOrPromise] = field(default_factory=dict)
    terms: Mapping[str, StrOrPromise] = field(default_factory=dict)
    # The event's records, from its sheets. With a `course`, the first is its best feat.
    highlights: Callable[[Sheets], list[Highlight]] = lambda sheets: []
    # For the report's chart and list of best hands.
    course: Course | None = None
    pages: Sequence[GamePage] = ()
    equipment: Equipment | None = None
    favourites: Favourites | None = None
    # It stands for many games, and an event says which.
    is_named_by_event: bool = False

    @property
    def has_hands(self) -> bool:
        return any(form.kind not in tuple(Kind) for form in self.entry_forms)

    @cached_property
    def forms(self) -> dict[str, type[EntryForm]]:
        own = {form.kind: form for form in self.entry_forms}
        # With no hands there is no score to stop at.
        common = [form for form in COMMON_FORMS if self.has_hands or form.kind != Kind.STOP]
        return own | {form.kind: form for form in common if form.kind not in own}

    @property
    def templates(self) -> dict[str, str]:
        parts = ("seat", "lines", "rules", "equipment", *(page.key for page in self.pages))
        return {part: f"games/{self.key}/_{part}.html" for part in parts}

    def corrections_of(self, kind: str) -> list[type[EntryForm]]:
        """The forms that can correct an entry of this kind."""
        return [form for form in self.forms.values() if form.topic and form.topic == self.forms[kind].topic]

    def explain(self, error: RuleError) -> str:
        fault = wording.explain(error, self.errors, self.terms)
        if "turn" in error.values:
            return _("Turn %(turn)d: %(fault)s") % {"turn": error.values["turn"], "fault": fault}
        return fault


def scorer_for(game: str) -> Scorer:
    scorer: Scorer = import_module(f"scoring.games.{game}").SCORER
    return scorer


@lru_cache(maxsize=256)
def scorer_named(game: str, name: str) -> Scorer:
    return replace(scorer_for(game), name=name)
