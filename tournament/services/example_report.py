"""Commentary for the example event, in our own words. Its facts are from Optical Option's report of the day."""

import io

from PIL import Image, ImageDraw

from tournament.models import Match, Tournament
from tournament.pictures.jpeg import Jpeg, checked
from tournament.report import spots
from tournament.report.display import subjects
from tournament.report.services import Edit, edit_commentary
from tournament.services.writing import SYSTEM

# Each in Japanese and in English.
_OPENING = (
    "モエモエの初めての大会は、2002年2月27日、東京のイベント Glasses2 の会場内で Optical Option が主催しました。"
    "眼鏡選手権の名のとおり、**「眼鏡っ娘」**の役ができた局は得点が2倍。"
    "参加者はそれぞれ、いちばん好きな眼鏡っ娘の名前を添えて出場しています。",
    "Optical Option held the first MoeMoe championship on 27 February 2002, inside Glasses2, an event in Tokyo. "
    "True to its name, **a hand with the glasses yaku scored double**, and each entrant named a favourite character "
    "who wears them.",
)
_GROUPS = (
    "決勝に進めるのは各組の1位だけ。親は2回ずつで、勝点が並べば得失点差で決まります。"
    "3回戦まで行う予定でしたが、時間が足りず2回戦で打ち切りとなりました。",
    "Only each group's winner went on. Players dealt twice each, and score difference settled a tie on points. "
    "Three rounds were planned, but there was time for only two.",
)
_BLACK = (
    "2戦2勝が2人。その2人が当たるはずだった3回戦がなくなり、勝負は得失点差に持ち込まれました。"
    "河上小鉄選手の**43対3**が大きくものを言い、及川選手は一度も負けないまま大会を終えています。",
    "Two players won both their matches, and the round in which they would have met was the one that was cut. "
    "河上小鉄's **43–3** went a long way towards settling it, and 及川 went out without losing a match.",
)
_CLOSE = (
    "予選でただひとつの1点差の試合です。もし勝敗が逆なら、決勝に進んでいたのはかいと選手でした。",
    "The only group match to be decided by one point. Had it gone the other way, かいと would have been in the final.",
)
_FINAL = (
    "決勝は親が3回ずつ。2倍になる**「眼鏡っ娘」**は第8局まで一度も出ませんでしたが、"
    "最後の4局ですけぞー選手が3度完成させました。\n\n"
    "河上小鉄選手に3回目の親が回る前に会場の終了時刻となり、その時点の得点で勝敗が決まりました。",
    "In the final each player was to deal three times. The **glasses** yaku did not appear in the first eight hands; "
    "then すけぞー made it three times in the last four.\n\n"
    "The hall closed before 河上小鉄's third turn as dealer came round, and the score stood.",
)
_CLOSING = (
    "この記事は見本です。文章は当時の主催者によるものではなく、Optical Option の大会レポートにある記録をもとに、"
    "MoeMoe Cup のために書き起こしました。予選の対戦順と決勝の親は推定で、3位以下は予選の順位から求めたものです。\n\n"
    "見出し・順位・表・グラフは、結果から自動で作られます。主催者ページの「レポート」から、"
    "どの項目や試合にもコメントと写真を足せます。",
    "This article is a sample. Its words are not the 2002 organisers': they were written for MoeMoe Cup from the "
    "records in Optical Option's report. The order of the group matches and the final's dealers are inferred, "
    "and places from third down are worked out from the groups.\n\n"
    "The headline, placings, tables and chart are made from the results. On the organiser's Report tab, you can add "
    "commentary and photos to any section or match.",
)
_CAPTION = "黒組と銀組のイメージ図 / A drawing for the Black and Silver groups"


def write_report(event: Tournament, *, close: Match, final: Match) -> None:
    commentary = {
        spots.OPENING: _OPENING,
        spots.of_stage(1): _GROUPS,
        spots.of_group(1, 1): _BLACK,
        subjects.spot_of(close): _CLOSE,
        subjects.spot_of(final): _FINAL,
        spots.CLOSING: _CLOSING,
    }
    for spot, (japanese, english) in commentary.items():
        photos = [_two_pairs_of_glasses()] if spot == spots.of_stage(1) else []
        edit = Edit({"text": ("", japanese), "english": ("", english)}, photos)
        edit_commentary(event, SYSTEM, spot, subjects.title_at(event, spot), edit)
    event.commentaries.get(spot=spots.of_stage(1)).photos.update(caption=_CAPTION)


def _two_pairs_of_glasses() -> Jpeg:
    """Drawn at twice the size, for smooth edges."""
    image = Image.new("RGB", (2400, 720), "#f9dce6")
    pen = ImageDraw.Draw(image)
    pen.polygon([(1290, 0), (2400, 0), (2400, 720), (1110, 720)], "#4a2440")
    for middle, frame, glass in ((590, "#221c1f", "#fdf1f5"), (1810, "#d5d9e0", "#6b4262")):
        pen.arc((middle - 70, 290, middle + 70, 400), 205, 335, frame, 22)
        for side in (-1, 1):
            lens = middle + side * 215
            pen.line((lens + side * 150, 320, lens + side * 225, 290), frame, 22)
            pen.ellipse((lens - 165, 205, lens + 165, 515), glass, frame, 26)
            pen.arc((lens - 110, 258, lens + 110, 462), 200, 255, "white", 14)
    file = io.BytesIO()
    image.reduce(2).save(file, "JPEG", quality=90)
    return checked(file.getvalue())
