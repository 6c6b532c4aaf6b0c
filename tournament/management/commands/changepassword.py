from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.utils.translation import gettext as _


class Command(changepassword.Command):
    """Django's, whose failures are in English only."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        name = options["username"]
        if name and not User.objects.filter(username=name).exists():
            raise CommandError(_("There is no account called “%s”.") % name)
        try:
            return super().handle(*args, **options)
        except CommandError as error:
            message = _("The password was not changed.")
            raise CommandError(f"{message} ({error})") from None
