from django.urls import include, path

from tournament.views.organiser import desk, events, players, referees, rulings, stages

app_name = "organiser"
event = [
    path("", desk.desk, name="desk"),
    path("groups/<int:group_id>/accept/", rulings.accept_uneven, name="accept_uneven"),
    path("groups/<int:group_id>/lot/", rulings.lot, name="lot"),
    path("groups/<int:group_id>/lot/withdraw/", rulings.withdraw_lots, name="withdraw_lots"),
    path("players/", players.player_list, name="players"),
    path("players/<int:number>/", players.edit, name="player"),
    path("players/<int:number>/remove/", players.remove, name="remove_player"),
    path("draw/", stages.draw, name="draw"),
    path("stages/", stages.stage_list, name="stages"),
    path("stages/add/", stages.add, name="add_stage"),
    path("stages/<int:number>/", stages.edit, name="stage"),
    path("stages/<int:number>/names/", stages.group_names, name="group_names"),
    path("stages/<int:number>/remove/", stages.remove, name="remove_stage"),
    path("stages/<int:number>/cancel/", rulings.cancel_rounds, name="cancel_rounds"),
    path("stages/<int:number>/restore/", rulings.restore_matches, name="restore_matches"),
    path("referees/", referees.links, name="referees"),
    path("referees/<int:link_id>/revoke/", referees.revoke, name="revoke_link"),
    path("rules/", events.rules, name="rules"),
    path("settings/", events.settings, name="settings"),
    path("organisers/", events.organisers, name="organisers"),
    path("history/", events.history, name="history"),
    path("delete/", events.delete, name="delete"),
]
urlpatterns = [
    path("", events.event_list, name="events"),
    path("new/", events.new_event, name="new_event"),
    path("t/<slug:slug>/", include(event)),
]
