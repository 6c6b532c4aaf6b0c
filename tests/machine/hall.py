"""Where the product meets the model. Every write is sent from here, and judged by what it did to the database."""

from collections import Counter
from dataclasses import dataclass

from django.test import Client
from hypothesis import note

from tests.machine.model import ranking, seating
from tests.machine.model.events import Event
from tests.machine.model.ledger import Ledger
from tests.machine.observing import every_row, observe
from tests.machine.pages import Page


@dataclass(frozen=True)
class Sent:
    page: Page
    before: Event
    after: Event
    has_acted: bool


class Hall:
    def __init__(self, scenario, owner, tally: Counter):
        self.scenario, self.tally = scenario, tally
        self.tournament = scenario.create(owner)
        self.ledger = Ledger(scenario)
        self.event = observe(scenario)
        self.spectator = Client()
        # The requests that acted, for sending again.
        self.done = []

    def count(self, step):
        self.tally[step] += 1

    def get(self, client, address):
        page = Page(client.get(address))
        client.cookies.pop("messages", None)
        return page

    def send(self, client, form, headers=None, note_it=None):
        """`note_it` tells the ledger what a write that acted was meant to do."""
        page, has_acted = self._post(client, form, headers)
        if page.is_refusal:
            self.count("confirming page" if page.is_confirming else "refusal")
            assert not has_acted, f"A refused or previewed write changed something: {form}"
        if not has_acted:
            return Sent(page, self.event, self.event, has_acted=False)
        sent = Sent(page, self.event, observe(self.scenario), has_acted=True)
        self.event = sent.after
        self.done.append((client, form, headers, page.header("Location")))
        if note_it:
            note_it(sent)
        self._check_matches_under_way(form, sent)
        self.ledger.check_entries(sent.before, sent.after)
        self.ledger.check_results(sent.after)
        return sent

    def repeat(self, client, form, headers, led_to):
        page, has_acted = self._post(client, form, headers)
        assert not has_acted, f"A repeated request acted again: {form}"
        if "/organise/" in form.action:
            assert page.header("Location") == led_to, f"A second click landed elsewhere: {form}"
        self.count("repeat")

    def _post(self, client, form, headers):
        rows = every_row()
        page = Page(client.post(form.action, form.fields, headers=headers))
        client.cookies.pop("messages", None)
        typed = {name: value for name, value in form.fields.items() if not isinstance(value, list)}
        note(f"# POST {form.action} {typed}: {page.status} {' '.join(map(str, page.notices))}")
        return page, every_row() != rows

    def _check_matches_under_way(self, form, sent):
        for match, fate in self.ledger.upset(sent.before, sent.after):
            assert str(match) in form.named, f"A match under way was {fate} without being named: {match!r}"
            assert not form.keeps, f"A match under way was {fate} in spite of Keep: {match!r}"
            self.count(f"{'written' if match.sheet.lines else 'blank'} match {fate} after being named")
        if form.fields.get("downstream") == "keep":
            self.ledger.has_chosen_to_keep = True
            self.count("matches kept")

    @property
    def tables(self):
        return [ranking.Table(group, self.event, self.scenario.game == "ikki") for group in self.event.groups]

    def check_standings(self):
        expected = ranking.standings(self.tables)
        published = {(row["stage"], row["group"], row["player"]): row for row in self._read("standings")}
        assert published.keys() == expected.keys(), f"The standings list {list(published)}, not {list(expected)}"
        for key, row in expected.items():
            assert row.items() <= published[key].items(), f"Wrong standings: {published[key]} should be {row}"

    def check_seating(self):
        """Every event here ends in a stage of one group."""
        assert self.ledger.has_chosen_to_keep or not self.event.has_kept, "Places were kept, and nobody chose that"
        for table in self.tables:
            seating.check_nobody_sits_twice(table.group)
            if not self.event.has_kept:
                seating.check_losers_are_out(table.group)
                if table.group.advance:
                    seating.check_qualifiers(table, self.event.groups[-1].players)

    def check_placings(self):
        champion = self.event.champion
        expected = ranking.placings(self.tables, self.event) if champion else {}
        published = {row["player"]: row["place"] for row in self._read("placings")}
        assert published == expected, f"Wrong placings: {published} should be {expected}"
        if champion:
            assert [player for player, place in expected.items() if place == 1] == [champion], "Wrong champion"

    def _read(self, what):
        return self.spectator.get(f"/api/v1/tournaments/{self.tournament.slug}/{what}").json()
