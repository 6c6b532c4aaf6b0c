"""Sending a page's own form back, as a browser does."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.forms.append({"action": given.get("action", ""), "hidden": {}, "buttons": []})
        elif tag == "input" and given.get("type") == "hidden" and self.forms:
            self.forms[-1]["hidden"].setdefault(given["name"], []).append(given.get("value") or "")
        elif tag == "button" and "name" in given and self.forms:
            self.forms[-1]["buttons"].append(given["value"])


def form_on(page, action=""):
    """The first form whose action holds this text: its action, its hidden fields, and its buttons' values."""
    parser = _Forms()
    parser.feed(page.text)
    return next(form for form in parser.forms if action in form["action"])


def send(client, page, action="", *, follow=False, **typed):
    form = form_on(page, action)
    return client.post(form["action"] or page.wsgi_request.get_full_path(), form["hidden"] | typed, follow=follow)


def is_preview(response):
    return response.status_code == 409 and 'name="downstream"' in response.text


def answer(client, preview, choice=None):
    """Press one of a preview's buttons: by default the last, which goes ahead with everything."""
    assert is_preview(preview), preview.status_code
    offered = form_on(preview)["buttons"]
    assert choice is None or choice in offered, offered
    return send(client, preview, follow=True, downstream=choice or offered[-1])


def go_ahead(client, response):
    """For a test that is about what a write does, and not about whether it asks first."""
    return answer(client, response) if is_preview(response) else response
