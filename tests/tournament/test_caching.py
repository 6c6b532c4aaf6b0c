from uuid import uuid4

import pytest

from tournament.models import Tournament
from tournament.views.caching import public_page


@pytest.mark.parametrize(("options", "status"), [({"running_scores": True}, 200), ({"running_scores": False}, 304)])
def test_a_hand_in_mid_match_changes_only_a_page_that_shows_running_scores(rf, drawn_2002, options, status):
    view = public_page(**options)(lambda event: ("public/players.html", {"players": []}))
    poll = rf.get("/", headers={"If-None-Match": view(rf.get("/"), "cup")["ETag"]})

    Tournament.objects.update(stamp=uuid4())
    assert view(poll, "cup").status_code == status

    Tournament.objects.update(stamp=uuid4(), results_stamp=uuid4())
    assert view(poll, "cup").status_code == 200
