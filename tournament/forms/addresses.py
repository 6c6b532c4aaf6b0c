"""The last part of an event's or a series' address."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class AddressField(forms.SlugField):
    """Takes what a Japanese keyboard types, and does not call it a slug."""

    default_error_messages = {
        "invalid": _("An address can have only Latin letters, digits, - and _, with no spaces. For example: cup-2"),
    }

    def to_python(self, value: Any) -> Any:
        return super().to_python(unicodedata.normalize("NFKC", value) if isinstance(value, str) else value)
