"""Number fields that take what a Japanese keyboard types."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


def _half_width(value: Any) -> Any:
    return unicodedata.normalize("NFKC", value).replace("−", "-") if isinstance(value, str) else value


class WholeNumberField(forms.IntegerField):
    # A browser's own number input drops full-width digits.
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {
        "min_value": _("Enter %(limit_value)s or more."),
        "max_value": _("Enter %(limit_value)s or less."),
    }

    def to_python(self, value: Any) -> Any:
        return super().to_python(_half_width(value))


class PointsField(forms.DecimalField):
    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(_half_width(value))

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else f"{float(value):g}"
