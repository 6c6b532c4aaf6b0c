"""The part of a referee's page that takes over while entries wait to be sent."""

from dataclasses import is_dataclass
from functools import cached_property
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.html import json_script
from django.utils.safestring import SafeString

from scoring.fold import Kind
from scoring.forms import EntryForm
from scoring.models import Entry
from scoring.offline import provisions_for
from tournament.display.sheets import SheetDisplay


class DataclassEncoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        return vars(value) if is_dataclass(value) else super().default(value)


class OfflineDisplay:
    def __init__(self, shown: SheetDisplay, allowed: list[type[EntryForm]]) -> None:
        self.shown = shown
        self.provisions = provisions_for(shown.sheet.game, shown.state, shown.names)
        self.allowed = {form.kind: form for form in (*allowed, *self.provisions.forms)}

    @property
    def inputs(self) -> tuple[object, ...]:
        """All that the forms are made from. A state's `repr` leaves out its equipment."""
        return list(self.allowed), self.shown.names, self.provisions.state, self.shown.sheet.equipment

    @cached_property
    def forms(self) -> list[EntryForm]:
        kinds = [kind for kind in self.provisions.sums if kind in self.allowed]
        forms = [self.allowed[kind](None, self.shown.names, self.provisions.state) for kind in kinds]
        for form in forms:
            # The page may show the same kind of form too.
            form.auto_id = f"offline_{form.auto_id}"
        return forms

    @property
    def script(self) -> SafeString:
        values = {
            "version": self.shown.sheet.version,
            "scores": self.shown.state.scores,
            "scoresIfUndone": self._scores_if_undone(),
            "sums": self.provisions.sums,
            "course": self.provisions.course,
        }
        return json_script(values, "offline-values", DataclassEncoder)

    def _scores_if_undone(self) -> tuple[int, ...] | None:
        if not self.shown.undoable:
            return None
        undo = Entry(kind=Kind.UNDO, number=len(self.shown.history) + 1, replaces=self.shown.undoable.entry.number)
        return self.shown.sheet.read(undo).state.scores
