from typing import Any

from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournament.throttle import PASSWORDS

PASSWORD_HELP = _("At least 8 characters. Not only digits, and not a common password.")
TOO_MANY_TRIES = _("Too many wrong tries. Wait 10 minutes, then try again.")


class JoinForm(UserCreationForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("You sign in with this. Japanese is fine; leave out spaces.")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if PASSWORDS.blocks(self.request):
            raise ValidationError(TOO_MANY_TRIES, code="throttled")
        try:
            return super().clean()
        except ValidationError:
            PASSWORDS.count(self.request)
            raise


class ChangePasswordForm(PasswordChangeForm):
    """Throttled too, or a laptop left signed in would be a way to guess its owner's password."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        if PASSWORDS.blocks(self.request):
            raise ValidationError(TOO_MANY_TRIES, code="throttled")
        try:
            return super().clean_old_password()
        except ValidationError:
            PASSWORDS.count(self.request)
            raise
