"""A referee's phone without JavaScript. It can send only the forms, and follow only the links, that its page shows."""

import html
import re

from django.urls import reverse
from django.utils.html import strip_tags

from tests.events import referee

A, B = "0", "1"


class Phone:
    def __init__(self, client, match):
        self.client = client
        self.sheet_url = reverse("referee:sheet", args=[match.group.stage.tournament.slug, match.pk])
        self.reload()

    @classmethod
    def at(cls, match, name="Ref"):
        return cls(referee(match.group.stage.tournament, name=name), match)

    def reload(self, query=""):
        self.page = self.client.get(self.sheet_url + query)

    @property
    def source(self):
        return re.sub(r"<(template|script)\b.*?</\1>", "", self.page.text, flags=re.S)

    @property
    def text(self):
        return " ".join(html.unescape(strip_tags(self.source)).split())

    @property
    def totals(self):
        return re.findall(r'class="total">(.*?)<', self.source)

    @property
    def ticked(self):
        return set(re.findall(r'name="(\w+)" value="(\w+)"[^>]* checked', self.source))

    def value_of(self, name):
        return html.unescape(re.search(rf'name="{name}" value="(.*?)"', self.source)[1])

    def tap(self, label):
        """The link with this text or accessible name."""
        links = re.findall(r'<a [^>]*?href="(.*?)"([^>]*)>(.*?)</a>', self.source)
        [url] = [url for url, attributes, text in links if text == label or f'aria-label="{label}' in attributes]
        self.page = self.client.get(url)

    def fill(self, kind, **typed):
        """The address and the body that the page's form of this kind would send."""
        action, body = re.search(rf'<form [^>]*action="([^"]*/{kind}/)".*?>(.*?)</form>', self.source, re.S).groups()
        assert all(f'name="{name}"' in body for name in typed)
        return action, hidden_fields(body) | typed

    def post(self, action, data):
        self.page = self.client.post(action, data, follow=True)
        return self.page.status_code

    def send(self, kind, **typed):
        return self.post(*self.fill(kind, **typed))

    def choose(self, label):
        """The button with this text, in a form that has nothing to fill in."""
        for action, body in re.findall(r'<form [^>]*action="([^"]*)".*?>(.*?)</form>', self.source, re.S):
            if button := re.search(rf'<button [^>]*?(?:name="(\w+)" value="(\w+)")?>{label}</button>', body):
                return self.post(action, hidden_fields(body) | ({button[1]: button[2]} if button[1] else {}))
        raise AssertionError(f"No “{label}” in: {self.text}")

    @property
    def accounts(self):
        """The totals of each side of a clash."""
        lists = re.findall(r'<dl class="totals">(.*?)</dl>', self.source)
        return [tuple(map(int, re.findall(r"<dd>(\d+)", each))) for each in lists]

    def hand(self, winner, *yaku, **cards):
        return self.send("hand", winner=winner, **({"yaku": yaku} if yaku else {}), **cards)

    def preview(self, kind, **typed):
        action, data = self.fill(kind, **typed)
        return " ".join(strip_tags(self.client.post(f"{action}preview/", data).text).split())


def hidden_fields(source):
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', source):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields
