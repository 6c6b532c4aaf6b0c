"""The recorder. Its form carries the taps so far, is drawn again after each, and is saved once as a record."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.errors import Malformed, RuleError
from games.moemoe.cards import pile_of
from games.moemoe.dealing import DEALT
from games.moemoe.recording import DEALING, Ask, Recording, taps_of
from games.moemoe.records import Record
from games.moemoe.table import LAST_TURN
from games.moemoe.yaku import Score, score
from scoring.games.moemoe.forms import match_in
from scoring.games.moemoe.record_form import MovesForm
from scoring.games.moemoe.replay import tell
from scoring.games.moemoe.words import explain

QUESTIONS = {
    Ask.FIELD: _("Tap the 8 cards on the field."),
    Ask.DEALER_HAND: _("Tap the 8 cards in %(dealer)s's hand."),
    Ask.OTHER_HAND: _("Tap the 8 cards in %(other)s's hand."),
    Ask.PLAY: _("Which card does %(player)s lay?"),
    Ask.DRAW: _("Which card does %(player)s turn over?"),
    Ask.TAKE: _("Which of the two does %(player)s take?"),
    Ask.CALL: _("What does %(player)s call?"),
    Ask.NOTHING: _("The hand is over. Check it, and save it."),
}
# A turn can have two cards, a choice after each, and a call.
MOST_TAPS = DEALT + 5 * LAST_TURN


class RecorderForm(MovesForm):
    kind = "recorder"
    title = _("Record every move")
    partial = "games/moemoe/_recorder.html"

    def add_fields(self) -> None:
        self.recording = Recording(self.deck)
        # The cards that are ticked for the next part of the deal.
        self.picked: list[str] = forms.SelectMultiple().value_from_datadict(self.data, self.files, "picked")
        self.problem = ""
        self.is_overtaken = False
        try:
            self.recording = Recording.replay(self.deck, self._taps())
            self.is_overtaken = self.was_tapped and self._is_on_the_sheet()
            self._obey(self.data.get("do"))
        except RuleError as error:
            self.problem = explain(error)

    @property
    def number(self) -> int:
        return match_in(self.state).hands + 1

    @property
    def dealer(self) -> int:
        is_new = self.is_overtaken or self.data.get("taps") == "[]" or self.data.get("do") == "restart"
        return self.due_dealer if is_new or self.data.get("do") == "swap" else super().dealer

    @property
    def due_dealer_name(self) -> str:
        return self.names[self.due_dealer]

    def _is_on_the_sheet(self) -> bool:
        """Whether the hand that the taps are for has been saved since, from here or from another phone."""
        if self.data.get("hand") in [str(earlier) for earlier in range(1, self.number)]:
            return True
        latest = match_in(self.state).latest
        return bool(latest and self.recording.table and latest.outcome.record == self.recording.record)

    def _taps(self) -> list[str]:
        if not self.is_bound:
            return list(taps_of(Record.read(self.initial, self.deck))) if self.initial else []
        try:
            taps = json.loads(self.data.get("taps", "")[: 100 * MOST_TAPS] or "[]")
        except (ValueError, RecursionError):
            taps = None
        if not isinstance(taps, list):
            raise Malformed("not_a_list", name="taps")
        return taps

    def _obey(self, command: str | None) -> None:
        if self.is_overtaken or command == "restart":
            self.recording, self.picked = Recording(self.deck), []
        elif "tap" in self.data:
            self.recording = self.recording.after(self.data["tap"])
        elif command == "deal":
            self.recording, self.picked = self.recording.deal(self.picked), []
        elif command == "back":
            earlier = self.recording.back()
            self.recording, self.picked = earlier, list(self.recording.taps[len(earlier.taps) :])

    @property
    def was_tapped(self) -> bool:
        return "tap" in self.data or "do" in self.data

    def clean(self) -> dict[str, Any]:
        # Without JavaScript a tap is an ordinary post, which must not save the hand.
        if self.was_tapped or self.problem or self.recording.asks is not Ask.NOTHING:
            raise forms.ValidationError(self.problem or gettext("Record the hand to its end, and then save it."))
        return {}

    def entry_data(self) -> dict[str, Any]:
        return self.entry_for(self.recording.record)

    @property
    def kept_taps(self) -> str:
        return json.dumps(self.recording.taps, ensure_ascii=False)

    @property
    def is_dealing(self) -> bool:
        return self.recording.asks in DEALING

    @property
    def question(self) -> str:
        names, table = self.names_from_dealer, self.recording.table
        player = names[table.seat] if table else ""
        return str(QUESTIONS[self.recording.asks]) % {"dealer": names[0], "other": names[1], "player": player}

    @property
    def last_move(self) -> str:
        if not self.recording.moves:
            return ""
        *_earlier, step = self.recording.record.steps()
        return tell(*step, self.names_from_dealer, match_in(self.state).rules.glasses_rule)

    @property
    def held(self) -> Score:
        """What the player whose turn it is would score by stopping."""
        table = self.recording.table
        return score(pile_of(table.piles[table.seat] if table else ()), match_in(self.state).rules.glasses_rule)
