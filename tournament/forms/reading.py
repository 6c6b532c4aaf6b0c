"""How to read a file: each choice is left to the reader, which names its guess, until the organiser overrules it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.fields import WholeNumberField
from scoring.spreadsheets import Choices, Shape
from scoring.spreadsheets.encoding import ENCODINGS
from scoring.spreadsheets.limits import MAX_HEADINGS
from scoring.spreadsheets.result_columns import WINNER_FIRST
from scoring.spreadsheets.survey import Survey, filled_columns, survey
from scoring.wording import Words
from tournament.models import Group

DELIMITERS: Words = {",": _("Comma"), ";": _("Semicolon"), "\t": pgettext_lazy("delimiter", "Tab")}
COLUMNS: Words = {
    "handle": _("Name"),
    "note": _("Note"),
    "seed": _("Seed"),
    "stage": pgettext_lazy("column", "Stage"),
    "group": pgettext_lazy("column", "Group"),
    "round": pgettext_lazy("column", "Round"),
    "match": pgettext_lazy("column", "Match number"),
    "player": pgettext_lazy("column", "Player"),
    "score": pgettext_lazy("column", "Score"),
    "scores": pgettext_lazy("column", "Both scores"),
    "place": pgettext_lazy("column", "Place"),
    "ending": pgettext_lazy("column", "Ending"),
}
LAYOUTS: Words = {
    "match": _("A row for each match"),
    "seat": _("A row for each seat"),
    "one_cell": _("Both scores in one cell"),
    "winner": _("Winner and opponent"),
    "winner_one_cell": _("Winner and opponent, with both scores in one cell"),
    "cross_table": pgettext_lazy("layout", "Cross-table"),
}
_WINNERS_COLUMNS: Words = {
    "player1": pgettext_lazy("column", "Winner"),
    "score1": pgettext_lazy("column", "Winner's score"),
    "player2": pgettext_lazy("column", "Opponent"),
    "score2": pgettext_lazy("column", "Opponent's score"),
}
UNUSED = "-"


def column_title(key: str, shape: Shape | None = None) -> str:
    if title := next((each.title or each.label for each in (shape.columns if shape else ()) if each.key == key), ""):
        return str(title)
    if shape in WINNER_FIRST and key in _WINNERS_COLUMNS:
        return str(_WINNERS_COLUMNS[key])
    stem = key.rstrip("12")
    return f"{COLUMNS[stem]} {key.removeprefix(stem)}".rstrip()


def column_letter(position: int) -> str:
    return Group.letter(position + 1)


class ReadingForm(forms.Form):
    """Its options come from the file, so a choice that no longer fits falls back to the guess."""

    def __init__(self, data: QueryDict | None, source: bytes | str, shapes: Sequence[Shape]) -> None:
        super().__init__(data or {})
        self.source, self.shapes = source, shapes

    def survey(self) -> Survey:
        """Adds the fields as it learns what they should offer. Raises Unreadable, with the encoding still on offer."""
        if isinstance(self.source, bytes):
            self._offer("encoding", _("Encoding"), ENCODINGS)
        self._offer("delimiter", _("Separator"), DELIMITERS)
        if len(self.shapes) > 1:
            self._offer("layout", _("Layout"), {str(n): LAYOUTS[each.key] for n, each in enumerate(self.shapes)})
        self.fields["header_row"] = WholeNumberField(
            label=_("Row of headings"), required=False, min_value=0, help_text=_("0 if there is none.")
        )
        shapes = [self.shapes[int(layout)]] if (layout := self._chosen("layout")) else self.shapes
        choices = Choices(
            encoding=self._chosen("encoding") or None,
            delimiter=self._chosen("delimiter") or None,
            worksheet=self.data.get("worksheet") or None,
            header_row=self._chosen("header_row"),
        )
        found = survey(self.source, shapes, choices)
        options = _column_options(found)
        chosen = self._chosen_columns(shapes, options)
        found = found.completed(shapes, chosen)
        self._name_guesses(found)
        for column in sorted(found.header.shape.columns, key=lambda column: not column.required):
            self._offer(f"column_{column.key}", column_title(column.key, found.header.shape), options)
            self._name_guess(f"column_{column.key}", str(found.columns.get(column.key, UNUSED)))
        return found

    def _offer(self, name: str, label: Any, options: Mapping[str, Any]) -> None:
        choices = [("", gettext("Automatic")), *options.items()]
        self.fields[name] = forms.ChoiceField(label=label, required=False, choices=choices)

    def _chosen(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self.data.get(name)) if name in self.fields else None
        except forms.ValidationError:
            return None

    def _name_guess(self, name: str, guess: object) -> None:
        field = self.fields.get(name)
        if isinstance(field, forms.ChoiceField) and not self._chosen(name):
            options = dict(field.widget.choices)
            field.choices = options | {"": gettext("Automatic: %s") % options.get(guess, guess)}

    def _name_guesses(self, found: Survey) -> None:
        choices = found.choices
        if choices.worksheet:
            del self.fields["encoding"], self.fields["delimiter"]
            self._offer("worksheet", _("Worksheet"), {name: name for name in found.worksheets})
        for name in ("encoding", "delimiter", "worksheet"):
            self._name_guess(name, getattr(choices, name))
        self._name_guess("layout", str(self.shapes.index(found.header.shape)))
        self.fields["header_row"].widget.attrs["placeholder"] = gettext("Automatic: %s") % choices.header_row

    def _chosen_columns(self, shapes: Sequence[Shape], options: Mapping[str, str]) -> dict[str, int | None]:
        posted = {column.key: self.data.get(f"column_{column.key}") for shape in shapes for column in shape.columns}
        return {
            key: None if value == UNUSED else int(value) for key, value in posted.items() if value and value in options
        }


def _column_options(found: Survey) -> dict[str, str]:
    headings = dict(enumerate(found.header.cells[:MAX_HEADINGS]))
    options = {
        str(position): f"{column_letter(position)} {Truncator(headings.get(position, '')).chars(20)}".rstrip()
        for position in filled_columns(found.header.grid)
    }
    return options | {UNUSED: gettext("Not in the file")}
