from typing import IO, Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import SetPasswordMixin
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from tournament.forms.accounts import PASSWORD_HELP
from tournament.laptop import display


class AddressForm(forms.Form):
    address = forms.ChoiceField(
        label=_("This computer's address"),
        widget=forms.RadioSelect,
        choices=lambda: [(address, f"{address} ({name})") for address, name in display.addresses().items()],
        help_text=_("If there are several, take the Wi-Fi that the phones are on. The first is usually right."),
        error_messages={"invalid_choice": _("This computer no longer has that address. Choose again.")},
    )


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("A backup file"), required=False)
    automatic = forms.ChoiceField(
        label=_("Or an automatic backup"),
        required=False,
        choices=lambda: [("", "—"), *display.automatic_backups().items()],
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["automatic"]):
            raise forms.ValidationError(_("Choose either a file or an automatic backup."))

    def open(self) -> IO[bytes]:
        data = self.cleaned_data
        backup: IO[bytes] = data["file"] or (settings.DATA_FOLDER / "backups" / data["automatic"]).open("rb")
        return backup


class ForgottenPasswordForm(SetPasswordMixin, forms.Form):  # type: ignore[type-arg]  # generic only in the stubs
    organiser = forms.ModelChoiceField(User.objects.filter(is_active=True), label=_("Whose"), empty_label=None)
    password1, password2 = SetPasswordMixin.create_password_fields(_("New password"), _("The same again"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text, self.fields["password2"].help_text = PASSWORD_HELP, ""

    def clean(self) -> None:
        self.validate_passwords()
        if organiser := self.cleaned_data.get("organiser"):
            self.validate_password_for_user(organiser)

    def save(self) -> User:
        organiser: User = self.set_password_and_save(self.cleaned_data["organiser"])
        return organiser
