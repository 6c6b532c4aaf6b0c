"""A group's part of a page, rendered again only when what it shows has changed.

An unchanged stamp proves that cheaply. But a write that is not a result gives every group a new stamp, so a panel
whose stamp has changed is still kept if the rows that it was made from have not.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Model, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from tournament.digests import fingerprint
from tournament.display.group_rounds import card_contents
from tournament.display.groups import GroupDisplay, displays_of
from tournament.display.notes import has_kept_players
from tournament.models import Group

BRIEF = "public/_group_brief.html"
WITH_CROSS_TABLE = "public/_group.html"
# The only one that lists the matches of a group that is not a bracket.
FULL = "public/_group_full.html"
SLIDES = "hall/_group_slides.html"

KEEP_SECONDS = 3600
# A larger group's rows take longer to compare than its one page of them takes to render.
_LARGEST_COMPARED = 256


class Panel(NamedTuple):
    stamp: object
    contents: str
    html: str


def group_html(group: Group, template: str) -> SafeString:
    return panels_of([group], template)[0]


def panels_of(groups: Iterable[Group], template: str) -> list[SafeString]:
    groups, cache, language = list(groups), caches["template_fragments"], get_language()
    prefetch_related_objects(groups, "stage__tournament")
    keys = {group: f"{group.stage.tournament.uuid}:{group.pk}:{template}:{language}" for group in groups}
    panels: dict[str, Panel] = cache.get_many(keys.values())
    restamped = [group for group, key in keys.items() if key not in panels or panels[key].stamp != _stamp(group)]
    for shown in displays_of(restamped, with_rounds=template == FULL, whole=template == SLIDES):
        key = keys[shown.group]
        contents = _contents(shown, with_rounds=template == FULL or shown.stage.shape.is_bracket)
        if key in panels and panels[key].contents == contents:
            html = panels[key].html
        else:
            html = render_to_string(template, {"event": shown.event, "shown": shown})
        panels[key] = Panel(_stamp(shown.group), contents, html)
        cache.set(key, panels[key], KEEP_SECONDS)
    return [mark_safe(panels[keys[group]].html) for group in groups]


def _stamp(group: Group) -> object:
    """The stage and the event may have been read before the write that gave the group its stamp."""
    event = group.stage.tournament
    return group.stamp, event.slug, event.champion_id, _columns(group.stage)


def _contents(shown: GroupDisplay, with_rounds: bool) -> str:
    """A fingerprint of everything that a panel is worked out from."""
    standing, event = shown.standing, shown.event
    if len(standing.slots) > _LARGEST_COMPARED:
        return fingerprint(_stamp(shown.group))
    records, after = standing.records, standing.next_stage
    rows = [
        shown.stage,
        *([after] if after else []),
        *standing.slots,
        *standing.lots,
        *standing.adjustments,
        *records.onward_slots(shown.group.pk),
    ]
    return fingerprint(
        (event.slug, event.game, event.champion_id in standing.players and event.champion_id),
        (shown.group.number, shown.group.name, shown.group.uneven_accepted),
        [_columns(row) for row in rows],
        standing.sat_out,
        [(each.number, each.name, each.note, each.status, each.status_reason) for each in standing.players.values()],
        [
            (*match[:-1], met and (met.scores, met.places, met.tallies))
            for match in standing.matches
            for met in match[-1:]
        ],
        (standing.is_complete and standing.seeding_is_moot(), standing.is_complete, has_kept_players(standing)),
        standing.tiers if standing.departed and standing.is_complete else [],
        [] if shown.stage.shape.is_bracket else shown.awaited,
        [card_contents(match) for each in shown.rounds for match in each.matches] if with_rounds else [],
    )


def _columns(row: Model) -> list[object]:
    return [getattr(row, field.attname) for field in row._meta.concrete_fields]
