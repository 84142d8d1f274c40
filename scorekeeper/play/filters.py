"""Template filters for scores and names, and the address of a list's next page."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.template import Context, Library
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from scorekeeper.formats.names import Parted, isolated
from scorekeeper.formats.text import standings
from scorekeeper.rules import words
from scorekeeper.rules.game import Rules
from scorekeeper.server import assets
from scorekeeper.tables.models import UNDATED, StoredMatch

register = Library()
register.filter("figure", words.figure)
register.filter("signed", words.signed)
register.filter("ordinal", words.ordinal)
register.filter("counted", words.count)
register.filter("isolated", isolated)
register.simple_tag(assets.bundled)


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
def some_names(players: Sequence[str], most: int = 4) -> str:
    """The rest are counted."""
    return words.some_of(list(map(isolated, players)), most)


@register.filter
def played_on(stored: StoredMatch, zone: tzinfo) -> str:
    """A result is recorded by its day, so its time would mean nothing."""
    if not stored.is_dated:
        return "No date"
    has_time = not stored.summary.get("is_result")
    return format_date(stored.played_at.astimezone(zone), "D j M Y, H:i" if has_time else "D j M Y")


@register.filter
def day_of(moment: datetime, zone: tzinfo) -> str:
    return "No date" if moment == UNDATED else format_date(moment.astimezone(zone), "j M Y")


@register.filter
def in_parts(name: Parted) -> str:
    if not name.mark:
        return name.head
    return format_html('<span class="parted"><span>{}</span><span>{}</span><span>{}</span></span>', *name)


@register.filter
def with_blank_rows(rows: list[Any], fewest: int) -> list[Any]:
    """There is always one more to fill in."""
    return [*rows, *[()] * max(1, fewest - len(rows))]


@register.filter(is_safe=True)
def worded_for(text: str, rules: Rules | None) -> str:
    return rules.worded(text) if rules else text


@register.filter
def per(amount: int, among: int) -> str:
    return str(_divided(amount, among, places=1)) if among else "–"


@register.filter
def signed_per(amount: int, among: int) -> str:
    return f"{_divided(amount, among, places=1):+z}".replace("-", "−") if among else "–"


@register.filter
def percent_of(amount: int, among: int) -> str:
    return f"{_divided(100 * amount, among, places=0)}%" if among else "–"


def _divided(amount: int, among: int, *, places: int) -> Decimal:
    """Halves round up, as they do on paper."""
    return (Decimal(amount) / among).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
