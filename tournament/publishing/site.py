"""Finds an event's pages by following links from its standings, and makes each link relative."""

import posixpath
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from html import escape, unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404
from django.urls import reverse
from django.utils import translation

from tournament.display.pages import page_html
from tournament.models import Tournament
from tournament.publishing.pages import is_page_of, static_html

# A file's name within the site, and its contents.
File = tuple[str, bytes]

# Users' text cannot match, because templates escape its quotation marks.
LINK = re.compile(r' (href|src)="([^"]*)"')
ASSETS = "static/"


class Site:
    """The pages in `language` are at the top, and each other language has a folder."""

    def __init__(self, event: Tournament, language: str) -> None:
        self.event = event
        self.language = language
        self.home = event.get_absolute_url()
        self.waiting = deque([self.home, reverse("publishing:embed", args=[event.slug])])
        self.found = set(self.waiting)
        self.assets: set[str] = set()

    def files(self) -> Iterator[File]:
        while self.waiting:
            path = self.waiting.popleft()
            for language, _name in settings.LANGUAGES:
                html = LINK.sub(partial(self._relink, path, language), self._html(path, language))
                yield self._name(path, language), html.encode()
        licences = {posixpath.join(posixpath.dirname(asset), "LICENSE") for asset in self.assets}
        for asset in sorted(self.assets | licences):
            if source := finders.find(asset):
                yield ASSETS + asset, Path(source).read_bytes()

    def _html(self, path: str, language: str) -> str:
        with translation.override(language):
            try:
                return static_html(self.event, path)
            except Http404:
                # Play goes on meanwhile, and a page that is already written links here.
                return page_html(("publishing/gone.html", {}), self.event, path, published=True)

    def _name(self, path: str, language: str) -> str:
        folder = "" if language == self.language else f"{language}/"
        return f"{folder}{path.removeprefix(self.home).strip('/') or 'index'}.html"

    def _relink(self, page: str, language: str, link: re.Match[str]) -> str:
        """The attribute with a relative address, or nothing if only a server could answer it."""
        url = urlsplit(unescape(link[2]))
        if url.scheme or url.netloc or not (url.path or url.query):
            return link[0]
        target = self._follow(url.path or page, parse_qs(url.query).get("lang", [language])[0])
        if target is None:
            return ""
        relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{self._name(page, language)}"))
        fragment = f"#{url.fragment}" if url.fragment else ""
        return f' {link[1]}="{escape(relative + fragment)}"'

    def _follow(self, path: str, language: str) -> str | None:
        """Take a linked file into the site, and give its name there."""
        if path.startswith(settings.STATIC_URL):
            self.assets.add(asset := path.removeprefix(settings.STATIC_URL))
            return ASSETS + asset
        if path not in self.found:
            if not is_page_of(self.event, path):
                return None
            self.found.add(path)
            self.waiting.append(path)
        return self._name(path, language)
