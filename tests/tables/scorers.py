"""Devices that call the write operations directly. Hands are written as in tests/rules/sheets.py."""

from dataclasses import replace

from scorekeeper.formats.reader import read_match
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.writes import hand_keys, hand_writes, rights, starting, undoing
from scorekeeper.tables.writes.write_path import write
from tests.rules.sheets import NAMES, hand

MADE = "4 3 3 3 / 4 3 3 3"  # 70 and 60.


def written(line, **fields):
    """A hand of the match file."""
    said = hand(line)
    return {"bids": list(said.bids), "tricks": list(said.tricks), **fields}


def match_of(*lines, game="spades", players=NAMES[:4], **fields):
    """A match of the match file."""
    hands = [written(line) if isinstance(line, str) else line for line in lines]
    return {"game": game, "players": list(players), "hands": hands, **fields}


def line_of(said):
    cells = [{None: ".", "partner": "&"}.get(cell, str(cell)) for cell in (*said.bids, "/", *said.tricks)]
    return " ".join(cells if any(cell is not None for cell in said.tricks) else cells[: len(said.bids)])


class AtAMatch:
    """Reads its `stored` match afresh each time."""

    @property
    def row(self):
        return StoredMatch.objects.get(pk=self.stored.pk)

    @property
    def table(self):
        return self.row.table

    @property
    def match(self):
        return self.row.match()

    @property
    def lines(self):
        return [line_of(each) for each in self.match.hands]


class Scorer(AtAMatch):
    def __init__(self):
        self.device, self.stored = tokens.new_token(), None

    def writer(self, write_id=None):
        return Writer(self.device, write_id=write_id or tokens.new_link())

    def start(self, *lines, **fields):
        """The first match makes the table, and later ones join it."""
        match = read_match(match_of(*lines, **fields))
        if self.stored:
            self.stored = starting.start(self.table, self.writer(), match)
        else:
            self.stored = starting.start_at_new_table(self.writer(), match)
        return self

    def invite(self):
        other = Scorer()
        other.stored = self.stored
        rights.join(self.table, other.writer(), self.table.scorer_token)
        return other

    @property
    def totals(self):
        return self.row.summary["totals"]

    @property
    def log(self):
        return [change.told for change in self.row.changes.order_by("pk") if change.words]

    @property
    def undoable(self):
        return undoing.undoable(self.row, self.table.grants.get(device=self.device).pk)

    def sees(self, number=None):
        """The hand with this number, or the one being played."""
        row = self.row
        sheet = row.sheet()
        deal = sheet.rows[number - 1].deal if number else sheet.current
        return hand_keys.keyed(deal, sheet.match, row.deleted_keys).hand

    def do(self, operation, write_id=None):
        """Returns the write's id."""
        writer = self.writer(write_id)
        write(self.stored, writer, operation)
        return writer.write_id

    def enter(self, line, was=None, write_id=None, **fields):
        was, said = was or self.sees(), hand(line)
        wanted = replace(was, bids=said.bids, tricks=said.tricks, **fields)
        return self.do(hand_writes.enter(was, wanted), write_id)

    def delete(self, number):
        return self.do(hand_writes.delete(self.sees(number)))

    def undo(self, change=None):
        undoing.undo(self.stored, self.writer(), change or self.undoable[-1]["id"])
