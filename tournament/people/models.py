from collections.abc import Iterator
from typing import Self
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Player, Tournament


class Visibility(models.TextChoices):
    """From the most public to the least."""

    SHOWN = "shown", pgettext_lazy("person", "Shown")
    UNLISTED = "unlisted", pgettext_lazy("person", "Unlisted")
    HIDDEN = "hidden", pgettext_lazy("person", "Hidden")


class PersonQuerySet(models.QuerySet["Person"]):
    def known_to(self, user: User) -> Self:
        """Those who have played in an event that the user organises."""
        theirs = Identity.objects.filter(player__tournament__organisers=user)
        return self.filter(pk__in=theirs.values("person")).exclude(name="")


class Person(models.Model):
    """Somebody who plays in one event after another. Two may share a name."""

    slug = models.SlugField(max_length=60, unique=True)
    # Goes into archives, so that another install can tell that two events had the same person.
    key = models.UUIDField(default=uuid4)
    # Empty once they are erased. The row stays, so that their opponents' ratings do.
    name = models.CharField(_("Name"), max_length=60)
    note = models.CharField(
        _("Note"), max_length=100, blank=True, help_text=_("It is public, and tells two people of one name apart.")
    )
    visibility = models.CharField(_("On public pages"), max_length=10, choices=Visibility, default=Visibility.SHOWN)
    # A merge, and the keys of the identities that it moved, which undoing it moves back.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="absorbed")
    brought = models.JSONField(default=list)

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("people:career", args=[self.slug])

    @property
    def is_shown(self) -> bool:
        return self.visibility == Visibility.SHOWN

    @property
    def is_hidden(self) -> bool:
        return self.visibility == Visibility.HIDDEN

    @property
    def public_name(self) -> str:
        return gettext("Anonymous") if self.is_hidden else self.name

    @property
    def events(self) -> models.QuerySet[Tournament]:
        return Tournament.objects.filter(players__identity__person=self)

    def with_absorbed(self) -> Iterator["Person"]:
        yield self
        for absorbed in self.absorbed.all():
            yield from absorbed.with_absorbed()

    def is_in_the_care_of(self, user: User) -> bool:
        """A change to a person reaches every event of theirs, so it takes somebody who organises them all."""
        return not self.events.exclude(organisers=user).exists()


class Identity(models.Model):
    """Who a player is. With no person, it came in an archive and waits for an organiser to accept it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="identity")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="identities")
    # The person's, repeated here because an archive holds one event's rows and no person.
    key = models.UUIDField()
    name = models.CharField(max_length=60, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.SHOWN)
    # The player's own, kept here while they are hidden behind an alias.
    real_name = models.CharField(max_length=60, blank=True)
    real_note = models.CharField(max_length=100, blank=True)

    class Meta:
        verbose_name_plural = "identities"

    def __str__(self) -> str:
        return self.name


def identity_of(player: Player) -> Identity | None:
    return getattr(player, "identity", None)


def career_of(player: Player, event: Tournament) -> str:
    """The address of their career page, if their event's own pages may link to one."""
    identity = identity_of(player)
    person = identity.person if identity and event.is_public else None
    return person.get_absolute_url() if person and person.is_shown else ""
