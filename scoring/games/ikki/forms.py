"""The three ways to write one game on an Ikki Tousen sheet."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.ikki.match import Match
from games.ikki.row import Side
from scoring.fold import Line, State
from scoring.forms import EntryForm, Names
from scoring.games.ikki.fields import NONE_DOWN, FaceDownField, RowField, ScoreField
from scoring.games.ikki.words import told


def match_in(state: State) -> Match:
    return cast(Match, state.match)


class GameForm(EntryForm):
    """Has the same fields for each player who is due, named by their key in the entry and the seat: `score_2`."""

    topic = "game"
    button = _("Save the game")
    previews = True

    def play_fields(self, seat: int) -> dict[str, forms.Field]:
        raise NotImplementedError

    @property
    def match(self) -> Match:
        return match_in(self.state)

    @property
    def takes_stakes(self) -> bool:
        return self.match.rules.allows_hyper and not self.match.tied

    def add_fields(self) -> None:
        self.play_keys: dict[int, list[str]] = {}
        for seat in self.match.due:
            fields = self.play_fields(seat)
            if self.takes_stakes:
                fields["hyper"] = forms.BooleanField(label=_("Hyper"), required=False)
            self.fields.update({f"{key}_{seat}": field for key, field in fields.items()})
            self.play_keys[seat] = list(fields)

    def players(self) -> list[dict[str, Any]]:
        return [
            {"name": self.names[seat], **{key: self[f"{key}_{seat}"] for key in keys}}
            for seat, keys in self.play_keys.items()
        ]

    def initial_from(self, entry: Data) -> dict[str, Any]:
        plays = enumerate(entry["plays"])
        return {f"{key}_{seat}": value for seat, play in plays for key, value in (play or {}).items()}

    def entry_data(self) -> dict[str, Any]:
        return {"plays": [self._play(seat) if seat in self.play_keys else None for seat in self.match.seats]}

    def _play(self, seat: int) -> dict[str, Any]:
        return {key: self.cleaned_data[f"{key}_{seat}"] for key in self.play_keys[seat]}

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        deal = match_in(line.after).latest
        if deal and not line.problem:
            return told(deal, names)
        return gettext("A game that no longer fits the sheet")


class ScoresForm(GameForm):
    kind = "scores"
    title = _("Game by its scores")
    hint = _("Type each player's total of face-down cards. The lowest wins.")
    partial = "games/ikki/_scores_form.html"

    def play_fields(self, seat: int) -> dict[str, forms.Field]:
        score = ScoreField(self.names[seat])
        score.widget.attrs["class"] = "form-control text-center fs-4 py-0"
        return {"score": score}


class CardsForm(GameForm):
    kind = "cards"
    title = _("Game by the cards left")
    hint = _("Tap each player's cards that are still face down.")
    partial = "games/ikki/_cards_form.html"

    def play_fields(self, seat: int) -> dict[str, forms.Field]:
        return {"face_down": FaceDownField(self.names[seat])}

    def initial_from(self, entry: Data) -> dict[str, Any]:
        return {name: [NONE_DOWN] if value == [] else value for name, value in super().initial_from(entry).items()}


class RowsForm(GameForm):
    kind = "rows"
    title = _("Game by its rows")
    hint = _("Type each player's nine cards from left to right, as that player sees them. The engine plays them out.")
    partial = "games/ikki/_rows_form.html"

    def play_fields(self, seat: int) -> dict[str, forms.Field]:
        sides = [
            (Side.RIGHT.value, pgettext("counting side", "Right")),
            (Side.LEFT.value, pgettext("counting side", "Left")),
        ]
        fields: dict[str, forms.Field] = {
            "row": RowField(self.names[seat]),
            "side": forms.ChoiceField(choices=sides, initial=Side.RIGHT.value, widget=forms.RadioSelect),
        }
        if self.takes_stakes or (self.match.tied and self.match.stakes[seat] > 1):
            fields["keeps_hyper"] = forms.BooleanField(label=gettext("Hyper kept"), required=False)
        return fields

    def _play(self, seat: int) -> dict[str, Any]:
        play = super()._play(seat)
        # Only a player who staked two has a card to keep.
        return play | {"hyper": True} if self.takes_stakes and play["keeps_hyper"] else play
