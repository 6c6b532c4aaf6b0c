"""Storing answers: from the sign-up form, from a file, or as an organiser corrects them."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournament.announcement.models import TICKED, Answer, Question
from tournament.digests import fingerprint
from tournament.models import Player, Registration, Tournament
from tournament.roll import Person, Roll
from tournament.services.writing import Author, Refused, Write, writing

_YES = {"yes", "y", "true", "1", "はい", "あり", "有", "○", "◯", "〇", "✓", "✔"}
_NO = {"no", "n", "false", "0", "いいえ", "なし", "無", "×", "✕", "-"}


def as_asked(questions: Sequence[Question]) -> str:
    """Changes with anything that somebody who answers has relied on, above all who will read their answer."""
    return fingerprint(sorted((each.pk, each.label, each.kind, each.is_public) for each in questions))


def questions_changed() -> str:
    return _("The questions have changed since this page was opened. Check your answers, and send it again.")


def save_answers(write: Write, registration: Registration, answers: Mapping[Question, str]) -> None:
    """`answers` has every question as the form showed it, blank or not."""
    if as_asked(list(answers)) != as_asked(list(write.tournament.questions.all())):
        raise Refused(questions_changed())
    _add(registration, answers)


def person_with(event: Tournament, identity: str) -> Person:
    if person := next((each for each in Roll(event).people if identity in each.identities), None):
        return person
    raise Refused(_("That person is no longer on the list."))


def correct_answers(event: Tournament, by: Author, identity: str, answers: Mapping[Question, str]) -> None:
    """Questions that are not given keep their answers. The history says whose changed, and never to what."""
    with writing(event, by, "signup_answers_changed") as write:
        person = person_with(write.tournament, identity)
        write.note(name=person.name)
        write.is_discarded = not answers
        registration = person.registration or event.registrations.create(player=person.player, name=person.name)
        registration.answers.filter(question__in=list(answers)).delete()
        _add(registration, answers)


def _add(registration: Registration, answers: Mapping[Question, str]) -> None:
    Answer.objects.bulk_create(
        Answer(registration=registration, question=question, text=text) for question, text in answers.items() if text
    )


def import_answers(write: Write, cells: Mapping[Player, Mapping[str, str]]) -> set[Player]:
    """Each player's cells are by their question's key. Returns whose answers changed."""
    questions = {each.key: each for each in write.tournament.questions.all()}
    registrations = _registrations_of(write, list(cells))
    stored = Answer.objects.filter(question__tournament=write.tournament)
    known = {(each.registration_id, each.question_id): each for each in stored}
    changed, fresh, withdrawn = set(), [], []
    for player, theirs in cells.items():
        for key in theirs.keys() & questions.keys():
            question, registration = questions[key], registrations[player.pk]
            text, earlier = read_cell(question, theirs[key]), known.get((registration.pk, question.pk))
            if text != (earlier.text if earlier else ""):
                changed.add(player)
                withdrawn += [earlier.pk] if earlier else []
                fresh += [Answer(registration=registration, question=question, text=text)] if text else []
    stored.filter(pk__in=withdrawn).delete()
    Answer.objects.bulk_create(fresh, batch_size=200)
    return changed


def read_cell(question: Question, cell: str) -> str:
    """An outside form has wordings of its own. One that is not plainly ours is kept as written, not guessed at."""
    if question.kind == Question.Kind.TICK:
        return TICKED if cell.casefold() in _YES else "" if cell.casefold() in _NO else cell
    alike = [choice for choice in question.choices if choice.casefold() == cell.casefold()]
    return str(alike[0]) if len(alike) == 1 else cell


def _registrations_of(write: Write, players: Sequence[Player]) -> dict[int, Registration]:
    """By player. One who signed up here under the same name keeps that registration, and with it their link."""
    existing = list(write.tournament.registrations.all())
    linked = {each.player_id: each for each in existing if each.player_id}
    loose = {each.name: each for each in existing if not each.player_id}
    for player in players:
        if player.pk not in linked:
            linked[player.pk] = loose.get(player.name) or Registration(tournament=write.tournament, name=player.name)
            linked[player.pk].player = player
    Registration.objects.bulk_update([each for each in loose.values() if each.player_id], ["player"], batch_size=200)
    Registration.objects.bulk_create([each for each in linked.values() if each.pk is None], batch_size=200)
    return linked
