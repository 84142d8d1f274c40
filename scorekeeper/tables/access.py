"""Who is asking, and what they may do at a table or with one of its matches."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from enum import IntEnum

from django.db.models import Q

from scorekeeper.tables import queries, tokens
from scorekeeper.tables.models import Grant, StoredMatch, Table
from scorekeeper.tables.referee import Referee, referee_of
from scorekeeper.tables.refusals import NoRight
from scorekeeper.words import Phrase, phrase

LONGEST_ID = 64

SCAN_THE_CARD = phrase("To score this match, scan the card on its table.")
USE_YOUR_LINK = phrase("To score this match, open the link that the organiser sent you.")
ONLY_THE_ORGANISER = phrase("Only the organiser can do that.")


class Role(IntEnum):
    """Each may do all that the ones before it may. An event gives the second and third, for its matches."""

    VIEWER = 0
    CARD = 1  # Plays in the match, and has scanned its table's card or opened an entrant's link.
    ORGANISER = 2
    SCORER = 3
    OWNER = 4


@dataclass(frozen=True)
class Writer:
    """A device by the digest of its cookie, or a script by its token."""

    device: str = ""
    token: str = ""
    write_id: str = field(default_factory=tokens.new_link)
    device_label: str = ""
    waited: timedelta = timedelta(0)  # Between being tapped and being sent.


def write_id_from(given: str) -> str:
    """The client's own id for a write, in a form that the log can hold."""
    if not given:
        return tokens.new_link()
    return given if re.fullmatch(r"[\w-]{1,64}", given, re.ASCII) else tokens.digest(given)


@dataclass(frozen=True)
class Access:
    role: Role
    grant: Grant | None
    referee: Referee | None

    @property
    def is_scorer(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_organiser(self) -> bool:
        return bool(self.referee and self.referee.role == Role.ORGANISER)

    @property
    def has_keypad(self) -> bool:
        return self.role >= Role.CARD

    @property
    def may_overrule(self) -> bool:
        """By changing a match's rules, result or clock, or the order of its hands."""
        return self.role >= Role.ORGANISER

    @property
    def role_for_a_result(self) -> Role:
        return Role.CARD if self.referee and self.referee.takes_totals else Role.ORGANISER

    @property
    def grant_id(self) -> int | None:
        return self.grant.pk if self.grant else None

    def require(self, need: Role) -> None:
        if self.role < need:
            raise NoRight(self._why_not(need))

    def _why_not(self, need: Role) -> Phrase:
        if self.is_scorer:
            return phrase("Only the group's owner can do that.")
        if self.referee:
            to_score = USE_YOUR_LINK if self.referee.takes_totals else SCAN_THE_CARD
            reasons = {Role.CARD: to_score, Role.ORGANISER: ONLY_THE_ORGANISER}
            return reasons.get(need, phrase("That cannot be done from an event's links."))
        if self.grant:
            return phrase("The group's owner has withdrawn this device from keeping score.")
        return phrase(
            "This device is only watching. To keep score, ask a scorer for the scorer link, under Share."
        )


def tables_opened_by(token: str) -> Q:
    return Q(scorer_token=token) | Q(owner_token=token)


def access_to_match(stored: StoredMatch, writer: Writer) -> Access:
    return access_to_table(stored.table_id, writer, referee_of(stored, writer))


def access_to_table(table_id: int, writer: Writer, referee: Referee | None = None) -> Access:
    grant, role = queries.grant_of(writer.device, table_id), referee.role if referee else Role.VIEWER
    if grant and not grant.is_withdrawn:
        role = Role.OWNER if grant.is_owner else Role.SCORER
    elif writer.token and Table.objects.filter(tables_opened_by(writer.token), pk=table_id).exists():
        role = Role.SCORER
    elif writer.token and not role:
        raise NoRight(phrase("That token does not keep score for this group."))
    return Access(role, grant, referee)
