from xml.etree import ElementTree

from django.template import Context, Template


def test_a_qr_code_is_a_scalable_black_on_white_drawing_with_no_style_and_no_text_from_the_url():
    html = Template("{% load qr %}{% qr_code url %}").render(Context({"url": 'http://a.example/"><script>'}))
    svg = ElementTree.fromstring(html)
    assert svg.get("class") == "qr"
    assert svg.get("viewBox")
    assert svg.get("width") is None
    assert [part.get("fill") or part.get("stroke") for part in svg] == ["#fff", "#000"]
    assert "style" not in html
    assert "script" not in html
