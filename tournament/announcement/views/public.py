"""The announcement and its files. Every event has them, made from what it has already."""

from django.template.loader import render_to_string

from tournament.announcement.colours import palette_of
from tournament.announcement.display.about import about
from tournament.announcement.display.calendar import calendar_file
from tournament.announcement.display.sharing import picture_for_links
from tournament.display.pages import Page, PublicFile
from tournament.forecast.timetable import timetable
from tournament.models import Tournament
from tournament.views.caching import public_file, public_page


@public_page(running_scores=False)
def announcement(event: Tournament) -> Page:
    published_times = timetable(event.schedule) if hasattr(event, "schedule") else None
    return "announcement/about.html", about(event) | {"timetable": published_times}


@public_file()
def calendar(event: Tournament) -> PublicFile:
    return PublicFile(calendar_file(event), "text/calendar; charset=utf-8")


@public_file()
def card(event: Tournament) -> PublicFile:
    return PublicFile(picture_for_links(event), "image/png")


# Pages add the colour to its address, so a browser that keeps it still sees a change at once.
@public_file(max_age=3600)
def colour(event: Tournament) -> PublicFile:
    css = render_to_string("announcement/colour.css", {"palette": palette_of(event.colour)})
    return PublicFile(css.encode(), "text/css; charset=utf-8")
