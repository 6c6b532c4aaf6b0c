"""Clubs, sitting out, and matches made by hand."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.digests import fingerprint
from tournament.models import Player, Stage, Tournament
from tournament.models.events import LONGEST_CLUB

BYE = "bye"
# Each row lists every player twice, so a large field gets fewer rows at a time.
_MOST_ROWS, _MOST_OPTIONS = 16, 1024


class ClubsForm(forms.Form):
    """Saves only what was changed on the page, so that two organisers can each fill in a part."""

    def __init__(self, data: Any, event: Tournament) -> None:
        super().__init__(data)
        self.players = {f"club_{player.number}": player for player in event.players.all()}
        for name, player in self.players.items():
            self.fields[name] = forms.CharField(
                label=player.name,
                initial=player.club,
                max_length=LONGEST_CLUB,
                required=False,
                show_hidden_initial=True,
            )

    def rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the value that it had when the page was first opened."""
        return [(field, self.data.get(field.html_initial_name, field.initial)) for field in self]

    def known(self) -> list[str]:
        return sorted({player.club for player in self.players.values()} - {""})

    def clubs(self) -> dict[str, str]:
        sent = (name for name in self.changed_data if name in self.data)
        return {self.players[name].name: " ".join(self.cleaned_data[name].split()) for name in sent}


class SitOutForm(forms.Form):
    def __init__(self, data: Any, stage: Stage, player: Player, rounds: Sequence[int]) -> None:
        asked = list(stage.sit_outs.filter(player=player).values_list("round", flat=True))
        super().__init__(data, initial={"rounds": asked})
        # Ticks that came too late are left to the service, which says why.
        offered = range(1, stage.rounds + 1) if self.is_bound else rounds
        field = self.fields["rounds"] = forms.TypedMultipleChoiceField(
            label=_("Rounds to sit out"),
            choices=[(number, gettext("Round %d") % number) for number in offered],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        field.widget.choices = [(number, gettext("Round %d") % number) for number in rounds]


class TablesForm(forms.Form):
    """Rows of two players. Empty rows are ignored."""

    def __init__(self, data: Any, stage: Stage, *, is_one_match: bool) -> None:
        super().__init__(data)
        playing = Player.objects.filter(slots__group__stage=stage, slots__departure="").order_by("name")
        self.players = {str(player.number): player for player in playing}
        choices = [("", "—"), *((number, player.name) for number, player in self.players.items())]
        bye = [] if is_one_match else [(BYE, gettext("Bye"))]
        size = max(1, len(self.players))
        self.row_count = 1 if is_one_match else max(1, min((size + 1) // 2, _MOST_ROWS, _MOST_OPTIONS // size))
        for row in range(self.row_count):
            self.fields[f"first_{row}"] = forms.ChoiceField(label=_("Player"), choices=choices, required=False)
            self.fields[f"second_{row}"] = forms.ChoiceField(label=_("Opponent"), choices=choices + bye, required=False)

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"first_{row}"], self[f"second_{row}"]) for row in range(self.row_count)]

    def clean(self) -> None:
        for row in self.rows():
            empty = [field.name for field in row if self.cleaned_data.get(field.name) == ""]
            if len(empty) == 1:
                self.add_error(empty[0], _("Choose both players of this match."))
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("Choose both players of this match."))

    def tables(self) -> list[list[Player]]:
        chosen = ([self.cleaned_data[field.name] for field in row] for row in self.rows())
        return [[self.players[number] for number in pair if number != BYE] for pair in chosen if all(pair)]

    def mark(self) -> str:
        """Accepting a rematch covers the tables that were warned of, and no others."""
        return fingerprint([[player.number for player in table] for table in self.tables()])
