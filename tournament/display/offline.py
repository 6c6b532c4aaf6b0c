"""The part of a referee's page that takes over while entries wait to be sent.

Most of it is the same all through a match. That part, the kit, comes with a whole page and not with each answer.
"""

from dataclasses import is_dataclass
from functools import cached_property
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.fold import Reading, State, fold, heading_of, not_undone
from scoring.forms import EntryForm
from scoring.models import Entry
from scoring.offline import MOST_STEPS, Provisions, blank_of, position_of, provisions_for
from tournament.digests import fingerprint
from tournament.display.sheets import SheetDisplay

# How many saved entries a phone can take back without the server.
MOST_UNDOS = 3


class DataclassEncoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        return vars(value) if is_dataclass(value) else super().default(value)


class OfflineDisplay:
    def __init__(self, shown: SheetDisplay, allowed: list[type[EntryForm]]) -> None:
        self.shown, self.game = shown, shown.sheet.game
        self.kinds = [form.kind for form in allowed]

    @cached_property
    def provisions(self) -> Provisions:
        return provisions_for(self.game, self.shown.state, self.shown.names)

    @property
    def inputs(self) -> tuple[object, ...]:
        """All that the forms are made from. A state's `repr` leaves out its equipment."""
        shown = self.shown
        return self.kinds, shown.names, blank_of(self.game, shown.state), shown.sheet.equipment

    @cached_property
    def key(self) -> str:
        """A phone whose kit has another key fetches the page again."""
        return fingerprint(get_language(), self.shown.match.pk, self.inputs)

    @cached_property
    def forms(self) -> list[EntryForm]:
        classes = self.shown.scorer.forms | {form.kind: form for form in self.provisions.forms}
        kinds = [kind for kind in self.provisions.sums if kind in self.kinds]
        forms = [classes[kind](None, self.shown.names, self.provisions.state) for kind in kinds]
        for form in forms:
            # The page may show the same kind of form too.
            form.auto_id = f"offline_{form.auto_id}"
        return forms

    @property
    def kit_script(self) -> SafeString:
        values = {"key": self.key, "sums": self.provisions.sums, "titles": self.provisions.titles}
        return json_script(values | {"course": self._course()}, "offline-kit", DataclassEncoder)

    @property
    def script(self) -> SafeString:
        points = [self._point(state, latest) for state, latest in reversed(self._undo_trail)]
        return json_script({"key": self.key, "points": points}, "offline-values", DataclassEncoder)

    def _point(self, state: State, latest: Entry | None) -> dict[str, object]:
        shown = self.shown
        return {
            "scores": state.scores,
            "position": position_of(self.game, state),
            "due": heading_of(state, shown.scorer.entry_forms[0].kind),
            "latest": latest and {"id": latest.uuid, "text": shown.tell(latest).text},
        }

    def _course(self) -> dict[str, object]:
        """The steps by position, from the match as it stands and from wherever undoing would put it."""
        steps: dict[str, object] = {}
        for state, _latest in self._undo_trail:
            if position_of(self.game, state) in steps:
                continue
            own = self.provisions if state is self.shown.state else provisions_for(self.game, state, self.shown.names)
            for distance, step in enumerate(own.course):
                following = {move: own.course[index].position for move, index in step.next.items()}
                # A phone that gets this far along a course that was cut short fetches the rest.
                is_near_the_edge = len(own.course) == MOST_STEPS and distance > MOST_STEPS // 2
                steps.setdefault(step.position, vars(step) | {"next": following, "is_near_the_edge": is_near_the_edge})
        return steps

    @cached_property
    def _undo_trail(self) -> list[tuple[State, Entry | None]]:
        """The match now and after each undo, with the entry that the next undo would take back."""
        entries, reading = self.shown.entries, self.shown.reading
        left = [entries[each.number - 1] for each in not_undone(entries)]
        trail: list[tuple[State, Entry | None]] = []
        while left and len(trail) < MOST_UNDOS:
            trail.append((reading.state, latest := left.pop()))
            if latest.replaces:
                reading = fold(self.shown.start, left)
            else:
                reading = Reading(reading.lines[:-1], reading.lines[-1].before)
        return [*trail, (reading.state, None)]
