"""One event from its announcement to its report, all on the pages: four phones, a desk, and no referee."""

import zipfile

from playwright.sync_api import expect

from tests.browser.people import enter_totals, expect_no_sideways_scroll, follow, press, sign_in

NAMES = AOI, BENI, CHIYO, DAI = "あおい", "べに", "ちよ", "だい"
PRIVATE = "@private.example"


def announce(desk):
    press(desk, "大会を作る")
    desk.get_by_label("大会名").fill("眼鏡杯")
    desk.locator("[name=outline]").select_option("knockout")
    press(desk, "この内容で作る")
    press(desk, "設定")
    desk.get_by_label("選手がマイページで結果を入力し、対戦相手が承認する").check()
    press(desk, "保存")
    press(desk, "告知")
    for name, typed in {"venue": "区民館", "fee": "500円", "cap": "4", "description": "**初心者**も歓迎"}.items():
        desk.locator(f"[name={name}]").fill(typed)
    press(desk, "保存")
    address = desk.get_by_role("link", name="告知ページを見る").get_attribute("href")
    press(desk, "申込時の質問")
    desk.locator("[name=label]").fill("連絡先")
    press(desk, "追加")
    press(desk, "選手")
    press(desk, "参加申込フォーム")
    desk.get_by_label("公開ページで参加申込を受け付ける").check()
    press(desk, "保存")
    return address


def sign_up(phone, address, name):
    phone.goto(address)
    expect(phone.locator(".key-facts")).to_contain_text("区民館")
    press(phone, "申し込む")
    phone.get_by_label("ハンドルネーム").fill(name)
    phone.get_by_label("連絡先").fill(name + PRIVATE)
    press(phone, "申し込む")
    press(phone, "マイページを開く")
    expect(phone.locator(".own-name")).to_have_text(name)


def draw(desk):
    """Seeded in the order of signing up, so the first meets the last."""
    press(desk, "当日受付")
    press(desk, "定員内の全員を受付")
    press(desk, "受付済みの人で組み合わせ")
    desk.locator("[name=method]").select_option("seeded")
    press(desk, "組み合わせを決める")
    press(desk, "進行")


def report(phone, scores):
    """Nobody reloads: every page must find its own news."""
    expect(phone.locator(".is-called .own-against b")).to_have_text([list(scores)[1]])
    expect_no_sideways_scroll(phone)
    press(phone, "この試合の結果を入力する")
    enter_totals(phone, scores)
    press(phone, "マイページに戻る")


def answer(phone, scores, button):
    for name, score in scores.items():
        expect(phone.locator(".is-asked .side", has_text=name).locator(".total")).to_have_text(str(score))
    phone.get_by_role("button", name=button).click()


def settle(desk, scores):
    address = desk.url
    dispute = desk.locator(".task", has_text="異議")
    expect(dispute).to_contain_text(f"{CHIYO} さんが結果に異議を出しています。")
    follow(dispute.get_by_role("link", name="スコアシートを開く"))
    follow(desk.get_by_role("link", name="訂正"))
    enter_totals(desk, scores)
    desk.goto(address)


def publish(desk, folder):
    press(desk, "データ")
    with desk.expect_download() as download:
        desk.get_by_role("link", name="ページ一式をダウンロード（zip）").click()
    with zipfile.ZipFile(download.value.path()) as pages:
        pages.extractall(folder)
    return min(folder.rglob("index.html"), key=lambda each: len(each.parts))


def test_an_event_is_announced_played_without_a_referee_and_told(open_page, owner, tmp_path):
    desk, phones = open_page(width=1280), {name: open_page() for name in NAMES}
    sign_in(desk)
    address = announce(desk)
    for name, phone in phones.items():
        sign_up(phone, address, name)
    secrets = [PRIVATE, *(phone.url.split("/")[-2] for phone in phones.values())]
    draw(desk)

    report(phones[AOI], agreed := {AOI: 16, DAI: 9})
    report(phones[BENI], disputed := {BENI: 12, CHIYO: 7})
    answer(phones[DAI], agreed, "合っています")
    answer(phones[CHIYO], disputed, "違います（異議）")
    expect(phones[BENI].locator(".alert-danger")).to_contain_text("異議")
    settle(desk, {BENI: 7, CHIYO: 12})

    report(phones[CHIYO], final := {CHIYO: 21, AOI: 18})
    answer(phones[AOI], final, "合っています")
    expect(phones[CHIYO].locator(".own-table")).to_have_text("優勝")

    reader = open_page(offline=True)
    reader.goto(publish(desk, tmp_path).as_uri())
    press(reader, "レポート")
    assert reader.url.startswith("file:")
    expect(reader.locator(".champion")).to_contain_text(CHIYO)
    expect(reader.locator(".plot")).to_be_visible()
    expect_no_sideways_scroll(reader)
    files = [each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()]
    assert not [secret for secret in secrets if any(secret.encode() in each for each in files)]
