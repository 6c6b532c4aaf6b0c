from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection

from tests.serving import PATIENCE
from tournament.models import Tournament
from tournament.right_of_way import RightOfWay

pytestmark = pytest.mark.django_db(transaction=True)


def count_events(way, patience):
    try:
        with way.given(patience):
            return Tournament.objects.count()
    finally:
        connection.close()


def test_a_page_waits_until_every_save_is_over():
    way = RightOfWay()
    with ThreadPoolExecutor() as pool:
        with way.taken():
            with way.taken():
                page = pool.submit(count_events, way, PATIENCE)
            assert wait([page], timeout=0.2).not_done
        assert page.result(PATIENCE) == 0


def test_a_page_goes_on_when_its_patience_runs_out():
    way = RightOfWay()
    with ThreadPoolExecutor() as pool, way.taken():
        assert pool.submit(count_events, way, 0.01).result(PATIENCE) == 0
