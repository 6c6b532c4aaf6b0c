"""The questions that sign-up asks. The history names a question, and never an answer."""

from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from scoring.spreadsheets.columns import plain_heading
from tournament.announcement.models import MOST_QUESTIONS, Question
from tournament.models import Tournament
from tournament.services.writing import Author, Refused, Write, writing


def add_question(event: Tournament, by: Author, **fields: Any) -> Question:
    with writing(event, by, "signup_question_added", label=fields["label"]) as write:
        questions = write.tournament.questions
        if questions.count() >= MOST_QUESTIONS:
            raise Refused(_("Sign-up can ask at most %d questions.") % MOST_QUESTIONS)
        last = questions.aggregate(last=Max("position", default=0))["last"]
        return _save(write, Question(tournament=write.tournament, position=last + 1, **fields))


def edit_question(question: Question, by: Author, **fields: Any) -> None:
    with writing(
        question.tournament, by, "signup_question_changed", label=fields.get("label", question.label)
    ) as write:
        current = _current(write, question)
        if current.answers.exists():
            if fields.get("is_public") and not current.is_public:
                raise Refused(
                    _("People have answered this in private, so it cannot become public. Add a new question.")
                )
            if fields.get("kind", current.kind) != current.kind:
                raise Refused(_("People have answered this, so its kind of answer cannot change. Add a new question."))
        for name, value in fields.items():
            setattr(current, name, value)
        _save(write, current)


def move_up(question: Question, by: Author) -> None:
    with writing(question.tournament, by, "signup_question_changed", label=question.label) as write:
        questions = list(write.tournament.questions.all())
        index = questions.index(_current(write, question))
        write.is_discarded = index == 0
        questions.insert(max(0, index - 1), questions.pop(index))
        for position, each in enumerate(questions, 1):
            each.position = position
        Question.objects.bulk_update(questions, ["position"])


def remove_question(question: Question, by: Author) -> None:
    """Its answers go with it."""
    with writing(question.tournament, by, "signup_question_removed", label=question.label) as write:
        _current(write, question).delete()


def _current(write: Write, question: Question) -> Question:
    if current := write.tournament.questions.filter(pk=question.pk).first():
        return current
    raise Refused(_("That question has been removed."))


def _save(write: Write, question: Question) -> Question:
    """An import finds a question's column by its wording, so no two may read alike."""
    others = write.tournament.questions.exclude(pk=question.pk).values_list("label", flat=True)
    if _wording(question.label) in map(_wording, others):
        raise Refused(_("Sign-up already asks “%s”.") % question.label)
    question.save()
    return question


def _wording(label: str) -> str:
    return plain_heading(label) or label
