import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import DatabaseError, connection
from django.urls import reverse

from tournament.management.database import event_at, plain_refusals, refusal
from tournament.models import Tournament
from tournament.people.display.club import club_version
from tournament.publishing.folder import InTheWay, write_site
from tournament.publishing.site import Rendered, Site

LOOK_EVERY_SECONDS = 0.25
RETRY_AFTER_SECONDS = 1


class Command(BaseCommand):
    help = "Writes an event's public pages into a folder, as a static site in both languages."
    memory: dict[str, Rendered] | None = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's address, as in /t/SLUG/")
        parser.add_argument("folder", type=Path, help="made if needed; other files in it are left alone")
        parser.add_argument("--watch", action="store_true", help="keep the folder current until Ctrl-C")
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default="ja", help="that of index.html (default: ja)"
        )

    def handle(self, *args: Any, slug: str, folder: Path, watch: bool, language: str, **options: Any) -> None:
        event = event_at(slug)
        self.memory = {} if watch else None
        if not event.is_public:
            self.stderr.write("この大会は非公開の下書きです / Note that this event is a private draft.")
        with plain_refusals():
            try:
                self.publish(event, folder, language)
            except OSError as error:
                raise refusal(f"{folder} に書き込めません。", f"Cannot write to {folder}.", error) from None
        if watch:
            self.stdout.write("変更を反映し続けます。終了するには Ctrl-C / Watching for changes. Press Ctrl-C to stop.")
            self.stdout.flush()
            with suppress(KeyboardInterrupt):
                self.watch(event, folder, language)

    def watch(self, event: Tournament, folder: Path, language: str) -> None:
        # Whoever started with a draft was warned. Whoever hides a public event means to work on it in private.
        takes_drafts = not event.is_public
        published_club = ""
        while True:
            # A database that went away, or was restored, needs a new connection.
            connection.close()
            time.sleep(LOOK_EVERY_SECONDS)
            try:
                # Another event's results and people show in the ranking, if the site has one.
                club = club_version() if reverse("people:ranking") in (self.memory or ()) else published_club
                if (latest := Tournament.objects.get(uuid=event.uuid)).stamp != event.stamp or club != published_club:
                    if latest.is_public or takes_drafts:
                        self.publish(latest, folder, language)
                    elif event.is_public:
                        self.stderr.write(
                            "大会が非公開になりました。再び公開されるまで、フォルダーはそのままです。\n"
                            "The event is now a draft. The folder stays as it is until it is public again."
                        )
                    event, published_club = latest, club
            except Tournament.DoesNotExist:
                raise refusal(
                    "大会が削除されました。フォルダーはそのままです。",
                    "The event has been deleted. The folder stays as it is.",
                ) from None
            except (DatabaseError, OSError) as error:
                # It may pass, as when a sync tool holds a file open.
                self.stderr.write(f"{error}\nやり直します / Trying again.")
                time.sleep(RETRY_AFTER_SECONDS)

    def publish(self, event: Tournament, folder: Path, language: str) -> None:
        files = dict(Site(event, language, self.memory).files())
        try:
            changed = write_site(folder, files)
        except InTheWay as file:
            raise refusal(
                f"{file} は publish が作ったファイルではないため、上書きしません。別のフォルダーを指定してください。",
                f"publish did not write {file}, and will not overwrite it. Name another folder.",
            ) from None
        self.stdout.write(f"{folder / 'index.html'}: {len(files)} files, {changed} changed")
        self.stdout.flush()
