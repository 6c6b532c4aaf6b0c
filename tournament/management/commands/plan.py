import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from games.errors import RuleError
from games.pace import pace_for
from games.registry import GAMES
from scoring.games import scorer_for
from tournament.display.fixes import describe
from tournament.management.arguments import between
from tournament.management.files import UNUSABLE_INPUT
from tournament.models.events import MOST_PLAYERS
from tournament.models.timing import CHANGEOVER, LONGEST_HAND, MOST_MINUTES, MOST_TABLES, SHORTEST_HAND
from tournament.planning.fixes import offers
from tournament.planning.programme import Hall, Programme, StagePlan
from tournament.planning.simulation import Estimate, estimate
from tournament.planning.sketch import sketch
from tournament.services.layout import MOST_MATCHES


class Command(BaseCommand):
    help = "Will groups, and a knockout of their winners, finish in time? Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add, minutes, turns = parser.add_argument, between(0, MOST_MINUTES, float), between(1, 999)
        add("--players", type=between(2, MOST_PLAYERS), required=True)
        add("--groups", type=between(1, MOST_PLAYERS // 2), required=True, help="one group has no knockout")
        add("--dealer-turns", type=turns, help="in the groups; for Ikki Tousen, its games. Not for “other”")
        add("--final-dealer-turns", type=turns, help="in the knockout (default: as in the groups)")
        add("--minutes", type=between(1, 100_000, float), required=True, help="the time available")
        add("--tables", type=between(1, MOST_TABLES), help="default: enough for everyone")
        add("--minutes-per-hand", type=between(SHORTEST_HAND, LONGEST_HAND, float), help="default: the game's guess")
        add("--changeover", type=minutes, default=CHANGEOVER, metavar="MINUTES", help="default: %(default)s")
        add("--time-limit", type=between(0, MOST_MINUTES), default=0, metavar="MINUTES", help="for each match")
        add("--briefing", type=minutes, default=0, metavar="MINUTES", help="before the first match")
        add("--rolling", action="store_true", help="start each match once its players and a table are free")
        add("--game", choices=list(GAMES), default="moemoe")
        add("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        programme = _programme(options)
        # Programs read the output, so only a failure is in the system's language.
        with translation.override("en"):
            self._print(programme, options["minutes"], options["format"])

    def _print(self, programme: Programme, minutes: float, form: str) -> None:
        result = estimate(programme)
        fixes = [(describe(offer.fix, programme), offer) for offer in offers(programme, minutes)]
        if form == "json":
            changes = [{"change": text, **_figures(offer.estimate, minutes)} for text, offer in fixes]
            answer = {"minutes_per_hand": programme.hall.minutes_per_hand, "fixes": changes}
            self.stdout.write(json.dumps(_figures(result, minutes) | answer, ensure_ascii=False, indent=2))
            return
        self.stdout.write(f"Chance to finish within {minutes:g} minutes: {result.chance(minutes):.0%}")
        self.stdout.write(f"Median {result.median:.0f} minutes; nine times in ten within {result.p90:.0f}.")
        unit = "hand" if pace_for(programme.game).has_hands else "match"
        self.stdout.write(f"That assumes {programme.hall.minutes_per_hand:g} minutes a {unit}.")
        if fixes:
            is_enough = any(offer.is_enough for _text, offer in fixes)
            self.stdout.write("\nThe chance with one change:" if is_enough else "\nIt takes more than one of these:")
        for text, offer in fixes:
            self.stdout.write(f"{offer.chance:>5.0%}  {text} (median {offer.estimate.median:.0f} minutes)")


def _figures(result: Estimate, minutes: float) -> dict[str, float]:
    return {
        "median_minutes": round(result.median, 1),
        "p90_minutes": round(result.p90, 1),
        "chance_to_finish": round(result.chance(minutes), 3),
    }


def _programme(options: dict[str, Any]) -> Programme:
    game, players, groups = options["game"], options["players"], options["groups"]
    if players < 2 * groups:
        message = _("%(groups)d groups need %(least)d players or more.") % {"groups": groups, "least": 2 * groups}
        raise CommandError(message, returncode=UNUSABLE_INPUT)
    if players * (players / groups - 1) / 2 > MOST_MATCHES:
        message = _("That is more than %d matches. Use more groups.") % MOST_MATCHES
        raise CommandError(message, returncode=UNUSABLE_INPUT)
    stages = [StagePlan(1, "league", _rules(options, options["dealer_turns"]), groups, name="groups")]
    if groups > 1:
        rules = _rules(options, options["final_dealer_turns"] or options["dealer_turns"])
        stages += [StagePlan(2, "knockout", rules, name="finals")]
    minutes_per_hand = options["minutes_per_hand"] or pace_for(game).minutes_per_hand
    hall = Hall(minutes_per_hand, options["changeover"], options["tables"], options["rolling"])
    return Programme(game, players, tuple(stages), sketch(players, stages), hall, options["briefing"])


def _rules(options: dict[str, Any], length: int | None) -> dict[str, Any]:
    game = options["game"]
    pace = pace_for(game)
    limit = {pace.limit_rule: options["time_limit"]} if pace.limit_rule else {}
    if pace.has_hands and length is None:
        raise CommandError(_("--dealer-turns is required for this game."), returncode=UNUSABLE_INPUT)
    try:
        return GAMES[game].read_rules(({pace.length_rule: length} if pace.has_hands else {}) | limit)
    except RuleError as error:
        raise CommandError(scorer_for(game).explain(error), returncode=UNUSABLE_INPUT) from None
