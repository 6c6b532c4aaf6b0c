"""What `serve` prints. A terminal does not say who is reading it, so everything is in both languages."""

import io

import segno
from django.conf import settings
from django.core.management.color import supports_color

from tournament.hosting.address import Address
from tournament.hosting.data import real_folder


def banner(address: Address, *, qr_code: bool, join_path: str | None) -> str:
    home = settings.PUBLIC_URL or address.local_url
    parts = [_item("MoeMoe Cup を起動しました / MoeMoe Cup is running", f"{home}/")]
    parts += _for_phones(address, qr_code=qr_code)
    parts.append(_item("データの保存先 / Data folder", str(real_folder(settings.DATA_FOLDER))))
    if join_path:
        title = "最初の主催者を登録するリンク（1回限り） / Open this one-time link to create the first organiser"
        parts.append(_item(title, f"{home}{join_path}"))
    parts.append("終了するには Ctrl-C / Press Ctrl-C to stop")
    return "\n" + "\n\n".join(parts)


def launched_banner(entrance: str) -> str:
    return "\n\n".join(
        [
            _item("MoeMoe Cup を起動しました。ブラウザーが開かないときはこちら / If no browser opens, go to", entrance),
            _item("データの保存先 / Data folder", str(real_folder(settings.DATA_FOLDER))),
            "この窓は開いたままにしてください / Leave this window open\n"
            "終了は「このパソコン」のページから、または Ctrl-C / Stop from the page “This computer”, or with Ctrl-C",
        ]
    )


def _for_phones(address: Address, *, qr_code: bool) -> list[str]:
    urls = [settings.PUBLIC_URL] if settings.PUBLIC_URL else address.lan_urls
    if not urls:
        return ["スマートフォンから使うには --lan を付けて起動します / To let phones connect, start with --lan"]
    first, *others = (f"{url}/" for url in urls)
    parts = [_item("スマートフォンからはこちら / On phones, open", first)]
    if qr_code:
        parts.append(_qr_code(first))
    if others:
        parts.append(_item("つながらないときはこちら / If that does not connect, try", *others))
    return parts


def _item(title: str, *values: str) -> str:
    return "\n    ".join([f"{title}:", *values])


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # segno inks the light modules, so a light terminal would show a negative: ask for white on black.
    row = "    \033[97;40m{}\033[0m" if supports_color() else "    {}"
    return "\n".join(row.format(line) for line in drawing.getvalue().splitlines())
