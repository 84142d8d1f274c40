"""What a match's or a table's link opens, and what this device may do with it."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.play import signals
from scorekeeper.play.devices import device_of
from scorekeeper.server import languages, limits
from scorekeeper.tables import queries
from scorekeeper.tables.access import Access, Role, Writer, access_to_match, access_to_table
from scorekeeper.tables.models import FormerLink, StoredMatch, Table
from scorekeeper.tables.refusals import Missing, NoRight
from scorekeeper.tables.writes.expiring import note_opened


class DeadLink(Missing):
    pass


class Moved(Exception):
    """A scorer has asked for a page by a link that has been replaced."""

    def __init__(self, request: HttpRequest, old: str, new: str) -> None:
        self.url = request.get_full_path().replace(old, new, 1)


def open_match(request: HttpRequest, link: str, need: Role = Role.VIEWER) -> tuple[StoredMatch, Access]:
    if (stored := queries.match_with("link", link)) is None:
        signals.unknown_link.send(None, link=link)
        former = _former(request, link, match__is_deleted=False)
        if (stored := queries.match_with("id", former.match_id or 0)) is None:
            raise wrong_guess(request, link)
        _lead_on(request, link, stored.link)
    note_opened(stored.table_id, stored.table_opened_on)
    return stored, _match_access(request, stored, need)


def open_by_handle(request: HttpRequest, handle: str) -> tuple[StoredMatch, Access]:
    """For a phone that knows a match only as its storage does. A handle opens nothing by itself."""
    known = StoredMatch.objects.filter(table__grants__device=device_of(request))
    if (stored := known.filter(handle=handle).select_related("table").first()) is None:
        raise NoRight(_("The group has been deleted, or this device has lost the right to keep its score."))
    if stored.is_deleted:
        raise DeadLink(_("That match has been deleted. It can be brought back from the group's settings."))
    note_opened(stored.table_id, stored.table.opened_on)
    return stored, _match_access(request, stored, Role.CARD)


def open_table(
    request: HttpRequest, link: str, need: Role = Role.VIEWER, *, by: str = "link"
) -> tuple[Table, Access]:
    """`by` is the field that holds this kind of link."""
    if (table := Table.objects.filter(**{by: link}).first()) is None:
        if by != "link":
            raise wrong_guess(request, link)
        table = _former(request, link, match=None).table
        _lead_on(request, link, table.link)
    note_opened(table.pk, table.opened_on)
    access = access_to_table(table.pk, Writer(device_of(request)))
    access.require(need)
    return table, access


def client_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _former(request: HttpRequest, link: str, **kind: object) -> FormerLink:
    """Replacing a link shuts out those who only watch. Scorers have their rights by the cookie."""
    own = FormerLink.objects.filter(
        table__grants__device=device_of(request), table__grants__is_withdrawn=False
    )
    if (former := own.filter(link=link, **kind).first()) is None:
        raise wrong_guess(request, link)
    return former


def _lead_on(request: HttpRequest, old: str, new: str) -> None:
    """A write goes ahead where it is, since a redirect would lose what it carries."""
    if request.method in ("GET", "HEAD"):
        raise Moved(request, old, new)


def wrong_guess(request: HttpRequest, link: str) -> DeadLink:
    limits.GUESSING.spend(client_of(request), link)
    return DeadLink(
        _(
            "This link opens nothing. It may be mistyped, replaced or deleted; "
            "ask the scorer for the current one."
        )
    )


def _match_access(request: HttpRequest, stored: StoredMatch, need: Role) -> Access:
    access = access_to_match(stored, Writer(device_of(request)))
    access.require(need)
    languages.say_from_now(stored.record.get("rules", {}).get("trick_word", ""))
    return access
