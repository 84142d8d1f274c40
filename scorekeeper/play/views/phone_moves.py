"""Moving to a new phone: the old one shows a code, the new one asks by it, and the old one approves."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scorekeeper.play.devices import device_of, introduce, writer_of
from scorekeeper.play.forms.links import MoveForm
from scorekeeper.play.opening import client_of
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import get_or_post, render_form
from scorekeeper.play.views.share import Link
from scorekeeper.server.addresses import origin_of
from scorekeeper.server.limits import NEW_CODES, WRONG_CODES
from scorekeeper.tables.models import PhoneMove
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes import phone_moves


@never_cache
@get_or_post
def begin(request: HttpRequest) -> HttpResponse:
    introduce(request)
    if "offer" in request.POST:
        NEW_CODES.spend(client_of(request))
        return redirect("move-code", phone_moves.offer(device_of(request)).code.lower())
    form = MoveForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _ask(request, _open(request, form.cleaned_data["code"]))
        except Missing as refusal:
            form.add_error("code", str(refusal))
    return render_form(request, "play/move/begin.html", {"form": form})


@never_cache
@get_or_post
def by_code(request: HttpRequest, code: str) -> HttpResponse:
    """A GET asks for nothing, since a camera's preview fetches the link too."""
    introduce(request)
    if "cancel" in request.POST:
        for move in phone_moves.unexpired().filter(code=code.upper(), old_device=device_of(request)):
            phone_moves.cancel(move)
        messages.success(request, _("That code no longer works."))
        return redirect("home")
    move = _open(request, code.upper())
    is_old = move.old_device == device_of(request)
    step = "done" if move.remembered else "asked" if move.new_device else "offered"
    if "step" in request.GET:
        return HttpResponse(step, content_type="text/plain")
    if is_old and "approve" in request.POST:
        phone_moves.approve(move, writer_of(request), Remembered.of(request).as_json())
        messages.success(request, _("Everything has moved to your new phone."))
        return Remembered().kept_by(redirect("home"))
    if step == "done":
        return redirect("home")
    if request.method == "POST":
        return _ask(request, move)
    context = {"move": move, "step": step, "link": Link("move", origin_of(request) + request.path)}
    return render(request, f"play/move/{'old' if is_old else 'new'}.html", context)


def _open(request: HttpRequest, code: str) -> PhoneMove:
    WRONG_CODES.check(client_of(request))
    if (move := phone_moves.unexpired().filter(code=code).first()) is None:
        WRONG_CODES.count(client_of(request), code)
        raise Missing(phone_moves.EXPIRED)
    if move.new_device and device_of(request) not in (move.old_device, move.new_device):
        raise Missing(
            _("Another phone has already used that code. If it was not yours, tap No on the old phone.")
        )
    return move


def _ask(request: HttpRequest, move: PhoneMove) -> HttpResponse:
    if move.old_device != device_of(request):
        phone_moves.ask_for(move, writer_of(request))
    return redirect("move-code", move.code.lower())
