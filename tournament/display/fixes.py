"""A fix in words."""

from django.utils.translation import gettext as _

from games.pace import pace_for
from scoring.games import scorer_for
from tournament.formats import FORMATS
from tournament.planning.fixes import Fix, Kind, open_stages
from tournament.planning.programme import Programme
from tournament.planning.sketch import field_sizes


def describe(fix: Fix, programme: Programme) -> str:
    match fix.kind:
        case Kind.SHORTER:
            return _shorter(fix, programme)
        case Kind.LIMIT:
            return _("Limit each match to %d minutes") % fix.amount
        case Kind.GROUPS:
            return _("Draw %d smaller groups") % fix.amount
        case Kind.ROUNDS:
            return _fewer_rounds(fix, programme)
        case Kind.TABLES:
            return _("Use %d tables") % fix.amount
    return _("Start each match as soon as its players and a table are free")


def _shorter(fix: Fix, programme: Programme) -> str:
    """Such as "Turns each as dealer: Group stage 2 → 1, Finals 3 → 2"."""
    game, stages = programme.game, open_stages(programme)
    rule = pace_for(game).length_rule
    changes = [(stage.name, stage.rules[rule], fix.new_rules(game, stage.rules)[rule]) for stage in stages]
    steps = [
        f"{name if len(stages) > 1 else ''} {before}\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}{after}".lstrip()
        for name, before, after in changes
        if before != after
    ]
    return f"{scorer_for(game).rules_form.base_fields[rule].label}: {', '.join(steps)}"


def _fewer_rounds(fix: Fix, programme: Programme) -> str:
    values = {"first": fix.amount, "last": dict(programme.rounds)[fix.stage]}
    is_one = values["first"] == values["last"]
    text = (_("Drop round %(first)d") if is_one else _("Drop rounds %(first)d to %(last)d")) % values
    if fix.stage > 1:
        text = _("%(change)s in stage %(stage)d") % {"change": text, "stage": fix.stage}
    return _("%s (some players will have had fewer matches)") % text if _has_rests(programme, fix.stage) else text


def _has_rests(programme: Programme, number: int) -> bool:
    """In a league of an odd number, each round leaves somebody else out."""
    stage, players = programme.stages[number - 1], list(field_sizes(programme.players, programme.stages))[number - 1]
    size, left_over = divmod(players, stage.groups)
    return FORMATS[stage.format].is_round_robin and bool(size % 2 or left_over)
