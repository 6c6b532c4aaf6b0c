import pytest

from tests.events import make_event
from tests.pictures import kept
from tournament import markup


def link(address):
    return f'<a href="{address}">{address}</a>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**「語」**は", "<strong>「語」</strong>は"),
        ("これは**「語」**、**（別）**も", "これは<strong>「語」</strong>、<strong>（別）</strong>も"),
        ("**優勝!**です", "<strong>優勝!</strong>です"),
        ("~~「旧」~~は", "<s>「旧」</s>は"),
        ("2 * 3 * 4 と a_b_c", "2 * 3 * 4 と a_b_c"),
        ("一行目\n二行目", "一行目<br>\n二行目"),
        ("詳細はhttps://example.jp/a_b?c=1をご覧ください", f"詳細は{link('https://example.jp/a_b?c=1')}をご覧ください"),
        ("(See http://example.jp/_a_.)", f"(See {link('http://example.jp/_a_')}.)"),
        ("[https://a.jp](https://b.jp)", '<a href="https://b.jp">https://a.jp</a>'),
        ('<img src="x" onerror=a>', "&lt;img src=&quot;x&quot; onerror=a&gt;"),
        ("[a](javascript:b) [c](data:image/png;d)", "[a](javascript:b) [c](data:image/png;d)"),
    ],
)
def test_a_line_of_markdown(text, html):
    assert markup.rendered(text, None) == f"<p>{html}</p>\n"


def test_headings_fit_below_the_pages_own_and_tables_need_no_style_attribute():
    html = markup.rendered("# A\n### B\n|c|\n|-:|\n|1|", None)
    assert html.startswith("<h3>A</h3>\n<h4>B</h4>")
    assert '<td class="text-end">1</td>' in html


def test_only_the_events_own_pictures_are_shown(db):
    event, other = make_event(2, slug="cup"), make_event(2, slug="other")
    own, foreign = kept(event), kept(other)
    text = f"{markup.picture_source(own, '会場')}![<b>](https://example.jp/a.png)![x]({foreign.get_absolute_url()})"
    assert markup.rendered(text, event) == (
        f'<p><img src="/t/cup/pictures/{own.key}.jpg" alt="会場" width="40" height="30" class="img-fluid">'
        "&lt;b&gt;x</p>\n"
    )


def test_a_short_text_cannot_make_a_huge_page():
    table = "|a" * 400 + "\n" + "|-" * 400 + "\nb" * 1000
    references = "[a]" * 600 + "\n\n[a]: /" + "b" * 2000
    assert max(len(markup.rendered(text, None)) for text in (table, references)) < 10_000


def test_plain_words():
    assert markup.plain("# 題\n**太字**と[リンク](https://a.jp)\n次![絵](picture:a)") == "題\n太字とリンク\n次"
