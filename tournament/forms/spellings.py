"""Which player is meant by a name that a file spells in its own way."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.translation import gettext as _

from scoring.spreadsheets import Result
from tournament.digests import fingerprint
from tournament.people.display.suggestions import likeness

_MOST_NAMES = 100
# Beyond this, a name is offered only the players whom it resembles.
_MOST_OPTIONS = 10_000
_IN_BRACKETS = re.compile(r"[(（【\[].*")


class SpellingsForm(forms.Form):
    """A field for each unknown name. It shows the likeliest player, who counts once the organiser has sent it back."""

    def __init__(self, data: QueryDict | None, results: Sequence[Result], players: Sequence[str]) -> None:
        super().__init__()
        self.players = players
        known = set(players)
        names = (name for each in results if each.scores and len(each.players) > 1 for name in each.players)
        unknown = list(dict.fromkeys(name for name in names if name not in known))[:_MOST_NAMES]
        others = players if len(unknown) * len(players) <= _MOST_OPTIONS else []
        self.chosen: dict[str, str] = {}
        for name in unknown if players else ():
            key = f"who-{fingerprint(name)}"
            self.fields[key] = self._field(name, others)
            if data and key in data:
                self.initial[key] = data[key]
                if data[key] in known:
                    self.chosen[name] = str(data[key])

    @property
    def is_open(self) -> bool:
        return len(self.chosen) < len(self.fields)

    def _field(self, name: str, others: Sequence[str]) -> forms.ChoiceField:
        key = _bare(name)
        alike = self._by_likeness.get(key, [])
        close = get_close_matches(key, self._by_likeness, n=3, cutoff=0.5)
        suggested = alike or [player for each in close for player in self._by_likeness[each]]
        groups = {_("Similar names"): suggested, _("Other players"): [each for each in others if each not in suggested]}
        options = [(label, [(each, each) for each in names]) for label, names in groups.items() if names]
        return forms.ChoiceField(
            label=_("Who is “%s”?") % name,
            required=False,
            choices=[("", _("Choose a player")), *options],
            initial=alike[0] if len(alike) == 1 else "",
            help_text=_("Perhaps %s.") % " / ".join(map(escape, suggested)) if suggested else "",
        )

    @cached_property
    def _by_likeness(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for player in self.players:
            found[_bare(player)].append(player)
        return found

    def respelt(self, results: Sequence[Result]) -> Sequence[Result]:
        if not self.chosen:
            return results
        return [replace(each, players=tuple(self.chosen.get(name, name) for name in each.players)) for each in results]


def _bare(name: str) -> str:
    return likeness(_IN_BRACKETS.sub("", name) or name)
