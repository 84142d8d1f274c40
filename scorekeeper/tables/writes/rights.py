"""Who may keep a table's score, and the links that let them."""

from django.db.models import F, Q
from django.dispatch import Signal

from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer, tables_opened_by
from scorekeeper.tables.models import FormerLink, Grant, StoredMatch, Table
from scorekeeper.tables.refusals import Missing, Refusal
from scorekeeper.tables.writes import next_matches, starting
from scorekeeper.tables.writes.transactions import changing, writing
from scorekeeper.words import phrase

TABLE_LINKS = {"table": "link", "scorer": "scorer_token", "owner": "owner_token"}

link_replaced = Signal()  # Sent with `table`, while it is held.
withdrawn = Signal()  # Sent with `grant`, and the device of the `owner`, while the table is held.


def join(table: Table, writer: Writer, token: str, label: str = "") -> None:
    with changing(table.pk):
        current = Table.objects.filter(tables_opened_by(token), pk=table.pk).first()
        if current is None:
            raise Missing(phrase("This link has been replaced."))
        grant, _ = table.grants.get_or_create(device=writer.device, defaults={"label": writer.device_label})
        grant.is_owner |= token == current.owner_token
        grant.is_named |= bool(label)
        grant.label, grant.is_withdrawn = label or grant.label, False
        grant.save()


def name_device(grant: Grant, writer: Writer, label: str) -> None:
    """A scorer names their own device, and an owner any."""
    with writing(grant.table_id, writer, as_owner=grant.device != writer.device):
        Grant.objects.filter(pk=grant.pk).exclude(label=label).update(label=label, is_named=True)


def withdraw(table: Table, writer: Writer, grant_id: int) -> None:
    """Every link that the device could come back by is replaced. Other devices keep their rights."""
    with writing(table.pk, writer, as_owner=True) as own_id:
        if grant_id == own_id:
            raise Refusal(
                phrase("This is the device that you are using. Withdraw it from another owner's device.")
            )
        if (grant := table.grants.filter(pk=grant_id, is_withdrawn=False).first()) is None:
            return
        Grant.objects.filter(pk=grant_id).update(is_withdrawn=True, is_owner=False)
        replace_table_link(table, writer, "scorer")
        if grant.is_owner:
            replace_table_link(table, writer, "owner")
            Table.objects.filter(pk=table.pk).update(owner_was_prompted=False)
        withdrawn.send(Grant, grant=grant, owner=writer.device)


def replace_table_link(table: Table, writer: Writer, which: str) -> None:
    with writing(table.pk, writer, as_owner=True):
        table.refresh_from_db()
        if which == "table":
            FormerLink.objects.create(link=table.link, table=table)
            table.television_codes.all().delete()  # Each would lead to the new link.
        setattr(table, TABLE_LINKS[which], tokens.new_link() if which == "table" else tokens.new_token())
        table.save(update_fields=[TABLE_LINKS[which]])
        starting.forget_starts(table.pk)
        link_replaced.send(Table, table=table)


def replace_match_link(stored: StoredMatch, writer: Writer) -> None:
    with writing(stored.table_id, writer, as_owner=True):
        stored.refresh_from_db()
        FormerLink.objects.create(link=stored.link, table_id=stored.table_id, match=stored)
        next_matches.cut(StoredMatch.objects.filter(Q(pk=stored.pk) | Q(next_match=stored)))
        stored.link = tokens.new_link()
        StoredMatch.objects.filter(pk=stored.pk).update(link=stored.link, version=F("version") + 1)
        starting.forget_starts(stored.table_id)


def note_owner_prompted(table: Table, writer: Writer) -> None:
    with writing(table.pk, writer, as_owner=True):
        Table.objects.filter(pk=table.pk).update(owner_was_prompted=True)
