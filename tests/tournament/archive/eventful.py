"""Events in which much has happened, for archives to hold."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from random import Random
from uuid import UUID

from tests.events import KNOCKOUT, ORGANISER, REPLAY, make_event, match_of, play, write
from tests.pictures import kept
from tournament.models import Group, HelpRequest, Identity, Lot, Match, Notice
from tournament.models.signup import Registration, SignUp
from tournament.models.timing import Absence, Clock, Period, Schedule, Sitting
from tournament.services import departures, events, players, referees, rulings, swiss
from tournament.services.players import Entrant
from tournament.standings import Standing

NOON = datetime(2002, 2, 27, 3, tzinfo=UTC)


def play_at_random(event, seed=0):
    """To the end, hand by hand, with an undo on each sheet and lots where they are needed."""
    random = Random(seed)
    while True:
        if match := Match.objects.of(event).to_play().first():
            _play_match(event, match, random)
        elif not _rule_on_something(event):
            return


def _play_match(event, match, random):
    if not event.scorer.has_hands:
        write(match, "totals", scores=random.sample(range(-50, 50), match.sheet.seats))
        return
    write(match, "stop" if match.sheet.is_begun else "forfeit", absent=list(range(match.sheet.seats)))
    write(match, "undo")
    while not match.sheet.result:
        if match.sheet.is_level:
            write(match, "decision", winner=0, reason="じゃんけん")
        else:
            kind, data = event.engine.random_entry(match.sheet.read().state.match, random)
            write(match, kind, **data)


def _rule_on_something(event):
    for group in Group.objects.filter(stage__tournament=event, is_settled=False)[:1]:
        standing = Standing(group)
        if standing.has_rounds_to_pair:
            swiss.pair_round(group.stage, ORGANISER)
        elif standing.awaits_acceptance:
            rulings.accept_uneven(group, ORGANISER)
        else:
            tie = [standing.players[pk] for pk in standing.blocking_ties[0]]
            rulings.record_lot(group, ORGANISER, tie, Lot.Method.LOT)
        return True
    return False


def troubled_event():
    """Half-way through, with a row in every table of an archive."""
    names = ["髙橋①", "Renée", "=1+1", "<b>", "E", "F"]
    event = make_event(names, {"format": "league", "group_count": 2}, KNOCKOUT, slug="troubled")
    stage, player = event.stages.first(), lambda name: event.players.get(name=name)
    referees.issue_link(event, ORGANISER, None)
    for first, second in [("髙橋①", "<b>"), ("<b>", "E"), ("E", "髙橋①")]:
        play(event, **{first: 5, second: 4})
    rulings.record_lot(stage.groups.first(), ORGANISER, [player(n) for n in ("髙橋①", "E", "<b>")], "lot", "じゃんけん")
    play(event, **{"Renée": 9, "=1+1": 1})
    departures.withdraw(player("F"), ORGANISER, "終電")
    write(match_of(event, "髙橋①", "Renée", stage=2), "dealer", seat=0)
    # The final has begun, so its sheet is set aside.
    rulings.adjust_points(player("Renée"), REPLAY, stage.groups.last(), Decimal("-4.5"), "遅刻")
    departures.substitute(player("髙橋①"), ORGANISER, Entrant("代打", "由宇"))
    final = Match.objects.of(event).to_play().get()
    write(final, "dealer", seat=1)
    write(final, "hand", winner=0, yaku={"sword": 3, "fantasy": 5})
    write(final, "hand", winner=1, yaku={"ears": 3}, replaces=2)
    players.edit_player(player("E"), ORGANISER, Entrant("🀄 E"))

    Identity.objects.create(player=player("Renée"), key=UUID(int=2002), name="ルネ", visibility="unlisted")
    schedule = Schedule.objects.create(
        tournament=event, day=date(2002, 2, 27), starts=time(11), closes=time(15, 30), tables=2, minutes_per_hand=2.5
    )
    online = {"bank_minutes": 7, "increment_seconds": 9, "on_timeout": "forfeit", "days_per_round": 3}
    event.stages.filter(pk=stage.pk).update(online=True, no_show_minutes=20, opens_at=NOON, **online)
    Period.objects.create(stage=stage, round=1, minutes=30, break_after=5)
    Clock.objects.create(schedule=schedule, stage=event.stages.last(), round=1, ends_at=NOON, paused_at=NOON)
    Sitting.objects.create(match=final, table=1, called_at=NOON, extra_minutes=3)
    Absence.objects.create(player=player("<b>"), until=NOON)
    events.update_event(event, ORGANISER, picture=kept(event))
    SignUp.objects.create(tournament=event, cap=6, closes_at=NOON, outside_form="https://forms.example/cup")
    commentary = event.commentaries.create(spot="group-1-2", subject="B", text="**「熱戦」**でした", english="Close")
    commentary.photos.create(picture=kept(event), caption="会場")
    Registration.objects.create(tournament=event, player=player("F"), name="F", is_present=True)
    reserve = Registration.objects.create(tournament=event, name="補欠", has_paid=True)
    party = event.questions.create(position=1, label="打ち上げ", kind="choice", choices=["行く", "行かない"])
    reserve.answers.create(question=party, text="行く")
    announced = {"venue": "区民館", "fee": "500円", "contact": "@moe", "colour": "#ffd700", "opponent_confirms": True}
    events.update_event(event, ORGANISER, description="**眼鏡**", site_address="https://moe.example/cup/", **announced)
    event.players.filter(name__in=["Renée", "F"]).update(club="眼鏡会")
    stage.sit_outs.create(player=player("<b>"), round=2)
    Notice.objects.create(tournament=event, text="昼休みは13時まで\n<b>", posted_at=NOON)
    HelpRequest.objects.create(player=player("<b>"), kind="withdrawal", note="終電", made_at=NOON)
    return event
