import pytest

from tests.events import KNOCKOUT, ORGANISER, champion, make_event, match_of, play, write
from tests.tournament.setting_up.pages import HOME, form_on, match_keys, new_event, submit
from tournament.models import Match
from tournament.services import departures, stages
from tournament.services.writing import Refused


def up_to_the_grand_final(owner, final_reset):
    event = make_event("ABC", {"format": "double_elimination", "final_reset": final_reset}, owner=owner, slug="cup")
    play(event, B=5, C=0)
    play(event, A=5, B=0)
    losers_final = Match.objects.get(status="ready")
    write(losers_final, "totals", scores=[5 * (name == "B") for name in losers_final.names])
    return event


def grand_final_goes_to(name):
    final = Match.objects.get(status="ready")
    write(final, "totals", scores=[5 * (each == name) for each in final.names])


def test_with_the_forms_defaults_nobody_is_out_after_one_loss(desk):
    event = new_event(desk, 2, outline="double_elimination")
    play(event, P1=5, P2=0)
    grand_final_goes_to("P2")
    assert champion(event) is None
    grand_final_goes_to("P1")
    assert champion(event) == "P1"


@pytest.mark.parametrize(
    ("page", "choice"), [("stages/1/", "format"), ("stages/add/", "format"), ("outline/", "outline")]
)
def test_every_form_that_makes_a_double_elimination_defaults_to_a_second_final(desk, owner, page, choice):
    make_event(4, owner=owner, slug="cup")
    submit(desk, page, **{choice: "double_elimination"})
    assert Match.objects.filter(part="reset").count() == 1


def test_it_can_be_switched_on_until_the_grand_final_and_no_other_match_changes(desk, owner):
    event = up_to_the_grand_final(owner, final_reset=False)
    before = match_keys(event)
    submit(desk, "stages/1/", final_reset="on")
    assert match_keys(event) == before | {match.pk for match in Match.objects.filter(part="reset")}
    grand_final_goes_to("B")
    assert champion(event) is None
    grand_final_goes_to("A")
    assert champion(event) == "A"


def test_it_can_be_switched_off_until_the_grand_final(desk, owner):
    event = up_to_the_grand_final(owner, final_reset=True)
    assert "The grand final is played once" in submit(desk, "stages/1/", final_reset=None).text
    grand_final_goes_to("B")
    assert champion(event) == "B"


def test_once_the_grand_final_is_under_way_it_stays_and_an_open_page_is_told(desk, owner):
    event = up_to_the_grand_final(owner, final_reset=False)
    send = form_on(desk, f"{HOME}stages/1/")
    write(Match.objects.get(part="grand_final"), "dealer", seat=0)
    assert "Not saved" in send(final_reset="on").text
    with pytest.raises(Refused, match="The grand final is under way"):
        stages.update_stage(event.stages.get(), ORGANISER, final_reset=True)
    assert not Match.objects.filter(part="reset").exists()


def test_a_champion_by_walkover_stays_champion_when_it_is_switched_on(owner):
    event = up_to_the_grand_final(owner, final_reset=False)
    departures.withdraw(event.players.get(name="A"), ORGANISER)
    stages.update_stage(event.stages.get(), ORGANISER, final_reset=True)
    assert champion(event) == "B"


def test_the_format_page_says_why_a_third_place_match_is_missing(desk, owner):
    event = make_event("ABC", KNOCKOUT | {"third_place": True}, owner=owner, slug="cup")
    assert match_of(event, "B", "C").round_name == "Semi-final"
    assert "There is no third-place match" in desk.get(f"{HOME}stages/").text
