"""Who has signed up, and what they answered. Only `for_the_public` leaves out the private answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from tournament.announcement.models import Answer, Question
from tournament.models import Player, Tournament
from tournament.roll import Person, Roll

EXPORT_HEADINGS = ("player", "note", "status", "waiting", "present", "paid")


@dataclass(frozen=True)
class Respondent:
    person: Person
    answers: list[Answer]


def for_the_public(roll: Roll) -> list[Respondent]:
    return _respondents(roll.people, _answers_in(roll).filter(question__is_public=True))


def everything(roll: Roll) -> list[Respondent]:
    """For organisers only."""
    return _respondents(roll.people, _answers_in(roll))


def _answers_in(roll: Roll) -> QuerySet[Answer]:
    return Answer.objects.filter(question__tournament=roll.signup.tournament).prefetch_related("question")


def _respondents(people: list[Person], answers: QuerySet[Answer]) -> list[Respondent]:
    given = defaultdict(list)
    for answer in answers:
        given[answer.registration_id].append(answer)
    return [Respondent(each, given[each.registration.pk] if each.registration else []) for each in people]


def tallies(event: Tournament, respondents: list[Respondent]) -> list[tuple[Question, list[tuple[str, int]]]]:
    """How many of those with a place gave each answer, for the questions that are not free text."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for answer in (answer for each in respondents if not each.person.waiting for answer in each.answers):
        counts[answer.question_id]["✓" if answer.is_tick else answer.text] += 1
    return [(each, counts[each.pk].most_common()) for each in event.questions.exclude(kind=Question.Kind.TEXT)]


def export_rows(event: Tournament) -> Iterator[dict[str, Any]]:
    # A question that is worded like one of our own headings must not overwrite that column.
    headings = {each.pk: each.label + " (answer)" * (each.label in EXPORT_HEADINGS) for each in event.questions.all()}
    roll = Roll(event)
    for each in _respondents([*roll.people, *_departed(event)], _answers_in(roll)):
        person, given = each.person, {answer.question_id: answer.text for answer in each.answers}
        status = person.player.status if person.player else "signed_up"
        own = (person.name, person.note, status, person.waiting or "", _yes(person.is_present), _yes(person.has_paid))
        answers = {heading: given.get(pk, "") for pk, heading in headings.items()}
        yield dict(zip(EXPORT_HEADINGS, own, strict=True)) | answers


def _departed(event: Tournament) -> list[Person]:
    """They are off the roll, but the organiser's accounts still need what they paid."""
    players = event.players.exclude(status=Player.Status.ACTIVE).select_related("registration")
    return [Person(each.name, each.note, each, getattr(each, "registration", None)) for each in players]


def _yes(is_so: bool) -> str:
    return "yes" if is_so else ""
