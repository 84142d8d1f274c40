"""Lets a test be written as a score sheet.

A hand is its bids, a slash and its tricks, in seat order: "4 nil 3 5 / 4 0 4 5". A dot is an empty
cell, and "&" says that the partner's cell holds the pair's number. Ann and Cat play Bob and Dan.
"""

from scorekeeper.rules.hand import PARTNER, Hand
from scorekeeper.rules.match import Match, Start
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from scorekeeper.words import Phrase

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")


def hand(line, **fields):
    bids, _, tricks = (tuple(map(_cell, half.split())) for half in line.partition("/"))
    return Hand(bids, tricks or (None,) * len(bids), **fields)


def play(
    game,
    *lines,
    players=None,
    totals=(),
    bags=(),
    played=0,
    first_dealer=0,
    ended=None,
    conceded_by=None,
    **rules,
):
    hands = tuple(hand(line) if isinstance(line, str) else line for line in lines)
    players = players or (len(hands[0].bids) if hands else 4)
    start = Start(totals, bags, played)
    return replay(
        Match(
            game.of(players, rules),
            NAMES[:players],
            hands,
            first_dealer,
            start,
            ended,
            conceded_by=conceded_by,
        )
    )


def spades(*lines, **set_up):
    return play(Spades, *lines, **set_up)


def nines(*lines, **set_up):
    return play(Nines, *lines, **set_up)


def points(sheet):
    """Of the last hand, by side."""
    return tuple(score.points for score in sheet.rows[-1].scores)


def warnings(sheet):
    return worded(list(sheet.rows[-1].warnings))


def worded(value):
    """With each phrase in it as its words."""
    if isinstance(value, list):
        return [worded(each) for each in value]
    if isinstance(value, tuple):
        return tuple(map(worded, value))
    return str(value) if isinstance(value, Phrase) else value


def dealers(sheet):
    return [NAMES[row.deal.dealer] for row in sheet.rows]


def result(sheet):
    """The winner's name, or else the status."""
    outcome = sheet.outcome
    return outcome.status if outcome.winner is None else sheet.match.names_of_sides[outcome.winner]


def _cell(word):
    return int(word) if word.lstrip("-").isdigit() else {".": None, "&": PARTNER}.get(word, word)
