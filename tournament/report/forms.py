from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournament.pictures.forms import developed
from tournament.pictures.jpeg import Jpeg
from tournament.report.models import LONGEST_CAPTION, LONGEST_TEXT, Commentary, Photo
from tournament.report.services import Edit

TEXTS = ("text", "english")
# Each takes up to a second, during which the sender sees nothing.
MOST_PHOTOS_AT_ONCE = 20


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line's end as one character, and sends it as two."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class CommentaryForm(forms.Form):
    """Beside each field, a hidden `was_` one holds what the page began from."""

    subject = forms.CharField(required=False, widget=forms.HiddenInput)
    text = TextField(
        label=_("Commentary"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 9}),
        help_text=_("Write as you like. Markdown works too: **bold**, # heading, - list, [words](https://…)."),
    )
    english = TextField(
        label=_("In English"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 6, "lang": "en"}),
        help_text=_("The English page shows this in place of the text above."),
    )

    def __init__(self, data: Any, commentary: Commentary | None, photos: Sequence[Photo], subject: str) -> None:
        initial = {name: getattr(commentary, name, "") for name in TEXTS}
        initial |= {f"caption_{photo.picture.key}": photo.caption for photo in photos}
        super().__init__(
            data, initial=initial | {f"was_{name}": text for name, text in initial.items()} | {"subject": subject}
        )
        self.photos = photos
        for photo in photos:
            key = photo.picture.key
            self.fields[f"caption_{key}"] = TextField(label=_("Caption"), max_length=LONGEST_CAPTION, required=False)
            self.fields[f"remove_{key}"] = forms.BooleanField(label=_("Remove this photo"), required=False)
        for name in initial:
            self.fields[f"was_{name}"] = TextField(required=False, widget=forms.HiddenInput)

    def photo_rows(self) -> list[tuple[Photo, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"caption_{each.picture.key}"], self[f"remove_{each.picture.key}"]) for each in self.photos]

    def edit(self, new_photos: Sequence[Jpeg]) -> Edit:
        """Without any field that has an error."""
        self.is_valid()
        typed, keys = self.cleaned_data, [photo.picture.key for photo in self.photos]
        changed = {name for name, text in typed.items() if text != typed.get(f"was_{name}", text)}
        return Edit(
            texts={name: (typed[f"was_{name}"], typed[name]) for name in TEXTS if name in changed},
            new_photos=new_photos,
            captions={key: typed[f"caption_{key}"] for key in keys if f"caption_{key}" in changed},
            removed={key for key in keys if typed.get(f"remove_{key}")},
            moved_up=self.data.get("up", ""),
        )


class MoveForm(forms.Form):
    to = forms.ChoiceField(label=pgettext_lazy("commentary", "Move to"))

    def __init__(self, data: Any, titles: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["to"].choices = list(titles.items())  # type: ignore[attr-defined]


def photos_in(uploads: Sequence["UploadedFile[bytes]"]) -> tuple[list[Jpeg], list[str]]:
    """Those that can be used, and why the others cannot."""
    jpegs, refusals = [], []
    for upload in uploads[:MOST_PHOTOS_AT_ONCE]:
        try:
            jpegs.append(developed(upload))
        except ValidationError as error:
            refusals += error.messages
    if len(uploads) > MOST_PHOTOS_AT_ONCE:
        refusals.append(gettext("Only the first %d photos were read. Send the rest next.") % MOST_PHOTOS_AT_ONCE)
    return jpegs, refusals
