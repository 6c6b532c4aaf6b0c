"""Something that a game is played with and an organiser describes once for the event, such as a deck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.contract import Data
from scoring.spreadsheets.limits import MAX_BYTES


class EquipmentForm(forms.Form):
    """It starts from the event's equipment, and its game's `_equipment.html` draws it."""

    def __init__(self, data: QueryDict | None, equipment: Data) -> None:
        super().__init__(data)

    def equipment(self) -> dict[str, Any]:
        return dict(self.cleaned_data)


@dataclass(frozen=True)
class Equipment:
    # Names the option of `validate`, and the file that an organiser downloads.
    key: str
    option_help: str
    title: StrOrPromise
    file_hint: StrOrPromise
    reset_button: StrOrPromise
    form: type[EquipmentForm]
    # Gives the equipment and any notices about the file, or raises ValidationError.
    read_file: Callable[[bytes], tuple[dict[str, Any], list[str]]]
    # The rows of a file that `read_file` takes back.
    as_table: Callable[[Data], Iterable[Iterable[str]]]
    # What is allowed, but worth a second look.
    doubts: Callable[[Data], list[str]]


class EquipmentFileForm(forms.Form):
    file = forms.FileField(label=_("From a file"), widget=forms.FileInput)

    def __init__(self, files: Any, kind: Equipment) -> None:
        super().__init__(files=files)
        self.kind = kind
        self.notices: list[str] = []
        self.fields["file"].help_text = kind.file_hint

    def clean_file(self) -> dict[str, Any]:
        equipment, self.notices = self.kind.read_file(self.cleaned_data["file"].read(MAX_BYTES + 1))
        return equipment
