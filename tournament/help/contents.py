"""The order of the manual's pages."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tournament.help import manual


class Part(NamedTuple):
    title: StrOrPromise
    names: list[str]


# Each of these pages is in both languages.
FOR_USERS = [
    Part(pgettext_lazy("help", "Start here"), ["organiser", "referee", "own-page", "table", "laptop"]),
    Part(pgettext_lazy("help", "Before the day"), ["announcement", "sign-up", "formats", "pairing", "timing"]),
    Part(pgettext_lazy("help", "On the day"), ["hall", "online"]),
    Part(pgettext_lazy("help", "Afterwards"), ["report", "publishing", "people", "archive"]),
    Part(pgettext_lazy("help", "The games"), ["rules-moemoe", "rules-ikki", "any-game"]),
    Part(pgettext_lazy("help", "Files and servers"), ["spreadsheets", "limits", "public-server"]),
]


def parts() -> list[Part]:
    listed = {name for part in FOR_USERS for name in part.names}
    others = [name for name in manual.page_names() if name not in listed]
    return [*FOR_USERS, Part(gettext_lazy("For programmers, in English"), others)]
