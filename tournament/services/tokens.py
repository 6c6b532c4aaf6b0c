"""Tokens for the API. They belong to an account, not to an event, so they are in no event's history."""

from secrets import token_urlsafe

from django.contrib.auth.models import User
from django.utils import timezone

from tournament.digests import token_digest
from tournament.models.tokens import ApiToken

# Makes a token easy to spot in a file, and keeps it from starting with a hyphen.
PREFIX = "moe_"


def issue(organiser: User, label: str = "") -> str:
    """A new token, which cannot be read back later."""
    token = PREFIX + token_urlsafe(32)
    ApiToken.objects.create(user=organiser, label=label, digest=token_digest(token), ending=token[-4:])
    return token


def revoke(organiser: User, token_id: int) -> bool:
    """Whether there was still something to revoke."""
    deleted, _ = ApiToken.objects.filter(user=organiser, pk=token_id).delete()
    return deleted > 0


def holder(token: str) -> User | None:
    found = ApiToken.objects.select_related("user").filter(digest=token_digest(token), user__is_active=True).first()
    if found is None:
        return None
    # By the day, so that reading does not queue behind the referees' writes.
    if found.last_used_on != (today := timezone.now().date()):
        ApiToken.objects.filter(pk=found.pk).update(last_used_on=today)
    return found.user
