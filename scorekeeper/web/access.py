"""Every view begins here: what does this link open, and what may this device do with it?"""

from dataclasses import dataclass
from enum import IntEnum

from django.http import HttpRequest

from scorekeeper import limits
from scorekeeper.events.models import FormerFixture
from scorekeeper.events.parts import ONLY_THE_ORGANISER, SCAN_AGAIN, SCAN_THE_CARD, Part, Place, place_of
from scorekeeper.tables import hot_queries
from scorekeeper.tables.models import FormerLink, Grant, StoredMatch, Table
from scorekeeper.tables.refusals import Missing, NoRight
from scorekeeper.web.devices import device_of

NO_SUCH_LINK = (
    "This link opens nothing. It may be mistyped, replaced or deleted; ask the table for the current one."
)


class DeadLink(Missing):
    pass


class Moved(Exception):
    """A scorer has asked for a page by a link that has been replaced."""

    def __init__(self, request: HttpRequest, old: str, new: str) -> None:
        self.url = request.get_full_path().replace(old, new, 1)


class Role(IntEnum):
    VIEWER = 0
    SCORER = 1
    OWNER = 2


@dataclass(frozen=True)
class Access:
    grant: Grant | None
    place: Place | None = None  # In the event that drew this match, if one did.

    @property
    def part(self) -> Part | None:
        return self.place.part if self.place else None

    @property
    def role(self) -> Role:
        if self.grant is None or self.grant.is_withdrawn:
            return Role.VIEWER
        return Role.OWNER if self.grant.is_owner else Role.SCORER

    @property
    def is_scorer(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_organiser(self) -> bool:
        return self.part == Part.ORGANISER

    @property
    def has_keypad(self) -> bool:
        return self.may(Role.SCORER, Part.CARD)

    @property
    def may_overrule(self) -> bool:
        """By changing a match's rules, result or clock, or the order of its hands."""
        return self.may(Role.SCORER, Part.ORGANISER)

    @property
    def grant_id(self) -> int | None:
        return self.grant.pk if self.grant else None

    def may(self, role: Role, or_part: Part | None = None) -> bool:
        """A part in an event opens only the routes that name it."""
        return self.role >= role or bool(or_part and self.part and self.part >= or_part)

    def require(self, role: Role, or_part: Part | None = None) -> None:
        if self.may(role, or_part):
            return
        if self.is_scorer:
            raise NoRight("Only the table's owner can do that.")
        if self.part is not None:
            if or_part == Part.CARD:
                raise NoRight(SCAN_THE_CARD)
            raise NoRight(ONLY_THE_ORGANISER if or_part else "That cannot be done from an event's links.")
        if self.grant:
            raise NoRight("The table's owner has withdrawn this device from keeping score.")
        raise NoRight(
            "This device is only watching. To keep score, ask a scorer for the scorer link, under Share."
        )


def open_match(
    request: HttpRequest, link: str, need: Role = Role.VIEWER, or_part: Part | None = None
) -> tuple[StoredMatch, Access]:
    device = device_of(request)
    stored, grant = hot_queries.match_and_grant("link", link, device)
    if stored is None:
        # No guess, or a hall that shares one address would be shut out by taking a round back.
        if FormerFixture.objects.filter(link=link).exists() and not FormerLink.objects.filter(link=link):
            raise DeadLink(SCAN_AGAIN)
        former = _former(request, link, match__is_deleted=False)
        stored, grant = hot_queries.match_and_grant("id", former.match_id or 0, device)
        if stored is None:
            raise wrong_guess(request, link)
        _lead_on(request, link, stored.link)
    return stored, _match_access(request, stored, grant, need, or_part)


def open_by_handle(request: HttpRequest, handle: str) -> tuple[StoredMatch, Access]:
    """For a phone that knows a match only as its storage does. A handle opens nothing by itself."""
    known = StoredMatch.objects.filter(table__grants__device=device_of(request))
    if (stored := known.filter(handle=handle).select_related("table").first()) is None:
        raise NoRight("The table has been deleted, or this device has lost the right to keep its score.")
    if stored.is_deleted:
        raise DeadLink("That match has been deleted. It can be brought back from the table's settings.")
    return stored, _match_access(request, stored, _grant(request, stored.table_id), Role.SCORER, Part.CARD)


def open_table(
    request: HttpRequest, link: str, need: Role = Role.VIEWER, *, by: str = "link"
) -> tuple[Table, Access]:
    """`by` is the field that holds this kind of link."""
    if (table := Table.objects.filter(**{by: link}).first()) is None:
        if by != "link":
            raise wrong_guess(request, link)
        table = _former(request, link, match=None).table
        _lead_on(request, link, table.link)
    access = Access(_grant(request, table.pk))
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
    return DeadLink(NO_SUCH_LINK)


def _match_access(
    request: HttpRequest, stored: StoredMatch, grant: Grant | None, need: Role, or_part: Part | None
) -> Access:
    place = place_of(stored.pk, device=device_of(request)) if stored.is_refereed else None
    access = Access(grant, place)
    access.require(need, or_part)
    return access


def _grant(request: HttpRequest, table_id: int) -> Grant | None:
    return hot_queries.grant_of(device, table_id) if (device := device_of(request)) else None
