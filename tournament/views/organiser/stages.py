from copy import copy
from itertools import pairwise

from django.contrib import messages
from django.db.models import Exists, OuterRef, Prefetch, prefetch_related_objects
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournament.display.clubs import clubmates_together
from tournament.display.desk import has_kept
from tournament.formats.fixtures import Part
from tournament.forms.stages import (
    ConsolationForm,
    GroupNamesForm,
    GroupsByHandForm,
    NewStageForm,
    OutlineForm,
    RandomDrawForm,
    StageForm,
)
from tournament.models import Match, Slot, Stage, Tournament
from tournament.play.forms.settings import OnlineForm
from tournament.services import events, layout, stages
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.organiser.base import done, form_page, organiser_view, stage_at


@require_safe
@organiser_view
def stage_list(request: HttpRequest, event: Tournament) -> HttpResponse:
    matches = Match.objects.filter(group__stage=OuterRef("pk"))
    # Joined, because SQLite refuses a prefetch of 2,048 players as too large an expression.
    slots = Slot.objects.select_related("player", "source_group__stage")
    listed = event.stages.annotate(
        has_cancelled=Exists(matches.filter(status=Match.Status.CANCELLED, is_annulled=False)),
        has_third_place=Exists(matches.filter(part=Part.THIRD_PLACE)),
        has_unplayed=Exists(matches.open().filter(sheet__is_begun=False)),
    ).prefetch_related(Prefetch("groups__slots", slots), "lots")
    summary = event.scorer.rules_form.summary
    context = {
        "event": event,
        "together": clubmates_together(next(iter(listed))),
        "can_have_consolation": {a.pk for a, b in pairwise(listed) if not (a.is_consolation or b.is_consolation)},
        "has_kept": has_kept(event),
        "rules": summary(event.rules),
        "stages": [
            (stage, [rule for rule in summary(stage.house_rules) if rule not in summary(event.rules)])
            for stage in listed
        ],
    }
    return render(request, "organiser/stages.html", context)


@organiser_view
def edit(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    form = StageForm(posted(request), copy(stage))
    is_begun = stage.is_begun()
    locked = stages.fixed_fields(stage) if is_begun else set()
    for name in locked:
        form.fields[name].disabled = True
    rules = event.scorer.rules_form(posted(request), initial=stage.rules)
    rules.inherit(event.rules)
    online = OnlineForm(posted(request), copy(stage))
    refuse_if_stale(form, stage.tiebreaks, stage.rules, is_begun, sorted(locked), online.initial)
    if form.is_valid() and rules.is_valid() and online.is_valid():
        groups_before = event.stages.get(number=1).group_count
        with refusal_on(form):
            stages.update_stage(
                stage, organiser(request), rules=rules.chosen(), **form.settings(), **online.cleaned_data
            )
            return _saved(request, event, groups_before)
    context = {"event": event, "stage": stage, "form": form, "rules": rules, "online": online, "is_begun": is_begun}
    return render(request, "organiser/stage.html", context)


def _saved(request: HttpRequest, event: Tournament, groups_before: int) -> HttpResponse:
    """When groups that were made by hand have changed in number, the organiser says next who goes where."""
    first = event.stages.get(number=1)
    if first.draw != Stage.Draw.BY_HAND or first.group_count in (1, groups_before) or event.players.count() < 2:
        return done(request, _("Saved."), "stages", event)
    message = _("Saved. Now choose who goes in which of the %d groups. Until you do, they are as shown here.")
    messages.info(request, message % first.group_count)
    return redirect("organiser:draw", event.slug)


@organiser_view
def outline(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = OutlineForm(posted(request), initial={"outline": event.outline})
    if form.is_valid():
        groups_before = event.stages.get(number=1).group_count
        with refusal_on(form):
            events.restructure(event, organiser(request), form.cleaned_data["outline"])
            return _saved(request, event, groups_before)
    hint = _("This replaces the stages with ones that suit the present number of players.")
    return form_page(request, event, form, tab="stages", title=_("Choose another format"), hint=hint)


@organiser_view
def add(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = NewStageForm(posted(request), event)
    # It says how many go through from the last stage, which must be the one that the page named.
    refuse_if_stale(form, list(event.stages.values_list("pk", "format", "group_count")))
    if form.is_valid():
        with refusal_on(form):
            stages.add_stage(event, organiser(request), **form.settings())
            return done(request, _("Added."), "stages", event)
    return render(request, "organiser/add_stage.html", {"event": event, "form": form})


@organiser_view
def add_consolation(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    form = ConsolationForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            stages.add_consolation(stage, organiser(request), **form.cleaned_data)
            return done(request, _("Added."), "stages", event)
    hint = _("Everyone who does not go through from “%s” plays on in it, for the places below those who do.") % stage
    title = _("Add a consolation stage")
    return form_page(request, event, form, tab="stages", title=title, hint=hint, button=_("Add"), stage=stage)


@organiser_view
def remove(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    form = Form(posted(request))
    if form.is_valid():
        stages.remove_stage(stage, organiser(request))
        return done(request, _("“%s” has been removed.") % stage, "stages", event)
    hint = _("Its settings and its own house rules go with it.")
    if stage.consolation or (stage.is_last and event.stages.filter(number=number - 1, is_consolation=True).exists()):
        hint += " " + _("So does the consolation stage.")
    return form_page(
        request, event, form, tab="stages", title=str(stage), hint=hint, button=_("Remove this stage"), stage=stage
    )


@organiser_view
def group_names(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    form = GroupNamesForm(posted(request), stage)
    refuse_if_stale(form, list(stage.groups.values_list("pk", flat=True)))
    if form.is_valid():
        with refusal_on(form):
            stages.rename_groups(stage, organiser(request), form.names())
            return done(request, _("Saved."), "stages", event)
    return form_page(request, event, form, tab="stages", title=_("Group names"), stage=stage)


@organiser_view
def draw(request: HttpRequest, event: Tournament) -> HttpResponse:
    """One page with three forms, told apart by the button that was pressed."""
    stage, method = stage_at(request, event, 1), request.POST.get("draw")
    at_random = RandomDrawForm(request.POST if method == Stage.Draw.RANDOM else None)
    by_hand = GroupsByHandForm(
        request.POST if method == Stage.Draw.BY_HAND else None, stage, layout.current_groups(event)
    )
    # A group's number may have passed to another group.
    refuse_if_stale(by_hand, list(stage.groups.values_list("pk", "name")))
    if method == Stage.Draw.SEEDED or at_random.is_valid():
        seed = at_random.cleaned_data["seed"] if at_random.is_bound else None
        stages.draw_groups(stage, organiser(request), Stage.Draw(method or ""), seed)
        return done(request, _("The groups are drawn."), "stages", event)
    if by_hand.is_valid():
        with refusal_on(by_hand):
            stages.draw_groups(stage, organiser(request), Stage.Draw.BY_HAND, by_hand=by_hand.groups())
            return done(request, _("The groups are drawn."), "stages", event)
    prefetch_related_objects([stage], Prefetch("groups__slots", Slot.objects.select_related("player")))
    context = {"event": event, "stage": stage, "at_random": at_random, "by_hand": by_hand}
    return render(request, "organiser/draw.html", context | {"together": clubmates_together(stage)})
