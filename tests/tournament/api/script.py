"""A program that knows the site only through its API. Its event is always at the address `cup`."""

import json
from uuid import uuid4

from django.test import Client


class Script:
    def __init__(self, token=None):
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"} if token else {})

    def send(self, method, path, body=None, expect=200):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        response = self.client.generic(method, f"/api/v1/tournaments{path}", data, "application/json")
        assert response.status_code == expect, response.text
        return response.json() if response.content else None

    def get(self, path="", expect=200):
        return self.send("GET", f"/cup{path}", expect=expect)

    def post(self, path, expect=200, **body):
        return self.send("POST", f"/cup{path}", body, expect)

    def create(self, players, *stages, expect=201, **more):
        names = [f"P{n}" for n in range(1, players + 1)] if isinstance(players, int) else list(players)
        body = {"slug": "cup", "name": "Cup", "game": "moemoe", "players": names, "stages": stages}
        return self.send("POST", "", body | more, expect)

    def ready(self):
        return [match for match in self.get("/matches") if match["status"] == "ready"]

    def match(self, *names):
        """The latest between these players."""
        return [match for match in self.get("/matches") if set(names) <= set(match["players"])][-1]

    def result(self, match, scores, expect=200, **more):
        return self.send("PUT", f"/cup/matches/{match['id']}/result", stamped(match, scores=scores, **more), expect)

    def play(self, **scores):
        match = self.match(*scores)
        return self.result(match, [scores[name] for name in match["players"]])

    def enter(self, match, kind, expect=200, replaces=None, **data):
        return self.post(
            f"/matches/{match['id']}/entries", expect, **stamped(match, kind=kind, data=data, replaces=replaces)
        )

    def undo(self, match, expect=200):
        return self.post(f"/matches/{match['id']}/undo", expect, **stamped(match))


def stamped(match, **body):
    return {"version": match["version"], "entry_id": str(uuid4())} | body
