"""The terms on which a match can be played on, in words."""

from typing import NamedTuple

from scorekeeper.words import Phrase, counted, figure, listed, phrase, phrase_in


class Term(NamedTuple):
    """One change of rule, in words."""

    alone: Phrase
    among_others: Phrase


# What to call it, where lifting the rule is the only way on.
WITHOUT = {
    **dict.fromkeys(
        ("sets_to_lose", "sets_in_all"),
        Term(phrase("Play on with no limit on sets"), phrase_in("play on", "with no limit on sets")),
    ),
    "reneges_to_lose": Term(
        phrase("Play on with no limit on reneges"), phrase_in("play on", "with no limit on reneges")
    ),
    "first_hand_min": Term(
        phrase("Play on despite the first hand"), phrase_in("play on", "despite the first hand")
    ),
    "boston": Term(
        phrase("Play on without a Boston winning"), phrase_in("play on", "without a Boston winning")
    ),
    "prices": Term(phrase("Play on without a bid winning"), phrase_in("play on", "without a bid winning")),
}


def in_words(terms: list[Term]) -> Phrase:
    if len(terms) > 1:
        return phrase("Play on %(terms)s", terms=listed([term.among_others for term in terms]))
    return terms[0].alone if terms else phrase("Play on past time")


def to_target(target: int) -> Term:
    return Term(
        phrase("Play on to %(target)s", target=target), phrase_in("play on", "to %(target)s", target=target)
    )


def with_floor(floor: int) -> Term:
    return Term(
        phrase("Play on with the floor at %(floor)s", floor=figure(floor)),
        phrase_in("play on", "with the floor at %(floor)s", floor=figure(floor)),
    )


def more_hands(hands: int) -> Term:
    return Term(
        counted("Play on for %(count)s more hand", "Play on for %(count)s more hands", hands),
        counted("for %(count)s more hand", "for %(count)s more hands", hands),
    )


def more_hands_of(hands: int, cards: int) -> Term:
    return Term(
        counted(
            "Play on for %(count)s more hand of %(cards)s",
            "Play on for %(count)s more hands of %(cards)s",
            hands,
            cards=cards,
        ),
        counted(
            "for %(count)s more hand of %(cards)s",
            "for %(count)s more hands of %(cards)s",
            hands,
            cards=cards,
        ),
    )
