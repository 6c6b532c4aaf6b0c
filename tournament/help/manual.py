"""Reads docs/NAME.md and NAME.ja.md, which are written for a forge, as pages of the site.

A forge makes each anchor from its heading's words. Here a translated heading takes the anchor of the English one in the
same place, so that one address names a section in either language.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.files.images import get_image_dimensions
from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

ORIGINAL = "en"
_PAGE_FILE = re.compile(r"(?P<name>[a-z0-9-]+)(?:\.(?P<language>ja))?\.md")
_ALIGNMENTS = {"text-align:right": "text-end", "text-align:center": "text-center"}
_markdown = MarkdownIt("js-default")


class Section(NamedTuple):
    anchor: str
    title: str


class Page(NamedTuple):
    name: str
    # English where there is no translation.
    language: str
    title: str
    sections: list[Section]
    html: SafeString

    def get_absolute_url(self) -> str:
        return reverse("help:page", args=[self.name])


@cache
def page_names() -> list[str]:
    files = (_PAGE_FILE.fullmatch(file.name) for file in settings.DOCS_FOLDER.iterdir())
    return sorted({file["name"] for file in files if file})


@cache
def images() -> dict[str, Path]:
    return {file.name: file for file in settings.DOCS_FOLDER.glob("images/*.png")}


@cache
def page(name: str, language: str) -> Page:
    language = language if source(name, language).exists() else ORIGINAL
    tokens = _without_language_link(parsed(name, language), name)
    sections = []
    for (opening, words), anchor in zip(_headings(tokens), anchors(name, language).values(), strict=True):
        opening.attrs["id"] = anchor
        if opening.tag == "h2":
            sections.append(Section(anchor, words))
    for token in tokens:
        _fit_block(token)
        _fit_inline(token.children or [], name, language)
    # The page's template writes the title, which is the first three tokens.
    html = _markdown.renderer.render(tokens[3:], _markdown.options, {})
    html = html.replace("<table>", '<div class="table-responsive" tabindex="0"><table class="table">')
    html = html.replace("</table>", "</table></div>")
    return Page(name, language, _words(tokens[1]), sections, SafeString(html))


@cache
def anchors(name: str, language: str) -> dict[str, str]:
    """From each heading's anchor on a forge to its anchor in the site."""
    own, english = (_forge_anchors(parsed(name, each)) for each in (language, ORIGINAL))
    return dict(zip(own, english if len(english) == len(own) else own, strict=True))


def source(name: str, language: str) -> Path:
    return Path(settings.DOCS_FOLDER, f"{name}.md" if language == ORIGINAL else f"{name}.{language}.md")


def parsed(name: str, language: str) -> list[Token]:
    return _markdown.parse(source(name, language).read_text("utf-8"))


def _headings(tokens: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    return ((token, _words(tokens[at + 1])) for at, token in enumerate(tokens) if token.type == "heading_open")


def _words(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _forge_anchors(tokens: Sequence[Token]) -> list[str]:
    """As GitHub and GitLab make them: lower case, hyphens for spaces, no punctuation, and a number for a repeat."""
    plain = [re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for _, words in _headings(tokens)]
    return [f"{each}-{count}" if (count := plain[:at].count(each)) else each for at, each in enumerate(plain)]


def _without_language_link(tokens: list[Token], name: str) -> list[Token]:
    """The paragraph under the title that leads to the other language. The site's header has that link."""
    is_there = len(tokens) > 4 and re.fullmatch(rf"\[\w+\]\({name}(\.ja)?\.md\)", tokens[4].content)
    return tokens[:3] + tokens[6:] if is_there else tokens


def _fit_block(token: Token) -> None:
    # The Content-Security-Policy forbids a style attribute.
    if alignment := _ALIGNMENTS.get(str(token.attrs.pop("style", ""))):
        token.attrs["class"] = alignment


def _fit_inline(tokens: Sequence[Token], name: str, language: str) -> None:
    for token in tokens:
        if token.type == "softbreak" and language == "ja":
            # A browser would show a space, in the middle of a Japanese sentence.
            token.type = "text"
        elif token.type == "image":
            _fit_image(token)
        elif token.type == "link_open" and (address := _address(str(token.attrs.pop("href")), name, language)):
            token.attrs["href"] = address


def _fit_image(image: Token) -> None:
    if file := images().get(str(image.attrs["src"]).removeprefix("images/")):
        # With its size given, an image that arrives late does not push away the section that was asked for.
        width, height = get_image_dimensions(file)
        image.attrs |= {"src": reverse("help:image", args=[file.name]), "width": str(width), "height": str(height)}
        image.attrs["loading"] = "lazy"


def _address(link: str, name: str, language: str) -> str | None:
    """None for a file that only a checkout has, whose link then stays plain words."""
    url = urlsplit(link)
    if url.scheme:
        return link
    if url.path:
        file = _PAGE_FILE.fullmatch(url.path)
        if not file or not (settings.DOCS_FOLDER / url.path).exists():
            return None
        name, language = file["name"], file["language"] or ORIGINAL
    anchor = anchors(name, language).get(unquote(url.fragment))
    return reverse("help:page", args=[name], fragment=anchor)
