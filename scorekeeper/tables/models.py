from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from scorekeeper.formats.names import LONGEST_NAME, LONGEST_TITLE, alphabetical, for_display
from scorekeeper.formats.reader import LONGEST_KEY, read_match
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.tables.log_lines import in_english, unpacked
from scorekeeper.tables.summary_words import headline_in, verdict_in
from scorekeeper.tables.tight_json import TightJson
from scorekeeper.tables.tokens import digest, new_link, new_token

# Where a result with no date stands in the history: before any date that a match can have.
UNDATED = datetime(1900, 1, 2, tzinfo=UTC)
SAME_SITTING = timedelta(hours=12)
BY_IMPORT = "import:"  # No client's own id for a write has a colon.


class LivingTables(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(is_deleted=False)


class Table(models.Model):
    """The group that plays together."""

    name = models.CharField(max_length=LONGEST_TITLE)
    time_zone = models.CharField(max_length=64, default="UTC")
    link = models.CharField(max_length=64, unique=True, default=new_link)
    scorer_token = models.CharField(max_length=64, unique=True, default=new_token)
    owner_token = models.CharField(max_length=64, unique=True, default=new_token)
    owner_was_prompted = models.BooleanField(default=False)
    # Raised first by every write: that queues a table's writers, and shows other processes the change.
    revision = models.PositiveBigIntegerField(default=0)
    # Raised by every write except play itself. It tells open pages of what their board does not show.
    news = models.PositiveBigIntegerField(default=0)
    # Who was last said to be here, and when. Some of them may not have played yet.
    attendees = models.JSONField(default=list)
    attendees_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    opened_on = models.DateField(default=timezone.localdate)  # In UTC.
    may_expire = models.BooleanField(default=True)  # Until it is found to hold something: see `expiring.py`.
    is_deleted = models.BooleanField(default=False)  # It opens nothing, and its rows are being removed.

    objects = LivingTables()
    every = models.Manager["Table"]()

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_deleted=True), name="deleted_tables"),
            models.Index(fields=["opened_on"], condition=models.Q(may_expire=True), name="expiring_tables"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.link])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def current_match(self) -> "StoredMatch | None":
        """Never an event's, of which there are many at once."""
        return self.matches.filter(is_deleted=False, is_refereed=False).order_by("-active_at", "-pk").first()

    def current_url(self) -> str:
        return (self.current_match() or self).get_absolute_url()


def device_name(label: str) -> str:
    return label or gettext("Unknown device")


class Grant(models.Model):
    """One device's right to keep a table's score."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="grants")
    # A digest of the cookie, so the database cannot stand in for it.
    device = models.CharField(max_length=64)
    label = models.CharField(max_length=LONGEST_TITLE)
    is_named = models.BooleanField(default=False)  # By a person. Until then the label says what device it is.
    is_owner = models.BooleanField(default=False)
    # An event's card or organiser's link makes a grant that is withdrawn from the start. It opens
    # nothing, and lets the log say which changes that device can undo.
    is_withdrawn = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "table"], name="one_grant_for_a_device")]

    def __str__(self) -> str:
        return self.label

    @property
    def name(self) -> str:
        return device_name(self.label)


class PlayerQuerySet(models.QuerySet["Player"]):
    def present(self) -> Self:
        """Leaves out those who are kept only in case a deleted match is brought back."""
        # Not joins: while PostgreSQL's statistics say that the tables are empty, it takes minutes over those.
        is_deleted = StoredMatch.objects.filter(pk=models.OuterRef("match_id")).values("is_deleted")
        seats = Seat.objects.filter(player=models.OuterRef("pk")).alias(
            is_deleted=models.Subquery(is_deleted)
        )
        a_seat = seats.filter(is_deleted=False).values("pk")[:1]
        return self.alias(a_seat=models.Subquery(a_seat)).filter(a_seat__isnull=False)

    def by_name(self) -> list["Player"]:
        return sorted(self, key=lambda player: alphabetical(player.name))


class Player(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="players", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    folded_name = models.TextField()
    former_names = models.JSONField(default=list)  # Folded. A spreadsheet may go on using one.
    is_hidden = models.BooleanField(default=False)  # Has left the group. Their matches still count.

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "folded_name"], name="one_player_to_a_name")]

    def __str__(self) -> str:
        return self.name


def people_in(players: Iterable[str], substitutes: Iterable[Mapping[str, Any]]) -> tuple[str, ...]:
    """From those two fields of a record."""
    return tuple(dict.fromkeys((*players, *(each["player"] for each in substitutes))))


class StoredMatch(models.Model):
    """A match in one row, so that a single read is always a consistent one."""

    class NextMatchState(models.TextChoices):
        """Where this match's link leads once the table has moved on."""

        NOWHERE = "nowhere"
        READY = "ready"  # To `next_match`, in which nothing has been entered yet.
        BEGUN = "begun"
        NEVER = "never"  # The first release promised that a match's link opens that match alone.

    table = models.ForeignKey(Table, models.CASCADE, related_name="matches", db_index=False)
    link = models.CharField(max_length=64, unique=True, default=new_link)
    # Names the match in a phone's storage. The link would not do, since it can be replaced.
    handle = models.CharField(max_length=16, db_index=True)
    record = models.JSONField(encoder=TightJson)  # What was said at the table, as a match of the match file.
    version = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(default=timezone.now)  # The statistics go by it.
    active_at = models.DateTimeField(default=timezone.now)  # Last played; a correction is not play.
    is_deleted = models.BooleanField(default=False)
    corrected_keys = models.JSONField(default=list)
    deleted_keys = models.JSONField(default=list)
    rematch_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rematches")
    next_match = models.ForeignKey("self", models.SET_NULL, null=True, related_name="previous_matches")
    next_match_state = models.CharField(max_length=10, choices=NextMatchState, default=NextMatchState.NOWHERE)
    usual_rules = models.JSONField(default=dict)  # What each rule was, that was changed to play on.
    clock = models.JSONField(default=list)  # A `Clock`, once there has been an entry.
    is_date_typed = models.BooleanField(default=False)  # See `typed_dates.py`.
    is_refereed = models.BooleanField(default=False)  # Drawn by an event: see `referee.py`.
    title_line = models.TextField(default="")  # The `Line` of a title that an event gave it.
    came_with = models.ForeignKey("imports.Import", models.SET_NULL, null=True, related_name="matches")

    # Derived from the record, for lists and statistics. `rescore` rebuilds them.
    key = models.CharField(max_length=LONGEST_KEY)
    game = models.CharField(max_length=20)
    status = models.CharField(max_length=20)
    played_at = models.DateTimeField(default=timezone.now)
    summary = models.JSONField(encoder=TightJson)

    # Only on a match that came from `queries`.
    table_revision: int
    table_news: int
    table_opened_on: date | str  # SQLite gives text.

    class Meta:
        db_table = "tables_match"
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_match_to_a_key")]
        indexes = [
            models.Index(fields=["table", "played_at", "id", "is_deleted"], name="history"),
            models.Index(fields=["table", "active_at", "id"], name="current_match"),
        ]

    def __str__(self) -> str:
        return self.headline

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.link])

    @property
    def stamp(self) -> str:
        """Names this state of the match. A version alone would not: a restore turns versions back."""
        return f"{self.version}-{self.changed_at.timestamp():.6f}"

    @property
    def title(self) -> str:
        """One that an event gave it is in the reader's language, until somebody changes it."""
        title, line = self.summary["title"], unpacked(self.title_line)
        return str(line if line and in_english(line) == title else title)

    @property
    def headline(self) -> str:
        return headline_in(self.summary)

    @property
    def verdict(self) -> str:
        return verdict_in(self.summary)

    @property
    def is_dated(self) -> bool:
        return self.played_at != UNDATED

    @property
    def people(self) -> tuple[str, ...]:
        """As `Match.people`, without reading the hands. A seat's `position` is a place in this."""
        return people_in(self.record["players"], self.record.get("substitutes", ()))

    def match(self) -> Match:
        return read_match(self.record)

    def sheet(self) -> Sheet:
        return replay(self.match())

    def shown_sheet(self) -> Sheet:
        return replay(for_display(self.titled_match()))

    def titled_match(self) -> Match:
        return replace(self.match(), title=self.title)

    def rules_for_next_match(self) -> Rules:
        rules = self.match().rules
        return type(rules).of(rules.players, {**rules.values, **self.usual_rules})


class FormerLink(models.Model):
    """A table's or a match's link that has been replaced. It leads the table's scorers to the new one."""

    link = models.CharField(max_length=64, unique=True)
    table = models.ForeignKey(Table, models.CASCADE, related_name="former_links")
    match = models.ForeignKey(StoredMatch, models.CASCADE, null=True, related_name="former_links")

    def __str__(self) -> str:
        return "A match's former link" if self.match_id else "A table's former link"


class ExpiredMatch(models.Model):
    """What entries that are still on a phone need to start their match anew. They bring the names."""

    link = models.CharField(max_length=64, unique=True)
    handle = models.CharField(max_length=16, db_index=True)
    set_up = models.JSONField()  # Of the record, the fields that hold nobody's words.
    time_zone = models.CharField(max_length=64)
    scorers = models.JSONField()  # For each device, whether it was an owner.
    expired_on = models.DateField(default=timezone.localdate, db_index=True)

    def __str__(self) -> str:
        return "A match that was never begun"


class TelevisionCode(models.Model):
    """A code on a television's screen. It opens nothing; a scorer who types it gives the screen a table."""

    code = models.CharField(max_length=8, unique=True)
    secret = models.CharField(max_length=64, unique=True, default=new_token)  # In the television's address.
    expires_at = models.DateTimeField(db_index=True)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="television_codes")
    page = models.CharField(max_length=100, default="")  # Where it goes, if not to the table's board.

    def __str__(self) -> str:
        return self.code


class PhoneMove(models.Model):
    """An old phone's offer of all that it has to a new one."""

    code = models.CharField(max_length=8, unique=True)
    old_device = models.CharField(max_length=64)
    new_device = models.CharField(max_length=64, db_index=True)  # Empty until one has asked.
    new_label = models.CharField(max_length=LONGEST_TITLE)
    remembered = models.JSONField(null=True)  # The old phone's cookie, once it has approved.
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return "A move to a new phone"

    @property
    def new_name(self) -> str:
        return device_name(self.new_label)

    @property
    def check_number(self) -> str:
        """Both phones show it, so that an onlooker who scanned first is not taken for the new one."""
        return f"{int(digest(self.old_device, self.new_device, self.code), 16) % 10_000:04}"


class RuleSet(models.Model):
    """Rules that a table has named, to play by again."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rule_sets")
    name = models.CharField(max_length=LONGEST_NAME)
    game = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    written = models.JSONField()  # As the match file has them.
    came_with = models.ForeignKey("imports.Import", models.SET_NULL, null=True, related_name="rule_sets")

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return GAMES[self.game].of(self.players, self.written)


class Seat(models.Model):
    """Ties a name in a match's record to the player, through renames and merges."""

    match = models.ForeignKey(StoredMatch, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    is_misspelt = models.BooleanField(default=False)  # The record still has the name from before a rename.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_player_to_a_seat")]
        indexes = [
            models.Index(fields=["match"], condition=models.Q(is_misspelt=True), name="misspelt_seats")
        ]

    def __str__(self) -> str:
        return f"Seat {self.position}"


class ChangeQuerySet(models.QuerySet["Change"]):
    def effective(self) -> Self:
        return self.exclude(kind=Change.Kind.NOTHING)

    def at_the_table(self) -> Self:
        """Those that no file has."""
        return self.effective().exclude(write_id__startswith=BY_IMPORT)


class Change(models.Model):
    """The log of a match. It serves retries, undo and the visible record of corrections."""

    class Kind(models.TextChoices):
        ENTRY = "entry"  # Numbers said for the first time.
        EDIT = "edit"  # A hand changed, inserted or deleted; the seats or the paper totals corrected.
        UNDO = "undo"
        MATCH = "match"  # Rules, names, the ending.
        NOTHING = "nothing"  # Kept so that a late repeat also changes nothing, or to be undone.

    match = models.ForeignKey(StoredMatch, models.CASCADE, related_name="changes")
    write_id = models.CharField(max_length=64)
    version = models.PositiveIntegerField()
    grant = models.ForeignKey(Grant, models.SET_NULL, null=True, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind)
    words = models.TextField(blank=True)  # See `log_lines.py`, for `undo_label` too.
    hand_key = models.CharField(max_length=LONGEST_KEY, blank=True)
    hand_index = models.PositiveSmallIntegerField(null=True)
    # The hand, or null where this inserted or deleted it. Or else the result removed, and the rules set.
    before = models.JSONField(null=True, encoder=TightJson)
    after = models.JSONField(null=True, encoder=TightJson)
    is_correction = models.BooleanField(default=False)
    undo_label = models.TextField(blank=True)  # Empty if it cannot be undone, or has been.

    objects = ChangeQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["write_id", "match"], name="a_write_counts_once")]

    def __str__(self) -> str:
        return self.told

    @property
    def told(self) -> str:
        return str(unpacked(self.words))
