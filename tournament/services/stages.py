"""An event's stages, their settings and their groups."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from scoring.league import TIEBREAKS
from scoring.models import Sheet
from tournament.display.rounds import rounds_played
from tournament.formats.fixtures import LATEST_VERSION
from tournament.models import Match, Player, Stage, Tournament
from tournament.models.online import LASTING_SETTINGS
from tournament.outlines import OUTLINES
from tournament.play.services import switching
from tournament.report.services import forget_stage, make_room_for_stage
from tournament.services import layout, progress, regrouping, second_final
from tournament.services.remembering import Memory
from tournament.services.writing import Author, Refused, Write, writing

MOST_STAGES = 8
# Changing any of these means new matches in the stage itself, or in those after it.
SHAPES_ITSELF = {"format", "group_count", "legs", "third_place", "places", "final_reset", "seats", "rounds"}
SHAPES_THE_NEXT = {"advance", "wildcards"}
# An outline chooses these to suit the number of players, until the organiser changes one.
_FITTED = {"format", "group_count", "seats", "rounds", *SHAPES_THE_NEXT}


def new_seed() -> int:
    return secrets.randbelow(900_000) + 100_000


def save_stage(stage: Stage) -> None:
    check_stage(stage)
    if stage.pk is None:
        stage.fixture_version = LATEST_VERSION
    stage.save()


def check_stage(stage: Stage) -> None:
    game = stage.tournament.engine
    game.read_rules(stage.rules)
    if not stage.win_points >= stage.draw_points >= stage.loss_points or stage.win_points == stage.loss_points:
        raise Refused(_("A win must be worth more than a loss, with a draw in between."))
    for name in stage.tiebreaks:
        if name not in (known := (*TIEBREAKS, *game.tallies)):
            raise Refused(
                _("“%(name)s” is not a tie-break. Use %(known)s.") % {"name": name, "known": ", ".join(known)}
            )
    if stage.online and game.live is None:
        raise Refused(_("This game cannot be played on the site."))
    if stage.number > MOST_STAGES:
        raise Refused(_("An event can have at most %d stages.") % MOST_STAGES)
    if stage.shape.has_tables and stage.seats not in game.seats:
        message = _("%(game)s is played by at most %(most)d at a table. Choose another format.")
        raise Refused(message % {"game": stage.tournament.scorer.name, "most": max(game.seats)})
    if stage.allows_sitting_out and not 0 <= float(stage.sit_out_points or 0) <= max(0, float(stage.win_points)):
        raise Refused(_("Sitting out can earn from 0 points up to those for a win."))
    if stage.wildcards and (stage.shape.is_bracket or stage.is_consolation or stage.wildcards >= stage.group_count):
        raise Refused(_("The best runners-up are chosen from league tables, and must be fewer than the groups."))


def fixed_fields(stage: Stage) -> set[str]:
    """Those that cannot change once play has begun."""
    # A Swiss can always have a round more or less.
    free = {"rounds"} if stage.shape.is_paired_by_round else set()
    return SHAPES_ITSELF - free - ({"final_reset"} if second_final.can_switch(stage) else set())


def update_stage(stage: Stage, by: Author, **fields: Any) -> None:
    with writing(stage.tournament, by, "stage_changed", stage=stage) as write:
        stage = write.stage(stage)
        changed = {name for name, value in fields.items() if getattr(stage, name) != value}
        for name in changed:
            setattr(stage, name, fields[name])
        if "format" in changed:
            stage.fixture_version = LATEST_VERSION
        save_stage(stage)
        if "sit_out_points" in changed and stage.sit_out_points is None and stage.sit_outs.exists():
            raise Refused(_("Somebody has asked to sit out a round, so it needs its points. They can be 0."))
        if changed & _FITTED:
            _shaped_by_hand(write)
        switching.follow_settings(stage, changed)
        _follow_settings(write, stage, changed)
        if stage.shape.is_paired_by_round and stage.groups.filter(matches__round__gt=stage.rounds).exists():
            raise Refused(_("More rounds than that have been paired. Take the latest one back first."))
        if changed & (SHAPES_ITSELF | SHAPES_THE_NEXT) - {"final_reset"}:
            regrouping.check_sizes(write.tournament)
        apply_rules(stage)
        progress.after_groups(write, stage.groups.all())


def _follow_settings(write: Write, stage: Stage, changed: set[str]) -> None:
    """Build again no more than the changed settings need."""
    if changed & fixed_fields(stage) - {"final_reset"}:
        if stage.number == 1:
            regrouping.lay_out(write, layout.current_groups(write.tournament))
        elif stage.is_consolation:
            layout.lay_out_consolation(write, stage)
        else:
            layout.lay_out(write, stage.number)
        return
    if "final_reset" in changed and stage.format == Stage.Kind.DOUBLE_ELIMINATION:
        second_final.switch(write, stage)
    if changed & SHAPES_THE_NEXT and not stage.is_consolation:
        layout.lay_out(write, stage.number + 1)


def add_stage(event: Tournament, by: Author, advance: int | None = None, **fields: Any) -> Stage:
    """Add a stage at the end, for `advance` players from each group of the one before."""
    with writing(event, by, "stage_added") as write:
        stage = Stage(tournament=write.tournament, number=write.tournament.stages.count() + 1, **fields)
        if advance:
            write.tournament.stages.filter(number=stage.number - 1).update(advance=advance)
        save_stage(stage)
        layout.lay_out(write, stage.number)
        layout.check_sizes(write.tournament)
        write.note(stage=stage)
        _shaped_by_hand(write)
    return stage


def add_consolation(source: Stage, by: Author, **fields: Any) -> Stage:
    """For those who do not go through from `source`. It takes the next number, and the later stages move up by one."""
    with writing(source.tournament, by, "stage_added") as write:
        source = write.stage(source)
        if source.is_last or source.consolation:
            raise Refused(_("“%s” sends nobody on, or has a consolation stage already.") % source)
        for later in write.tournament.stages.filter(number__gt=source.number).reverse():
            later.number += 1
            save_stage(later)
        make_room_for_stage(write, source.number + 1)
        stage = Stage(tournament=write.tournament, number=source.number + 1, is_consolation=True, **fields)
        save_stage(stage)
        layout.lay_out_consolation(write, stage)
        layout.check_sizes(write.tournament)
        write.note(stage=stage)
        _shaped_by_hand(write)
    return stage


def check_order(stages: Sequence[Stage]) -> None:
    kinds = [stage.is_consolation for stage in stages]
    if kinds[0] or kinds[-1] or any(map(all, pairwise(kinds))):
        raise Refused(_("A consolation stage goes between the stage that its players come from and the next one."))


def remove_stage(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "stage_removed", stage=stage) as write:
        stage = write.stage(stage)
        stages = list(write.tournament.stages.all())
        if len(stages) == 1:
            raise Refused(_("An event needs at least one stage."))
        # A consolation stage goes with the stage that feeds it, and with the last one, which leaves nobody out.
        stranded = [stages[-2]] if stage == stages[-1] and stages[-2].is_consolation else []
        removed = [*stranded, stage, *filter(None, [stage.consolation])]
        first, last = removed[0].number, removed[-1].number
        layout.clear(removed if stage.is_consolation else stages[first - 1 :])
        for each in reversed(removed):
            each.delete()
            forget_stage(write, each.number)
        for later in stages[last:]:
            later.number -= len(removed)
            later.save(update_fields=["number"])
        write.tournament.stages.filter(number=len(stages) - len(removed)).update(wildcards=0)
        _shaped_by_hand(write)
        if stage.is_consolation:
            layout.settle_around(write, first)
        else:
            layout.lay_out(write, first)


def fit_to_players(write: Write, by_hand: Mapping[int, int] | None = None) -> None:
    """Call when the list of players has changed before play."""
    event = write.tournament
    if event.outline and event.stages.all()[0].draw != Stage.Draw.BY_HAND:
        reshape(write, event.outline)
    else:
        layout.lay_out(write, by_hand=by_hand)


def _shaped_by_hand(write: Write) -> None:
    write.tournament.outline = ""
    write.tournament.save(update_fields=["outline"])


def fitted(event: Tournament, outline: str, players: int, old: Sequence[Stage] = ()) -> list[Stage]:
    """The stages, not yet saved, that an outline gives so many players. They keep every setting that still applies."""
    old, wanted = old or list(event.stages.all()), OUTLINES[outline].stages(players)
    memory = Memory.of(event)
    memory.note_stages(old)
    blank = Stage()
    defaults = {
        name: getattr(blank, name) for name in (*SHAPES_ITSELF, *SHAPES_THE_NEXT, "tiebreaks", "is_consolation")
    }
    online = {name: getattr(old[-1], name) for name in LASTING_SETTINGS} if old else {}
    stages = []
    for number, fields in enumerate(wanted, 1):
        stage = copy(old[number - 1]) if number <= len(old) else Stage(tournament=event, number=number, **online)
        kept = memory.settings_for(fields["format"], is_final=number == len(wanted) > 1)
        if stage.format != fields["format"]:
            stage.fixture_version = LATEST_VERSION
        for name, value in (defaults | fields | kept).items():
            setattr(stage, name, value)
        stages.append(stage)
    return stages


def reshape(write: Write, outline: str, by_hand: Mapping[int, int] | None = None) -> None:
    """Give the event the stages that suit its present players. `by_hand` is their groups, if already cleared."""
    event = write.tournament
    old = list(event.stages.all())
    new = fitted(event, outline, event.players.filter(status=Player.Status.ACTIVE).count())
    memory = Memory.of(event)
    memory.note_stages(old)
    if len(new) > 1:
        # It has a stage again. If the organiser removes that stage, its settings are meant to go.
        memory.final = None
    memory.save(event)
    by_hand = by_hand or layout.current_groups(event)
    layout.clear(old)
    event.stages.filter(number__gt=len(new)).delete()
    for stage in new:
        save_stage(stage)
    event.outline = outline
    event.save(update_fields=["outline"])
    regrouping.lay_out(write, by_hand)


def draw_groups(
    stage: Stage, by: Author, draw: str, seed: int | None = None, by_hand: Mapping[int, int] | None = None
) -> None:
    with writing(stage.tournament, by, f"drawn_{draw}") as write:
        stage = write.stage(stage)
        stage.draw, stage.draw_seed = draw, new_seed() if seed is None else seed
        stage.save(update_fields=["draw", "draw_seed"])
        layout.lay_out(write, stage.number, by_hand)
        regrouping.check_sizes(write.tournament)
        write.note(seed=stage.draw_seed)


def rename_groups(stage: Stage, by: Author, names: Mapping[int, str]) -> None:
    """`names` is by group number."""
    with writing(stage.tournament, by, "groups_renamed", stage=stage):
        for number, name in names.items():
            stage.groups.filter(number=number).update(name=name)
        if stage.groups.values("name").order_by().distinct().count() < stage.groups.count():
            raise Refused(_("Two groups cannot have the same name."))


def apply_rules(stage: Stage) -> None:
    """Copy the house rules to every round that has not begun. Within a round, everyone plays by the same rules."""
    matches = Match.objects.filter(group__stage=stage).exclude(status=Match.Status.SHELVED)
    # A call is not enough: the final is called as the groups end, which is just when it gets shortened.
    begun = rounds_played(stage.tournament).get(stage.number, 0)
    Sheet.objects.filter(match__in=matches.filter(round__gt=begun)).update(rules=stage.house_rules)
    game = stage.tournament.engine
    kept = matches.filter(round__lte=begun).values_list("sheet__rules", flat=True) if game.low_wins_rule else ()
    if any(game.is_low_best(rules) != stage.scheme.low_wins for rules in kept):
        message = _("“%s” has begun, and its matches must all be won the same way. Undo its results to change that.")
        raise Refused(message % stage)
