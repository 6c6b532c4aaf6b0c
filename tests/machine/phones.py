"""A phone with an outbox. Like the page's script, it knows a sheet as it last saw it, and counts on by itself."""

import re
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from django.urls import reverse

from tests.machine.model.merging import Arrival
from tests.machine.model.sheets import PLAY, Entry
from tests.machine.pages import Form

FROM_THE_OUTBOX = {"X-Outbox": "1"}


class Phone:
    def __init__(self, hall, name, role, client):
        self.hall, self.name, self.role, self.client = hall, name, role, client
        self.is_online = True
        # The match as its page shows it.
        self.match = self.page = None
        self.forget()

    def forget(self):
        self.outbox = []
        # The ids of this queue's entries that have arrived, or of their twins.
        self.also = []
        # An answer to a question about the first entry, chosen and not yet sent.
        self.reply = None

    def __repr__(self):
        return self.name

    @property
    def sheet(self):
        return self.match.sheet.followed_by(*self.outbox)

    @property
    def can_move(self):
        return self.is_online and not self.outbox

    @property
    def can_type(self):
        is_closed_to_them = self.role == "player" and self.match and self.match.status == "finished"
        return self.match is not None and not (self.reply or self.also or is_closed_to_them)

    @property
    def can_score(self):
        return self.can_type and not self.sheet.result

    def _address(self, match):
        return reverse("referee:sheet", args=[self.hall.tournament.slug, match.id])

    def open(self, match, below=""):
        self._show(self.hall.get(self.client, self._address(match) + below), match.id)

    def look_again(self):
        """The poll of an open sheet, which must notice any change."""
        if self.match and self.can_move:
            query = urlencode({"follows": self.page.data("version"), "status": self.page.data("status")})
            page = self.hall.get(self.client, f"{self._address(self.match)}changes/?{query}")
            if page.status == 204:
                now = self.hall.event.matches[self.match.id]
                assert (now.sheet.entries, now.players) == (self.match.sheet.entries, self.match.players), (
                    f"{self} missed a change"
                )
            else:
                self._show(page, self.match.id)

    def _show(self, page, match_id):
        match = self.hall.event.matches.get(match_id)
        is_scorable = page.status == 200 and match.status in ("ready", "playing", "reported", "finished")
        self.page, self.match = (page, match) if is_scorable else (None, None)

    def scan(self, referee):
        """The players' code for the match that a referee has open."""
        form = referee.match and referee.page.form("/players/")
        shown = form and referee.client.post(form.action, form.fields)
        if shown and shown.status_code == 200:
            self.client.get(urlsplit(re.search(r'class="address">(.*?)<', shown.text)[1]).path)
            self.give_name(self.name)
            self.open(referee.match)

    def give_name(self, name):
        self.client.post(reverse("referee:name", args=[self.hall.tournament.slug]), {"name": name})

    def type(self, kind, value=None, heading="", replaces=None):
        self.outbox.append(Entry(str(uuid4()), kind, value, heading or kind, replaces))

    def score(self, deals, answers):
        """Enter each as whatever is due, for as long as the match goes on."""
        for deal in deals:
            if self.can_score:
                kind, heading = self.sheet.state.due
                self.type(kind, deal.told_as(kind, self.sheet.state), heading)
                self.deliver(answers)

    def report(self, deal, answers):
        """The quickest way to a result: a final score in MoeMoe, and a game in Ikki Tousen."""
        if self.hall.scenario.game == "ikki":
            self.score([deal], answers)
        else:
            self.type("totals", deal.told_as("totals", self.sheet.state))
            self.deliver(answers)

    def type_undo(self):
        self.type("undo", replaces=self.sheet.not_undone[-1].id)

    def type_correction(self, line, deal):
        """From the entry's own page, so the phone must be online. Without a deal, the entry is struck out."""
        kind, found = line.kind if deal else "strike", self.sheet.counted.get(line)
        self.open(self.match, f"{self._number_of(line.id)}/{kind}/")
        if self.match:
            self.type(kind, deal and deal.told_as(kind, found), line.heading, line.id)

    def _number_of(self, entry_id):
        return 1 + self.match.sheet.entries.index(self.match.sheet[entry_id])

    def _form_for(self, entry):
        """The page's own form if it has one. Otherwise the script makes the envelope."""
        number = self._number_of(entry.replaces) if entry.replaces and entry.kind != "undo" else "new"
        action = f"{self._address(self.match)}{number}/{entry.kind}/"
        if self.also or not (form := self.page.form(action)) or form.fields["heading"] != [entry.heading]:
            envelope = {"follows": [self.page.data("version")], "seating": [self.page.data("seating")]}
            form = Form(action, envelope | {"heading": "" if number != "new" else entry.heading})
        undoes = {"undoes": [entry.replaces]} if entry.kind == "undo" else {}
        return form.filled(entry_id=[entry.id], also=list(self.also), **undoes, **_fields(entry))

    def reconnect(self, answers):
        self.is_online = True
        self.deliver(answers)

    def deliver(self, answers):
        """Send what waits, until nothing does or a question is left open."""
        page = None
        while self.is_online and self.outbox:
            form, self.reply = self.reply or self._form_for(self.outbox[0]), None
            page = self._send(form)
            if page.is_confirming and answers.preview != "leave":
                self.reply = page.going_ahead(keep=answers.preview == "keep")
            elif page.status == 409 and "data-settles" in page.source:
                self._settle(page, form, answers.clash)
            elif page.is_refusal:
                self._throw_away()
            else:
                self.also.append(page.header("X-Entry-Twin") or self.outbox[0].id)
                del self.outbox[0]
            if self.reply and answers.are_late:
                self.hall.count("question left open")
                return
        if page:
            self.also = []
            if page.is_refusal:
                self.open(self.match)
            else:
                self._show(page, self.match.id)

    def _send(self, form):
        hall, typed = self.hall, self.outbox[0]
        now = hall.event.matches.get(self.match.id)
        known = frozenset(self.also).union(entry.id for entry in self.match.sheet.entries)
        arrival = now and Arrival(typed, known, now.sheet)

        def note_it(sent):
            match = sent.after.matches[self.match.id]
            hall.ledger.note_entry(self, typed.id, match, self.match.players)
            arrival.check_saved(match.sheet, _choice(form))
            hall.count(f"clash settled by {_choice(form)}" if _choice(form) else "entry saved")
            if self.also:
                hall.count("entry saved from a queue")

        sent = hall.send(self.client, form, FROM_THE_OUTBOX, note_it)
        if twin := sent.page.header("X-Entry-Twin"):
            arrival.check_twin(twin)
            hall.count("same hand from two phones" if typed.kind in PLAY else "same entry from two phones")
        elif not sent.page.is_refusal:
            assert sent.has_acted, f"An entry was lost: {typed} has a receipt, and was not written"
        elif "data-settles" in sent.page.source:
            arrival.check_is_no_twin()
            hall.count("clash")
        elif sent.page.status == 422:
            arrival.check_is_no_twin()
        elif "data-stranded" in sent.page.source:
            hall.count("entry for players who were reseated")
        return sent.page

    def _settle(self, page, form, choice):
        [question] = [each for each in page.forms if "compared" in each.fields]
        if choice in question.buttons("settle"):
            self.reply = form.filled(compared=question.fields["compared"], settle=choice)
            return
        self._throw_away()
        if twin := page.data("twin"):
            self.also.append(twin)
        self.hall.count("clash settled by keep")

    def _throw_away(self):
        dropped = self.outbox.pop(0)
        self.outbox = [entry for entry in self.outbox if entry.replaces != dropped.id]

    def confirm(self, answers):
        """The button on the page, however old the page is."""
        match = self.match

        def note_it(sent):
            self.hall.ledger.note_confirmed(self, match.sheet.entries, sent.before.matches[match.id])
            self.hall.count("result confirmed")

        page = self.hall.send(self.client, self.page.form("/confirm/"), note_it=note_it).page
        while page.is_confirming and answers.preview != "leave":
            page = self.hall.send(self.client, page.going_ahead(answers.preview == "keep"), note_it=note_it).page
        self.open(match)


def _choice(form):
    """A confirming page carries it on as a hidden field."""
    choice = form.fields.get("settle", "")
    return choice[0] if isinstance(choice, list) else choice


def _fields(entry):
    match entry.says:
        case "dealer", seat:
            return {"seat": seat}
        case "hand", (None, _):
            return {"winner": "void"}
        case "hand", (winner, yaku):
            return {"winner": winner, "yaku": yaku}
        case "scores" | "totals", scores:
            return {f"score_{seat}": score for seat, score in enumerate(scores) if score is not None}
        case "forfeit", absent:
            return {"absent": absent}
    return {}
