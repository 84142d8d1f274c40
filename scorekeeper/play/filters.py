"""Template filters for scores and names, and the address of a list's next page."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.template import Context, Library
from django.template.defaultfilters import stringfilter
from django.utils.dateformat import format as format_date
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from scorekeeper import words
from scorekeeper.formats.names import Parted, isolated
from scorekeeper.formats.text import standings
from scorekeeper.server import assets, languages
from scorekeeper.tables.models import UNDATED, StoredMatch
from scorekeeper.words import phrase_in

register = Library()
register.filter("figure", words.figure)
register.filter("signed", words.signed)
register.filter("ordinal", words.ordinal)
register.filter("isolated", stringfilter(isolated))
register.simple_tag(assets.bundled)
register.simple_tag(assets.script_words)
register.simple_tag(languages.current, name="language_code")

# Django's date formats, which each language may reorder.
DATES = {
    "day": phrase_in("date format", "j M"),
    "date": phrase_in("date format", "j M Y"),
    "full date": phrase_in("date format", "l j F Y"),
    "weekday": phrase_in("date format", "D j M"),
    "weekday date": phrase_in("date format", "D j M Y"),
    "day time": phrase_in("date format", "j M, H:i"),
    "date time": phrase_in("date format", "j M Y, H:i"),
    "weekday time": phrase_in("date format", "D j M, H:i"),
    "weekday date time": phrase_in("date format", "D j M Y, H:i"),
}


@register.filter
def written(moment: date | None, form: str = "date") -> str:
    return format_date(moment, str(DATES[form])) if moment else ""


@register.simple_tag
def other_language() -> tuple[str, str] | None:
    """One that a reader who is lost in this one may know: English, or from English the first other."""
    return next((each for each in languages.names().items() if each[0] != languages.current()), None)


@register.simple_tag(takes_context=True)
def turn_to(context: Context, number: int, parameter: str) -> str:
    """Django's `querystring` tag cannot take a parameter's name from a variable."""
    query = context["request"].GET.copy()
    query[parameter] = number
    return f"?{query.urlencode()}"


@register.filter
def score_line(summary: dict[str, Any]) -> str:
    return standings(map(isolated, summary["sides"]), summary["totals"], places=summary["places"])


@register.filter
def names(players: Iterable[str], joint: str = " & ") -> str:
    return joint.join(map(isolated, players))


@register.filter
def some_names(players: Sequence[str], most: int = 4) -> words.Words:
    """The rest are counted."""
    return words.some_of(list(map(isolated, players)), most)


@register.filter
def played_on(stored: StoredMatch, zone: tzinfo) -> str:
    """A result is recorded by its day, so its time would mean nothing."""
    if not stored.is_dated:
        return _("No date")
    has_time = not stored.summary.get("is_result")
    return written(stored.played_at.astimezone(zone), "weekday date time" if has_time else "weekday date")


@register.filter
def day_of(moment: datetime, zone: tzinfo) -> str:
    return _("No date") if moment == UNDATED else written(moment.astimezone(zone))


@register.filter
def in_parts(name: Parted) -> str:
    if not name.mark:
        return name.head
    return format_html('<span class="parted"><span>{}</span><span>{}</span><span>{}</span></span>', *name)


@register.filter
def with_blank_rows(rows: list[Any], fewest: int) -> list[Any]:
    """There is always one more to fill in."""
    return [*rows, *[()] * max(1, fewest - len(rows))]


@register.filter
def per(amount: int, among: int) -> str:
    return number_format(_divided(amount, among, places=1)) if among else "–"


@register.filter
def signed_per(amount: int, among: int) -> str:
    if not among:
        return "–"
    mean = _divided(amount, among, places=1)
    return ("−" if mean < 0 else "+") + number_format(abs(mean))


@register.filter
def percent_of(amount: int, among: int) -> str:
    return _("%(share)s%%") % {"share": _divided(100 * amount, among, places=0)} if among else "–"


def _divided(amount: int, among: int, *, places: int) -> Decimal:
    """Halves round up, as they do on paper."""
    return (Decimal(amount) / among).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
