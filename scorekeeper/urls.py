from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from scorekeeper.openapi.routes import document
from scorekeeper.tables import tokens


class LinkConverter(StringConverter):
    regex = tokens.PATTERN


register_converter(LinkConverter, "link")

urlpatterns = [
    path("", include("scorekeeper.play.urls")),
    path("", include("scorekeeper.events.urls")),
    path("", include("scorekeeper.statistics.urls")),
    path("", include("scorekeeper.imports.urls")),
    path("api/openapi.json", document, name="api-description"),
]

handler400 = "scorekeeper.play.errors.bad_request"
handler403 = "scorekeeper.play.errors.forbidden"
handler404 = "scorekeeper.play.errors.not_found"
handler500 = "scorekeeper.play.errors.server_error"
