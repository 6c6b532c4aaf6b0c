"""The import pages and the Players box, with files as clubs keep them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.games.moemoe.deck import PRINTED
from tests.events import KNOCKOUT, LEAGUE, champion, make_event, match_of, ranks
from tests.games.moemoe.notation import deck_rows
from tests.scoring.spreadsheets.kept import CROSS_TABLE, FORMS, MATCHES, OWN_HEADINGS, PLAYERS, SHAPES, text
from tests.scoring.spreadsheets.samples import HEADER
from tests.tournament.spreadsheets.pages import Fields, ImportPage
from tournament.forms.players import EntrantsField

RANKS = [(1, "もみじ"), (2, "すみれ"), (3, "さくら"), (4, "つばき")]
GROUP_ROWS = "".join(f",{a},{b},{x},{y}\n" for a, x, y, b in MATCHES)


@pytest.fixture
def league(owner):
    return make_event(PLAYERS, owner=owner)


@pytest.fixture
def with_a_final(owner):
    return make_event(PLAYERS, LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner)


@pytest.mark.parametrize(
    ("shape", "form"),
    [("winners", "CP932"), ("one cell", "pasted"), ("short headings", "untidy"), ("cross-table", "xlsx")],
)
def test_each_shape_gives_the_same_table(desk, league, shape, form):
    ImportPage(desk, league, "results", FORMS[form](SHAPES[shape])).confirm()
    assert ranks(league) == RANKS


def test_with_unknown_headings_the_organiser_says_which_column_is_which(desk, league):
    page = ImportPage(desk, league, "results", text(OWN_HEADINGS).encode())
    assert "Say which column holds: Player 1, Score 1, Player 2, Score 2." in page.text
    assert ">B 東の萌</option>" in page.text
    page.choose(column_player1="0", column_score1="1", column_score2="2", column_player2="3").confirm()
    assert ranks(league) == RANKS


def test_once_the_names_are_pointed_out_the_cells_show_the_scores(desk, league):
    page = ImportPage(desk, league, "results", "東\t萌くらべ\t西\nさくら\t3-1\tつばき")
    assert page.choose(column_player1="0", column_player2="2").verdicts == {"new": 1}
    assert "The column “萌くらべ” was read as both players' scores." in page.text
    assert page.confirm().response.status_code == 302


def test_a_bye_is_pointed_out_and_halves_that_disagree_are_named(desk, league):
    page = ImportPage(desk, league, "results", HEADER + "さくら,つばき,3,1\nすみれ,不戦勝,1,0")
    assert (page.verdicts, "“すみれ” has a bye" in page.text) == ({"new": 1, "no_result": 1}, True)
    assert "but B3 in row 3 says" in ImportPage(desk, league, "results", CROSS_TABLE.replace("●5", "●6")).text


def test_negative_scores_come_in_one_cell(desk, owner):
    event = make_event("AB", game="other", owner=owner)
    ImportPage(desk, event, "results", "P1,Result,P2\nA,-5 - -3,B").confirm()
    assert champion(event) == "B"


def test_a_named_winner_decides_a_level_knockout_match(desk, owner):
    event = make_event("AB", KNOCKOUT, owner=owner)
    ImportPage(desk, event, "results", "勝者,敗者,スコア\nB,A,4-4").confirm()
    assert champion(event) == "B"


@pytest.mark.parametrize("spelling", ["さくら(由宇)", "さ くら", "サクラさん"])
def test_another_spelling_suggests_the_player_and_counts_once_it_is_sent_back(desk, league, spelling):
    page = ImportPage(desk, league, "results", f"{HEADER}{spelling},つばき,3,1\nすみれ,{spelling},0,2")
    assert f"Who is “{spelling}”?" in page.text
    assert "Perhaps さくら." in page.text
    assert page.fields.confirm is None
    assert page.choose().verdicts == {"new": 2}
    page.confirm()
    assert sorted(match_of(league, "さくら", "つばき").sheet.scores) == [1, 3]


def test_any_player_can_be_chosen_and_a_changed_choice_gets_its_own_preview(desk, league):
    page = ImportPage(desk, league, "results", HEADER + "<b>Who,つばき,3,1")
    (field,) = page.response.context["spellings"].fields
    assert (b"<b>Who" in page.response.content, page.choose().verdicts) == (False, {"problem": 1})
    assert "cannot play against themselves" in page.choose(**{field: "つばき"}).text
    page.choose(**{field: "すみれ"}).confirm(**{field: "もみじ"})
    assert (page.verdicts, league.is_begun()) == ({"new": 1}, False)


@pytest.mark.parametrize(
    ("column", "label"), [("round", "決勝"), ("stage", "決勝"), ("round", "Final"), ("組", "決勝戦")]
)
def test_a_final_above_the_groups_rows_goes_to_the_final(desk, with_a_final, column, label):
    final = f"{column},{HEADER}{label},すみれ,もみじ,30,1\n"
    assert f"This row is for “{label}”, but so far" in ImportPage(desk, with_a_final, "results", final).text
    ImportPage(
        desk, with_a_final, "results", final + GROUP_ROWS.replace("\n,", "\n予選,").replace(",", "予選,", 1)
    ).confirm()
    assert sorted(match_of(with_a_final, "すみれ", "もみじ", stage=1).sheet.scores) == [7, 10]
    assert champion(with_a_final) == "すみれ"


def test_a_final_needs_no_label_on_the_other_rows(desk, with_a_final):
    ImportPage(desk, with_a_final, "results", f"回戦,{HEADER}決勝,すみれ,もみじ,30,1\n{GROUP_ROWS}").confirm()
    assert champion(with_a_final) == "すみれ"


@pytest.mark.parametrize(
    "headings",
    [
        "お名前,ハンドルネーム（必須）",
        "氏名,Q2. ハンドルネーム（公開されます）",
        "Name,Your nickname *",
        "お名前,HN【必須】",
    ],
)
def test_a_handle_is_taken_before_a_real_name(desk, owner, headings):
    event = make_event(0, owner=owner)
    ImportPage(
        desk, event, "players", f"{headings},ハンドルネームの読み\n山田花子,はな,ハナ\n佐藤一郎,いち,イチ"
    ).confirm()
    assert [player.name for player in event.players.all()] == ["はな", "いち"]


@pytest.mark.parametrize("headings", ["ニックネーム,ハンドルネーム（必須）", "お名前,プレイヤー名（必須）"])
def test_with_two_likely_names_the_preview_asks(desk, owner, headings):
    page = ImportPage(desk, make_event(0, owner=owner), "players", f"{headings}\n山田花子,はな")
    assert f"More than one column could be meant: {headings.replace(',', ', ')}." in page.text
    assert page.fields.confirm is None
    assert page.choose(column_handle="1").response.context["outcomes"][0].listed.name == "はな"


@pytest.mark.parametrize("gap", ["\t", " ", "　", ". ", "．", ")"])
def test_the_numbers_of_a_pasted_list_are_not_names(desk, owner, gap):
    pasted = f"1{gap}あおい\n2{gap}れん\n３{gap}ゆい"
    assert EntrantsField().clean(pasted) == [("あおい", ""), ("れん", ""), ("ゆい", "")]
    outcomes = ImportPage(desk, make_event(0, owner=owner), "players", pasted).response.context["outcomes"]
    assert [outcome.listed.name for outcome in outcomes] == ["あおい", "れん", "ゆい"]


@pytest.mark.parametrize(
    ("pasted", "entrants"),
    [
        ("No.\t名前\n1\tあおい\t由宇\n2\tれん(如月)\n3\t", [("あおい", "由宇"), ("れん", "如月")]),
        ("12\tあおい", [("あおい", "")]),
        ("50 Cent\n2 Pac", [("50 Cent", ""), ("2 Pac", "")]),
        ("1\n2\n3", [("1", ""), ("2", ""), ("3", "")]),
        ("1 (眼鏡)\n2 (巫女)", [("1", "眼鏡"), ("2", "巫女")]),
        ("1 あおい\nれん", [("1 あおい", ""), ("れん", "")]),
    ],
)
def test_only_a_numbered_list_loses_its_numbers(pasted, entrants):
    assert EntrantsField().clean(pasted) == entrants


def test_a_file_that_is_not_unicode_has_its_encoding_named(desk, league):
    page = ImportPage(desk, league, "players", "name\n河上小鉄".encode("euc_jp"))
    assert "The file was read as Shift JIS (CP932)." in page.text
    assert "The file was read as" not in page.choose(encoding="euc_jp").text
    assert page.response.context["outcomes"][0].listed.name == "河上小鉄"


def deck_file(headings, encoding):
    rows = [[row["category"], PRINTED[row["attribute"]][0], row["name"]] for row in deck_rows()]
    return SimpleUploadedFile("deck.csv", text([headings, *rows]).encode(encoding))


def test_a_decks_encoding_can_be_chosen_with_the_file(desk, league):
    file = deck_file(["作品", "属性", "名前"], "euc_jp")
    desk.post("/organise/t/cup/equipment/", {"source": "file", "file": file, "encoding": "euc_jp"})
    league.refresh_from_db()
    assert league.equipment["deck"] == deck_rows()


def test_a_deck_that_cannot_be_read_is_kept_while_its_encoding_and_columns_are_chosen(desk, league):
    def send(data):
        return Fields(desk.post("/organise/t/cup/equipment/", data).text)

    page = send({"source": "file", "file": deck_file(["出典", "属性", "名前"], "euc_jp")})
    page = send(page.values | {"encoding": "euc_jp"})
    assert page.confirm is None
    page = send(page.values | {"column_category": "0"})
    send(page.values | {"confirm": page.confirm})
    league.refresh_from_db()
    assert league.equipment["deck"] == deck_rows()
