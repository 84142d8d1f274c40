"""An event's links: taking one up, and replacing one."""

from collections.abc import Iterable

from scorekeeper.draws.lone_tables import table_count
from scorekeeper.events.models import Card, Event, Fixture, Organiser, Scan
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes.transactions import Action, carry_out, held, note_device
from scorekeeper.formats.events.plans import Plan
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role, Writer, access_to_table
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes import televisions
from scorekeeper.tables.writes.transactions import changing

# No client's own id has a colon.
FOUNDING = "found:"
REPLACED = "This link has been replaced. Ask the organiser for the new one."


class NoSuchCode(Exception):
    pass


def tables_needed(plan: Plan, entrants: int) -> int:
    if plan.is_mixer and not plan.has_partners:
        return table_count(entrants, plan.stages[0].rounds or 1)
    return entrants // (4 if plan.is_mixer else 2)


def add_cards(event: Event, tables: int, *, are_new: bool = True) -> None:
    """So that there are at least this many."""
    missing = range(event.cards.count() + 1, tables + 1)
    Card.objects.bulk_create(Card(event=event, card_table=number, is_new=are_new) for number in missing)


def note_cards_shown(now: EventState) -> None:
    now.event.cards.update(is_new=False)


def fixture_at(card: Card) -> Fixture | None:
    """The match that is now at this card's table."""
    drawn = Fixture.objects.filter(round=card.event.rounds.last(), card_table=card.card_table)
    return drawn.select_related("match").first()


def scan(card: Card, writer: Writer) -> Fixture | None:
    with changing(card.event.table_id, is_news=False):
        if not Card.objects.filter(pk=card.pk, token=card.token).exists():
            raise Missing(REPLACED)
        if fixture := fixture_at(card):
            Scan.objects.get_or_create(fixture=fixture, device=writer.device)
            Card.objects.filter(pk=card.pk, is_new=True).update(is_new=False)
            note_device(card.event, writer)
        return fixture


def become_organiser(event: Event, writer: Writer) -> None:
    with changing(event.table_id, is_news=False):
        if held(event).organiser_token != event.organiser_token:
            raise Missing(REPLACED)
        Organiser.objects.get_or_create(event=event, device=writer.device)
        note_device(event, writer)


def replace_card(card_table: int) -> Action:
    return lambda now: renew_cards(now.event, [card_table])


def renew_cards(event: Event, card_tables: Iterable[int]) -> None:
    """Phones that scanned the old ones can no longer score."""
    for card_table in card_tables:
        event.cards.filter(card_table=card_table).update(token=tokens.new_token())
        Scan.objects.filter(fixture__round__event=event, fixture__card_table=card_table).delete()
        Scan.objects.filter(former__event=event, former__card_table=card_table).delete()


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
        renew_cards(now.event, now.event.cards.values_list("card_table", flat=True))
        Organiser.objects.get_or_create(event=event, device=writer.device)
        Event.objects.filter(pk=event.pk).update(link=tokens.new_link(), is_signing_up=False)
        now.event.table.television_codes.exclude(page="").delete()

    carry_out(event, writer, lambda _: access_to_table(event.table_id, writer).require(Role.OWNER), action)


def send_projector(code: str, page: str) -> Action:
    def action(now: EventState) -> None:
        if not televisions.claim(code, now.event.table_id, page):
            raise NoSuchCode

    return action
