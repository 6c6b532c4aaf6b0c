"""The first MoeMoe championship, as Optical Option reported it, for a new database to show."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from scoring.writing import Draft
from tournament.models import Match, Milestone, Stage, Tournament
from tournament.services import events, example_report, results, rulings, stages
from tournament.services.players import Entrant
from tournament.services.writing import SYSTEM

SLUG = "glasses-2002"
DESCRIPTION = (
    "2002年2月27日、Glasses2会場内で Optical Option が開いた第1回大会の記録です。"
    "予選の対戦順と決勝の親は、レポートからの推定です。\n"
    "Held by Optical Option at Glasses2 in Tokyo on 27 February 2002. "
    "The order of the group matches and the final's dealers are inferred from the report."
)
GROUPS = {
    "黒組": [("緋山", "南さん"), ("河上小鉄", "如月さん"), ("及川", "いいんちょ・由宇"), ("もきー", "風ちゃん")],
    "銀組": [
        ("すけぞー", "由宇"),
        ("しゅにん", "いいんちょ・敷島緑"),
        ("かいと", "all"),
        ("ますべ", "ナナさま・瞳ちゃん"),
    ],
}
RESULTS = [
    {"緋山": 3, "河上小鉄": 43},
    {"及川": 9, "もきー": 1},
    {"すけぞー": 34, "しゅにん": 1},
    {"かいと": 29, "ますべ": 20},
    {"緋山": 4, "及川": 8},
    {"河上小鉄": 22, "もきー": 2},
    {"すけぞー": 7, "かいと": 6},
    {"しゅにん": 18, "ますべ": 12},
]
S, K = "すけぞー", "河上小鉄"
# The winner of each hand, and the cards of each yaku.
FINAL = [
    (S, {"sisters": 5}),
    (K, {"sisters": 5}),
    (S, {"ears": 3}),
    (K, {"sword": 3, "fantasy": 5}),
    (K, {"plain": 7}),
    (K, {"sisters": 5}),
    (S, {"sisters": 6}),
    (S, {"fantasy": 5}),
    (S, {"glasses": 5}),
    (S, {"plain": 7}),
    (S, {"glasses": 5}),
    (S, {"glasses": 5}),
]


@transaction.atomic
def offer_example() -> None:
    """Add the example once in a database's life, so that it stays deleted."""
    _, is_new = Milestone.objects.get_or_create(key="example")
    if is_new and not Tournament.objects.filter(slug=SLUG).exists():
        event = create_2002()
        play_groups(event)
        play_final(event)
        example_report.write_report(event, close=_match(event, 1, S, "かいと"), final=_match(event, 2, S, K))
        event.organisers.set(User.objects.order_by("pk")[:1])


def create_2002(slug: str = SLUG, organiser: User | None = None) -> Tournament:
    plan = events.EventPlan(
        name="第１回モエモエ杯眼鏡選手権",
        game="moemoe",
        players=[Entrant(*player) for players in GROUPS.values() for player in players],
        stages=[{"format": "league", "group_count": 2}, {"format": "knockout", "rules": {"dealer_turns": 3}}],
        rules={"glasses_rule": "family", "dealer_turns": 2},
        group_names=list(GROUPS),
        settings={"slug": slug, "description": DESCRIPTION},
    )
    event = events.create_event(plan, SYSTEM, organiser)
    by_hand = {player.pk: 1 + index // 4 for index, player in enumerate(event.players.all())}
    stages.draw_groups(event.stages.all()[0], SYSTEM, Stage.Draw.BY_HAND, by_hand=by_hand)
    return event


def play_groups(event: Tournament) -> None:
    for scores in RESULTS:
        match = _match(event, 1, *scores)
        _write(match, "totals", scores=[scores[name] for name in match.names])
    rulings.cancel_rounds(event.stages.all()[0], SYSTEM, first_round=3)


def play_final(event: Tournament, hands: int = len(FINAL)) -> None:
    final = _match(event, 2, S, K)
    _write(final, "dealer", seat=final.names.index(S))
    for winner, yaku in FINAL[:hands]:
        _write(final, "hand", winner=final.names.index(winner), yaku=yaku)
    if hands == len(FINAL):
        _write(final, "stop")


def _match(event: Tournament, stage: int, first: str, second: str) -> Match:
    matches = Match.objects.current().filter(group__stage__tournament=event, group__stage__number=stage)
    return matches.filter(seats__player__name=first).get(seats__player__name=second)


def _write(match: Match, kind: str, **data: Any) -> None:
    match.sheet.refresh_from_db()
    results.record(match, Draft(kind, data, follows=match.sheet.version), SYSTEM)
