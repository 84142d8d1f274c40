"""What a phone takes with it to play with no server, and how it reports a match that it began so."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.formats import values
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.reader import MOST_SEATS, read_hand, read_match, time_zones
from scorekeeper.play import admission
from scorekeeper.play.boards import price_lists
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.devices import writer_of_entry
from scorekeeper.play.opening import client_of, open_by_handle
from scorekeeper.play.views.common import FOR_GOOD, get_or_post
from scorekeeper.rules.match import Match
from scorekeeper.rules.spades.game import Spades
from scorekeeper.server import limits
from scorekeeper.tables.access import LONGEST_ID, Writer
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.reads import history
from scorekeeper.tables.refusals import NoRight, Refusal
from scorekeeper.tables.writes import catching_up, starting
from scorekeeper.tables.writes.write_path import now_to_the_second

NO_LINK = "0"


@require_safe
def prices(request: HttpRequest, digest: str) -> HttpResponse:
    players = min(values.whole(request.GET.get("players", 4), '"players"'), MOST_SEATS + 1)
    asked = values.fields(
        decode(request.GET.get("match", '{"game": "spades"}').encode()), "It", {"game", "rules"}
    )
    found = price_lists.price_list(read_match({**asked, "players": list(range(players))}).rules)
    # After an upgrade, an open page may ask by the old name.
    headers = {"Cache-Control": FOR_GOOD} if digest == found.digest else {}
    return HttpResponse(found.text, content_type="application/json", headers=headers)


@require_safe
def preset_prices(request: HttpRequest) -> HttpResponse:
    return HttpResponse(price_lists.of_every_preset(), content_type="application/json")


@require_safe
def keypad(request: HttpRequest) -> HttpResponse:
    """A scorer's page that belongs to no match. Its script fills it from the phone's own storage."""
    rules = Spades.of(4)
    nobodys = starting.unsaved(Match(rules, ("1", "2", "3", "4")))
    nobodys.link = NO_LINK
    context = {
        "link": NO_LINK,
        "table": {"link": NO_LINK},
        "board": board_of(nobodys),
        "rules": rules,
        "undoable": [],
        "place": 1,
        "start_url": reverse("home"),
        "is_shell": True,
    }
    return render(request, "play/match/score.html", context)


@get_or_post
def begun(request: HttpRequest) -> HttpResponse:
    """Phones keep these across upgrades, so the body's fields keep their meaning for good."""
    if request.method != "POST":
        return JsonResponse({"csrf": get_token(request)})
    body = values.fields(decode(request.body), "A start", {"id", "waited", "match", "after", "first", "zone"})
    writer = writer_of_entry(request, body)
    if not writer.device:
        raise NoRight(_("This browser has lost its cookie. Open the home page, and it will be sent."))
    limits.CREATING.spend(client_of(request))
    match = replace(read_match(body.get("match")), started_at=now_to_the_second() - writer.waited)
    if after := values.text(body.get("after"), '"after"', LONGEST_ID):
        first = read_hand(body.get("first") or {}, match.rules, match.players)
        stored = catching_up.start_rematch(open_by_handle(request, after)[0], writer, match, first)
    else:
        zone = time_zones().get(values.text(body.get("zone"), '"zone"', LONGEST_ID).lower(), "")
        stored = _start_as_from_home(request, writer, match, zone)
    return JsonResponse({"handle": stored.handle, "url": stored.get_absolute_url()})


def _start_as_from_home(request: HttpRequest, writer: Writer, match: Match, zone: str) -> StoredMatch:
    if table := history.usual_table(writer.device, match.players):
        return starting.start(table, writer, match)
    if not admission.is_invited(request):
        # Not NoRight, which stops the keypad. The phone plays on, and sends the match once it may.
        raise Refusal(
            _(
                "New groups here are by invitation. On the home page, open More, then About this site. "
                "Give the phrase there, and this match will be sent."
            )
        )
    admission.check_room()
    return starting.start_at_new_table(writer, match, time_zone=zone)
