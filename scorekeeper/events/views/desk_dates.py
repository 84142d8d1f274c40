"""Moving a league's rounds, or one of its matches."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scorekeeper.events.forms.dates import MatchDateForm, RoundDatesForm
from scorekeeper.events.opening import open_desk
from scorekeeper.events.reads.days import in_words
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.views.common import shown_on
from scorekeeper.events.writes import planning
from scorekeeper.events.writes.transactions import organise
from scorekeeper.play.devices import writer_of
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.tables.refusals import Missing


@never_cache
@get_or_post
def of_rounds(request: HttpRequest, link: str) -> HttpResponse:
    now = current_state(open_desk(request, link))
    form = RoundDatesForm(now, posted(request))
    if form.is_valid():
        with shown_on(form):
            organise(now.event, writer_of(request), planning.move_rounds(form.moved))
            messages.success(request, _("The dates are saved."))
            return redirect("desk", link)
    return render_form(request, "events/desk/dates.html", {"event": now.event, "form": form})


@never_cache
@get_or_post
def of_match(request: HttpRequest, link: str, fixture_id: int) -> HttpResponse:
    now = current_state(open_desk(request, link))
    if (fixture := now.fixtures.get(fixture_id)) is None:
        raise Missing(_("That match is no longer in the draw, so nothing was changed."))
    form, title = MatchDateForm(now.day_of(fixture), posted(request)), now.title_of(fixture)
    if form.is_valid():
        with shown_on(form, "day"):
            organise(
                now.event,
                writer_of(request),
                planning.move_match(fixture_id, day := form.cleaned_data["day"]),
            )
            done = _("%(sides)s is now on %(day)s.") if day else _("%(sides)s is now with its round.")
            messages.success(request, done % {"sides": title, "day": day and in_words(day)})
            return redirect("desk", link)
    return render_form(request, "events/desk/move.html", {"event": now.event, "form": form, "title": title})
