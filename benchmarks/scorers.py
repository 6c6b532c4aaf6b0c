"""Those who write on sheets. Each reads what it needs and returns the save itself, so that only that is timed."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from html.parser import HTMLParser
from typing import Any
from uuid import uuid4

from benchmarks.connection import Answer, Connection

Save = Callable[[], Awaitable[Answer]]


class Referee:
    """A phone's script is answered with the next sheet. A plain form is answered with a redirect."""

    def __init__(self, port: int, slug: str, event: dict[str, Any], *, wants_sheet: bool) -> None:
        self.connection, self.slug, self.link = Connection(port), slug, event["link"]
        self.wants_sheet = wants_sheet

    async def dealer(self, match: int) -> Save:
        return await self._fill_in(match, "dealer", seat=0)

    async def hand(self, match: int) -> Save:
        return await self._fill_in(match, "hand", winner=0, yaku="sword")

    async def result(self, match: int, margin: int = 5) -> Save:
        return await self._fill_in(match, "totals", score_0=margin, score_1=0)

    def is_saved(self, answer: Answer) -> bool:
        return "x-entry-saved" in answer.headers if self.wants_sheet else answer.status == 302

    async def _fill_in(self, match: int, kind: str, **fields: object) -> Save:
        if not self.connection.cookies:
            await self._join()
        sheet = f"/referee/{self.slug}/matches/{match}/"
        await self.connection.get(sheet)
        action = f"{sheet}new/{kind}/"
        hidden = _HiddenFields(action, (await self.connection.get(action)).text).values
        return partial(self.connection.post, action, "X-Outbox: 1\r\n" if self.wants_sheet else "", **hidden | fields)

    async def _join(self) -> None:
        await self.connection.get(self.link)
        name = f"/referee/{self.slug}/name/"
        await self.connection.get(name)
        await self.connection.post(name, name="Ref")


class Script:
    def __init__(self, port: int, slug: str, event: dict[str, Any]) -> None:
        self.connection, self.slug, self.token = Connection(port), slug, event["token"]

    async def dealer(self, match: int) -> Save:
        return await self._prepare(match, "POST", "entries", kind="dealer", data={"seat": 0})

    async def hand(self, match: int) -> Save:
        return await self._prepare(match, "POST", "entries", kind="hand", data={"winner": 0, "yaku": {"sword": None}})

    async def result(self, match: int) -> Save:
        return await self._prepare(match, "PUT", "result", scores=[5, 0])

    def is_saved(self, answer: Answer) -> bool:
        return answer.status == 200

    async def _prepare(self, match: int, method: str, part: str, **body: object) -> Save:
        path = f"/api/v1/tournaments/{self.slug}/matches/{match}"
        body |= {"version": json.loads((await self.connection.get(path)).text)["version"], "entry_id": str(uuid4())}
        return partial(self.connection.call, method, f"{path}/{part}", self.token, **body)


class _HiddenFields(HTMLParser):
    """Of the page's first form with this action. They differ between releases."""

    def __init__(self, action: str, page: str) -> None:
        super().__init__()
        self.action, self.is_inside = action, False
        self.values: dict[str, object] = {}
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "form":
            self.is_inside = given.get("action") == self.action and not self.values
        elif self.is_inside and given.get("type") == "hidden" and (name := given.get("name")):
            self.values[name] = given.get("value") or ""

    def handle_endtag(self, tag: str) -> None:
        self.is_inside &= tag != "form"
