import pytest

from tests.events import KNOCKOUT, make_event, play, standing, write
from tournament.models import Group, Match
from tournament.placings import placings
from tournament.standings import Standing, standings_of

pytestmark = pytest.mark.django_db


def played_groups(count):
    """Groups of three. The first is still being played, and every match in the second was drawn."""
    event = make_event(3 * count, {"format": "league", "group_count": count}, KNOCKOUT)
    for match in Match.objects.of(event).filter(group__stage__number=1)[1:]:
        write(match, "totals", scores=[1, 1] if match.group.number == 2 else [match.number + 1, 0])
    return event


def everything(found):
    return found.is_settled, found.table, found.tiers, found.ranked_rows, found.blocking_ties, found.players


@pytest.mark.parametrize("count", [3, 8])
def test_any_number_of_groups_stand_as_they_do_alone_in_ten_queries(count, django_assert_num_queries):
    groups = Group.objects.filter(stage__tournament=played_groups(count))
    with django_assert_num_queries(10):
        together = [everything(found) for found in standings_of(groups.all())]
    assert together == [everything(Standing(group)) for group in groups]
    assert [is_settled for is_settled, *_ in together[:3]] == [False, False, True]


@pytest.mark.parametrize("count", [3, 8])
def test_placings_take_seven_queries(count, django_assert_num_queries):
    event = played_groups(count)
    with django_assert_num_queries(7):
        assert len(placings(event)) == 3 * count


def test_one_query_says_that_a_group_with_an_open_match_is_not_settled(django_assert_num_queries):
    event = make_event(4)
    play(event, P1=1, P2=0)
    found = standing(event)
    with django_assert_num_queries(1):
        assert not found.is_settled
