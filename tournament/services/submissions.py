"""Letting a form act once, however often it arrives and at whichever server."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from tournament.models import Submission

KEPT_FOR = timedelta(days=2)


def claim(key: str) -> bool:
    """Whether this is the form's first arrival. Call it in the transaction that acts on the form.

    A twin that arrives meanwhile waits here, on the unique key, to see whether that transaction commits.
    """
    try:
        with transaction.atomic():
            Submission.objects.create(key=key)
    except IntegrityError:
        return False
    return True


def release(key: str) -> None:
    """The form did nothing, so it may be sent again."""
    Submission.objects.filter(key=key).delete()


def answer(key: str, led_to: str, messages: list[tuple[int, str]]) -> None:
    Submission.objects.filter(key=key).update(led_to=led_to, messages=messages)
    Submission.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()
