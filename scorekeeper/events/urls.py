from django.urls import include, path, re_path

from scorekeeper.events import api
from scorekeeper.events.boards.board import page_board, projector_board
from scorekeeper.events.views import (
    desk,
    desk_entrants,
    desk_links,
    desk_matches,
    exports,
    joining,
    set_up,
    watching,
)

event_routes = [
    path("", watching.page, name="event"),
    path("live", watching.stream_of(page_board), name="event-live"),
    path("board", watching.polled, {"board_of": page_board}, name="event-board"),
    path("projector/", watching.projector, name="projector"),
    path("projector/live", watching.stream_of(projector_board), name="projector-live"),
    path("projector/board", watching.polled, {"board_of": projector_board}, name="projector-board"),
    path("share/", watching.share, name="event-share"),
    path("qr.svg", watching.code, name="event-code"),
    path("me/", watching.name_in_event, name="event-name"),
    path("results/", watching.results, name="event-results"),
    re_path(r"^export\.(?P<suffix>json|csv|xlsx)$", exports.file, name="event-export"),
    path("sign-up/", joining.sign_up, name="sign-up"),
]

desk_routes = [
    path("", desk.page, name="desk"),
    path("next-round/", desk.next_round, name="next-round"),
    path("take-back/", desk.take_back, name="take-back-round"),
    path("clock/", desk.clock, name="desk-clock"),
    path("swap/", desk.swap, name="desk-swap"),
    path("rounds/", desk.all_rounds, name="desk-rounds"),
    path("matches/<int:fixture_id>/", desk_matches.page, name="desk-match"),
    path("matches/<int:fixture_id>/ruling/", desk_matches.rule, name="desk-ruling"),
    path("matches/<int:fixture_id>/late/", desk_matches.decide_late_entries, name="desk-late"),
    path("former/<int:former_id>/", desk_matches.former, name="desk-former"),
    path("entrants/", desk_entrants.listed, name="desk-entrants"),
    path("entrants/shuffle/", desk_entrants.shuffle, name="desk-shuffle"),
    path("entrants/sign-up/", desk_entrants.open_sign_up, name="desk-sign-up"),
    path("entrants/<int:entrant_id>/", desk_entrants.one, name="desk-entrant"),
    path("entrants/<int:entrant_id>/withdraw/", desk_entrants.withdraw, name="desk-withdraw"),
    path("entrants/<int:entrant_id>/replace/", desk_entrants.replace_player, name="desk-replace-player"),
    path("plan/", set_up.change_plan, name="desk-plan"),
    path("cards/", desk_links.cards, name="desk-cards"),
    path("projector/", desk_links.projector, name="desk-projector"),
    path("links/", desk_links.page, name="desk-links"),
    path("links/replace/", desk_links.replace, name="desk-replace"),
    path("delete/", desk_links.delete, name="desk-delete"),
]

urlpatterns = [
    path("e/<link:link>/", include(event_routes)),
    path("e/<link:link>/desk/", include(desk_routes)),
    path("events/new/", set_up.new, name="new-event"),
    path("card/<link:token>", joining.card, name="card"),
    path("organise/<link:token>", joining.organise, name="organise"),
    path("t/<link:link>/events/", set_up.of_table, name="table-events"),
    path("t/<link:link>/events/new/", set_up.at_table, name="new-table-event"),
    path("t/<link:link>/events/<int:event_id>/revoke/", set_up.revoke, name="revoke-event"),
    path("m/<link:link>/whereabouts", joining.where_next, name="whereabouts"),
    path("api/events/<link:link>", api.read, name="api-event"),
    path("api/events/<link:link>/rounds", api.start_round, name="api-rounds"),
    path("api/events/<link:link>/rounds/<int:number>", api.take_back_round, name="api-round"),
    path("api/events/<link:link>/entrants", api.enter, name="api-entrants"),
    path("api/events/<link:link>/entrants/<path:name>", api.withdraw, name="api-entrant"),
]
