"""The real deck, from an organiser's form or file."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.contract import Data
from games.moemoe.cards import CATEGORIES, CATEGORY_SIZE, Attribute
from games.moemoe.deck import LONGEST_NAME, STAND_IN, Deck, deck_in
from scoring.equipment import Equipment, EquipmentForm
from scoring.games.moemoe.words import ATTRIBUTE_NAMES, explain
from scoring.spreadsheets import Choices, Column, Record, Shape, Unreadable, read_sheet
from scoring.spreadsheets.columns import plain_heading
from scoring.spreadsheets.grid import GUESS
from scoring.spreadsheets.wording import describe
from scoring.wording import listed

SHAPE = Shape(
    (
        Column("category", ("カテゴリー", "カテゴリ", "作品", "作品名"), label=pgettext_lazy("column", "Category")),
        Column("attribute", ("属性",), label=_("Attribute")),
        Column(
            "name", ("card name", "名前", "カード名", "キャラクター", "キャラ"), required=False, label=_("Card's name")
        ),
        Column("card", ("id", "card id", "カード"), required=False, label=_("Card's id")),
    )
)
# As they are printed on the cards and in the manual. A file may also use the keys.
PRINTED = {
    Attribute.MOE: ("萌え", "萌", "萌え系"),
    Attribute.RAIN: ("天才(雨)", "天才", "雨"),
    Attribute.GLASSES: ("眼鏡っ娘", "眼鏡", "メガネっ娘", "眼鏡っ娘系"),
    Attribute.KANSAI: ("関西弁眼鏡っ娘", "関西弁", "Kansai glasses"),
    Attribute.SISTER: ("妹", "いもうと", "妹系"),
    Attribute.STEP_SISTER: ("義妹",),
    Attribute.BLOOD_SISTER: ("実妹",),
    Attribute.SWORD: ("剣",),
    Attribute.EARS: ("みみ", "耳"),
    Attribute.MIKO: ("巫女",),
    Attribute.FANTASY: ("ファンタジー", "ファンタジー系"),
    Attribute.PLAIN: ("無印", "無印系"),
    Attribute.MAN: ("男", "漢", "おとこ"),
}
SPELLINGS = {plain_heading(name): attribute for attribute, names in PRINTED.items() for name in (attribute, *names)}
# Enough for one on every card.
MOST_FAULTS_SHOWN = 60


def checked(rows: Sequence[Data]) -> dict[str, Any]:
    deck = Deck.read(rows)
    _refuse([explain(fault) for fault in deck.faults()])
    return {"deck": deck.as_rows()}


def _refuse(faults: list[str]) -> None:
    if len(faults) > MOST_FAULTS_SHOWN:
        faults[MOST_FAULTS_SHOWN:] = [gettext("Further faults: %d.") % (len(faults) - MOST_FAULTS_SHOWN)]
    if faults:
        raise forms.ValidationError(faults)


def doubts(equipment: Data) -> list[str]:
    return [explain(doubt) for doubt in deck_in(equipment).doubts()]


def read_file(content: bytes | str, choices: Choices = GUESS) -> tuple[dict[str, Any], list[str]]:
    try:
        sheet = read_sheet(content, [SHAPE], choices)
    except Unreadable as error:
        raise forms.ValidationError(describe(error)) from None
    return checked(_rows(sheet.records)), [describe(notice) for notice in sheet.notices]


def as_table(equipment: Data) -> Iterator[list[str]]:
    """Without ids that follow from the order, because a spreadsheet would turn 01-1 into a date."""
    deck = deck_in(equipment)
    has_own_ids = [card.id for card in deck.cards] != [card.id for card in STAND_IN.cards]
    columns = ["category", "attribute", "name", *(["card"] if has_own_ids else [])]
    yield columns
    for row in deck.as_rows():
        yield [row[column] for column in columns]


def _rows(records: Sequence[Record]) -> list[Data]:
    """Raises ValidationError with every cell that cannot be read, and whatever else can be told without them."""
    rows: list[dict[str, str]] = [{} for _record in records]
    faults = []
    for (record, row), column in product(zip(records, rows, strict=True), SHAPE.columns):
        try:
            row[column.key] = _cell(record, column.key)
        except Unreadable as error:
            faults.append(_describe_cell(error))
    if any(record.cells.get("attribute") and "attribute" not in row for record, row in zip(records, rows, strict=True)):
        faults.append(gettext("The attributes are: %s.") % listed([str(name) for name in ATTRIBUTE_NAMES.values()]))
    if faults and all("category" in row for row in rows):
        deck = Deck.read([{"attribute": Attribute.PLAIN} | row for row in rows])
        knows_attributes = all("attribute" in row for row in rows)
        faults += map(explain, deck.faults() if knows_attributes else deck.faults_of_shape())
    _refuse(faults)
    return list(rows)


def _cell(record: Record, key: str) -> str:
    if key in ("name", "card") and record.is_blank(key):
        return ""
    text = record.name(key, most=LONGEST_NAME)
    if key != "attribute":
        return record.label(key) if key == "category" else text
    if (attribute := SPELLINGS.get(plain_heading(text))) is None:
        raise record.error("not_an_attribute", key)
    return attribute


def _describe_cell(error: Unreadable) -> str:
    if error.code == "not_an_attribute":
        return gettext("Row %(row)d: “%(text)s” is not an attribute.") % error.values
    return describe(error)


class DeckForm(EquipmentForm):
    def __init__(self, data: QueryDict | None, equipment: Data) -> None:
        super().__init__(data, equipment)
        self.deck = deck_in(equipment)
        for index, card in enumerate(self.deck.cards):
            if index % CATEGORY_SIZE == 0:
                label = gettext("Category %d") % card.category
                self._add(f"category_{card.category}", _name_field(label), self.deck.category_of(card))
            self._add(f"name_{index}", _name_field(_("Card's name")), card.name)
            self._add(f"attribute_{index}", _attribute_field(), card.attribute.value)

    def _add(self, name: str, field: forms.Field, current: str) -> None:
        # The form starts blank, so that the stand-in is not saved as the real deck by mistake.
        field.initial = "" if self.deck.is_stand_in else current
        self.fields[name] = field

    def categories(self) -> Iterator[tuple[forms.BoundField, list[tuple[forms.BoundField, forms.BoundField]]]]:
        for category in range(CATEGORIES):
            places = range(category * CATEGORY_SIZE, (category + 1) * CATEGORY_SIZE)
            yield self[f"category_{category + 1}"], [(self[f"name_{at}"], self[f"attribute_{at}"]) for at in places]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            raise forms.ValidationError(_("The deck was not saved. See the marked cards below."))
        return checked(
            [
                {
                    "card": card.id,
                    "category": data[f"category_{card.category}"] or str(card.category),
                    "name": data[f"name_{index}"],
                    "attribute": data[f"attribute_{index}"],
                }
                for index, card in enumerate(self.deck.cards)
            ]
        )


def _name_field(label: StrOrPromise) -> forms.CharField:
    widget = forms.TextInput(attrs={"class": "form-control", "placeholder": label, "aria-label": label})
    return forms.CharField(label=label, max_length=LONGEST_NAME, required=False, widget=widget)


def _attribute_field() -> forms.ChoiceField:
    label = _("Attribute")
    widget = forms.Select(attrs={"class": "form-select", "aria-label": label})
    errors = {"required": _("Choose this card's attribute.")}
    return forms.ChoiceField(choices=[("", label), *ATTRIBUTE_NAMES.items()], widget=widget, error_messages=errors)


DECK = Equipment(
    key="deck",
    option_help="MoeMoe's 48 cards as CSV, TSV or xlsx (default: the stand-in deck)",
    title=_("The deck"),
    file_hint=_("CSV or Excel, with a row for each of the 48 cards and the columns category, attribute and name."),
    reset_button=_("Go back to the stand-in deck"),
    form=DeckForm,
    read_file=read_file,
    as_table=as_table,
    doubts=doubts,
    shape=SHAPE,
)
