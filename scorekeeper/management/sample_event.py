"""A made-up tournament, part-way through its third round."""

from random import Random

from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.writes import founding, rounds, seating
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.events.files import read_new_event
from scorekeeper.management.sample_season import played
from scorekeeper.rules.match import Match
from scorekeeper.tables.access import Writer
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.writes import hand_keys, match_writes
from scorekeeper.tables.writes.operations import Edit
from scorekeeper.tables.writes.write_path import write

TEAMS = {
    "Sharks": ("Ann", "Cat"),
    "Nil Desperandum": ("Bob", "Dan"),
    "Night Owls": ("Eve", "Zoë"),
    "Sandbaggers": ("Fay", "Gus"),
    "Big Jokers": ("Hal", "Ida"),
    "Trump Cards": ("Jo", "Kit"),
    "The Deacons": ("Lee", "Mo"),
    "Blind Faith": ("Ned", "Ola"),
    "Book Club": ("Pam", "Raj"),
    "Aces High": ("Sue", "Tom"),
    "Short Suits": ("Uma", "Vic"),
    "Last Trick": ("Wes", "Yan"),
}
PLAN = {
    "title": "Block party (demo)",
    "game": "spades",
    "rules": {"target": 300, "minutes": 40},
    "entrants": [{"name": name, "players": list(players)} for name, players in TEAMS.items()],
    "stages": [{"format": "swiss", "rounds": 3}, {"format": "knockout", "entrants": 4}],
}


def tournament() -> Event:
    random = Random(11)

    def play(stored: StoredMatch, match: Match) -> Edit:
        is_last_round = stored.fixture.round.number == 3
        match = played(random, match, random.randrange(3, 9)) if is_last_round else played(random, match)
        return match_writes.reseated(stored, hand_keys.all_keyed(match), Line("sample"), Change.Kind.ENTRY)

    event = founding.found(None, Writer(), read_new_event(PLAN))
    for _ in range(3):
        organise(event, Writer(token=event.organiser_token), rounds.start_next(event))
        for fixture in current_state(event).matches[-1]:
            write(seating.stored_match(fixture), Writer(token=event.organiser_token), play)
    return event
