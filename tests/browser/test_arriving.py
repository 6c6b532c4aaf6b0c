"""How players get into an event: from a spreadsheet, or by signing up."""

from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, press, sign_in
from tests.events import make_event


def test_an_organiser_imports_a_list_takes_a_sign_up_and_draws_from_those_present(open_page, owner):
    event = make_event(0, owner=owner, slug="cup", outline="groups")
    desk, phone = open_page(), open_page()
    sign_in(desk)

    desk.goto("/organise/t/cup/players/")
    press(desk, "名簿を取り込む")
    content = "ハンドルネーム,サークル\n髙橋①,眼鏡会\n及川,\nもきー,\n".encode("cp932")
    desk.get_by_label("ファイル").set_input_files({"name": "名簿.csv", "mimeType": "text/csv", "buffer": content})
    press(desk, "内容を確認")
    desk.locator("[name=column_note]").select_option(label="B サークル")
    expect(desk.locator(".outcomes")).to_contain_text("眼鏡会")
    expect_no_sideways_scroll(desk)
    press(desk, "この内容で取り込む")

    press(desk, "参加申込フォーム")
    desk.get_by_label("公開ページで参加申込を受け付ける").check()
    desk.get_by_label("定員").fill("３")
    press(desk, "保存")

    phone.goto("/t/cup/")
    press(phone, "参加申込")
    phone.get_by_label("ハンドルネーム").fill("かいと")
    press(phone, "キャンセル待ちに登録")
    expect(phone.get_by_text("キャンセル待ち 1番です。")).to_be_visible()

    press(desk, "当日受付")
    for name in ("髙橋①", "もきー", "かいと"):
        press(desk, f"{name} 受付する")
        expect(desk.get_by_role("button", name=name, pressed=True)).to_be_visible()
    expect(desk.get_by_text("4人中 3人 受付済み")).to_be_visible()
    expect_no_sideways_scroll(desk)
    press(desk, "受付済みの人で組み合わせ")
    press(desk, "組み合わせを決める")

    expect(desk.get_by_text("3人で組み合わせを決めました。")).to_be_visible()
    assert list(event.players.values_list("name", "note")) == [("髙橋①", "眼鏡会"), ("もきー", ""), ("かいと", "")]
    phone.reload()
    expect(phone.get_by_text("組み合わせが決まりました。")).to_be_visible()
    expect(phone.get_by_role("link", name="マイページを開く")).to_be_visible()


def test_columns_that_are_chosen_before_the_preview_answers_are_all_kept(open_page, owner):
    make_event(["あおい", "れん"], owner=owner, slug="cup")
    desk = open_page()
    sign_in(desk)
    desk.goto("/organise/t/cup/import/results/")
    desk.locator("[name=pasted]").fill("東,東の萌,西の萌,西\nあおい,21,4,れん")
    press(desk, "内容を確認")
    desk.wait_for_load_state()

    choosers = desk.locator("select[name^=column_]")
    asked_first = choosers.evaluate_all("all => all.slice(0, 4).map(each => each.name)")
    assert asked_first == ["column_player1", "column_score1", "column_player2", "column_score2"]
    choosers.evaluate_all(
        """(all, positions) => positions.forEach((position, index) => {
          all[index].value = position;
          all[index].dispatchEvent(new Event("change", { bubbles: true }));
        })""",
        ["0", "1", "3", "2"],
    )
    expect(desk.get_by_role("button", name="この内容で取り込む")).to_be_enabled()
