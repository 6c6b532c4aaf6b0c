"""Making, changing and deleting a series. It belongs to no one event, so it takes no event's lock."""

from collections.abc import Iterable

from django.contrib.auth.models import User

from tournament.models import Tournament
from tournament.models.series import Series
from tournament.services.writing import write_transaction


def save_series(series: Series, events: Iterable[Tournament], organisers: Iterable[User]) -> None:
    with write_transaction():
        series.save()
        series.events.set(events)
        series.organisers.set(organisers)


def delete_series(series: Series) -> None:
    """Its events stay."""
    with write_transaction():
        series.delete()
