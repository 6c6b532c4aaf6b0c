from django.urls import URLPattern, URLResolver, include, path

from tournament.models import HelpRequest
from tournament.own_page.views import asking, cards, home, sheet, sitting_out, staff

app_name = "own_page"
match = [
    path("", sheet.sheet, name="sheet"),
    path("changes/", sheet.changes),
    path("clock/", sheet.clock),
    path("attest/", sheet.attest, name="attest"),
    path("new/<slug:kind>/", sheet.entry, name="entry"),
    path("new/<slug:kind>/preview/", sheet.preview),
    path("<int:replaces>/<slug:kind>/", sheet.entry, name="entry"),
    path("<int:replaces>/<slug:kind>/preview/", sheet.preview),
]
player: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("referee/", asking.call_referee, name="call_referee"),
    path("referee/cancel/", asking.take_back, {"kind": HelpRequest.Kind.REFEREE}, name="cancel_call"),
    path("away/", asking.away, name="away"),
    path("back/", asking.back, name="back"),
    path("sit-out/", sitting_out.sit_out, name="sit_out"),
    path("withdraw/", asking.withdraw, name="withdraw"),
    path("withdraw/cancel/", asking.take_back, {"kind": HelpRequest.Kind.WITHDRAWAL}, name="stay"),
    path("matches/<int:match_id>/", include(match)),
]
organiser = [
    path("player-links/", cards.everyone, name="links"),
    path("player-links/<slug:identity>/", cards.one, name="link"),
    path("player-cards/", cards.cards, name="cards"),
    path("player-cards/<slug:identity>/", cards.cards, name="cards"),
    path("notices/", staff.post_notice, name="post_notice"),
    path("notices/<int:notice_id>/take-down/", staff.take_down_notice, name="take_down_notice"),
    path("requests/<int:request_id>/dismiss/", staff.dismiss, name="dismiss"),
    path("called-off/<int:last>/seen/", staff.called_off_seen, name="called_off_seen"),
]
urlpatterns = [
    # tournament.hosting.logs hides the token by this prefix.
    path("p/<slug:token>/", include(player)),
    path("organise/t/<slug:slug>/", include(organiser)),
    path("referee/<slug:slug>/calls/<int:request_id>/answered/", staff.call_answered, name="call_answered"),
]
