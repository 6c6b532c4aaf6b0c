"""Finds an event's pages by following links from its standings, and makes each link relative."""

import posixpath
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404
from django.urls import reverse
from django.utils import translation

from tournament.announcement.display.about import leads_with_announcement
from tournament.display.pages import page_html
from tournament.models import Tournament
from tournament.publishing.pages import is_file_of, is_page_of, static_file, static_html
from tournament.publishing.versions import Versions

# A file's name within the site, and its contents.
File = tuple[str, bytes]

# Users' text cannot match, because templates escape its quotation marks.
LINK = re.compile(r' (href|src|property="og:image" content)="([^"]*)"')
ASSETS = "static/"


class Rendered(NamedTuple):
    """One page in every language."""

    version: str
    files: list[File]
    # The addresses of the pages and assets that it links to.
    links: list[str]


class Site:
    """The pages in `language` are at the top, and each other language has a folder.

    `memory` is for publishing again and again: given the same one, a site renders only the pages that have changed.
    """

    def __init__(self, event: Tournament, language: str, memory: dict[str, Rendered] | None = None) -> None:
        self.event = event
        self.language = language
        self.memory = memory
        self.home = event.get_absolute_url()
        self.announcement = reverse("announcement:about", args=[event.slug])
        self.opens_on_announcement = leads_with_announcement(event)
        self.waiting = deque([self.home, reverse("publishing:embed", args=[event.slug])])
        self.found = set(self.waiting)
        self.assets: set[str] = set()
        # The addresses of pictures and the like, which all languages share.
        self.event_files: set[str] = set()
        self._links: dict[str, None] = {}

    def files(self) -> Iterator[File]:
        # Read before any page, so that a result which is saved meanwhile makes them stale and not the other way round.
        versions = Versions(self.event) if self.memory is not None else None
        while self.waiting:
            path = self.waiting.popleft()
            page = self._page(path, versions.of(path) if versions else "")
            for link in page.links:
                self._take_in(link)
            yield from page.files
            if self.opens_on_announcement and path == self.announcement:
                # Under both names, so that a link to about.html works before the draw and after it.
                yield from ((name.replace("about", "index"), content) for name, content in page.files)
        if self.memory:
            for path in self.memory.keys() - self.found:
                del self.memory[path]
        yield from self._event_files()
        licences = {posixpath.join(posixpath.dirname(asset), "LICENSE") for asset in self.assets}
        for asset in sorted(self.assets | licences):
            if source := finders.find(asset):
                yield ASSETS + asset, Path(source).read_bytes()

    def _event_files(self) -> Iterator[File]:
        for path in sorted(self.event_files):
            # It may have been removed since its page was rendered.
            with suppress(Http404):
                with translation.override(self.language):
                    content = static_file(self.event, path)
                yield path.removeprefix(self.home), content

    def _page(self, path: str, version: str) -> Rendered:
        if self.memory and path in self.memory and self.memory[path].version == version:
            return self.memory[path]
        self._links = {}
        files = []
        for language, _name in settings.LANGUAGES:
            html = LINK.sub(partial(self._relink, path, language), self._html(path, language))
            files.append((self._name(path, language), html.encode()))
        page = Rendered(version, files, list(self._links))
        if self.memory is not None:
            self.memory[path] = page
        return page

    def _html(self, path: str, language: str) -> str:
        with translation.override(language):
            try:
                return static_html(self.event, path)
            except Http404:
                # Play goes on meanwhile, and a page that is already written links here.
                return page_html(("publishing/gone.html", {}), self.event, path, published=True)

    def _name(self, path: str, language: str) -> str:
        folder = "" if language == self.language else f"{language}/"
        standings = "standings" if self.opens_on_announcement else "index"
        return f"{folder}{path.removeprefix(self.home).strip('/') or standings}.html"

    def _relink(self, page: str, language: str, link: re.Match[str]) -> str:
        """The attribute with a relative address, or nothing if only a server could answer it."""
        url = urlsplit(unescape(link[2]))
        if url.scheme or url.netloc or not (url.path or url.query):
            return link[0]
        target = self._follow(url.path or page, parse_qs(url.query).get("lang", [language])[0])
        if target is None:
            return ""
        relative = _relative(target, self._name(page, language).rpartition("/")[0])
        fragment = f"#{url.fragment}" if url.fragment else ""
        return f' {link[1]}="{escape(relative + fragment)}"'

    def _follow(self, path: str, language: str) -> str | None:
        """Note a link to a file of the site, and give its name there."""
        is_asset = path.startswith(settings.STATIC_URL)
        if not (is_asset or path in self.found or path in (self.memory or ()) or is_page_of(self.event, path)):
            return self._follow_file(path)
        self._links[path] = None
        return ASSETS + path.removeprefix(settings.STATIC_URL) if is_asset else self._name(path, language)

    def _follow_file(self, path: str) -> str | None:
        if not is_file_of(self.event, path):
            return None
        self._links[path] = None
        return path.removeprefix(self.home)

    def _take_in(self, path: str) -> None:
        if path.startswith(settings.STATIC_URL):
            self.assets.add(path.removeprefix(settings.STATIC_URL))
        elif path in self.found or path in self.event_files:
            return
        elif is_file_of(self.event, path):
            self.event_files.add(path)
        else:
            self.found.add(path)
            self.waiting.append(path)


@lru_cache(maxsize=4096)
def _relative(name: str, folder: str) -> str:
    return posixpath.relpath(f"/{name}", f"/{folder}")
