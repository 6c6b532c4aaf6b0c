"""Django's database sessions, read by a prepared query, since every save and every referee's poll reads one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from tournament.models.prepared import Blank, Prepared

_LIVE = Prepared(Session.objects.filter(pk=Blank("key", CharField), expire_date__gt=Blank("now", DateTimeField)))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        stored = _LIVE.first(key=self.session_key, now=timezone.now())
        # Django knows what to do about one that is missing or has expired.
        return self.decode(stored.session_data) if stored else super().load()
