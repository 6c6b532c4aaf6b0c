"""Reading the report, and writing in it as a browser does."""

import re
from html import unescape

from tests.forms import form_on

EDITOR = "/organise/t/cup/report/"


def words(response):
    """The article as it reads."""
    assert response.status_code == 200
    article = response.text.partition('<article class="report">')[2].partition("</article>")[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", article)).split())


def report(client, language="en", slug="cup"):
    return words(client.get(f"/t/{slug}/report/", headers={"Accept-Language": language}))


def save(desk, page, **typed):
    """Fields that are not typed in go back as they came."""
    hidden = form_on(page)["hidden"]
    shown = {name.removeprefix("was_"): value for name, value in hidden.items() if name.startswith("was_")}
    return desk.post(page.wsgi_request.path, hidden | shown | typed, follow=True)


def write(desk, spot, **typed):
    return save(desk, desk.get(f"{EDITOR}{spot}/"), **typed)
