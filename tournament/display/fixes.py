"""A fix in words."""

from django.utils.translation import gettext as _

from games.pace import pace_for
from scoring.games import scorer_for
from tournament.planning.fixes import Fix, Kind, open_stages
from tournament.planning.programme import Programme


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
    """Such as "Turns each as dealer: 2 → 1, 3 → 2", where the stages differ."""
    game = programme.game
    rule = pace_for(game).length_rule
    rules = [stage.rules for stage in open_stages(programme)]
    changes = dict.fromkeys((each[rule], fix.new_rules(game, each)[rule]) for each in rules)
    steps = ", ".join(f"{before} → {after}" for before, after in changes if before != after)
    return f"{scorer_for(game).rules_form.base_fields[rule].label}: {steps}"


def _fewer_rounds(fix: Fix, programme: Programme) -> str:
    values = {"first": fix.amount, "last": dict(programme.rounds)[fix.stage]}
    is_one = values["first"] == values["last"]
    text = (_("Drop round %(first)d") if is_one else _("Drop rounds %(first)d to %(last)d")) % values
    return text if fix.stage == 1 else _("%(change)s in stage %(stage)d") % {"change": text, "stage": fix.stage}
