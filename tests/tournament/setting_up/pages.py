"""The organiser's set-up pages, used as a browser would: a form is sent back as it was shown, with some changes."""

from html.parser import HTMLParser

from tournament.models import Match, Tournament

HOME = "/organise/t/cup/"


class Forms(HTMLParser):
    """The address of each form on a page, with what it would send and its buttons."""

    def __init__(self, page):
        super().__init__()
        self.found, self.select = [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        each = dict(attributes)
        if tag == "form":
            self.found.append((each.get("action"), {}, {}))
        if not self.found:
            return
        _action, values, buttons = self.found[-1]
        if tag == "select":
            self.select = None if "disabled" in each else each["name"]
        elif tag == "option" and self.select and ("selected" in each or self.select not in values):
            values[self.select] = each["value"]
        elif tag == "button" and "name" in each:
            buttons[each["name"]] = each["value"]
        elif tag == "input" and "disabled" not in each:
            is_tick = each["type"] in ("checkbox", "radio")
            if "checked" in each or not is_tick:
                values[each["name"]] = each.get("value", "on" if is_tick else "")


def form_on(desk, address, response=None, **button):
    """Open a page, and return a function that sends its first form, or the one with this button. None unticks."""
    forms = Forms((response or desk.get(address)).text).found
    action, values, _buttons = next(form for form in forms if button.items() <= form[2].items())

    def send(**changes):
        data = {name: value for name, value in (values | button | changes).items() if value is not None}
        return desk.post(action or address, data, follow=True)

    return send


def submit(desk, page, **changes):
    return form_on(desk, HOME + page)(**changes)


def new_event(desk, players, **choices):
    names = "\n".join(f"P{number}" for number in range(1, players + 1))
    form_on(desk, "/organise/new/")(name="Cup", players=names, **choices)
    return Tournament.objects.get(slug="cup")


def members(event):
    groups = event.stages.get(number=1).groups.all()
    return {group.name: sorted(str(slot) for slot in group.slots.all()) for group in groups}


def match_keys(event):
    return set(Match.objects.of(event).values_list("pk", flat=True))
