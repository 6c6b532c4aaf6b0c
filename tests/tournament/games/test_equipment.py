"""Entering the real deck."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from scoring.games.moemoe.deck import PRINTED
from scoring.spreadsheets import csv_text
from tests.events import make_event, match_of, write
from tests.games.moemoe.notation import deck_rows, refused

URL = "/organise/t/cup/equipment/"


def as_csv(rows):
    return csv_text([rows[0].keys(), *(row.values() for row in rows)]).encode()


def upload(client, content):
    return client.post(URL, {"source": "file", "file": SimpleUploadedFile("deck.csv", content)}, follow=True)


def typed(rows):
    fields = {f"{key}_{index}": row[key] for index, row in enumerate(rows) for key in ("name", "attribute")}
    return fields | {"source": "form"}


def saved(event):
    event.refresh_from_db()
    return event.equipment.get("deck")


def test_the_format_page_leads_to_a_blank_form_that_labels_the_stand_in(desk, event):
    assert f'href="{URL}"' in desk.get("/organise/t/cup/stages/").text
    response = desk.get(URL)
    assert "Stand-in deck" in response.text
    assert not any(field.value() for field in response.context["form"])


def test_a_deck_is_typed_into_the_form(desk, event):
    response = desk.post(URL, typed(deck_rows()), follow=True)
    assert saved(event) == deck_rows()
    assert response.context["form"]["name_47"].value() == "娘48"
    assert event.changes.first().action == "equipment_set"


@pytest.mark.parametrize(
    ("attribute", "why"),
    [("kansai", "exactly 3 of Kansai glasses, and this deck has 4."), ("", "Choose this card&#x27;s attribute.")],
)
def test_a_wrong_deck_is_refused_and_kept_in_the_form(desk, event, attribute, why):
    response = desk.post(URL, typed(deck_rows(c12_4=attribute)))
    assert why in response.text
    assert (saved(event), response.context["form"]["name_0"].value()) == (None, "娘1")


def test_a_deck_that_misses_an_inferred_minimum_is_saved_with_a_warning(desk, event):
    rows = deck_rows(c01_3="fantasy", c02_3="fantasy", c03_3="fantasy")
    assert "need at least 5 of sister, and this deck has 4." in upload(desk, as_csv(rows)).text
    assert saved(event) == rows


def test_a_file_from_japanese_excel_may_use_the_words_on_the_cards(desk, event):
    rows = [[row["name"], f"作品{row['category']}", PRINTED[row["attribute"]][0]] for row in deck_rows()]
    upload(desk, csv_text([["カード一覧"], ["カード名", "カテゴリー", "属性"], *rows]).encode("cp932"))
    assert saved(event) == [row | {"category": f"作品{row['category']}"} for row in deck_rows()]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (as_csv(deck_rows(c01_2="<i>maid")), "Row 3: “&lt;i&gt;maid” is not an attribute."),
        (as_csv(deck_rows()[:-1]), "A deck has 48 cards, and this has 47."),
        (as_csv([row | {"name": "あ" * 41} for row in deck_rows()]), "Row 2: name is longer than 40 characters."),
        (b"name,attribute\nAyu,moe\n", "These columns are missing: category."),
    ],
    ids=["attribute", "size", "name", "column"],
)
def test_a_wrong_file_is_refused_with_its_cause(desk, event, content, why):
    assert why in upload(desk, content).text
    assert saved(event) is None


@pytest.mark.parametrize("prefix", ["", "No."])
def test_the_download_reads_back_the_same_and_the_stand_in_can_return(desk, event, prefix):
    rows = [row | {"card": prefix + row["card"], "name": "=" + row["name"]} for row in deck_rows()]
    upload(desk, as_csv(rows))
    download = desk.get(URL + "file/").content
    desk.post(URL + "reset/")
    assert saved(event) is None
    upload(desk, download)
    assert saved(event) == rows


def test_the_deck_gives_the_limits_of_matches_that_have_not_begun(desk, event, match):
    upload(desk, as_csv(deck_rows()))
    write(match, "hand", winner=0, yaku={"glasses": 10})
    later = match_of(event, "Aoi", "Chie")
    write(later, "dealer", seat=0)
    with refused("too_many_for_yaku"):
        write(later, "hand", winner=0, yaku={"glasses": 10})


@pytest.mark.parametrize("path", ["", "reset/"])
def test_an_outsider_cannot_change_the_deck(django_user_model, event, with_real_deck, path):
    outsider = Client()
    outsider.force_login(django_user_model.objects.create_user("outsider"))
    assert outsider.post(URL + path, typed(deck_rows(c12_4="man"))).status_code == 404
    assert saved(event) == deck_rows()


def test_a_game_without_equipment_has_no_such_page(desk, owner):
    make_event(2, game="ikki", owner=owner, slug="cup")
    assert desk.get(URL).status_code == 404


def test_every_fault_in_a_file_is_named_at_once(desk, event):
    rows = deck_rows(c01_2="maid", c03_1="nurse")[:-1]
    rows[20]["name"] = "あ" * 41
    page = upload(desk, as_csv(rows)).text
    for fault in (
        "Row 3: “maid”",
        "Row 10: “nurse”",
        "Row 22: name is longer",
        "A deck has 48 cards, and this has 47.",
    ):
        assert fault in page
    assert page.count("The attributes are: moe, rain,") == 1


def test_a_file_may_use_the_manuals_names_for_the_families(desk, event):
    manual = {
        "moe": "萌え系",
        "glasses": "眼鏡っ娘系",
        "sister": "妹系",
        "fantasy": "ファンタジー系",
        "plain": "無印系",
    }
    upload(desk, as_csv([row | {"attribute": manual.get(row["attribute"], row["attribute"])} for row in deck_rows()]))
    assert saved(event) == deck_rows()
