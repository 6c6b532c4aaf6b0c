"""The steps of a day, which Hypothesis takes in any order."""

import sys
from contextlib import ExitStack

from django.contrib.auth import get_user_model
from django.core.cache import caches
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, assume, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.events import referee
from tests.machine.choices import Answers, Deal, answers, deals, pick, seldom, whiches
from tests.machine.hall import Hall
from tests.machine.model.events import SEATED
from tests.machine.organiser import Organiser
from tests.machine.phones import Phone
from tests.machine.scenarios import PAIRS, Scenario

ON_PLAYERS = ("withdraw", "disqualify", "reinstate", "add_player", "penalise")
ON_ROUNDS = ("cancel_rounds", "restore_rounds", "take_round_back", "swap_players", "replay_what_was_kept")
ON_THE_HALL = ("start_clock", "clear_clock", "call_to_table", "do_what_the_desk_asks")


class Day(RuleBasedStateMachine):
    """A step's `which` and `who` choose among whatever is possible at the time."""

    def __init__(self, game, format_, tally):
        super().__init__()
        self.game, self.format, self.tally = game, format_, tally
        self.hall = self.checked = None
        self.cleanup = ExitStack()

    @initialize(
        tables=st.sampled_from([None, 1, 2]),
        needs_second_person=st.booleans(),
        on_withdrawal=st.sampled_from(["forfeit", "annul"]),
        games=st.sampled_from([1, 1, 2]),
        head_start=st.sampled_from([0, 0, 1, 2, 4, 6]),
        luck=st.integers(0, 99),
    )
    def open_the_hall(self, head_start, luck, **options):
        # Hypothesis always begins with its simplest example, which takes no step.
        assume(luck)
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        for cache in caches.all():
            cache.clear()
        owner, desk = get_user_model().objects.create_user("owner"), Client()
        desk.force_login(owner)
        self.hall = hall = Hall(Scenario(self.game, self.format, **options), owner, self.tally)
        note(f"# {hall.scenario}")
        hall.count(f"{self.game} {self.format}")
        self.organiser = Organiser(hall, desk)
        self.referees = [Phone(hall, name, "referee", referee(hall.tournament, name=name)) for name in ("Ann", "Bob")]
        self.players = Phone(hall, "Players", "player", Client())
        self.phones = [*self.referees, self.players]
        for step in range(head_start):
            self.organiser.move_things_on(Deal(luck >> step & 1, (luck + step) % 3), Answers())

    def teardown(self):
        with self.cleanup:
            # After a failure, playing on could only hide it.
            if self.hall and not sys.exception():
                self.organiser.finish()
                self.all_follows_from_the_sheets()

    @invariant()
    def all_follows_from_the_sheets(self):
        if self.checked is not self.hall.event:
            self.hall.check_standings()
            self.hall.check_seating()
            self.hall.check_placings()
            self.checked = self.hall.event

    def _at_work(self, phone, which):
        """Whether the phone shows a match that is not over. If it does not, it reconnects and goes to one."""
        if not phone.can_score:
            phone.reconnect(Answers())
            self.organiser.find_something_to_play(which)
            if matches := self.hall.event.having("ready", "playing"):
                self._go_to(phone, pick(matches, which))
        return phone.can_score

    def _go_to(self, phone, match):
        if phone is not self.players:
            phone.open(match)
        elif helper := next((each for each in (*self.referees, self.organiser.phone) if each.can_move), None):
            helper.open(match)
            phone.scan(helper)

    @rule(who=whiches, which=whiches, played=st.lists(deals, min_size=1, max_size=3), answers=answers)
    def one_phone_scores(self, who, which, played, answers):
        phone = pick(self.phones, who)
        if self._at_work(phone, which):
            phone.score(played, answers)

    @rule(
        who=whiches,
        which=whiches,
        played=st.lists(st.tuples(deals, st.none() | deals), min_size=3, max_size=4),
        first_misses=st.integers(0, 2),
        stays_offline=seldom,
        answers=answers,
    )
    def two_phones_score_one_match(self, who, which, played, first_misses, stays_offline, answers):
        """The second is offline meanwhile, and may have heard a hand differently. The first may miss the last hands."""
        first, second = pick(self.phones, who), pick(self.phones, who + 1)
        first.look_again()
        if not self._at_work(first, which):
            return
        second.reconnect(answers)
        if second.can_move and (match := self.hall.event.matches.get(first.match.id)):
            self._go_to(second, match)
        second.is_online = False
        first.score([deal for deal, _ in played[: len(played) - first_misses]], answers)
        second.score([misheard or deal for deal, misheard in played], answers)
        if not stays_offline:
            second.reconnect(answers)

    @rule(which=whiches, deal=deals, answers=answers)
    def players_report_their_match(self, which, deal, answers):
        phone = self.players
        if self._at_work(phone, which):
            phone.report(deal, answers)

    @rule(who=whiches, kind=st.sampled_from(["undo", "undo", "stop", "forfeit"]), deal=deals, answers=answers)
    def a_phone_undoes_or_ends(self, who, kind, deal, answers):
        phone = pick(self.phones, who)
        if kind == "undo" and phone.can_type and phone.sheet.not_undone:
            phone.type_undo()
        elif kind != "undo" and phone is not self.players and self._at_work(phone, who):
            phone.type(kind, deal.told_as(kind, phone.sheet.state))
        phone.deliver(answers)

    @rule(who=whiches, which=whiches, answers=answers)
    def a_phone_loses_or_finds_the_network(self, who, which, answers):
        phone = pick([each for each in self.phones if not each.can_move] or self.phones, who)
        if phone.can_move and self._at_work(phone, which):
            phone.is_online = False
        else:
            phone.reconnect(answers)

    @precondition(lambda self: any(each.sheet.counted for each in self.hall.event.matches.values() if each.is_listed))
    @rule(who=whiches, which=whiches, line=whiches, deal=deals, strikes=seldom, answers=answers)
    def somebody_corrects(self, who, which, line, deal, strikes, answers):
        phone = pick([self.organiser.phone, pick(self.referees, who // 2)], who)
        written = [each for each in self.hall.event.having("playing", "reported", "finished") if each.sheet.counted]
        if phone.can_move and written:
            phone.match = match = pick(self.hall.event.having("reported") * 2 + written, which)
            wrong = pick(list(match.sheet.counted)[::-1], line)
            phone.type_correction(wrong, None if strikes or wrong.kind == "stop" else deal)
            phone.deliver(answers)

    @precondition(lambda self: self.hall.event.having("reported"))
    @rule(who=whiches, which=whiches, as_somebody_else=st.booleans(), answers=answers)
    def a_referee_confirms(self, who, which, as_somebody_else, answers):
        """From the page that they already have, if it has the button. A late one only opens the page for now."""
        phone = pick(self.referees, who)
        if phone.can_move:
            if not (phone.match and phone.page.form("/confirm/")):
                phone.open(pick(self.hall.event.having("reported"), which))
            if as_somebody_else:
                phone.give_name(f"{phone} {which}")
            if not answers.are_late:
                phone.confirm(answers)

    @rule(played=st.lists(deals, min_size=1, max_size=3), answers=answers)
    def the_organiser_moves_things_on(self, played, answers):
        for deal in played:
            self.organiser.move_things_on(deal, answers)

    @rule(which=whiches, starts_clock=st.booleans(), answers=answers)
    def the_organiser_overturns_a_result_after_the_first_round(self, which, starts_clock, answers):
        for match in self.hall.event.having(*SEATED):
            if (match.stage, match.round) == (1, 1):
                self.organiser.score(match, Deal(size=which % 3), Answers())
        if starts_clock:
            self.organiser.submit("start_clock", self.organiser.start_clock(which), answers)
        if finished := self.hall.event.having("finished"):
            self.organiser.overturn(pick(finished, which), answers)

    def _rule_on(self, rulings, first, which, waits, answers):
        """The first ruling that is on offer. If it waits, its page goes stale in a tab."""
        start = rulings.index(first)
        for ruling in rulings[start:] + rulings[:start]:
            if form := getattr(self.organiser, ruling)(which):
                return (
                    self.organiser.tabs.append((ruling, form))
                    if waits
                    else self.organiser.submit(ruling, form, answers)
                )
        return None

    @rule(ruling=st.sampled_from(ON_PLAYERS), which=whiches, waits=seldom, answers=answers)
    def the_organiser_rules_on_a_player(self, ruling, which, waits, answers):
        self._rule_on(ON_PLAYERS, ruling, which, waits, answers)

    @rule(ruling=st.sampled_from(ON_ROUNDS), which=whiches, waits=seldom, answers=answers)
    def the_organiser_rules_on_a_round(self, ruling, which, waits, answers):
        self._rule_on(ON_ROUNDS, ruling, which, waits, answers)

    @rule(ruling=st.sampled_from(ON_THE_HALL), which=whiches, waits=seldom, answers=answers)
    def the_organiser_runs_the_hall(self, ruling, which, waits, answers):
        self._rule_on(ON_THE_HALL, ruling, which, waits, answers)

    @precondition(lambda self: self.organiser.tabs or self.organiser.phone.reply)
    @rule(which=whiches, answers=answers)
    def the_organiser_sends_an_old_page(self, which, answers):
        self.hall.count("stale page")
        if tabs := self.organiser.tabs:
            self.organiser.submit(*tabs.pop(which % len(tabs)), answers)
        else:
            self.organiser.phone.deliver(answers)

    @precondition(lambda self: self.hall.done)
    @rule(which=whiches)
    def requests_arrive_again(self, which):
        """The latest, as by a double click, and an older one."""
        self.hall.repeat(*self.hall.done[-1])
        self.hall.repeat(*pick(self.hall.done[::-1], which))


def run_day(number, steps, tally, shrink=False):
    """The number is the seed, and consecutive ones go through every game and format. A fault comes with its steps."""
    game, format_ = pick(PAIRS, number)

    @seed(number)
    def new_day():
        return Day(game, format_, tally)

    chosen = settings(
        max_examples=1,
        stateful_step_count=steps,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(new_day, settings=chosen)
