"""A summary's facts, in the reader's language."""

from scorekeeper.formats.writer import Json


def headline_in(summary: Json) -> str:
    return str(summary["headline"])


def verdict_in(summary: Json) -> str:
    return str(summary["verdict"])
