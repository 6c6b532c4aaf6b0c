from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from tournament.archive import limits
from tournament.archive.importing import AlreadyHere, import_event
from tournament.management.database import bring_up_to_date, plain_refusals
from tournament.management.files import UNUSABLE_INPUT, read_input
from tournament.services.writing import Refused


class Command(BaseCommand):
    help = "Adds the event in an archive made by export_event."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the archive; - for standard input")
        parser.add_argument("--slug", default="", help="another address for the event")
        parser.add_argument("--owner", help="its organiser, made if needed (default: the site's first organiser)")
        parser.add_argument("--replace", action="store_true", help="back up and replace an event at that address")

    def handle(self, *args: Any, file: str, slug: str, owner: str | None, replace: bool, **options: Any) -> None:
        content = read_input(file, at_most=limits.LARGEST_FILE + 1)
        with plain_refusals():
            bring_up_to_date()
            try:
                with transaction.atomic():
                    user = _account(owner) if owner else None
                    event = import_event(content, slug=slug, owner=user, may_replace=lambda old: replace)
                    if not event.organisers.exists():
                        people = User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
                        event.organisers.set(people.order_by("pk")[:1])
            except AlreadyHere as refusal:
                advice = _("Import a copy with --slug, or replace it with --replace.")
                raise CommandError(f"{refusal} {advice}", returncode=UNUSABLE_INPUT) from None
            except Refused as refusal:
                raise CommandError(refusal, returncode=UNUSABLE_INPUT) from None
        self.stdout.write(f"{event}: {event.get_absolute_url()}")
        if user and not user.has_usable_password():
            message = _("%(name)s has no password yet. Set one with: moemoe changepassword %(name)s")
            self.stderr.write(message % {"name": user})


def _account(name: str) -> User:
    name = User.normalize_username(name)
    if user := User.objects.filter(username__iexact=name).first():
        return user
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise Refused(f"--owner: {' '.join(error.messages)}") from None
    return User.objects.create_user(name)
