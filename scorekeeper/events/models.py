from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.formats.events.entrants import Listed
from scorekeeper.formats.events.plans import Plan, read_plan
from scorekeeper.formats.reader import LONGEST_KEY, read_match
from scorekeeper.rules.match import Match
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.tokens import new_link, new_token


class LivingEvents(models.Manager["Event"]):
    def get_queryset(self) -> models.QuerySet["Event"]:
        return super().get_queryset().filter(table__is_deleted=False)


class Event(models.Model):
    """Only the draws are stored. Standings, the bracket and the winner are derived from their matches."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="events")
    key = models.CharField(max_length=LONGEST_KEY)  # So that its file imports once.
    link = models.CharField(max_length=64, unique=True, default=new_link)
    organiser_token = models.CharField(max_length=64, unique=True, default=new_token)
    record = models.JSONField()  # The plan, as the event's file has it.
    is_signing_up = models.BooleanField(default=False)
    # New whenever the draws or a result change. A counter would repeat itself after a restore.
    stamp = models.CharField(max_length=64, default=new_link)
    # When time alone will next change who plays. Whoever first looks after that makes the change.
    due_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    came_with = models.ForeignKey("imports.Import", models.SET_NULL, null=True, related_name="events")

    objects = LivingEvents()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_event_to_a_key")]

    def __str__(self) -> str:
        return str(self.record["title"])

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.link])

    @cached_property
    def plan(self) -> Plan:
        return read_plan(self.record)


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    name = models.TextField()
    players = models.JSONField()
    seed = models.PositiveIntegerField()
    # How many rounds had been started at that moment.
    joined = models.PositiveSmallIntegerField(default=0)
    withdrew = models.PositiveSmallIntegerField(null=True)
    is_paused = models.BooleanField(default=False)
    queued_at = models.FloatField(default=0)  # As `draws.Entrant` has it.
    token = models.CharField(max_length=64, unique=True, default=new_token)
    # For the organiser alone.
    is_here = models.BooleanField(default=False)
    has_paid = models.BooleanField(default=False)
    note = models.TextField(default="", blank=True)

    class Meta:
        ordering = ["seed"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entrant", args=[self.token])

    @property
    def listed(self) -> Listed:
        return Listed(self.name, tuple(self.players))


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    stage = models.PositiveSmallIntegerField()
    byes = models.JSONField(default=list)  # Entrants' ids.
    swaps = models.JSONField(default=list)  # Each two whom the organiser has changed over.
    groups = models.JSONField(default=list)  # Who is in each pool, as `draws.Round` has it.
    is_closed = models.BooleanField(default=False)
    clock = models.JSONField(default=list)  # A `Clock`, once it has been started. Its matches have copies.
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_to_a_number")]

    def __str__(self) -> str:
        return _("Round %(number)s") % {"number": self.number}


class Fixture(models.Model):
    """A match's place in a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    match = models.OneToOneField(StoredMatch, models.CASCADE, related_name="fixture")
    position = models.PositiveIntegerField()  # In the order drawn.
    card_table = models.PositiveSmallIntegerField(null=True)  # It has none while it waits, or in a league.
    # As `draws.Fixture` has them.
    turn = models.PositiveIntegerField(default=0)
    ended_at = models.FloatField(null=True)
    has_own_clock = models.BooleanField(default=False)  # It did not start with its round.
    day = models.DateField(null=True)  # To which a league's match has been moved.
    sides = models.JSONField()  # Entrants' ids, in the order of the match's own sides and seats.
    slot = models.CharField(max_length=10, blank=True)  # In a knockout's bracket.
    ended_by_card_at = models.DateTimeField(null=True)  # Null if its result is anyone else's doing.

    def __str__(self) -> str:
        return _("Table %(number)s") % {"number": self.card_table} if self.card_table else str(self.round)


class FormerFixtureQuerySet(models.QuerySet["FormerFixture"]):
    def scored_by(self, device: str) -> Self:
        """Those whose keypad this device can have had."""
        scorers = Table.objects.filter(grants__device=device, grants__is_withdrawn=False)
        events = Event.objects.filter(models.Q(organisers__device=device) | models.Q(table__in=scorers))
        scanned = Scan.objects.filter(device=device).values("former")
        return self.filter(
            models.Q(event__in=events) | models.Q(pk__in=scanned), event__table__is_deleted=False
        )


class FormerFixture(models.Model):
    """A match that left the draw with no entry. A phone with no signal may have some all the same."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="former_fixtures")
    round_number = models.PositiveSmallIntegerField()
    card_table = models.PositiveSmallIntegerField(null=True)
    sides = models.JSONField()
    meeting = models.PositiveSmallIntegerField(default=0)  # How often they had met before in that round.
    is_dropped = models.BooleanField(default=False)  # When open play closed. It can be put back.
    # The match's, which may have gone to other entrants.
    link = models.CharField(max_length=64, db_index=True)
    handle = models.CharField(max_length=16, db_index=True)
    record = models.JSONField()

    objects = FormerFixtureQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.card_table:
            return _("Round %(number)s, table %(table)s") % {
                "number": self.round_number,
                "table": self.card_table,
            }
        return _("Round %(number)s") % {"number": self.round_number}

    @property
    def was_in_open_play(self) -> bool:
        return self.round_number == 1 and self.event.plan.stages[0].is_open_play

    def match(self) -> Match:
        return read_match(self.record)


class Card(models.Model):
    """The printed link that lies on a card table all night."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="cards", db_index=False)
    card_table = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=64, unique=True, default=new_token)
    is_new = models.BooleanField(default=False)  # Made for later entrants, and not yet printed or scanned.

    class Meta:
        ordering = ["card_table"]
        constraints = [models.UniqueConstraint(fields=["event", "card_table"], name="one_card_to_a_table")]

    def __str__(self) -> str:
        return _("Table %(number)s") % {"number": self.card_table}

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.token])


class Organiser(models.Model):
    """A device that has taken up the organiser's link."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="organisers")
    device = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "event"], name="one_organiser_to_a_device")]

    def __str__(self) -> str:
        return "An organiser's device"


class Scan(models.Model):
    """A device that may score one match: the one at a card's table when it was scanned, or an entrant's own.

    Tied to the card instead, a phone would go on scoring a table that its owner had left.
    """

    # It has one or the other.
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="scans")
    former = models.ForeignKey(FormerFixture, models.CASCADE, null=True, related_name="scans")
    device = models.CharField(max_length=64)
    token = models.CharField(
        max_length=64
    )  # The card's or the entrant's. The right goes when that is replaced.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "fixture"], name="one_scan_to_a_device")]

    def __str__(self) -> str:
        return "A scan of a card"


class LateEntry(models.Model):
    """An entry that reached the server after its match had closed to players, or had left the draw."""

    class Fate(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    # It has both once a match that left the draw has been drawn again.
    fixture = models.ForeignKey(
        Fixture, models.CASCADE, null=True, related_name="late_entries", db_index=False
    )
    former = models.ForeignKey(FormerFixture, models.CASCADE, null=True, related_name="late_entries")
    device = models.CharField(max_length=64)
    write_id = models.CharField(max_length=64)
    body = models.JSONField()  # As the keypad sent it.
    tapped_at = models.DateTimeField()
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["fixture", "write_id"], name="a_late_entry_counts_once")
        ]

    def __str__(self) -> str:
        return f"A late entry, {self.fate}"


class Receipt(models.Model):
    """Shows that a write to an event has been made, so that a repeat of it changes nothing."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="receipts")
    write_id = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["write_id", "event"], name="one_receipt_to_a_write")]

    def __str__(self) -> str:
        return "The receipt for a write"
