"""The pages and files that belong to no table."""

import re

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.play import admission, guides
from scorekeeper.play.forms.rule_fields import gathered
from scorekeeper.play.forms.set_up_draft import linked
from scorekeeper.play.views.common import get_or_post, render_form
from scorekeeper.rules.games import GAMES
from scorekeeper.server import assets, jobs, languages
from scorekeeper.tables.models import Table
from scorekeeper.tables.writes import expiring

OWN_PAGE = re.compile(r"(/[\w-]{1,64}){1,6}/?", re.ASCII)


@require_safe
def guide(request: HttpRequest, game: str) -> HttpResponse:
    if game not in guides.NAMED:
        raise Http404
    is_general = not (request.GET and game in GAMES)
    draft = guides.NAMED[game] if is_general else linked({**gathered(request.GET), "game": game})
    context = guides.context_for(draft.rules) | {
        "query": draft.query,
        "is_general": is_general,
        "is_from_set_up": "set-up" in request.GET,
    }
    if draft.preset.is_own_game:  # House rules do not rename the link that was followed.
        context["preset"] = draft.preset
    elif is_general:
        context["variants"] = guides.variants_of(GAMES[game])
    context["other_games"] = guides.games_besides(draft.preset)
    with languages.saying(draft.rules.trick_word):
        return render(request, "play/guide/page.html", context)


@get_or_post
def about(request: HttpRequest) -> HttpResponse:
    door = admission.Door(request)
    if request.method == "POST":
        with door.showing_refusals():
            admission.check_device(request)
            messages.success(request, _("This device can now start groups and events here."))
            return redirect("home")
    context = {
        "door": door,
        "is_translated": languages.current() != languages.ENGLISH,
        "contact": settings.CONTACT,
        "backups": settings.KEEP_BACKUPS,
        "unopened": expiring.UNOPENED.days,
    }
    return render_form(request, "play/about.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Table.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": "Scorekeeper",
        # An icon opens the page that it was made from.
        "start_url": start if OWN_PAGE.fullmatch(start := request.GET.get("start", "")) else reverse("home"),
        "scope": reverse("home"),
        # A standalone app has no Back button. iOS 26 opens one all the same: see static/js/downloads.js.
        "display": "minimal-ui",
        "background_color": "#0d1b15",
        "theme_color": "#15503a",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to cover every page. Its text changes with each build, which renews it."""
    context = {"build": assets.build(), "assets": assets.urls()}
    return render(request, "service-worker.js", context, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "play/offline.html")


@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    """Empty if there is none to that path."""
    return JsonResponse(jobs.progress_of(jobs.name_of(request.COOKIES, request.GET.get("of", ""))))
