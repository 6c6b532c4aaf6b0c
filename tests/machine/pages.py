"""What a person can read off a page, and send from it."""

import html
import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.contrib.messages import ERROR, get_messages

from tests.forms import is_preview
from tests.tournament.referee.phones import hidden_fields


@dataclass(frozen=True)
class Form:
    action: str
    fields: dict
    source: str = field(default="", repr=False)
    # On a confirming page: the matches that it names as under way, and whether the button promises to leave them be.
    named: tuple = ()
    keeps: bool = False

    def filled(self, **typed):
        return replace(self, fields=self.fields | typed)

    def buttons(self, name):
        return re.findall(rf'<button [^>]*name="{name}" value="(\w+)"', self.source)

    def options(self, name):
        select = re.search(rf'<select name="{name}".*?</select>', self.source, re.S)
        return re.findall(r'<option value="(\w+)"', select[0]) if select else []


class Page:
    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.notices = list(get_messages(response.wsgi_request))

    @cached_property
    def source(self):
        return re.sub(r"<(template|script)\b.*?</\1>", "", self.response.text, flags=re.S)

    @cached_property
    def forms(self):
        found = []
        for tag, body in re.findall(r'<form ([^>]*method="post"[^>]*)>(.*?)</form>', self.source, re.S):
            action = re.search(r'action="(.*?)"', tag)
            address = html.unescape(action[1]) if action else self.response.wsgi_request.get_full_path()
            found.append(Form(address, hidden_fields(body), body))
        return found

    def form(self, action):
        """The first that is sent to an address which ends like this, if there is one."""
        return next((form for form in self.forms if form.action.split("?")[0].endswith(action)), None)

    def data(self, name):
        return html.unescape(re.search(rf'data-{name}="(.*?)"', self.source)[1])

    def header(self, name):
        return self.response.headers.get(name)

    @property
    def is_confirming(self):
        return is_preview(self.response)

    @property
    def is_refusal(self):
        """Anything but a redirect without a complaint, or a phone's receipt."""
        if self.status == 302:
            return any(notice.level == ERROR for notice in self.notices)
        return not self.header("X-Entry-Saved")

    def going_ahead(self, keep):
        """A confirming page's form, with Keep pressed if that is wanted and offered, and otherwise the last button."""
        [form] = [form for form in self.forms if "shown" in form.fields]
        begun = re.search(r"Play has already begun in:(.*?)</ul>", form.source, re.S)
        named = tuple(re.findall(r"<li>.*?: (.*?)</li>", begun[1])) if begun else ()
        buttons = form.buttons("downstream")
        keeps = keep and len(buttons) > 1
        return replace(form, named=named, keeps=keeps).filled(downstream=buttons[0 if keeps else -1])
