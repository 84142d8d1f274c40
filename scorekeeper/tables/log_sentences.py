"""The sentence for each code of a match's log. A code that a release has stored must stay."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from scorekeeper.formats.text import standings
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import spoken
from scorekeeper.tables.summary_words import worded_verdict
from scorekeeper.words import Words, counted, dated, joined, listed, phrase, phrase_in, signed

Wording = Callable[..., Words]

TRUMPS = {
    None: phrase("trump: not recorded"),
    "none": phrase("trump: none"),
    "spades": phrase("trump: spades"),
    "hearts": phrase("trump: hearts"),
    "diamonds": phrase("trump: diamonds"),
    "clubs": phrase("trump: clubs"),
}


def _rules_changed(game: str, changes: Mapping[str, list[object]]) -> Words:
    """Each rule's old and new value is as the match file has it."""
    lines = []
    for name, values in changes.items():
        option = GAMES[game].options()[name]
        old, new = (option.in_words(option.parsed(name, each)) for each in values)
        lines.append(phrase("%(rule)s: %(old)s → %(new)s", rule=option.label, old=old, new=new))
    return phrase("Rules changed. %(changes)s", changes=joined(lines, "; "))


def _date_set(written: str) -> Words:
    moment = datetime.fromisoformat(written)
    return phrase("Date set to %(date)s, %(time)s", date=dated(moment), time=f"{moment:%H:%M}")


def _numbers(numbers: tuple[Any, ...]) -> str:
    return ", ".join(map(str, numbers))


# fmt: off
SENTENCES: dict[str, Wording] = {
    # Lines and names, side by side.
    ".": lambda *sentences: joined(sentences, ". "),
    ";": lambda *clauses: joined(clauses, "; "),
    ",": lambda *names: joined(names),
    "score": lambda facts: standings(facts["sides"], facts["totals"], facts["absent"], facts["places"]),
    "verdict": worded_verdict,

    # A hand.
    "hand": lambda number, *said: phrase("Hand %(number)s: %(said)s", number=number, said=joined(said, "; ")),
    "deleted": lambda number, said: phrase("Hand %(number)s deleted: %(said)s", number=number, said=said),
    "inserted": lambda number, said: phrase("Hand %(number)s inserted: %(said)s", number=number, said=said),
    "blank": lambda: phrase("Nothing entered"),
    "rewritten": lambda: phrase("rewritten"),
    "thrown-in": lambda: phrase("thrown in"),
    "undo": lambda line: phrase("Undo. %(change)s", change=line),
    "undo-of": lambda what: phrase("Undo of %(what)s", what=what),

    # Its numbers. A verb may have to agree with a pair.
    "bid": lambda name, new: phrase("%(name)s bid %(bid)s", name=name, bid=spoken(new)),
    "pair-bid": lambda name, new: phrase_in("a pair", "%(name)s bid %(bid)s", name=name, bid=spoken(new)),
    "took": lambda name, new: phrase("%(name)s took %(taken)s", name=name, taken=new),
    "pair-took": lambda name, new: phrase_in("a pair", "%(name)s took %(taken)s", name=name, taken=new),
    "bid-not": lambda name, new, old: phrase(
        "%(name)s bid %(new)s, not %(old)s", name=name, new=spoken(new), old=spoken(old)
    ),
    "pair-bid-not": lambda name, new, old: phrase_in(
        "a pair", "%(name)s bid %(new)s, not %(old)s", name=name, new=spoken(new), old=spoken(old)
    ),
    "took-not": lambda name, new, old: phrase(
        "%(name)s took %(new)s, not %(old)s", name=name, new=new, old=old
    ),
    "pair-took-not": lambda name, new, old: phrase_in(
        "a pair", "%(name)s took %(new)s, not %(old)s", name=name, new=new, old=old
    ),
    "unsaid": lambda said: phrase("took back “%(said)s”", said=said),

    # Its details.
    "dealt": lambda name: phrase("%(name)s dealt", name=name),
    "usual-dealer": lambda: phrase("the usual dealer"),
    "cards": lambda cards: counted("%(count)s card each", "%(count)s cards each", cards),
    "usual-cards": lambda: phrase("the usual cards each"),
    "reneged": lambda name: phrase("%(name)s reneged", name=name),
    "pair-reneged": lambda name: phrase_in("a pair", "%(name)s reneged", name=name),
    "no-renege": lambda: phrase("no renege"),
    "went-on": lambda: phrase("play went on"),
    "stopped": lambda: phrase("play stopped"),
    "docked": lambda name, tricks: counted(
        "%(name)s docked %(count)s trick", "%(name)s docked %(count)s tricks", tricks, name=name
    ),
    "time": lambda: phrase("time was called"),
    "no-time": lambda: phrase("time was not called"),
    "waited": lambda number: phrase("the points that waited on hand %(number)s count with it", number=number),
    "trump": lambda suit: TRUMPS[suit],
    "out": lambda *names: counted("%(names)s out", "%(names)s out", len(names), names=listed(names)),
    "nobody-out": lambda: phrase("nobody out"),
    "added": lambda points, name: phrase("added %(points)s for %(name)s", points=signed(points), name=name),
    "removed": lambda points, name: phrase(
        "removed %(points)s for %(name)s", points=signed(points), name=name
    ),
    "note": lambda line, note: f"{line} ({note})",

    # What Undo would undo.
    "own": lambda name, cell: phrase("%(name)s's %(number)s", name=name, number=spoken(cell)),
    "pair-own": lambda name, cell: phrase("%(number)s for %(name)s", name=name, number=spoken(cell)),
    "the-trump": lambda: phrase("the trump"),
    "the-renege": lambda: phrase("the renege"),
    "the-docking": lambda: phrase("the docking"),
    "the-points": lambda: phrase("the points"),
    "the-change": lambda number: phrase("the change to hand %(number)s", number=number),
    "calling-time": lambda: phrase("calling time"),
    "throwing-in": lambda: phrase("throwing it in"),
    "deleting": lambda number: phrase("deleting hand %(number)s", number=number),
    "inserting": lambda number: phrase("inserting hand %(number)s", number=number),
    "reopening": lambda: phrase("reopening"),

    # The match.
    "started": lambda: phrase("Match started"),
    "rules": _rules_changed,
    "played-on": lambda: phrase_in("after the end", "Played on"),
    "called": lambda: phrase("Match called"),
    "abandoned": lambda: phrase("Match abandoned"),
    "conceded": lambda name: phrase("Match conceded by %(name)s", name=name),
    "taken-up": lambda: phrase("Match taken up again"),
    "cleared": lambda hands, score: counted(
        "Match cleared. It had %(count)s hand: %(score)s",
        "Match cleared. It had %(count)s hands: %(score)s",
        hands,
        score=score,
    ),
    "result": lambda verdict, score: phrase(
        "Result recorded: %(verdict)s. %(score)s", verdict=verdict, score=score
    ),
    "result-was": lambda verdict, score: phrase(
        "The result was: %(verdict)s. %(score)s", verdict=verdict, score=score
    ),
    "no-result": lambda: phrase("Result taken back"),
    "result-back": lambda: phrase("The result is back"),
    "clock-paused": lambda: phrase("Clock paused"),
    "clock-started": lambda: phrase("Clock started"),
    "retitled": lambda: phrase("Title or names changed"),
    "dated": _date_set,
    "replaced": lambda: phrase("Replaced by the copy in a file"),
    "sample": lambda: phrase("Sample hands"),

    # What came from paper.
    "paper": lambda *figures: phrase("From paper: %(score)s", score=joined(figures, "; ")),
    "bags": lambda *each: phrase("bags %(numbers)s", numbers=_numbers(each)),
    "sets": lambda *each: phrase("sets %(numbers)s", numbers=_numbers(each)),
    "sets-in-a-row": lambda *each: phrase("sets in a row %(numbers)s", numbers=_numbers(each)),
    "hands": lambda hands: counted("%(count)s hand", "%(count)s hands", hands),

    # The seats.
    "substitute": lambda player, leaver, number: phrase(
        "%(name)s takes %(leaver)s's seat from hand %(number)s", name=player, leaver=leaver, number=number
    ),
    "joined": lambda name: phrase("%(name)s joined", name=name),
    "joined-with": lambda name, points: counted(
        "%(name)s joined with %(count)s point", "%(name)s joined with %(count)s points", points, name=name
    ),
    "cards-from": lambda cards, number: counted(
        "%(count)s card each from hand %(number)s",
        "%(count)s cards each from hand %(number)s",
        cards,
        number=number,
    ),
    "most-cards-from": lambda cards, number: counted(
        "at most %(count)s card each from hand %(number)s",
        "at most %(count)s cards each from hand %(number)s",
        cards,
        number=number,
    ),
    "seats": lambda old, new: phrase("Seats changed from %(old)s to %(new)s", old=old, new=new),
    "typed-over": lambda old, new: phrase("Names changed from %(old)s to %(new)s", old=old, new=new),
    "swapped": lambda: phrase("Partners swapped"),
}
# fmt: on
