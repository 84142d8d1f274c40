"""A summary's facts, in the reader's language."""

from scorekeeper.formats.text import verdict_facts, verdict_of
from scorekeeper.formats.writer import Json
from scorekeeper.rules.games import headline_of
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet


def headline_in(summary: Json) -> str:
    return str(headline_of(summary["headline"]))


def verdict_in(summary: Json) -> str:
    return worded_verdict(summary["verdict"])


def stored_verdict(sheet: Sheet) -> Json:
    """Its facts, with the names that wording it takes."""
    return verdict_facts(sheet) | names_for_verdict(sheet.match)


def names_for_verdict(match: Match) -> Json:
    return {"sides": list(match.names_of_sides), "players": list(match.people)}


def worded_verdict(stored: Json) -> str:
    return verdict_of(stored, stored["sides"], stored["players"])
