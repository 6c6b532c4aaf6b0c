import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.events import LEAGUE, make_event, play
from tests.scoring.spreadsheets.samples import xlsx
from tests.tournament.spreadsheets.pages import ImportPage
from tournament.forms.spreadsheets import LARGEST_FILE
from tournament.models import Match

LIST = "名前,推しキャラ\n髙橋①,由宇\nすけぞー,\n"
ROWS = [["名前", "推しキャラ"], ["髙橋①", "由宇"], ["すけぞー"]]


@pytest.fixture
def event(owner):
    return make_event(0, owner=owner, outline="groups")


def players(event):
    return list(event.players.values_list("name", "note"))


def groups(event):
    found = event.stages.first().groups.all()
    return {group.name: sorted(slot.player.name for slot in group.slots.all()) for group in found}


@pytest.mark.parametrize(
    "source",
    [
        *(pytest.param(LIST.encode(name), id=name) for name in ("cp932", "utf-8", "utf-8-sig", "utf-16")),
        pytest.param(LIST.replace(",", "\t"), id="pasted"),
        pytest.param(xlsx(memo=[["会場"], ["東京"]], entries=[["参加者一覧"], [], *ROWS]), id="xlsx"),
        pytest.param(
            "参加者一覧\r\r推しキャラ;Email; ＮＡＭＥ\r由宇;a@b;　髙橋①\r;;\r;;すけぞー".encode(), id="untidy"
        ),
    ],
)
def test_a_name_arrives_exactly_as_typed_from_any_form_of_file(desk, event, source):
    page = ImportPage(desk, event, "players", source)
    assert page.verdicts == {"new": 2}
    assert players(event) == []
    page.confirm()
    assert players(event) == [("髙橋①", "由宇"), ("すけぞー", "")]


def test_importing_twice_adds_nothing(desk, event):
    first, second = (ImportPage(desk, event, "players", LIST) for _ in range(2))
    first.confirm()
    event.refresh_from_db()
    revision = event.revision
    second.confirm()
    event.refresh_from_db()
    assert (len(players(event)), event.revision) == (2, revision)
    assert "The event already has everything in this file." in ImportPage(desk, event, "players", LIST).text


def test_the_first_players_shape_the_event(desk, event):
    page = ImportPage(desk, event, "players", "\n".join(f"P{n}" for n in range(14)))
    assert "No row of headings was found" in page.text
    assert "Group stage (4 groups) → Finals" in page.text
    page.confirm()
    assert sorted(map(len, groups(event).values())) == [3, 3, 4, 4]


def test_a_name_that_looks_like_a_heading_never_hides_the_rows_above_it_silently(desk, event):
    assert ImportPage(desk, event, "players", "A\nSeed\nB").verdicts == {"new": 3}
    page = ImportPage(desk, event, "players", "A\nHN\nB")
    assert "The headings are in row 2, and what stands above them was not read." in page.text
    assert page.choose(header_row="0").verdicts == {"new": 3}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_example_on_each_page_is_read_as_it_says(desk, drawn_2002, language):
    for kind, keys in (
        ("players", {"handle", "note", "group"}),
        ("results", {"player1", "player2", "score1", "score2"}),
    ):
        page = desk.get(reverse(f"spreadsheets:{kind}", args=["cup"]), {"lang": language}).text
        rows = re.findall("<tr.*?</tr>", page, re.DOTALL)
        pasted = "\n".join("\t".join(re.findall("<t[hd][^>]*>([^<]*)", row)) for row in rows)
        assert set(ImportPage(desk, drawn_2002, kind, pasted).response.context["upload"].survey.columns) == keys


def test_a_file_can_give_each_players_group(desk, event):
    ImportPage(desk, event, "players", "組,名前\n黒組,A\n銀組,B\n銀組,C\n黒組,D\n金組,E\n金組,F").confirm()
    assert list(groups(event).items()) == [("黒組", ["A", "D"]), ("銀組", ["B", "C"]), ("金組", ["E", "F"])]


def test_a_file_changes_known_players_and_leaves_the_others_alone(desk, owner):
    event = make_event("ABCDEF", LEAGUE | {"group_count": 2}, owner=owner)
    page = ImportPage(desk, event, "players", "name,note,group,seed\nA,眼鏡,Group B,2\nB,,A,1")
    assert page.verdicts == {"changed": 2}
    page.confirm()
    assert groups(event) == {"A": ["B", "D", "E"], "B": ["A", "C", "F"]}
    assert players(event)[:3] == [("B", ""), ("A", "眼鏡"), ("C", "")]


def test_after_play_has_begun_a_file_can_add_a_late_player_but_move_nobody(desk, owner):
    event = make_event("ABCDE", LEAGUE | {"group_count": 2}, owner=owner)
    play(event, B=5, C=0)
    assert "the groups cannot change" in ImportPage(desk, event, "players", "name,group\nA,B\nF,B").text
    page = ImportPage(desk, event, "players", "name,group\nA,A\nF,B").confirm()
    assert "Group B: the placings are open again." in page.text
    page.choose(downstream="guard")
    assert groups(event) == {"A": ["A", "D", "E"], "B": ["B", "C", "F"]}
    assert Match.objects.of(event).filter(status="finished").count() == 1


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("name\nA\nB\nA", "Row 4: “A” is also in row 2."),
        ("name\nA\n" + "x" * 61, "Row 3: name is longer than 60 characters."),
        ("name,note\nA,\n,glasses", "Row 3: name is empty."),
        ("name,group\nA,X\nB,", "Row 3: group is empty."),
        ("name,group\nA,X\nB,X\nC,Y", "needs two players or more in each"),
        ("name,name\nA,B", "Say which column holds: Name."),
    ],
)
def test_one_bad_row_stops_the_whole_file_and_keeps_what_was_pasted(desk, event, text, sentence):
    page = ImportPage(desk, event, "players", text)
    assert sentence in page.text
    assert (page.fields.confirm, page.fields.values["pasted"], players(event)) == (None, text, [])


def test_the_encoding_can_be_changed_in_the_preview(desk, event):
    page = ImportPage(desk, event, "players", "name\nDvořák\nB".encode("cp1250"))
    assert "Automatic: Shift JIS (CP932)" in page.text
    page.choose(encoding="cp1250").confirm()
    assert players(event)[0] == ("Dvořák", "")


def test_a_file_that_cannot_be_decoded_is_kept_for_another_try(desk, event):
    page = ImportPage(desk, event, "players", LIST.encode("cp932")).choose(encoding="utf-8")
    assert "Row 1: The text cannot be read as utf-8." in page.text
    assert page.choose(encoding="").verdicts == {"new": 2}


def test_columns_and_the_row_of_headings_can_be_chosen_in_the_preview(desk, event):
    page = ImportPage(desk, event, "players", b"No.,Who,Likes\n1,A,x\n2,B,y")
    assert "Say which column holds: Name." in page.text
    page.choose(column_handle="1", column_note="2", header_row="１").confirm()
    assert players(event) == [("A", "x"), ("B", "y")]


def test_a_worksheet_can_be_chosen_in_the_preview(desk, event):
    page = ImportPage(desk, event, "players", xlsx(old=ROWS, new=[["name"], ["A"], ["B"]]))
    assert "Only the worksheet “old” was read, and not: new." in page.text
    page.choose(worksheet="new").confirm()
    assert players(event) == [("A", ""), ("B", "")]


def test_a_change_made_after_the_preview_gets_a_preview_of_its_own(desk, event):
    page = ImportPage(desk, event, "players", LIST).confirm(column_handle="1", column_note="-")
    assert players(event) == []
    page.choose(column_handle="", column_note="").confirm(file=SimpleUploadedFile("other", b"name\nA"))
    assert (page.verdicts, players(event)) == ({"new": 1}, [])


@pytest.mark.parametrize(
    "choice", [{"header_row": "x"}, {"column_handle": "99"}, {"encoding": "hex"}, {"delimiter": "|"}, {"kept": "a"}]
)
def test_a_choice_that_is_not_on_offer_imports_nothing(desk, event, choice):
    page = ImportPage(desk, event, "players", LIST.encode()).confirm(**choice)
    assert (page.response.status_code, players(event)) == (200, [])


def test_the_largest_file_survives_its_preview_and_a_larger_one_is_refused(desk, event):
    largest = b"name\nA\nB\n".ljust(LARGEST_FILE - 1500, b" ").replace(b" " * 1000, b" " * 999 + b"\n") + b"\n" * 1500
    assert "The file is larger than 1.5 MB." in ImportPage(desk, event, "players", largest + b"\n").text
    ImportPage(desk, event, "players", largest).confirm()
    assert len(players(event)) == 2


@pytest.mark.parametrize("page", [("players",), ("results",), ("download", "results", "csv")])
def test_only_the_events_organisers_get_in(client, django_user_model, event, page):
    url = reverse(f"spreadsheets:{page[0]}", args=[event.slug, *page[1:]])
    assert client.get(url).status_code == 302
    client.force_login(django_user_model.objects.create_user("outsider"))
    assert client.get(url).status_code == 404
