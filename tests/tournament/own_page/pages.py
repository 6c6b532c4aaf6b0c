"""A player with their link, on a phone that keeps no cookies."""

from django.test import Client

from tests.events import ORGANISER, envelope, match_of
from tests.tournament.timing.hall import text
from tournament.own_page.services import links


class Phone:
    def __init__(self, event, name):
        self.event, self.name = event, name
        self.home = links.issue(event.players.get(name=name), ORGANISER).get_absolute_url()

    def get(self, path="", **headers):
        return Client().get(self.home + path, headers=headers)

    def post(self, path, **fields):
        return Client(enforce_csrf_checks=True).post(self.home + path, fields)

    def reads(self):
        return text(self.get())

    def report(self, **scores):
        match = match_of(self.event, *scores)
        fields = {f"score_{seat}": scores[name] for seat, name in enumerate(match.names)}
        return self.enter(match, "totals", **fields)

    def enter(self, match, kind, **fields):
        answer = self.post(f"matches/{match.pk}/new/{kind}/", **envelope(match), **fields)
        assert answer.status_code == 302, text(answer)
        return fresh(match)

    def answer(self, match, answer="agree", version=None):
        return self.post(f"matches/{match.pk}/attest/", answer=answer, version=version or fresh(match).sheet.version)


def phones(event, names):
    return [Phone(event, name) for name in names]


def fresh(match):
    return type(match).objects.for_display().get(pk=match.pk)
