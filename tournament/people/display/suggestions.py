"""The people whom an organiser knows, and which of them an unlinked player is likely to be."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet

from scoring.spreadsheets.doubts import skeleton
from tournament.models import Player
from tournament.people.models import Identity, Person, Visibility, identity_of

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_OLD_KANJI = str.maketrans("髙﨑嵜邊邉齋齊斎澤濱濵廣國櫻眞惠德嶋", "高崎崎辺辺斉斉斉沢浜浜広国桜真恵徳島")
_TRIMMINGS = re.compile(r"@.*|(さん|ちゃん|くん|君|様|氏)$|[\W_]")


def likeness(name: str) -> str:
    """What the spellings of a name share: サクラ, ｻｸﾗ, さくら☆, さくらさん and さくら@大阪 all give さくら."""
    plain = skeleton(name).translate(_HIRAGANA).translate(_OLD_KANJI)
    return _TRIMMINGS.sub("", plain) or plain


@dataclass
class Known:
    """A person, with what this organiser's own events say of them."""

    person: Person
    names: dict[str, None] = field(default_factory=dict)
    notes: set[str] = field(default_factory=set)
    # Their names by their keys, oldest first.
    events: dict[int, str] = field(default_factory=dict)

    @property
    def hint(self) -> str:
        """What tells them from a namesake."""
        return self.person.note or next(reversed(self.events.values()))

    @property
    def label(self) -> str:
        return f"{self.person} ({self.hint})"

    @property
    def other_names(self) -> list[str]:
        return [name for name in self.names if name != self.person.name]

    @property
    def likenesses(self) -> set[str]:
        return {likeness(name) for name in (self.person.name, *self.names)}


def known_to(user: User) -> list[Known]:
    """By name, in one query."""
    identities = Identity.objects.filter(player__tournament__organisers=user, person__isnull=False).exclude(name="")
    rows = identities.select_related("person").annotate(
        played_as=F("player__name"),
        note=F("player__note"),
        event=F("player__tournament"),
        title=F("player__tournament__name"),
    )
    known: dict[int, Known] = {}
    for row in rows.order_by("player__tournament__created_at"):
        assert row.person is not None
        each = known.setdefault(row.person.pk, Known(row.person))
        each.names[row.real_name or row.played_as] = None
        each.notes.add(row.real_note or row.note)
        each.events[row.event] = row.title
    return sorted(known.values(), key=lambda each: (likeness(each.person.name), each.person.pk))


@dataclass
class Suggestion:
    """Unlinked players who are likely to be one person, and the known people whom they may be."""

    players: list[Player]
    candidates: list[Known]

    @property
    def name(self) -> str:
        return _name_of(self.players[-1])

    def among(self, players: Container[Player]) -> "Suggestion":
        return Suggestion([player for player in self.players if player in players], self.candidates)

    def candidates_for(self, player: Player) -> list[Known]:
        return [each for each in self.candidates if player.tournament_id not in each.events]

    def likeliest(self, player: Player) -> Known | None:
        """None if it would be a guess between namesakes, or would show somebody who came in an archive as hidden."""
        offer, candidates = identity_of(player), self.candidates_for(player)
        if offer and offer.visibility != Visibility.SHOWN:
            candidates = [each for each in candidates if each.person.visibility == offer.visibility]
        by_key = [each for each in candidates if offer and each.person.key == offer.key]
        by_note = [each for each in candidates if player.note and player.note in each.notes]
        return next((found[0] for found in (by_key, candidates, by_note) if len(found) == 1), None)


def unlinked(players: QuerySet[Player]) -> QuerySet[Player]:
    """But not those who came in an archive already erased."""
    waiting = players.filter(Q(identity=None) | Q(identity__person=None, identity__name__gt=""))
    return waiting.select_related("tournament", "identity").order_by("tournament__created_at", "number")


def suggestions(players: Iterable[Player], known: Sequence[Known]) -> list[Suggestion]:
    """Those with a known person or several events come first."""
    alike: dict[str, list[Player]] = defaultdict(list)
    for player in players:
        alike[likeness(_name_of(player))].append(player)
    answering_to: dict[object, list[Known]] = defaultdict(list)
    for each in known:
        for sign in (each.person.key, *each.likenesses):
            answering_to[sign].append(each)
    found = []
    for theirs in (part for group in alike.values() for part in _apart_by_archive(group)):
        signs = [sign for player in theirs for sign in _signs_of(player)]
        candidates = {each.person.pk: each for sign in signs for each in answering_to.get(sign, ())}
        found.append(Suggestion(theirs, list(candidates.values())))
    return sorted(found, key=lambda each: (not each.candidates, len(each.players) == 1))


def recognised(players: Iterable[Player], known: Sequence[Known]) -> int:
    """How many unlinked players look like somebody known, or came in an archive that says who they are."""
    waiting = [each for each in players if not (own := identity_of(each)) or (own.name and not own.person_id)]
    found = suggestions(waiting if known else filter(identity_of, waiting), known)
    return sum(bool(identity_of(player) or each.candidates_for(player)) for each in found for player in each.players)


def _name_of(player: Player) -> str:
    offer = identity_of(player)
    return offer.name if offer else player.name


def _signs_of(player: Player) -> list[object]:
    offer = identity_of(player)
    return [offer.key, likeness(offer.name), likeness(player.name)] if offer else [likeness(player.name)]


def _apart_by_archive(players: list[Player]) -> list[list[Player]]:
    """Archives may say that two players of one name are two people."""
    by_key = defaultdict(list)
    for player in players:
        offer = identity_of(player)
        by_key[offer.key if offer else None].append(player)
    return list(by_key.values()) if len(by_key.keys() - {None}) > 1 else [players]
