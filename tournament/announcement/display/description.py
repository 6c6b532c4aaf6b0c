"""An event's description: Markdown, or plain text if it was stored before there was a choice."""

from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe

from tournament import markup
from tournament.models import Tournament


def description_html(event: Tournament) -> SafeString:
    if event.is_markdown:
        return markup.rendered(event.description, event, top_heading=2)
    return mark_safe(linebreaks(event.description, autoescape=True))


def description_text(event: Tournament) -> str:
    return markup.plain(event.description) if event.is_markdown else event.description.replace("\r\n", "\n")
