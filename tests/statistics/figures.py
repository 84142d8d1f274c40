"""A history made of results, and a table's figures as a page would get them now."""

from scorekeeper.formats.reader import read_match
from scorekeeper.imports import saving
from scorekeeper.imports.models import Import
from scorekeeper.imports.plans import plan_for
from scorekeeper.statistics.reads.game_histories import histories_of
from scorekeeper.statistics.reads.period_statistics import Statistics, hidden_at
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.reads.periods import Period


def result(*sides, at="2024-03-01T20:00Z", game="spades", **said):
    """A match of the match file. A side is written "Ann,Cat", and the first has won unless `said` differs."""
    players = [name for seat in zip(*(side.split(",") for side in sides), strict=True) for name in seat]
    dated = {"started_at": at} if at else {}
    return {"game": game, "players": players, "result": said or {"winner": 0}, **dated}


def import_into(table, matches):
    return saving.carry_out(plan_for(table, matches), Import(table=table), Writer(token=table.scorer_token))


def add(table, *matches):
    """Returns them as stored."""
    keyed = [read_match({**each, "key": tokens.new_link()}) for each in matches]
    import_into(table, keyed)
    return list(table.matches.order_by("-pk")[: len(matches)])[::-1]


def statistics(table, game="spades", **period):
    return Statistics(histories_of(table)[game], Period(table.zone, **period), hidden_at(table))


def by_name(tallies):
    return {tally.name: tally for tally in tallies}
