import pytest
from django.utils import timezone

from tournament.models import Attempt
from tournament.throttle import Throttle

pytestmark = pytest.mark.django_db
ONCE = Throttle("test", limit=1)


def test_it_blocks_at_the_limit_and_only_its_own_kind_of_guess(rf):
    twice, request = Throttle("twice", limit=2), rf.get("/")
    twice.count(request)
    assert not twice.blocks(request)
    twice.count(request)
    assert twice.blocks(request)
    assert not ONCE.blocks(request)


def test_old_failures_are_forgiven_and_cleared_away(rf):
    ONCE.count(rf.get("/"))
    Attempt.objects.update(expires_at=timezone.now())
    assert not ONCE.blocks(rf.get("/"))
    ONCE.count(rf.get("/"))
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize(
    ("guesser", "other", "shared"),
    [
        ("192.0.2.1", "192.0.2.2", False),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
    ],
)
def test_it_counts_for_each_address_or_ipv6_network(rf, guesser, other, shared):
    ONCE.count(rf.get("/", REMOTE_ADDR=guesser))
    assert ONCE.blocks(rf.get("/", REMOTE_ADDR=other)) is shared


def test_a_forwarded_address_is_ignored_without_a_proxy(rf):
    ONCE.count(rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.1"))
    assert ONCE.blocks(rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.2"))


def test_behind_a_proxy_only_the_address_that_the_proxy_added_counts(rf, settings):
    settings.BEHIND_PROXY = True
    ONCE.count(rf.get("/", HTTP_X_FORWARDED_FOR="made up, 192.0.2.1"))
    assert ONCE.blocks(rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.1"))
    assert not ONCE.blocks(rf.get("/", HTTP_X_FORWARDED_FOR="made up, 192.0.2.2"))
