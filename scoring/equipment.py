"""Something that a game is played with and an organiser describes once for the event, such as a deck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.contract import Data
from scoring.spreadsheets import Choices, Shape
from scoring.spreadsheets.encoding import ENCODINGS
from scoring.spreadsheets.grid import GUESS
from scoring.spreadsheets.limits import MAX_BYTES
from scoring.spreadsheets.sources import encoding_notices
from scoring.spreadsheets.wording import describe


class EquipmentForm(forms.Form):
    """It starts from the event's equipment, and its game's `_equipment.html` draws it."""

    def __init__(self, data: QueryDict | None, equipment: Data) -> None:
        super().__init__(data)

    def equipment(self) -> dict[str, Any]:
        return dict(self.cleaned_data)


class FileReader(Protocol):
    def __call__(self, content: bytes | str, choices: Choices = GUESS) -> tuple[dict[str, Any], list[str]]:
        """Gives the equipment and any notices about the file, or raises ValidationError."""


@dataclass(frozen=True)
class Equipment:
    # Names the option of `validate`, and the file that an organiser downloads.
    key: str
    option_help: str
    title: StrOrPromise
    file_hint: StrOrPromise
    reset_button: StrOrPromise
    form: type[EquipmentForm]
    read_file: FileReader
    # The rows of a file that `read_file` takes back.
    as_table: Callable[[Data], Iterable[Iterable[str]]]
    # What is allowed, but worth a second look.
    doubts: Callable[[Data], list[str]]
    # The file's columns, so that an organiser can say which is which.
    shape: Shape = field(default_factory=lambda: Shape(()))


class EquipmentFileForm(forms.Form):
    file = forms.FileField(label=_("From a file"), widget=forms.FileInput)
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[("", _("Automatic")), *ENCODINGS.items()],
        help_text=_("Choose one only if the names come out garbled."),
    )

    def __init__(self, files: Any, kind: Equipment, data: QueryDict | None = None) -> None:
        super().__init__(data, files)
        self.kind = kind
        self.notices: list[str] = []
        self.fields["file"].help_text = kind.file_hint

    def clean_file(self) -> dict[str, Any]:
        file, encoding = self.cleaned_data["file"], self.data.get("encoding") or None
        content = file.read(MAX_BYTES + 1)
        file.seek(0)  # For the page that shows a file which cannot be read.
        equipment, notices = self.kind.read_file(content, Choices(encoding=encoding))
        self.notices = [*map(describe, encoding_notices(content, encoding)), *notices]
        return equipment
