"""Starting a match: from the home page, at a known table, or as a rematch."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from scorekeeper.formats.names import clean, isolated
from scorekeeper.play import admission, signals
from scorekeeper.play.devices import device_of, introduce, writer_of
from scorekeeper.play.forms.rule_fields import gathered
from scorekeeper.play.forms.set_up import AttendanceForm, SetUpForm
from scorekeeper.play.forms.set_up_draft import Draft, linked, set_aside, settled
from scorekeeper.play.home_lists import home_lists
from scorekeeper.play.opening import client_of, open_match, open_table
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import get_or_post, is_htmx, render_form
from scorekeeper.rules.game import Preset, Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.server import languages, limits
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import RuleSet, StoredMatch
from scorekeeper.tables.reads import attendance, history
from scorekeeper.tables.writes import match_writes, phone_moves, starting, table_settings
from scorekeeper.tables.writes.write_path import write
from scorekeeper.words import Phrase, Words, counted, joined, phrase


@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    introduce(request)
    own = history.tables_of(device_of(request))
    matches = StoredMatch.objects.filter(table__in=own, is_deleted=False, is_refereed=False).order_by(
        "-active_at", "-pk"
    )
    latest = matches.first()
    last = history.last_played(matches).first() or latest
    form = _form(request, last, RuleSet.objects.filter(table__in=own))
    door = admission.Door(request, is_needed=latest is None)
    if form.is_valid():
        limits.CREATING.spend(client_of(request))
        with door.showing_refusals():
            return redirect(_start_from_home(request, form))
    remembered = Remembered.of(request)
    for moved in phone_moves.collect(device_of(request)):
        remembered = remembered.joined_by(Remembered.from_json(moved))
        messages.success(request, gettext("Everything from your old phone is now on this one."))
    lists = home_lists(request, remembered)
    context = {"latest": latest, "tables": lists.own_tables, "lists": lists, "door": door}
    page = _screen(request, "play/home.html", form, **context, **signals.context_for("home", request=request))
    return page if remembered == Remembered() else remembered.kept_by(page)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """With the last that was watched of a table goes the name that was said there."""
    before, link = Remembered.of(request), request.POST.get("link", "")
    for each in home_lists(request, before).listed:
        if link and each.watched_link == link:  # This phone may have no other way back to it.
            words = gettext("Forgotten: %(title)s.") % {"title": each.title}
            again = format_html('{} <a href="{}">{}</a>', words, each.url, gettext("Watch it again"))
            messages.success(request, again)
    remembered = before.without(link)
    left = {each.table_id for each in home_lists(request, remembered).listed}
    return remembered.named_only_at(left).kept_by(redirect("home"))


@get_or_post
def at_table(request: HttpRequest, link: str) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    came_from = clean(request.POST.get("after") or request.GET.get("after", ""))
    after = table.matches.filter(link=came_from, is_deleted=False).first()
    known, evening = attendance.regulars(table), attendance.Attendance(table)
    is_attendance = "others" in request.POST
    who = AttendanceForm(known.usual, evening.here, request.POST if is_attendance else None)
    if who.is_valid():
        table_settings.say_who_is_here(table, writer_of(request), who.names)
        return redirect(request.get_full_path())
    last = after or history.last_played(table.matches.all()).first() or table.current_match()
    form = _form(request, last, table.rule_sets.all(), is_sent=not is_attendance)
    if form.is_valid():
        limits.CREATING.spend(client_of(request))
        return redirect(starting.start(table, writer_of(request), form.match, after))
    if suggestion := evening.suggestion(form.draft.rules) if request.method != "POST" else None:
        form = form.seating(suggestion.players)
    context = {"table": table, "known": known, "after": after, "who": who, "suggestion": suggestion}
    return _screen(request, "play/table/new_match.html", form, **context)


@require_POST
def rematch(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.SCORER)
    limits.CREATING.spend(client_of(request))
    swap = "swap" in request.POST
    started = starting.start_rematch(stored, writer_of(request), swap=swap)
    if swap and started.record["hands"] and started.record["players"] == stored.record["players"]:
        messages.info(request, gettext("The rematch had already begun, so the partners stay as they were."))
    return redirect(started)


@require_POST
def swap_partners(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.SCORER)
    write(stored, writer_of(request), match_writes.swap_partners)
    return redirect(stored)


def _start_from_home(request: HttpRequest, form: SetUpForm) -> StoredMatch:
    writer = writer_of(request)
    table = history.usual_table(writer.device, form.typed_names) if "usual_table" in request.POST else None
    if table is None:
        admission.check_device(request)
        admission.check_room()
        return starting.start_at_new_table(writer, form.match, time_zone=form.time_zone)
    if not table.grants.filter(device=writer.device, is_owner=True).exists():
        words = gettext("This match joins the history of %(group)s.")
        messages.info(request, words % {"group": isolated(table.name)})
    return starting.start(table, writer, form.match)


def _form(
    request: HttpRequest, last: StoredMatch | None, rule_sets: QuerySet[RuleSet], *, is_sent: bool = True
) -> SetUpForm:
    kept = list(rule_sets.order_by("pk"))
    if request.method == "POST" and is_sent:
        is_final = not (is_htmx(request) or "redraw" in request.POST)
        data = gathered(request.POST)
        chosen = [each for each in kept if str(each.pk) == data.get("kept") != data.get("kept_shown")]
        draft = Draft.of(chosen[0].rules) if chosen else settled(data, is_final=is_final)
        form = SetUpForm(draft, data, is_final=is_final)
    elif last and "game" not in request.GET:
        form = SetUpForm(Draft.of(last.rules_for_next_match()), {})
    else:
        form = SetUpForm(linked(gathered(request.GET)), {})
    form.offer_rule_sets(kept)
    if form.notes and form.is_valid():  # It will not be drawn again, so the match's page says it.
        with languages.saying(form.draft.rules.trick_word):
            messages.info(request, " ".join(map(str, form.notes)))
    return form


def _screen(request: HttpRequest, template: str, form: SetUpForm, **context: object) -> HttpResponse:
    games = {key: _card(game.of(4), game.presets[0]) for key, game in GAMES.items()}
    for draft in [set_aside(form.draft.aside), form.draft] if form.draft.aside else [form.draft]:
        games[draft.rules.game] = _card(draft.rules, draft.preset)
    with languages.saying(form.draft.rules.trick_word):
        return render_form(
            request, template, {"form": form, "games": games, "write_id": tokens.new_link(), **context}
        )


def _card(rules: Rules, preset: Preset) -> tuple[Words, Phrase]:
    """A game's name, and what it stands for just now, as in "two pairs, to 500"."""
    who: Words
    if preset.is_own_game:
        who = preset.name
    elif not rules.has_partners:
        who = phrase("no partners")
    else:
        who = phrase("two pairs") if rules.players == 4 else phrase("three pairs")
    if rules.target:
        length = phrase("to %(target)s", target=rules.target)
    elif rules.last_hand:
        length = counted("%(count)s hand", "%(count)s hands", rules.last_hand)
    else:
        length = phrase("no target")
    return rules.name, joined([who, length])
