"""The import pages, used as a browser would: each step sends back the form that the last one showed."""

import html
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


class Fields(HTMLParser):
    """What a page's form would send, and the value of its Import button."""

    def __init__(self, page):
        super().__init__()
        self.values, self.confirm, self.open = {}, None, {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "button" and found.get("name") == "confirm":
            self.confirm = found["value"]
        elif tag == "input" and found["type"] != "file" and (found["type"] != "radio" or "checked" in found):
            self.values[found["name"]] = found.get("value", "")
        elif tag in ("select", "textarea"):
            self.open = {tag: found["name"]}
        elif tag == "option" and "selected" in found:
            self.values[self.open["select"]] = found["value"]

    def handle_data(self, text):
        if name := self.open.pop("textarea", None):
            self.values[name] = text.removeprefix("\n")


class ImportPage:
    def __init__(self, client, event, kind, source):
        self.client, self.url = client, reverse(f"spreadsheets:{kind}", args=[event.slug])
        self._post({"pasted": source} if isinstance(source, str) else {"file": SimpleUploadedFile("list", source)})

    def _post(self, data):
        self.response = self.client.post(self.url, data)
        page = self.response.content.decode()
        self.text, self.fields = html.unescape(page), Fields(page)
        return self

    def choose(self, **changes):
        return self._post(self.fields.values | changes)

    def confirm(self, **changes):
        assert self.fields.confirm, "The page has no Import button."
        return self.choose(confirm=self.fields.confirm, **changes)

    @property
    def verdicts(self):
        return {str(verdict): count for verdict, count in self.response.context["counts"]}

    def answering(self, answer):
        return {outcome.conflict.version: answer for outcome, _given in self.response.context["conflicts"]}


def download(client, event, key, extension):
    return client.get(reverse("spreadsheets:download", args=[event.slug, key, extension]))
