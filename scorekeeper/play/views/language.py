"""A device's own language: the switch, and the sentences that its scripts need."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog, set_language

from scorekeeper.play.views.common import FOR_GOOD, get_or_post
from scorekeeper.server import catalogues, languages


@get_or_post
def choose(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return set_language(request)
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("home")
    return render(request, "play/language.html", {"names": languages.names(), "back": back})


@require_safe
def script_words(request: HttpRequest, language: str, digest: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response = JavaScriptCatalog.as_view()(request)
    if digest == catalogues.digest():  # After an upgrade, a kept page may ask by the old name.
        response["Cache-Control"] = FOR_GOOD
    return response
