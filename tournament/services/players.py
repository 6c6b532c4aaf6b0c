"""An event's list of players."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from scoring.spreadsheets.names import name_key
from tournament.formats.fixtures import LATEST_VERSION
from tournament.models import Match, Player, Stage, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.own_page.services import links
from tournament.people.services.holding import forget_the_unlinked
from tournament.roll import Roll
from tournament.services import layout, progress, replanning, stages
from tournament.services.writing import Author, Refused, Write, writing

LONGEST_NAME = 60
LONGEST_NOTE = 100


class Entrant(NamedTuple):
    name: str
    note: str = ""


def enter(write: Write, entrants: Sequence[Entrant]) -> list[Player]:
    """Add players to the list, behind the others, without placing them anywhere."""
    players = write.tournament.players
    check_entrants(entrants, taken=list(players.values_list("name", flat=True)))
    last = players.aggregate(number=Max("number", default=0), seed=Max("seed", default=0))
    last["number"] = max(last["number"], write.tournament.retired_number)
    if not last["number"]:
        # Nobody has ever been drawn, so there are no fixtures to keep.
        write.tournament.stages.update(fixture_version=LATEST_VERSION)
    entered = Player.objects.bulk_create(
        Player(tournament=write.tournament, number=last["number"] + n, seed=last["seed"] + n, name=name, note=note)
        for n, (name, note) in enumerate(entrants, 1)
    )
    links.pass_to(write.tournament, entered)
    return entered


def check_entrants(entrants: Sequence[Entrant], taken: Sequence[str] = ()) -> None:
    if len(entrants) + len(taken) > MOST_PLAYERS:
        raise Refused(_("An event can have at most %d players.") % MOST_PLAYERS)
    seen = set(map(name_key, taken))
    for name, note in entrants:
        if not (key := name_key(name)):
            raise Refused(_("A player needs a name."))
        if len(name) > LONGEST_NAME or len(note) > LONGEST_NOTE:
            message = _("“%(name)s…” is too long. A name can have %(most)d characters, and a note %(note)d.")
            raise Refused(message % {"name": name[:20], "most": LONGEST_NAME, "note": LONGEST_NOTE})
        if key in seen:
            message = _(
                "There is already a player called “%(name)s”. Add something that tells the two apart, outside brackets."
            )
            raise Refused(message % {"name": name})
        seen.add(key)


def add_players(event: Tournament, by: Author, entrants: Sequence[Entrant], keep_round: bool = False) -> list[Player]:
    """`keep_round` says that the current round is being played, though its sheets may still be blank."""
    with writing(event, by, "players_added", names=", ".join(name for name, _note in entrants)[:200]) as write:
        players = enter(write, entrants)
        if write.tournament.is_begun():
            _admit_late(write, players, keep_round)
        elif keep_round or write.spared(Match.objects.of(write.tournament)):
            _admit_late(write, players, keep_round=True)
        else:
            stages.fit_to_players(write)
    return players


def _admit_late(write: Write, players: Sequence[Player], keep_round: bool) -> None:
    """Each joins the smallest group of the first stage."""
    first, *later = write.tournament.stages.all()
    if any(stage.is_begun() for stage in later):
        raise Refused(_("“%s” is over, so nobody can join it. A newcomer can substitute for a player.") % first)
    groups = first.groups.annotate(size=Count("slots", filter=Q(slots__departure=""))).order_by("size", "number")
    for player in players:
        group = groups.all()[0]
        slot = group.slots.create(player=player, position=group.slots.count() + 1)
        replanning.make_room(write, slot, kept_round=replanning.current_round(group) if keep_round else 0)
        progress.after_group(write, group)
    layout.resize_after(write, first)


def edit_player(player: Player, by: Author, entrant: Entrant, seed: int | None = None) -> None:
    """A new name is possible at any time; a new seed, which draws the groups again, only before play."""
    with writing(player.tournament, by, "player_edited", before=player.name, name=entrant.name) as write:
        _require_present(write, player)
        others = list(write.tournament.players.exclude(pk=player.pk))
        # An older event may hold two names with one key. Either can still be edited, as long as it keeps its name.
        is_renamed = not write.tournament.players.filter(pk=player.pk, name=entrant.name).exists()
        check_entrants([entrant], taken=[other.name for other in others] if is_renamed else ())
        if is_renamed:
            _require_not_hidden(player)
            _keep_sign_up(write, player)
        player.name, player.note = entrant
        player.save(update_fields=["name", "note"])
        if is_renamed and not write.tournament.player_links.filter(player=player).exists():
            links.pass_to(write.tournament, [player])
        if seed is not None and seed != player.seed:
            if write.details["before"] == player.name:
                write.action = "player_seeded"
                write.note(seed=min(seed, len(others) + 1))
            reseed(write, [*others[: seed - 1], player, *others[seed - 1 :]])


def _keep_sign_up(write: Write, player: Player) -> None:
    """One that is theirs only by its name would become another person, with their answers and payment."""
    person = next((each for each in Roll(write.tournament).people if each.player == player), None)
    if person and person.registration:
        write.tournament.registrations.filter(pk=person.registration.pk).update(player=player)


def _require_not_hidden(player: Player) -> None:
    """Their person would still say that they are hidden, and hiding them again would change nothing."""
    if Player.objects.filter(pk=player.pk, identity__real_name__gt="").exists():
        raise Refused(_("This player is hidden. To give them a name, show their person first, on the People page."))


def reseed(write: Write, players: Sequence[Player]) -> None:
    """Give all of the event's players their seeds in this order, and draw again."""
    _seed_in_order(players)
    # A seed means nothing to a random draw.
    write.tournament.stages.filter(number=1, draw=Stage.Draw.RANDOM).update(draw=Stage.Draw.SEEDED)
    layout.lay_out(write)


def _require_present(write: Write, player: Player) -> None:
    if not write.tournament.players.filter(pk=player.pk).exists():
        raise Refused(_("%s is no longer in the event.") % player)


def _seed_in_order(players: Sequence[Player]) -> None:
    for seed, player in enumerate(players, 1):
        player.seed = seed
    Player.objects.bulk_update(players, ["seed"], batch_size=200)


def retire_numbers(write: Write) -> None:
    """Call before deleting players."""
    event = write.tournament
    event.retired_number = max(event.retired_number, event.players.aggregate(last=Max("number", default=0))["last"])
    event.save(update_fields=["retired_number"])


def remove_player(player: Player, by: Author) -> None:
    with writing(player.tournament, by, "player_removed", name=player.name) as write:
        _require_present(write, player)
        groups = layout.current_groups(write.tournament)
        layout.clear(list(write.tournament.stages.all()))
        retire_numbers(write)
        player.delete()
        forget_the_unlinked()
        _seed_in_order(list(write.tournament.players.all()))
        stages.fit_to_players(write, groups)
