import gc
import os
from pathlib import Path

import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import translation

from tournament.management.language import system_language
from tournament.services import example

# The commands that tests start are expected to answer in English.
if system_language() != "en":
    os.environ["LANGUAGE"] = "en"


def pytest_addoption(parser):
    parser.addoption("--lag", type=float, metavar="SECONDS", help="delay each answer to a browser by up to this long")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    here = Path(__file__).parent
    slow_files = {here / line for line in (here / "slow-files.txt").read_text().splitlines()}
    for item in items:
        if item.path in slow_files:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Or the collector walks every module and every test again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _clean_slate():
    for cache in caches.all():
        cache.clear()
    with translation.override("en"):
        yield


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create_user("owner", password="a long password")


@pytest.fixture
def desk(owner):
    """A client signed in as the organiser."""
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def drawn_2002(owner):
    return example.create_2002("cup", owner)


@pytest.fixture
def groups_2002(drawn_2002):
    """The 2002 championship with its groups played and its final ready."""
    example.play_groups(drawn_2002)
    return drawn_2002
