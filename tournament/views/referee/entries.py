"""Writing one entry on a sheet, or correcting one."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from games.errors import RuleError
from scoring.forms import Envelope
from scoring.merging import Merge, Verdict
from scoring.models import Entry
from scoring.writing import Draft, Stale, is_repeat
from tournament.display.clashes import Clash
from tournament.display.sheets import SheetDisplay
from tournament.services import results
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.access import Official
from tournament.views.forms import confirm_downstream, to_send_again
from tournament.views.referee.entrance import referee_view
from tournament.views.referee.matches import is_from_outbox, open_sheet, show_sheet
from tournament.views.referee.unsent import REVIEW, hands_back_when_turned_away
from tournament.views.referee.writing import CARRIED, Writing

# Somebody may write between the comparing and the saving. Then the entry is compared again.
MOST_COMPARISONS = 5


@gzip_page
@hands_back_when_turned_away
@referee_view
def entry(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    return take_entry(request, official, **parts)


def take_entry(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    if request.method != "POST":
        writing = Writing.open(official, None, **parts)
        return redirect(writing.sheet_url) if writing.replaces and not writing.target else writing.page(request)
    envelope = Envelope(request.POST, auto_id=False)
    if not envelope.is_valid():
        writing = Writing.open(official, request.POST, **parts)
        writing.form.add_error(None, _("Part of the form was lost on the way. Check it, and save it again."))
        return writing.page(request, status=422)
    for _attempt in range(MOST_COMPARISONS - 1):
        with suppress(Stale):
            return _Arrival(request, official, envelope, **parts).answer()
    arrival = _Arrival(request, official, envelope, **parts)
    try:
        return arrival.answer()
    except Stale as stale:
        return arrival.writing.conflict_page(request, stale, envelope=arrival.envelope_to_keep)


class _Arrival:
    """A posted entry, and the sheet as it found it."""

    def __init__(
        self, request: HttpRequest, official: Official, envelope: Envelope, match_id: int, **parts: Any
    ) -> None:
        self.request, self.official, self.envelope, self.parts = request, official, envelope, parts
        self.sent = envelope.cleaned_data
        self.shown = open_sheet(official, match_id)
        self.writing = Writing.receive(official, self.shown, envelope, **parts)
        # An entry with this id: this very one or, after the Back button, another from the same form.
        self.namesake = next((each for each in self.shown.entries if each.uuid == self.sent["entry_id"]), None)

    def answer(self) -> HttpResponse:
        if self.namesake and self._is_retry_of(self.namesake):
            return self._receipt(self.shown)
        if self._is_for_other_players:
            return self._page(409, is_for_other_players=True, typed=self._typed)
        self.writing.check_players()
        if not self.writing.form.is_valid():
            return self._page(422)
        merge = self._merge()
        chosen = merge.drafts.get(self.sent["settle"]) if self.sent["compared"] == self.shown.sheet.version else None
        if merge.verdict is Verdict.DIFFERENT and (chosen is None or self.namesake or REVIEW in self.request.POST):
            return self._clash(merge)
        if REVIEW in self.request.POST:
            return self._page(200)
        if merge.verdict is Verdict.SAME:
            return self._receipt(self.shown, merge.twin)
        return self._save(chosen or next(iter(merge.drafts.values())))

    def _is_retry_of(self, saved: Entry) -> bool:
        then = Writing.receive(self.official, self.shown, self.envelope, up_to=saved.number - 1, **self.parts)
        drafts = then.merge(saved.uuid).drafts.values() if then.form.is_valid() else ()
        with suppress(Stale):
            # The ways of saving it differ only in what they replace.
            return any(is_repeat(self.shown.sheet, replace(draft, replaces=None)) for draft in drafts)
        return False

    @property
    def _is_for_other_players(self) -> bool:
        sent, shown = self.sent, self.shown
        if sent["seating"]:
            return bool(sent["seating"] != shown.seating)
        if sent["names"]:
            return bool(sent["names"] != str(shown.match))
        # Nothing but a change of players gives a blank sheet another version.
        return not shown.entries and sent["follows"] != shown.sheet.version

    def _merge(self) -> Merge:
        sent = self.sent
        merge = self.writing.merge(uuid4() if self.namesake else sent["entry_id"])
        # An older page does not say whose entry it is, or what came between its waiting entries.
        is_certain = sent["seating"] or sent["names"] or sent["follows"] == self.shown.sheet.version
        return merge if is_certain and not self.namesake else replace(merge, verdict=Verdict.DIFFERENT)

    def _save(self, draft: Draft) -> HttpResponse:
        official, writing = self.official, self.writing
        by = replace(official.author(self.request), is_behind=bool(self._unseen))
        try:
            after = results.record_on(self.shown, draft, by)
        except RuleError as error:
            problem = self.shown.scorer.explain(error)
        except Refused as refusal:
            problem = str(refusal)
        except DownstreamChange as change:
            if official.is_organiser or not change.effects.played:
                return confirm_downstream(self.request, official.event, change.effects, writing.sheet_url)
            problem = _("This would change who plays a match that has begun. Ask the organiser to enter it.")
        else:
            return self._receipt(after)
        writing.form.add_error(None, problem)
        return self._page(422)

    def _receipt(self, shown: SheetDisplay, twin: Entry | None = None) -> HttpResponse:
        """The sheet in the same round trip, with the proof that lets a phone forget the entry."""
        notice = _("Already on the sheet, so it counts once: %s") % self.shown.tell(twin).text if twin else ""
        if not is_from_outbox(self.request):
            if notice:
                messages.info(self.request, notice)
            return HttpResponseRedirect(self.writing.sheet_url)
        news = [each for each in self._unseen if each not in (twin, self.namesake)]
        response = show_sheet(self.request, self.official, shown, news=shown.news(news), notice=notice)
        response["X-Entry-Saved"] = str(self.sent["entry_id"])
        if twin:
            response["X-Entry-Twin"] = str(twin.uuid)
        return response

    def _clash(self, merge: Merge) -> HttpResponse:
        clash = Clash.of(self.shown, merge, self._missed)
        is_late = self.writing.comparison and not self.writing.comparison.is_due
        return self._page(409, clash=clash, typed=self._typed, title=self.writing.title, is_late=is_late)

    def _page(self, status: int, **context: object) -> HttpResponse:
        return self.writing.page(self.request, status, envelope=self.envelope_to_keep, **context)

    @property
    def envelope_to_keep(self) -> list[tuple[str, object]]:
        """While a form is put right, it stays what it was, and what others write meanwhile is still noticed."""
        kept = ("follows", "also", "undoes", "seating", "names")
        sent = [(name, value) for name in kept for value in self.request.POST.getlist(name)]
        return [("entry_id", uuid4() if self.namesake else self.sent["entry_id"]), *sent]

    @property
    def _typed(self) -> list[tuple[str, str]]:
        return to_send_again(self.request.POST, but=(*CARRIED, REVIEW))

    @property
    def _missed(self) -> list[Entry]:
        return self.writing.comparison.theirs if self.writing.comparison else []

    @property
    def _unseen(self) -> list[Entry]:
        """Whoever has just settled a clash has seen the rest on its page, if the sheet still is as that showed it."""
        has_compared = self.sent["settle"] and self.sent["compared"] == self.shown.sheet.version
        return [] if has_compared else self._missed


@require_POST
@referee_view
def preview(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    return show_preview(request, official, **parts)


def show_preview(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    match_id, envelope = parts.pop("match_id"), Envelope(request.POST)
    if envelope.is_valid():
        writing = Writing.receive(official, open_sheet(official, match_id), envelope, **parts)
    else:
        writing = Writing.open(official, request.POST, match_id, **parts)
    context: dict[str, object] = {}
    try:
        context = writing.trial() if writing.form.is_valid() else {}
    except RuleError as error:
        context["problem"] = writing.shown.scorer.explain(error)
    return render(request, "referee/_preview.html", context)
