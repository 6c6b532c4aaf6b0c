"""What a referee writes on a MoeMoe sheet."""

from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.moemoe.cards import DECK_SIZE
from games.moemoe.claims import most_cards
from games.moemoe.deck import Deck
from games.moemoe.match import MOST_POINTS, Match
from games.moemoe.yaku import YAKU, Yaku
from scoring.fields import WholeNumberField
from scoring.fold import Kind, Line, State
from scoring.forms import EntryForm, Names, by_seat, scoreline
from scoring.games.moemoe.words import YAKU_NAMES, sums

VOID = "void"
# The commonest first, nearest the thumb that has just tapped the winner.
YAKU_ROWS = (
    ("glasses", "sisters", "fantasy", "plain"),
    ("sword", "ears", "miko", "otoko"),
    ("kansai_glasses", "step_and_blood_sisters"),
    ("three_moe", "rainy_four_moe", "four_moe", "five_moe"),
)
# Every hand's form shares these. Declared on its class, they would be copied for each.
_YAKU_FIELDS: dict[str, forms.Field] = {
    "yaku": forms.MultipleChoiceField(choices=list(YAKU_NAMES.items()), required=False),
    **{f"cards_{key}": WholeNumberField(required=False, min_value=0, max_value=DECK_SIZE) for key in YAKU},
}


def match_in(state: State) -> Match:
    return cast(Match, state.match)


def next_kinds(state: State) -> list[str]:
    match = match_in(state)
    if match.dealer is not None:
        return ["hand"]
    return ["dealer"] if match.is_level else ["dealer", Kind.TOTALS]


class HandEntryForm(EntryForm):
    """Any of the ways to write down one hand."""

    topic = "hand"

    @property
    def deck(self) -> Deck:
        return match_in(self.state).deck

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return state.result is None and match_in(state).dealer is not None

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        hand = match_in(line.after).latest
        if line.problem or hand is None:
            winner = line.entry.data.get("winner")
            return gettext("Void hand") if winner is None else gettext("A hand won by %s") % names[winner]
        values = {"number": hand.number, "sums": sums(hand.outcome)}
        if hand.outcome.winner is None:
            return gettext("Hand %(number)d: %(sums)s") % values
        return gettext("Hand %(number)d, %(name)s: %(sums)s") % (values | {"name": names[hand.outcome.winner]})


@dataclass(frozen=True)
class YakuButton:
    yaku: Yaku
    name: str
    is_chosen: bool
    cards: str
    counts: list[str]


class HandForm(HandEntryForm):
    kind = "hand"
    title = _("Hand by its yaku")
    button = _("Save the hand")
    partial = "games/moemoe/_hand_form.html"
    previews = True

    def add_fields(self) -> None:
        self.fields["winner"] = forms.ChoiceField(
            choices=[*enumerate(self.names), (VOID, _("Void hand"))],
            error_messages={"required": _("Choose who won the hand.")},
        )
        self.fields |= _YAKU_FIELDS

    def initial_from(self, entry: Data) -> dict[str, Any]:
        named = entry.get("yaku", {})
        winner = VOID if entry.get("winner") is None else str(entry["winner"])
        return {"winner": winner, "yaku": list(named), **{f"cards_{key}": cards for key, cards in named.items()}}

    def entry_data(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["winner"] == VOID:
            return {"winner": None}
        return {"winner": int(data["winner"]), "yaku": {key: data[f"cards_{key}"] for key in data["yaku"]}}

    def yaku_rows(self) -> list[list[YakuButton]]:
        return [[self._button(YAKU[key]) for key in row] for row in YAKU_ROWS]

    def _button(self, yaku: Yaku) -> YakuButton:
        counts = range(yaku.needs + 1, most_cards(yaku, self.deck.limits) + 1) if yaku.per_extra_card else ()
        is_chosen = yaku.key in (self["yaku"].value() or ())
        cards, choices = str(self[f"cards_{yaku.key}"].value()), [str(count) for count in counts]
        return YakuButton(yaku, str(YAKU_NAMES[yaku.key]), is_chosen, cards if cards in choices else "", choices)


class PointsForm(HandEntryForm):
    kind = "points"
    title = _("Hand by its points only")
    hint = _("For a hand whose yaku nobody remembers. Type the points after any doubling.")
    button = _("Save the hand")

    def add_fields(self) -> None:
        self.fields["winner"] = self.seat_field(_("Who won the hand?"))
        self.fields["points"] = WholeNumberField(label=_("Hand's points"), min_value=0, max_value=MOST_POINTS)


class DealerForm(EntryForm):
    """The first dealer, in one tap; later, an override with its reason."""

    kind = topic = "dealer"
    title = _("Change the dealer")
    logged_as = _("Dealer")
    button = ""
    partial = "games/moemoe/_dealer_form.html"

    def add_fields(self) -> None:
        self.fields["seat"] = self.seat_field(_("Dealer"))
        if match_in(self.state).dealer is None:
            self.title = _("First dealer")  # type: ignore[misc]
        else:
            self.fields["reason"] = forms.CharField(
                label=_("Why?"), max_length=200, help_text=_("Such as “the deal passed by mistake”. This is public.")
            )

    @classmethod
    def is_offered(cls, state: State) -> bool:
        return state.result is None and match_in(state).hands > 0

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        data = line.entry.data
        if reason := data.get("reason"):
            return gettext("The deal went to %(name)s: %(reason)s") % {"name": names[data["seat"]], "reason": reason}
        return gettext("%s deals first") % names[data["seat"]]


class SoFarForm(EntryForm):
    kind = topic = "so_far"
    title = _("Pick up from the score so far")
    hint = _("For a match that is under way. Type where it stands, and go on hand by hand.")

    def add_fields(self) -> None:
        match = match_in(self.state)
        self.add_for_each_seat("score", gettext("%s: score so far"))
        self.fields["dealer"] = self.seat_field(_("Who deals the next hand?"))
        self.add_for_each_seat("turns", gettext("%s: turns finished as dealer"), most=match.rules.dealer_turns)
        so_far = {"scores": match.scores, "dealer": match.dealer, "turns_done": match.turns_done}
        self.initial = self.initial or self.initial_from(so_far)

    def initial_from(self, entry: Data) -> dict[str, Any]:
        return {"dealer": entry["dealer"], **by_seat("score", entry["scores"]), **by_seat("turns", entry["turns_done"])}

    def entry_data(self) -> dict[str, Any]:
        scores, turns_done = self.for_each_seat("score"), self.for_each_seat("turns")
        return {"scores": scores, "dealer": self.cleaned_data["dealer"], "turns_done": turns_done}

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return gettext("Score so far: %s") % scoreline(line.entry.data["scores"])


class LastHandForm(EntryForm):
    kind = "last_hand"
    title = button = _("Last hand")
    hint = _("Time is up. The hand in play is finished, and then the match ends.")

    @classmethod
    def is_offered(cls, state: State) -> bool:
        match = match_in(state)
        return HandEntryForm.is_offered(state) and not match.last_hand_called and not match.is_level

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        return gettext("Last hand called")
