"""What views that take a form share."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from django.forms import BaseForm, BoundField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.formats import localize
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from scoring.wording import listed
from tournament.digests import fingerprint
from tournament.models import Tournament
from tournament.services.effects import Downstream, Effects
from tournament.services.writing import Refused

# What a preview adds to the form that it sends again.
ANSWER_FIELDS = ("downstream", "shown")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def to_send_again(data: QueryDict, but: Container[str] = ()) -> list[tuple[str, str]]:
    """What was posted, as names and values for hidden inputs."""
    return [(name, value) for name, values in data.lists() for value in values if name not in but]


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a service's refusal as an error of the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))


def confirm_downstream(
    request: HttpRequest, event: Tournament, effects: Effects, back: str, *, offers_keep: bool = True
) -> HttpResponse:
    """Show what an unsaved write would do, with buttons that send the same form again with the answer."""
    fields = to_send_again(request.POST, but=ANSWER_FIELDS)
    context = {
        "event": event,
        "effects": effects,
        "fields": [*fields, ("shown", " ".join(sorted(effects.marks)))],
        "back": back,
        "offers_keep": offers_keep and effects.can_keep,
        "is_asked_again": "shown" in request.POST,
        "answer": Downstream.KEEP if request.POST.get("downstream") == Downstream.KEEP else Downstream.GUARD,
    }
    return render(request, "organiser/downstream.html", context, status=409)


def refuse_if_stale(form: BaseForm, *more: object) -> None:
    """Give the form a hidden note of the values that it shows. If that comes back different, somebody changed them."""
    marks = {each.name: fingerprint(each.name, each.initial)[:8] for each in form}
    now = " ".join([*marks.values(), fingerprint(more)])
    was = form.data.get("seen", now)
    form.seen = now  # type: ignore[attr-defined]
    if was == now:
        return
    form.add_error(None, _("Not saved: things have changed since this page was opened. Check it, and save again."))
    for each in form.visible_fields():
        if marks[each.name] not in was.split():
            form.add_error(each.name, _("Meanwhile this has been changed to: %s") % _in_words(each))


def _in_words(field: BoundField) -> str:
    """Its stored value."""
    stored = field.initial
    labels = {str(value): strip_tags(str(label)) for value, label in getattr(field.field, "choices", ())}
    if isinstance(stored, bool):
        return _("Yes") if stored else _("No")
    values = stored if isinstance(stored, list) else [stored]
    shown = [labels.get(str(each)) or str(localize(each)) for each in values if each not in (None, "")]
    return listed(shown) if shown else _("(empty)")
