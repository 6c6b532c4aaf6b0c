"""A file on its way in. The form carries it from one preview to the next, so the server keeps nothing."""

import base64
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.spreadsheets import Unreadable
from scoring.spreadsheets.limits import MEGABYTE
from scoring.spreadsheets.wording import describe

# In base64 this stays under the 2.5 MB that Django accepts in a form's fields.
LARGEST_FILE = 1_500_000


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("File"), required=False, allow_empty_file=True, help_text=_("xlsx, CSV or TSV, of up to 1.5 MB.")
    )
    pasted = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 5, "wrap": "off"}),
    )
    # The file of an earlier preview, because a browser sends a chosen file only once.
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    kept_name = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if file := data.get("file"):
            data["source"], data["name"] = file.read(LARGEST_FILE + 1), file.name
        elif data.get("pasted", "").strip():
            # Browsers differ in the line ends that they send, and one in those that it sends by script.
            data["source"], data["name"] = data["pasted"].replace("\r\n", "\n"), gettext("Pasted cells")
        elif data.get("kept"):
            with suppress(ValueError):
                data["source"], data["name"] = base64.urlsafe_b64decode(data["kept"]), data.get("kept_name", "")
        if "source" not in data:
            raise forms.ValidationError(gettext("Choose a file, or paste some cells."))
        if len(data["source"]) > LARGEST_FILE:
            raise forms.ValidationError(describe(Unreadable("too_large", megabytes=LARGEST_FILE / MEGABYTE)))
        return data

    def carried(self) -> "SourceForm":
        """A form that will send the same source again."""
        source, name = self.cleaned_data["source"], self.cleaned_data["name"]
        if isinstance(source, str):
            return SourceForm(initial={"pasted": source})
        return SourceForm(initial={"kept": base64.urlsafe_b64encode(source).decode(), "kept_name": name})
