import io
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from scoring.spreadsheets import xlsx_file
from tests.events import ORGANISER, play
from tests.forms import send
from tournament.announcement.models import Answer
from tournament.announcement.services import questions
from tournament.announcement.services.details import announce
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.display.history import tell
from tournament.exports import EXPORTS
from tournament.models import PlayerLink
from tournament.publishing.site import Site
from tournament.roll import Roll
from tournament.services import check_in, departures, signup
from tournament.services.writing import Refused

FORM, QUESTIONS, ANSWERS = "/t/cup/sign-up/", "/organise/t/cup/questions/", "/organise/t/cup/answers/"
IMPORT = "/organise/t/cup/import/players/"
SECRET = "山田太郎"
GOOGLE_FORM = [
    ["タイムスタンプ", "メールアドレス", "お名前", "ハンドルネーム", "<i>経験", "打ち上げ"],
    ["2027/02/01 9:00:00", "a@example.com", SECRET, "Aoi", "常連", "はい"],
    ["2027/02/02 9:00:00", "b@example.com", "090\n1234", "Beni", "その他", "行けたら行く"],
    ["2027/02/03 9:00:00", "c@example.com", "", "Chie", "", "いいえ"],
]


def sign_up(asked, handle, *answers):
    given = {question.key: answer for question, answer in zip(asked, answers, strict=False)}
    return Client().post(FORM, {"handle": handle, "token": uuid4()} | given, follow=True)


def stored(event):
    answers = Answer.objects.filter(question__tournament=event).order_by("registration", "question__position")
    return list(answers.values_list("registration__name", "text"))


def preview(desk, rows, kind="csv"):
    text = "\r\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    content = text.encode() if kind == "csv" else xlsx_file("Form", rows)
    return desk.post(IMPORT, {"file": SimpleUploadedFile(f"form.{kind}", content)})


def imported(desk, rows, kind="csv"):
    page = preview(desk, rows, kind)
    return send(desk, page, confirm=page.context["upload"].fingerprint)


def test_private_answers_reach_only_the_organisers_pages_export_and_archive(client, desk, event, asked):
    confirmation = sign_up(asked, "Aoi", SECRET, "常連", "on")
    sign_up(asked, "Beni", SECRET)
    check_in.mark_everyone(event, ORGANISER)
    check_in.draw(event, ORGANISER, "random", "league")
    assert stored(event) == [("Aoi", SECRET), ("Aoi", "常連"), ("Aoi", "yes"), ("Beni", SECRET)]

    public = [FORM, "/t/cup/about/", "/t/cup/event.ics", "/api/v1/tournaments/cup", "/api/v1/tournaments/cup/players"]
    seen = [confirmation.text, *(client.get(each).text for each in public), desk.get("/organise/t/cup/history/").text]
    seen += [content.decode(errors="replace") for _name, content in Site(event, "en").files()]
    assert not any(SECRET in each or "✓ 打ち上げ" in each for each in [*seen, str(list(event.changes.values()))])
    assert '&lt;i&gt;経験: <span class="answer">常連' in client.get("/t/cup/about/").text

    assert SECRET in desk.get(ANSWERS).text
    assert f"Aoi,,active,,yes,,{SECRET},常連,yes" in EXPORTS["answers"].file(event, "csv").decode()
    assert stored(import_event(export_event(event), slug="again")) == stored(event)


def test_the_archives_page_and_command_say_that_it_holds_private_answers(desk, event, asked, tmp_path):
    sign_up(asked, "Aoi", SECRET)
    call_command("export_event", "cup", str(tmp_path / "cup.json"), stderr=(said := io.StringIO()))
    assert "holds private answers" in said.getvalue()
    assert "hold the private answers" in desk.get("/organise/t/cup/data/").text


def test_the_link_given_at_sign_up_is_the_players_after_the_draw(event, asked):
    pages = [sign_up(asked, name, SECRET).text for name in ("Aoi", "Beni")]
    check_in.mark_everyone(event, ORGANISER)
    check_in.draw(event, ORGANISER, "random", "league")
    link = PlayerLink.objects.get(player__name="Aoi").get_absolute_url()
    assert f'href="{link}"' in pages[0]
    own_page = Client().get(link).text
    assert "Beni" in own_page
    assert SECRET not in own_page


@pytest.mark.parametrize(
    ("answers", "sentence"),
    [([""], "is required"), (["x" * 201], "at most 200"), ([SECRET, "達人"], "not one of the available choices")],
)
def test_an_answer_that_will_not_do_signs_nobody_up_and_keeps_what_was_typed(event, asked, answers, sentence):
    page = sign_up(asked, "Aoi", *answers).text
    assert sentence in page
    assert 'value="Aoi"' in page
    assert "<i>" not in page
    assert not event.registrations.exists()


def test_a_question_that_turns_public_while_the_form_is_open_is_asked_again(client, event, asked):
    page, typed = client.get(FORM), {"handle": "Aoi", asked[0].key: SECRET}
    questions.edit_question(asked[0], ORGANISER, is_public=True)
    again = send(client, page, **typed)
    assert "The questions have changed" in again.text
    assert stored(event) == []
    send(client, again, **typed)
    assert stored(event) == [("Aoi", SECRET)]


@pytest.mark.parametrize("change", [{"is_public": True}, {"kind": "tick"}])
def test_an_answered_question_cannot_become_public_or_another_kind(asked, change):
    sign_up(asked, "Aoi", SECRET)
    with pytest.raises(Refused, match="People have answered this"):
        questions.edit_question(asked[0], ORGANISER, **change)


def test_the_organiser_adds_orders_and_removes_questions(desk, event, asked):
    assert "two choices or more" in desk.post(QUESTIONS, {"label": "A", "kind": "choice", "choices": "x\nx"}).text
    assert "already asks" in desk.post(QUESTIONS, {"label": "打ち上げ？", "kind": "text"}).text
    desk.post(QUESTIONS, {"label": "Lunch", "kind": "choice", "choices": "Rice\r\n\r\n Bread "})
    lunch = event.questions.last()
    assert (lunch.choices, lunch.is_public) == (["Rice", "Bread"], False)
    assert "Rice\nBread</textarea>" in desk.get(f"{QUESTIONS}{lunch.pk}/").text
    desk.post(f"{QUESTIONS}{lunch.pk}/up/")
    desk.post(f"{QUESTIONS}{asked[0].pk}/remove/")
    assert [each.label for each in event.questions.all()] == ["<i>経験", "Lunch", "打ち上げ"]
    pages = [desk.post(QUESTIONS, {"label": f"Q{number}", "kind": "text"}) for number in range(8)]
    assert "at most 10 questions" in pages[-1].text


def test_two_organisers_who_mark_one_payment_agree(desk, event, asked):
    announce(event, ORGANISER, fee="500円")
    sign_up(asked, "Aoi", SECRET)
    for page in [desk.get(ANSWERS), desk.get("/organise/t/cup/check-in/")]:
        send(desk, page, "paid", paid="Aoi")
    assert "1 of 1 have paid" in desk.get(ANSWERS).text
    assert event.changes.filter(action="signup_paid").count() == 1
    send(desk, desk.get(ANSWERS), "paid", unpaid="Aoi")
    assert Roll(event).paid == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_outside_forms_answers_are_imported_under_the_handle_and_again_as_no_change(desk, event, asked, kind):
    imported(desk, GOOGLE_FORM, kind)
    assert [player.name for player in event.players.all()] == ["Aoi", "Beni", "Chie"]
    assert stored(event) == [
        *(("Aoi", SECRET), ("Aoi", "常連"), ("Aoi", "yes")),
        *(("Beni", "090 1234"), ("Beni", "その他"), ("Beni", "行けたら行く")),
    ]
    assert "already has everything" in preview(desk, GOOGLE_FORM, kind).text


def test_a_question_worded_differently_is_pointed_out_and_its_column_can_be_chosen(desk, event, asked):
    page = preview(desk, [["Handle", "ご本名", "打ち上げ"], ["Aoi", SECRET, ""]])
    assert "No column was found for these questions: お名前 / &lt;i&gt;経験." in page.text
    chosen = {f"column_{asked[0].key}": "1"}
    page = send(desk, page, **chosen)
    send(desk, page, confirm=page.context["upload"].fingerprint, **chosen)
    assert stored(event) == [("Aoi", SECRET)]


def test_the_preview_warns_of_more_players_than_places(desk, event, asked):
    assert "for 3 places" not in preview(desk, GOOGLE_FORM).text
    assert "That makes 4 players, for 3 places" in preview(desk, [["Handle"], *(list(name) for name in "ABCD")]).text


def test_the_export_keeps_the_payment_of_one_who_withdrew(desk, event, asked):
    imported(desk, GOOGLE_FORM)
    check_in.mark_paid(event, ORGANISER, "Aoi", has_paid=True)
    play(event, Aoi=1, Beni=0)
    departures.withdraw(event.players.get(name="Aoi"), ORGANISER, "")
    assert f"Aoi,,withdrawn,,,yes,{SECRET}" in EXPORTS["answers"].file(event, "csv").decode()


def test_the_history_says_whose_fee_may_be_owed_back(desk, event, asked):
    for name in ("Aoi", "Beni"):
        sign_up(asked, name, SECRET)
    check_in.mark_paid(event, ORGANISER, "Aoi", has_paid=True)
    for registration in event.registrations.order_by("name"):
        signup.cancel(registration)
    assert [tell(change, event) for change in event.changes.all()[:2]] == [
        "Cancelled the sign-up of Beni",
        "Cancelled the sign-up of Aoi, who had paid",
    ]


def test_a_later_file_changes_answers_but_a_blank_cell_does_not(desk, event, asked):
    sign_up(asked, "Aoi", SECRET, "初めて", "on")
    imported(desk, [["Handle", "お名前", "<i>経験", "打ち上げ"], ["Aoi", "", "常連", "no"], ["Beni", "", "", ""]])
    assert stored(event) == [("Aoi", SECRET), ("Aoi", "常連")]
    assert event.registrations.get().player.name == "Aoi"


def test_a_private_questions_column_is_never_guessed_to_be_the_public_name(desk, event, asked):
    page = preview(desk, [["お名前", "呼び名", "打ち上げ"], [SECRET, "Aoi", "はい"]])
    assert "Say which column holds: Name" in page.text
    assert "Say which column holds: Name" in preview(desk, [["お名前"], [SECRET]]).text


def page_to_correct(desk, event, name):
    address = f"{ANSWERS}of/{Roll(event).named(name).identities[0]}/"
    assert address in desk.get(ANSWERS).text
    return desk.get(address)


def test_an_organiser_corrects_answers_and_the_history_keeps_none_of_them(client, desk, event, asked):
    name, experience, party = (each.key for each in asked)
    sign_up(asked, "Aoi", "山田", "初めて", "on")
    assert "初めて</span>" in client.get("/t/cup/about/").text
    first, second = (page_to_correct(desk, event, "Aoi") for _ in range(2))
    send(desk, first, **{name: SECRET, experience: "常連"})
    assert stored(event) == [("Aoi", SECRET), ("Aoi", "常連")]
    assert "常連</span>" in client.get("/t/cup/about/").text
    assert "Corrected the sign-up answers of Aoi" in desk.get("/organise/t/cup/history/").text
    assert SECRET not in str(list(event.changes.values()))

    overtaken = send(desk, second, **{name: "鈴木", experience: "初めて", party: "on"})
    assert ("Not saved" in overtaken.text, 'value="鈴木"' in overtaken.text) == (True, True)
    assert stored(event) == [("Aoi", SECRET), ("Aoi", "常連")]


def test_a_correction_keeps_an_outside_forms_words_and_reaches_a_player_who_never_answered(desk, event, asked):
    name, experience, party = (each.key for each in asked)
    imported(desk, [GOOGLE_FORM[0], GOOGLE_FORM[2], ["", "", "", "Dai", "", ""]])
    send(desk, page_to_correct(desk, event, "Beni"), **{name: "", experience: "その他", party: "行けたら行く"})
    send(desk, page_to_correct(desk, event, "Dai"), **{party: "on"})
    assert stored(event) == [("Beni", "その他"), ("Beni", "行けたら行く"), ("Dai", "yes")]
    assert "no longer on the list" in desk.get(f"{ANSWERS}of/registration-0/", follow=True).text
