"""An event's links: taking one up, and replacing one."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.events.models import Card, Entrant, Event, Fixture, Organiser, Scan
from scorekeeper.events.reads.state import Action, EventState
from scorekeeper.events.writes.transactions import carry_out, held, note_device
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role, Writer, access_to_table
from scorekeeper.tables.refusals import Missing, NoRight
from scorekeeper.tables.writes import televisions
from scorekeeper.tables.writes.transactions import changing
from scorekeeper.words import phrase

# No client's own id has a colon.
FOUNDING = "found:"
REPLACED = phrase("This link has been replaced. Ask the organiser for the new one.")


class NoSuchCode(Exception):
    pass


def fixture_at(card: Card) -> Fixture | None:
    """The match that is now at this card's table."""
    drawn = Fixture.objects.filter(round=card.event.rounds.last(), card_table=card.card_table)
    return drawn.select_related("match").order_by("turn").last()


def scan(card: Card, writer: Writer) -> Fixture | None:
    with changing(card.event.table_id, is_news=False):
        if not Card.objects.filter(pk=card.pk, token=card.token).exists():
            raise Missing(REPLACED)
        if fixture := fixture_at(card):
            Scan.objects.get_or_create(fixture=fixture, device=writer.device, defaults={"token": card.token})
            Card.objects.filter(pk=card.pk, is_new=True).update(is_new=False)
            note_device(card.event, writer)
        return fixture


def take_up(entrant: Entrant, fixture_id: int, writer: Writer) -> Fixture:
    """So that this device can score one of the entrant's own matches."""
    with changing(entrant.event.table_id, is_news=False):
        if check_link(entrant).withdrew is not None:
            raise NoRight(_("You have been withdrawn. The organiser can bring you back."))
        fixture = (
            Fixture.objects.filter(pk=fixture_id, round__event=entrant.event).select_related("match").first()
        )
        if fixture is None or not any(entrant.pk in side for side in fixture.sides):
            raise Missing(_("The draw has changed, and that is no longer one of your matches."))
        Scan.objects.update_or_create(
            fixture=fixture, device=writer.device, defaults={"token": entrant.token}
        )
        note_device(entrant.event, writer)
        return fixture


def check_link(entrant: Entrant) -> Entrant:
    """Returns them as they are now. The caller holds the table."""
    if (current := Entrant.objects.filter(token=entrant.token).first()) is None:
        raise Missing(REPLACED)
    return current


def become_organiser(event: Event, writer: Writer) -> None:
    with changing(event.table_id, is_news=False):
        if held(event).organiser_token != event.organiser_token:
            raise Missing(REPLACED)
        Organiser.objects.get_or_create(event=event, device=writer.device)
        note_device(event, writer)


def replace_card(card_table: int) -> Action:
    return lambda now: _renew(now.event.cards.filter(card_table=card_table))


def replace_entrants_link(entrant_id: int) -> Action:
    return lambda now: _renew(now.event.entrants.filter(pk=entrant_id))


def renew_scoring_links(event: Event) -> None:
    _renew(event.cards.all())
    _renew(event.entrants.all())


def _renew(holders: QuerySet[Card] | QuerySet[Entrant]) -> None:
    """Phones that used the old ones can no longer score."""
    Scan.objects.filter(token__in=holders.values("token")).delete()
    for pk in holders.values_list("pk", flat=True):
        holders.filter(pk=pk).update(token=tokens.new_token())


def renew_organisers_link(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(organiser_token=tokens.new_token())
    # A repeat of the founding would be answered with the new link.
    event.receipts.filter(write_id__startswith=FOUNDING).delete()
    event.table.imports.filter(events=event).update(write_id="")


def replace_organisers_link(device: str) -> Action:
    """Only this device stays an organiser."""

    def action(now: EventState) -> None:
        renew_organisers_link(now.event)
        now.event.organisers.exclude(device=device).delete()

    return action


def revoke(event: Event, writer: Writer) -> None:
    """The table's owner replaces every link, and is left as the only organiser."""

    def action(now: EventState) -> None:
        replace_organisers_link(writer.device)(now)
        renew_scoring_links(now.event)
        Organiser.objects.get_or_create(event=event, device=writer.device)
        Event.objects.filter(pk=event.pk).update(link=tokens.new_link(), is_signing_up=False)
        now.event.table.television_codes.exclude(page="").delete()

    carry_out(
        event, writer, lambda current: access_to_table(event.table_id, writer).require(Role.OWNER), action
    )


def send_projector(code: str, page: str) -> Action:
    def action(now: EventState) -> None:
        if not televisions.claim(code, now.event.table_id, page):
            raise NoSuchCode

    return action
