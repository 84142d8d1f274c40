from django.urls import include, path

from tests.live import probe

urlpatterns = [
    path("t/<link>/probe/export.csv", probe.endless_export),
    path("t/<link>/probe/import", probe.endless_import),
    path("", include("scorekeeper.urls")),
]
