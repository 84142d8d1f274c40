from django.urls import path

from scorekeeper.imports import api, views

urlpatterns = [
    path("import/", views.as_new_table, name="import"),
    path("t/<link:link>/import/", views.into_table, name="table-import"),
    path("t/<link:link>/imports/<int:import_id>/undo/", views.undo, name="import-undo"),
    path("api/events", api.create_event, name="api-events"),
]
