"""Organisers come only from one-time links: the first from `serve`, the rest from a colleague."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from tournament.digests import token_digest
from tournament.models import Invitation, Tournament

INVITATION_LIFE = timedelta(days=7)


class InvitationGone(Exception):
    """Somebody used or revoked the invitation first, or it has expired."""


class NameTaken(Exception):
    """Another account took the name after the form had checked it."""


def invite_first_organiser() -> str | None:
    """A token that creates the first organiser, or None if there is one already."""
    return None if _has_organiser() else _invite(None)


def invite_colleague(organiser: User, token: str = "") -> str:
    """A new invitation's token, which cannot be read back later."""
    return _invite(organiser, token)


def open_invitations(organiser: User) -> QuerySet[Invitation]:
    return _unexpired().filter(invited_by=organiser).order_by("-created_at")


def revoke_invitation(organiser: User, invitation_id: int) -> bool:
    """Whether there was still something to revoke."""
    deleted, _ = Invitation.objects.filter(invited_by=organiser, pk=invitation_id).delete()
    return deleted > 0


def find_invitation(token: str) -> Invitation | None:
    invitation = _unexpired().filter(digest=token_digest(token)).first()
    if invitation and invitation.invited_by_id is None and _has_organiser():
        return None
    return invitation


def accept_invitation(invitation: Invitation, organiser: User) -> None:
    """Save the new organiser and use up the invitation: both, or neither."""
    is_first = invitation.invited_by_id is None
    # Each start of `serve` prints another first link, and using any of them uses them all.
    spent = _unexpired().filter(invited_by=None) if is_first else _unexpired().filter(pk=invitation.pk)
    with transaction.atomic():
        # The delete is the lock: of two racing requests, only one finds a row.
        deleted, _ = spent.delete()
        if not deleted:
            raise InvitationGone
        try:
            organiser.save()
        except IntegrityError as error:
            raise NameTaken from error
        if is_first:
            organiser.tournaments.add(*Tournament.objects.filter(organisers=None))


def _has_organiser() -> bool:
    # An account with no password, such as a script's, lets nobody sign in.
    return User.objects.filter(is_active=True).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def _invite(invited_by: User | None, token: str = "") -> str:
    now = timezone.now()
    token = token or secrets.token_urlsafe(24)
    Invitation.objects.filter(expires_at__lte=now).delete()
    Invitation.objects.create(digest=token_digest(token), invited_by=invited_by, expires_at=now + INVITATION_LIFE)
    return token


def _unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())
