import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import translation
from django.utils.translation import gettext as _

from tournament.archive.export import export_event
from tournament.archive.reading import check_size
from tournament.hosting.backups import draft_of
from tournament.management.database import event_at, plain_refusals, refusal, refuse_to_overwrite_database
from tournament.services.writing import Refused


class Command(BaseCommand):
    help = "Writes one event, whole, as a JSON archive that import_event opens. It holds private answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's address, as in /t/SLUG/")
        parser.add_argument("file", help="the file to write or replace; - for standard output")

    def handle(self, *args: Any, slug: str, file: str, **options: Any) -> None:
        refuse_to_overwrite_database(file)
        event = event_at(slug)
        with plain_refusals(), translation.override("en"):
            content = export_event(event)
        try:
            _write(content, file)
        except OSError as error:
            raise refusal(f"{file} に書き込めません。", f"Cannot write to {file}.", error.strerror) from None
        if event.questions.filter(is_public=False, answers__isnull=False).exists():
            self.stderr.write(
                "このアーカイブには申込の非公開の回答が含まれます。公開しないでください。\n"
                "This archive holds private answers to sign-up questions. Do not publish it."
            )
        try:
            check_size(content)
        except Refused as error:
            self.stderr.write(_("import_event will refuse this archive, so keep a backup too. %s") % error)


def _write(content: bytes, file: str) -> None:
    if file == "-":
        sys.stdout.buffer.write(content)
    elif (target := Path(file)).exists() and not target.is_file():
        # A pipe or a device, which must not be replaced.
        target.write_bytes(content)
    else:
        with draft_of(target.resolve()) as draft:
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
