from django.urls import include, path

from tournament.views.organiser import departures, desk, events, players, referees, rulings, stages, swiss

app_name = "organiser"
event = [
    path("", desk.desk, name="desk"),
    path("groups/<int:group_id>/accept/", rulings.accept_uneven, name="accept_uneven"),
    path("groups/<int:group_id>/lot/", rulings.lot, name="lot"),
    path("replay/", rulings.follow_results, name="follow_results"),
    path("players/", players.player_list, name="players"),
    path("players/<int:number>/", players.edit, name="player"),
    path("players/<int:number>/remove/", players.remove, name="remove_player"),
    path("players/<int:number>/withdraw/", departures.withdraw, name="withdraw"),
    path("players/<int:number>/reinstate/", departures.reinstate, name="reinstate"),
    path("players/<int:number>/substitute/", departures.substitute, name="substitute"),
    path("players/<int:number>/points/", departures.adjust, name="adjust"),
    path("points/<int:adjustment_id>/remove/", departures.remove_adjustment, name="remove_adjustment"),
    path("outline/", stages.outline, name="outline"),
    path("draw/", stages.draw, name="draw"),
    path("stages/", stages.stage_list, name="stages"),
    path("stages/add/", stages.add, name="add_stage"),
    path("stages/<int:number>/", stages.edit, name="stage"),
    path("stages/<int:number>/names/", stages.group_names, name="group_names"),
    path("stages/<int:number>/remove/", stages.remove, name="remove_stage"),
    path("stages/<int:number>/cancel/", rulings.cancel_rounds, name="cancel_rounds"),
    path("stages/<int:number>/restore/", rulings.restore_matches, name="restore_matches"),
    path("stages/<int:number>/lot/", rulings.runners_up_lot, name="runners_up_lot"),
    path("stages/<int:number>/lots/withdraw/", rulings.withdraw_lots, name="withdraw_lots"),
    path("stages/<int:number>/round/", swiss.pairings, name="pairings"),
    path("stages/<int:number>/round/pair/", swiss.propose, name="propose_round"),
    path("stages/<int:number>/round/publish/", swiss.publish, name="publish_round"),
    path("stages/<int:number>/round/take-back/", swiss.take_back, name="take_back_round"),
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
