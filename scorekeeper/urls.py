from django.urls import include, path, re_path, register_converter
from django.urls.converters import StringConverter

from scorekeeper.live.events.boards import page_board, projector_board
from scorekeeper.tables import tokens
from scorekeeper.web.api import events as events_api
from scorekeeper.web.api import matches as matches_api
from scorekeeper.web.api.description import routes as description
from scorekeeper.web.views import (
    arriving,
    entries,
    exports,
    hand,
    import_undoing,
    importing,
    links,
    match,
    match_settings,
    offline,
    our_rules,
    progress,
    results,
    rules,
    seasons,
    share,
    site,
    start,
    statistics,
    substitutes,
    table,
)
from scorekeeper.web.views import watching as board
from scorekeeper.web.views.events import (
    desk,
    desk_entrants,
    desk_links,
    desk_matches,
    joining,
    set_up,
    watching,
)
from scorekeeper.web.views.events import exports as event_exports


class LinkConverter(StringConverter):
    regex = tokens.PATTERN


register_converter(LinkConverter, "link")

EXPORT = r"^export\.(?P<suffix>json|csv|xlsx|txt)$"

match_routes = [
    path("", match.page, name="match"),
    path("tv/", match.television, name="television"),
    path("next/", match.next_match, name="next-match"),
    path("live", board.match_stream, name="match-live"),
    path("board", board.match_board, name="match-board"),
    path("entries", entries.save, name="entries"),
    path("undo/", match.undo, name="undo"),
    path("hands/now/", hand.current, name="current-hand"),
    path("hands/<int:place>/", hand.page, name="hand"),
    path("hands/<int:place>/arithmetic", hand.arithmetic, name="arithmetic"),
    path("hands/<int:place>/insert/", hand.insert, name="insert-hand"),
    path("hands/<int:place>/delete/", hand.delete, name="delete-hand"),
    path("ratings/", statistics.of_match, name="rating-moves"),
    path("whereabouts", joining.where_next, name="whereabouts"),
    path("changes/", match.changes, name="changes"),
    path("rules/", rules.summary, name="rules"),
    path("rules/change/", rules.change, name="change-rules"),
    path("rules/keep/", our_rules.keep, name="keep-rules"),
    path("how-to-play/", rules.guide, name="match-guide"),
    path("clock/", match_settings.clock, name="clock"),
    path("play-on/", rules.play_on, name="play-on"),
    path("settings/", match_settings.page, name="match-settings"),
    path("seats/", match_settings.seats, name="seats"),
    path("paper/", match_settings.paper, name="paper"),
    path("end/", match_settings.end, name="end-match"),
    path("result/", results.of_match, name="result"),
    path("substitute/", substitutes.page, name="substitute"),
    path("latecomer/", match_settings.latecomer, name="latecomer"),
    path("delete/", match_settings.delete, name="delete-match"),
    path("rematch/", start.rematch, name="rematch"),
    path("swap/", start.swap_partners, name="swap-partners"),
    path("share/", share.page, name="share"),
    path("qr.svg", share.match_code, name="match-code"),
    path("replace-link/", links.replace_match_link, name="replace-match-link"),
    path("export/", exports.match_page, name="match-exports"),
    path("print/", exports.printable, name="print"),
    re_path(EXPORT, exports.match_file, name="match-export"),
]

table_routes = [
    path("", table.page, name="table"),
    path("live", board.table_stream, name="table-live"),
    path("board", board.table_board, name="table-board"),
    path("qr.svg", share.table_code, name="table-code"),
    path("rules/", our_rules.kept, name="rule-sets"),
    path("rules/<int:set_id>/remove/", our_rules.remove, name="remove-rules"),
    path("television/", arriving.send_television, name="send-television"),
    path("new/", start.at_table, name="new-match"),
    path("result/", results.record, name="record-result"),
    path("import/", importing.into_table, name="table-import"),
    path("imports/<int:import_id>/undo/", import_undoing.undo, name="import-undo"),
    path("statistics/", statistics.of_table, name="statistics"),
    path("standings.json", statistics.standings, name="standings"),
    path("events/", set_up.of_table, name="table-events"),
    path("events/new/", set_up.at_table, name="new-table-event"),
    path("events/<int:event_id>/revoke/", set_up.revoke, name="revoke-event"),
    path("recap/", statistics.recap, name="recap"),
    path("seasons/", seasons.listed, name="seasons"),
    path("seasons/new/", seasons.edit, name="new-season"),
    path("seasons/<int:season_id>/", seasons.edit, name="edit-season"),
    path("seasons/<int:season_id>/remove/", seasons.remove, name="remove-season"),
    path("players/<int:player_id>/hide/", table.hide_player, name="hide-player"),
    path("players/<int:player_id>/", statistics.of_player, name="player"),
    path("players/<int:player_id>/edit/", table.edit_player, name="edit-player"),
    path("settings/", table.settings_page, name="table-settings"),
    path("deleted/<int:match_id>/", table.bring_back, name="bring-back"),
    path("links/", links.page, name="links"),
    path("links/kept/", links.owner_link_kept, name="owner-link-kept"),
    re_path(r"^links/(?P<which>table|scorer|owner)/replace/$", links.replace_table_link, name="replace-link"),
    path("devices/<int:grant_id>/", links.name_device, name="name-device"),
    path("devices/<int:grant_id>/withdraw/", links.withdraw, name="withdraw"),
    path("delete/", table.delete, name="delete-table"),
    re_path(EXPORT, exports.table_file, name="table-export"),
]

event_routes = [
    path("", watching.page, name="event"),
    path("live", watching.stream_of(page_board), name="event-live"),
    path("board", watching.polled, {"board_of": page_board}, name="event-board"),
    path("projector/", watching.projector, name="projector"),
    path("projector/live", watching.stream_of(projector_board), name="projector-live"),
    path("projector/board", watching.polled, {"board_of": projector_board}, name="projector-board"),
    path("share/", watching.share, name="event-share"),
    path("qr.svg", watching.code, name="event-code"),
    path("results/", watching.results, name="event-results"),
    re_path(r"^export\.(?P<suffix>json|csv|xlsx)$", event_exports.file, name="event-export"),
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
    path("", start.home, name="home"),
    path("m/<link:link>/", include(match_routes)),
    path("t/<link:link>/", include(table_routes)),
    path("e/<link:link>/", include(event_routes)),
    path("e/<link:link>/desk/", include(desk_routes)),
    path("events/new/", set_up.new, name="new-event"),
    path("card/<link:token>", joining.card, name="card"),
    path("organise/<link:token>", joining.organise, name="organise"),
    path("scoring/", offline.begun, name="begun-offline"),
    path("prices/", offline.preset_prices, name="preset-prices"),
    path("prices/<link:digest>", offline.prices, name="prices"),
    path("offline/keypad/", offline.keypad, name="offline-keypad"),
    path("scoring/<link:handle>", entries.bearings, name="bearings"),
    path("join/<link:token>", links.join, name="join"),
    path("own/<link:token>", links.own, name="own"),
    path("tv", arriving.new_code, name="tv"),
    path("tv/", arriving.new_code, name="tv-with-slash"),
    path("tv/<link:secret>", arriving.code, name="tv-code"),
    path("rules/", our_rules.card, name="our-rules"),
    path("open/", arriving.open_link, name="open-link"),
    path("import/", importing.as_new_table, name="import"),
    path("how-to-play/<slug:game>/", site.guide, name="guide"),
    path("api/openapi.json", description.document, name="api-description"),
    path("api/matches", matches_api.create_match, name="api-matches"),
    path("api/matches/<link:link>", matches_api.read_match, name="api-match"),
    path("api/matches/<link:link>/hands/<int:number>", matches_api.put_hand, name="api-hand"),
    path("api/matches/<link:link>/result", matches_api.result, name="api-result"),
    path("api/events", events_api.create, name="api-events"),
    path("api/events/<link:link>", events_api.read, name="api-event"),
    path("api/events/<link:link>/rounds", events_api.start_round, name="api-rounds"),
    path("api/events/<link:link>/rounds/<int:number>", events_api.take_back_round, name="api-round"),
    path("api/events/<link:link>/entrants", events_api.enter, name="api-entrants"),
    path("api/events/<link:link>/entrants/<path:name>", events_api.withdraw, name="api-entrant"),
    path("progress", progress.of_request, name="progress"),
    path("healthz", site.health, name="health"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("service-worker.js", site.service_worker, name="service-worker"),
    path("offline/", site.offline, name="offline"),
]

handler400 = "scorekeeper.web.errors.bad_request"
handler403 = "scorekeeper.web.errors.forbidden"
handler404 = "scorekeeper.web.errors.not_found"
handler500 = "scorekeeper.web.errors.server_error"
