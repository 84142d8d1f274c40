"""The event's links: printing the cards, sending the projector, replacing one, and deleting the event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.events.opening import open_desk
from scorekeeper.events.views.common import attempt
from scorekeeper.events.writes import founding, links
from scorekeeper.events.writes.cards import note_shown
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.values import whole
from scorekeeper.play.devices import device_of, writer_of
from scorekeeper.play.forms.links import NO_SUCH_CODE, TelevisionForm
from scorekeeper.play.opening import client_of
from scorekeeper.play.views.common import get_or_post, posted, render_form, safe_to_tap_twice
from scorekeeper.play.views.share import Link
from scorekeeper.server.addresses import origin_of
from scorekeeper.server.limits import WRONG_CODES


@never_cache  # Or Back would show a link that has been replaced.
@get_or_post
def cards(request: HttpRequest, link: str) -> HttpResponse:
    event, origin = open_desk(request, link), origin_of(request)
    if request.method == "POST":
        first = event.cards.filter(is_new=True).first()
        attempt(request, event, note_shown)
        return redirect(f"{request.path}#card-{first.card_table}" if first else request.path)
    shown = [(card, Link("card", origin + card.get_absolute_url())) for card in event.cards.all()]
    return render(request, "events/desk/cards.html", {"event": event, "cards": shown})


@never_cache
@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    event, origin = open_desk(request, link), origin_of(request)
    context = {
        "event": event,
        "watch": Link("event", origin + event.get_absolute_url()),
        "organiser": Link("organiser", origin + reverse("organise", args=[event.organiser_token])),
        "card_tables": event.cards.values_list("card_table", flat=True),
    }
    return render(request, "events/desk/links.html", context)


@never_cache
@require_safe
def of_entrants(request: HttpRequest, link: str) -> HttpResponse:
    event, origin = open_desk(request, link), origin_of(request)
    own = [
        (each, Link(f"entrant-{each.pk}", origin + each.get_absolute_url()))
        for each in event.entrants.filter(withdrew=None)
    ]
    return render(request, "events/desk/entrant_links.html", {"event": event, "links": own})


@require_POST
def replace(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    if "entrant" in request.POST:
        entrant_id = whole(request.POST["entrant"], _("The entrant"))
        attempt(
            request,
            event,
            links.replace_entrants_link(entrant_id),
            _("They have a new link. Send it to them."),
        )
        return redirect("desk-entrant-links", link)
    if "card" in request.POST:
        number = whole(request.POST["card"], _("The table"))
        attempt(
            request,
            event,
            links.replace_card(number),
            _("Table %(number)s has a new card. Print it, or show it.") % {"number": number},
        )
        return redirect(reverse("desk-cards", args=[link]) + f"#card-{number}")
    done = _("The organiser’s link is replaced. Only this device is an organiser now.")
    attempt(request, event, links.replace_organisers_link(device_of(request)), done)
    return redirect("desk-links", link)


@get_or_post
def projector(request: HttpRequest, link: str) -> HttpResponse:
    event, form = open_desk(request, link), TelevisionForm(posted(request))
    if form.is_valid():
        WRONG_CODES.check(client_of(request))
        action = links.send_projector(form.cleaned_data["code"], reverse("projector", args=[link]))
        try:
            organise(event, writer_of(request), action)
            messages.success(request, _("That screen is going to the event."))
            return redirect("desk", link)
        except links.NoSuchCode:
            WRONG_CODES.count(client_of(request))
            form.add_error("code", NO_SUCH_CODE)
    context = {"event": event, "form": form, "origin": origin_of(request)}
    return render_form(request, "events/desk/projector.html", context)


@get_or_post
@safe_to_tap_twice(gettext_lazy("That event has been deleted, or its link replaced."))
def delete(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    if request.method == "POST" and attempt(request, event, founding.delete, _("The event is deleted.")):
        return redirect("home")
    return render(request, "events/desk/delete.html", {"event": event})
