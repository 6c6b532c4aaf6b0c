"""Markdown as organisers write it, in Japanese too. HTML stays text, and only the event's own pictures are shown."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tournament.models import Tournament
from tournament.pictures.models import KEY, Picture

# As `picture_source` writes it, or the picture's address on any server.
_OWN_PICTURE = re.compile(rf"picture:({KEY})|.*/pictures/({KEY})\.jpg")
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
_SAFE_SCHEMES = ("http", "https", "mailto", "tel", "picture")
_MOST_CELLS, _MOST_LINKS = 3000, 100
_PROTOCOL = re.compile(r"https?\Z")
# ASCII only, because Japanese follows an address with no space. It does not end in a sentence's punctuation.
_REST_OF_ADDRESS = re.compile(r"://(?:[\w\-.~:/?#@!$&+,;=%]|\([\w\-.%]*\))*(?:[\w\-/#=&%]|\([\w\-.%]*\))", re.ASCII)


def rendered(text: str, event: Tournament, *, top_heading: int = 3) -> SafeString:
    """The text's largest heading becomes `top_heading`, to fit below those of the page around it."""
    tokens = _parsed(text)
    _fit_headings(tokens, top_heading)
    _resolve_pictures(tokens, event)
    for cell in (token for token in tokens if "style" in token.attrs):
        # The Content-Security-Policy forbids a style attribute.
        side = str(cell.attrs.pop("style")).removeprefix("text-align:")
        cell.attrs["class"] = {"left": "text-start", "right": "text-end"}.get(side, "text-center")
    return SafeString(_markdown.renderer.render(tokens, _markdown.options, {}))


def plain(text: str) -> str:
    """The words alone, with a line for each of the text's, for where HTML cannot go."""
    lines = (token.children or [token] for token in _parsed(text) if token.content)
    return "\n".join("".join(map(_words_of, line)).strip() for line in lines).strip()


def picture_source(picture: Picture, description: str = "") -> str:
    """What to write in a text to show the picture."""
    return f"![{description}](picture:{picture.key})"


def _parsed(text: str) -> list[Token]:
    """A table's missing cells are filled in and a reference repeats its address: either can make a text huge."""
    lines = text.splitlines() or [""]
    is_costly = max(line.count("|") for line in lines) * len(lines) > _MOST_CELLS or text.count("[") > _MOST_LINKS
    return (_frugal_markdown if is_costly else _markdown).parse(text)


def _words_of(token: Token) -> str:
    return "\n" if token.type.endswith("break") else "" if token.type == "image" else token.content


def _fit_headings(tokens: Sequence[Token], top: int) -> None:
    headings = [token for token in tokens if token.type.startswith("heading_")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(top + levels.index(token.tag), 6)}"


def _resolve_pictures(tokens: Sequence[Token], event: Tournament) -> None:
    """Any other image becomes its description: the hall has no internet, and readers' visits are nobody's business."""
    images = list(_images(tokens))
    own = {picture.key: picture for picture in event.pictures.all()} if images else {}
    for image in images:
        found = _OWN_PICTURE.fullmatch(str(image.attrs["src"]))
        if found and (picture := own.get(found[1] or found[2])):
            image.attrs |= {"src": picture.address_in(event.slug), "width": picture.width, "height": picture.height}
            image.attrs["class"] = "img-fluid"
        else:
            image.type = "text"


def _images(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or () if child.type == "image")


def _bare_address(state: StateInline, silent: bool) -> bool:
    """An inline rule. The parser stops at the colon, when it has already taken `https` as text."""
    if silent or state.linkLevel or not (rest := _REST_OF_ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    if not (protocol := _PROTOCOL.search(state.pending[-5:])):
        return False
    state.pending = state.pending.removesuffix(protocol[0])
    address = protocol[0] + rest[0]
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(address)}
    state.push("text", "", 0).content = address
    state.push("link_close", "a", -1)
    state.pos = rest.end()
    return True


class _JapaneseState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:  # noqa: N802, N803
        """CommonMark wants a space beside `**` that touches punctuation, as in `**「語」**は`. Japanese has none."""
        scanned = super().scanDelims(start, canSplitWord)
        before = self.src[start - 1] if start else " "
        after = self.src[end] if (end := start + scanned.length) < self.posMax else " "
        if canSplitWord and any(east_asian_width(each) in ("W", "F", "H", "A") for each in (before, after)):
            return Scanned(not after.isspace(), not before.isspace(), scanned.length)
        return scanned


class _JapaneseInline(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = _JapaneseState(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return state.tokens


class _Markdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("js-default", {"breaks": True, "maxNesting": 20})
        self.inline = _JapaneseInline()
        self.inline.ruler.at("linkify", _bare_address)

    def validateLink(self, url: str) -> bool:  # noqa: N802
        scheme = _SCHEME.match(url.strip())
        return scheme is None or scheme[1].lower() in _SAFE_SCHEMES


_markdown = _Markdown()
_frugal_markdown = _Markdown().disable(["table", "reference"])
