from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournament.models.events import Tournament
from tournament.models.signup import Registration

MOST_QUESTIONS = 10
MOST_CHOICES = 20
LONGEST_LABEL = 100
LONGEST_ANSWER = 200
# The answer of a ticked box, in every language.
TICKED = "yes"


class Question(models.Model):
    """Something that sign-up asks besides the handle."""

    class Kind(models.TextChoices):
        TEXT = "text", pgettext_lazy("question", "A line of text")
        CHOICE = "choice", pgettext_lazy("question", "One of several choices")
        TICK = "tick", pgettext_lazy("question", "A box to tick")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField()
    label = models.CharField(_("Question"), max_length=LONGEST_LABEL)
    kind = models.CharField(_("Kind of answer"), max_length=10, choices=Kind, default=Kind.TEXT)
    choices = models.JSONField(default=list)
    is_required = models.BooleanField(_("It must be answered"), default=False)
    is_public = models.BooleanField(
        _("Show the answers in public"), default=False, help_text=_("Otherwise only the organisers see them.")
    )

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def key(self) -> str:
        """The name of its field in a form, and of its column in an import."""
        return f"question_{self.pk}"


class Answer(models.Model):
    """A question that was left blank, or a box that was not ticked, has none."""

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="answers")
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    text = models.CharField(max_length=LONGEST_ANSWER)

    class Meta:
        ordering = ["question__position", "question_id"]
        constraints = [
            models.UniqueConstraint(fields=["registration", "question"], name="one_answer_for_each_question")
        ]

    def __str__(self) -> str:
        # Not the text, which may be private.
        return f"{self.registration}: {self.question}"

    @property
    def is_tick(self) -> bool:
        return self.question.kind == Question.Kind.TICK and self.text == TICKED
