"""The sentence for each code that an event puts in a match's log or title. A stored code must stay."""

from scorekeeper.tables import log_lines
from scorekeeper.words import Phrase, joined, phrase, phrase_in


def _place(round_: int | None, table: int | None) -> Phrase:
    if round_ and table:
        return phrase("round %(round)s, table %(table)s", round=round_, table=table)
    if round_:
        return phrase("round %(round)s", round=round_)
    if table:
        return phrase("open play, table %(table)s", table=table)
    return phrase_in("in a match's title", "open play")


log_lines.sign_up(
    {
        "withdrew": lambda name: phrase_in("an entrant, in a match's log", "%(name)s withdrew", name=name),
        "dealt-again": lambda number, had: phrase(
            "Hand %(number)s is dealt again; it had: %(said)s", number=number, said=had
        ),
        "came-back": lambda name: phrase("%(name)s came back", name=name),
        "entrant-renamed": lambda: phrase("Names changed"),
        "at-table": lambda number: phrase("Seated at table %(number)s", number=number),
        "no-table": lambda: phrase("Waiting for a table"),
        "title": lambda event, round_, table: joined([event, _place(round_, table)], " · "),
        "redrawn": lambda: phrase("The draw was changed"),
    }
)
