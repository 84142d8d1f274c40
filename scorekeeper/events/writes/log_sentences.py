"""The sentence for each code that an event puts in a match's log. A code that has been stored must stay."""

from scorekeeper.tables import log_lines
from scorekeeper.words import phrase, phrase_in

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
        "redrawn": lambda: phrase("The draw was changed"),
    }
)
