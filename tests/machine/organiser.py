"""The organiser. Each ruling opens its page and fills in the form, or gives nothing if that is not on offer."""

import html
import re
from itertools import count

from django.urls import reverse

from tests.machine.choices import Answers, Deal, pick
from tests.machine.model.events import BRACKETS
from tests.machine.phones import Phone

MOST_STEPS_TO_FINISH = 200


class Organiser:
    def __init__(self, hall, client):
        self.hall, self.client = hall, client
        self.phone = Phone(hall, "owner", "organiser", client)
        # Forms that are filled in and not yet sent, each with what it is for.
        self.tabs = []
        self._latecomers = (f"Late{number}" for number in count(1))

    def _open(self, name, *parts):
        return self.hall.get(self.client, reverse(name, args=[self.hall.tournament.slug, *parts]))

    def _form(self, name, *parts):
        page = self._open(name, *parts)
        return page.form(page.response.wsgi_request.path)

    def submit(self, ruling, form, answers, asked_by=None):
        """If `form` answers a confirming page, `asked_by` is the form that led there, which Back would send again."""

        def note_it(sent):
            self.hall.count(ruling)
            if asked_by:
                self.hall.done.append((self.client, asked_by, None, sent.page.header("Location")))
            if form.action.endswith("/clock/clear/"):
                self.hall.ledger.note_clock_cleared(sent.before)

        page = self.hall.send(self.client, form, note_it=note_it).page
        if page.is_confirming and answers.preview != "leave":
            reply = page.going_ahead(keep=answers.preview == "keep")
            if answers.are_late:
                self.hall.count("question left open")
                self.tabs.append((ruling, reply))
            else:
                self.submit(ruling, reply, answers, asked_by or form)

    def _number(self, which, *statuses):
        players = self.hall.event.players(*statuses)
        return players and self.hall.event.numbers[pick(players, which)]

    def withdraw(self, which, disqualify=0):
        if number := self._number(which, "active"):
            return self._form("organiser:withdraw", number).filled(disqualify=disqualify, **_keep_round(which))
        return None

    def disqualify(self, which):
        return self.withdraw(which, disqualify=1)

    def reinstate(self, which):
        if number := self._number(which, "withdrawn", "disqualified"):
            return self._open("organiser:player", number).form("/reinstate/").filled(**_keep_round(which))
        return None

    def add_player(self, which):
        return self._form("organiser:players").filled(players=next(self._latecomers), **_keep_round(which))

    def penalise(self, which):
        form = (number := self._number(which, "active")) and self._form("organiser:adjust", number)
        if form and form.options("group"):
            return form.filled(group=form.options("group")[0], points=-3, reason="Late")
        return None

    def call_to_table(self, which):
        form = self.hall.scenario.tables and self._form("timing:move")
        if form and form.options("match"):
            return form.filled(match=pick(form.options("match"), which), table=1)
        return None

    def start_clock(self, which):
        return self._form("timing:start_clock").filled(minutes=20)

    def clear_clock(self, which):
        return self.hall.event.clock and self._open("organiser:desk").form("/clock/clear/")

    def cancel_rounds(self, which):
        if self.hall.event.groups[0].format not in BRACKETS:
            form = self._form("organiser:cancel_rounds", 1)
            rounds = form.options("first_round")
            return rounds and form.filled(first_round=pick(rounds, which))
        return None

    def restore_rounds(self, which):
        return self.hall.event.having("cancelled") and self._open("organiser:stages").form("/restore/")

    def take_round_back(self, which):
        return self.hall.scenario.format == "swiss" and self._open("organiser:pairings", 1).form("/take-back/")

    def swap_players(self, which):
        if form := self.hall.scenario.format == "swiss" and self._form("organiser:pairings", 1):
            players = form.options("first")
            return players and form.filled(first=pick(players, which), second=pick(players, which + 1))
        return None

    def replay_what_was_kept(self, which):
        page = self.hall.event.has_kept and self._open("organiser:follow_results")
        return page and page.is_confirming and page.going_ahead(keep=False)

    def do_what_the_desk_asks(self, which):
        """Pair or publish a round, settle a tie, or let a table stand."""
        desk = self._open("organiser:desk")
        tasks = re.findall(r'class="task alert.*?(action|href)="(/organise/.*?)"', desk.source, re.S)
        for how, address in ((how, html.unescape(address)) for how, address in tasks):
            if how == "action":
                return desk.form(address.split("?")[0])
            if address.endswith("/round/"):
                return self.hall.get(self.client, address).form("/publish/")
            if address.endswith("/lot/"):
                form = self.hall.get(self.client, address).form(address)
                tied = form.options("place_1")
                return form.filled(method="lot", **{f"place_{n}": pick(tied, which + n) for n in range(1, len(tied))})
        return None

    def score(self, match, deal, answers):
        """One entry that takes a match towards its end, or Confirm if it is there."""
        self._open_sheet(match)
        if match.status == "reported":
            self.phone.confirm(answers)
        else:
            self.phone.report(deal, answers)

    def _open_sheet(self, match):
        """They walk away from any question that was still open."""
        self.phone.forget()
        self.phone.open(match)

    def overturn(self, match, answers):
        """Correct a result so that whoever came last wins."""
        phone, places = self.phone, match.sheet.result.places
        self._open_sheet(match)
        deal = Deal(winner=places.index(max(places)), size=2)
        if games := [line for line in match.sheet.counted if line.kind == "scores"]:
            phone.type_correction(games[-1], deal)
            phone.deliver(answers)
        else:
            phone.report(deal, answers)

    def move_things_on(self, deal, answers):
        """Says whether there was anything to do."""
        if matches := self.hall.event.having("ready", "playing", "reported"):
            self.score(matches[0], deal, answers)
        elif form := not self.hall.event.champion and self.do_what_the_desk_asks(deal.size):
            self.submit("do_what_the_desk_asks", form, answers)
        else:
            return False
        return True

    def find_something_to_play(self, which):
        """So that the phones are never idle for long: when all is over, a result is undone."""
        for _ in range(4):
            if self.hall.event.having("ready", "playing"):
                return
            finished = [each for each in self.hall.event.having("finished") if not each.sheet.entries[-1].is_automatic]
            if not self.move_things_on(Deal(), Answers()) and finished:
                self._open_sheet(pick(finished, which))
                self.phone.type_undo()
                self.phone.deliver(Answers())

    def finish(self):
        """The same player always wins a match, or a longer one would never be decided."""
        steps = (self.move_things_on(Deal(size=step % 3), Answers()) for step in range(MOST_STEPS_TO_FINISH))
        assert not all(steps), f"The event cannot be finished: {self.hall.event.having('ready', 'playing', 'reported')}"
        if not self.hall.event.champion:
            left = self.hall.event.having("waiting", "proposed") or self.hall.tables[-1].earned()
            assert not left, f"The event cannot be finished: the desk asks nothing of {left}"
        self.hall.count("champion" if self.hall.event.champion else "nobody left")


def _keep_round(which):
    return {"keep_round": "on"} if which % 4 > 1 else {}
