from django.urls import include, path

from scorekeeper.statistics import views

table_routes = [
    path("statistics/", views.of_table, name="statistics"),
    path("standings.json", views.standings, name="standings"),
    path("recap/", views.recap, name="recap"),
    path("seasons/", views.seasons, name="seasons"),
    path("seasons/new/", views.edit_season, name="new-season"),
    path("seasons/<int:season_id>/", views.edit_season, name="edit-season"),
    path("seasons/<int:season_id>/remove/", views.remove_season, name="remove-season"),
    path("players/<int:player_id>/", views.of_player, name="player"),
]

urlpatterns = [
    path("t/<link:link>/", include(table_routes)),
    path("m/<link:link>/ratings/", views.of_match, name="rating-moves"),
]
