import pytest
from django.urls import reverse

from tests.events import make_event
from tests.tournament.setting_up.pages import submit
from tournament.models.series import Series

CHARACTERS = "An address can have only Latin letters, digits, - and _, with no spaces. For example: cup-2"


@pytest.mark.parametrize(
    ("address", "error"), [("taken", "Another event already has this address. Choose another."), ("a b", CHARACTERS)]
)
def test_an_events_address_is_refused_in_the_words_of_the_form(desk, owner, address, error):
    make_event(0, owner=owner, slug="cup")
    make_event(0, slug="taken")
    assert submit(desk, "settings/", slug=address).context["form"].errors == {"slug": [error]}


@pytest.mark.parametrize(
    ("address", "error"), [("taken", "Another series already has this address. Choose another."), ("杯", CHARACTERS)]
)
def test_so_is_a_series_address(desk, address, error):
    Series.objects.create(name="Other", slug="taken")
    assert desk.post(reverse("publishing:new_series"), {"slug": address}).context["form"].errors["slug"] == [error]


def test_an_address_typed_in_full_width_is_taken(desk, owner):
    event = make_event(0, owner=owner, slug="cup")
    submit(desk, "settings/", slug="ｃｕｐ－２")
    event.refresh_from_db()
    assert event.slug == "cup-2"
