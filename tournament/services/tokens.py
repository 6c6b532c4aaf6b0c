"""Tokens for the API. They belong to an account, not to an event, so they are in no event's history."""

from secrets import token_urlsafe

from django.contrib.auth.models import User
from django.utils import timezone

from tournament.digests import token_digest
from tournament.models.tokens import ApiToken

# Makes a token easy to spot in a file, and keeps it from starting with a hyphen.
PREFIX = "moe_"
# In SQL, because every save through the API asks, and the ORM would take several times as long.
_HOLDER = """
    SELECT account.*, token.last_used_on
    FROM auth_user account JOIN tournament_apitoken token ON token.user_id = account.id
    WHERE token.digest = %s AND account.is_active
"""


def issue(organiser: User, label: str = "", secret: str = "") -> str:
    """A new token, which cannot be read back later."""
    token = PREFIX + (secret or token_urlsafe(32))
    ApiToken.objects.create(user=organiser, label=label, digest=token_digest(token), ending=token[-4:])
    return token


def revoke(organiser: User, token_id: int) -> bool:
    """Whether there was still something to revoke."""
    deleted, _ = ApiToken.objects.filter(user=organiser, pk=token_id).delete()
    return deleted > 0


def holder(token: str) -> User | None:
    digest, today = token_digest(token), timezone.now().date()
    for organiser in User.objects.raw(_HOLDER, [digest]):
        # By the day, so that reading does not queue behind the referees' writes.
        if organiser.last_used_on != today:  # type: ignore[attr-defined]
            ApiToken.objects.filter(digest=digest).update(last_used_on=today)
        return organiser
    return None
