from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from tournament.management.database import bring_up_to_date, plain_refusals
from tournament.management.files import UNUSABLE_INPUT
from tournament.services import tokens


class Command(BaseCommand):
    help = "Print a new API token for an organiser. An account that this creates has no password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the organiser's user name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        name = User.normalize_username(name)
        try:
            User(username=name).clean_fields(exclude=["password"])
        except ValidationError as error:
            message = _("%r cannot be a name.") % name
            raise CommandError(f"{message} {error.messages[0]}", returncode=UNUSABLE_INPUT) from None
        with plain_refusals():
            # A script may ask for its token before the first `serve`.
            bring_up_to_date()
            organiser, _is_new = User.objects.get_or_create(username=name, defaults={"password": make_password(None)})
        if not organiser.is_active:
            raise CommandError(_("The account %r is switched off.") % name, returncode=UNUSABLE_INPUT)
        self.stdout.write(tokens.issue(organiser, "api_token"))
