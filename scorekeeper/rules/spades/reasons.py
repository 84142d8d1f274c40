"""Why a side has won at once, or is beaten."""

from scorekeeper.rules.deal import SideScore, Standing
from scorekeeper.rules.hand import spoken
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.spades.prices import WINS
from scorekeeper.rules.spades.scoring import BOSTON, Play
from scorekeeper.words import (
    Phrase,
    counted,
    figure,
)


def won_outright(rules: SpadesOptions, name: str, play: Play, score: SideScore) -> Phrase:
    if rules.boston == WINS and BOSTON in score.marks:
        return counted(
            "%(name)s took every trick: a Boston wins.",
            "%(name)s took every trick: a Boston wins.",
            rules.side_size,
            name=name,
        )
    return counted(
        "%(name)s made a bid of %(bid)s, which wins.",
        "%(name)s made a bid of %(bid)s, which wins.",
        rules.side_size,
        name=name,
        bid=spoken(play.bid),
    )


def short_in_the_first_hand(rules: SpadesOptions, name: str, took: int) -> Phrase:
    if rules.partners:
        return counted(
            "%(pair)s took %(count)s trick in the first hand, and needed %(least)s",
            "%(pair)s took %(count)s tricks in the first hand, and needed %(least)s",
            took,
            pair=name,
            least=rules.first_hand_min,
        )
    return counted(
        "%(name)s took %(count)s trick in the first hand, and needed %(least)s",
        "%(name)s took %(count)s tricks in the first hand, and needed %(least)s",
        took,
        name=name,
        least=rules.first_hand_min,
    )


def beaten(rules: SpadesOptions, standing: Standing, side: int, name: str) -> Phrase | None:
    if rules.floor is not None and standing.totals[side] <= rules.floor:
        return counted(
            "%(name)s fell to the floor of %(floor)s",
            "%(name)s fell to the floor of %(floor)s",
            rules.side_size,
            name=name,
            floor=figure(rules.floor),
        )
    if rules.sets_to_lose and standing.sets_running[side] >= rules.sets_to_lose:
        return _set_running(rules, name, rules.sets_to_lose)
    if rules.sets_in_all and standing.sets[side] >= rules.sets_in_all:
        return _set_in_all(rules, name, rules.sets_in_all)
    if rules.reneges_to_lose and standing.reneges[side] >= rules.reneges_to_lose:
        return _reneged(rules, name, rules.reneges_to_lose)
    return None


def _set_running(rules: SpadesOptions, name: str, hands: int) -> Phrase:
    if rules.partners:
        return counted("%(pair)s were set", "%(pair)s were set %(count)s hands running", hands, pair=name)
    return counted("%(name)s was set", "%(name)s was set %(count)s hands running", hands, name=name)


def _set_in_all(rules: SpadesOptions, name: str, times: int) -> Phrase:
    if times == 2:
        return counted("%(name)s was set twice", "%(name)s were set twice", rules.side_size, name=name)
    if rules.partners:
        return counted("%(pair)s were set once", "%(pair)s were set %(count)s times", times, pair=name)
    return counted("%(name)s was set once", "%(name)s was set %(count)s times", times, name=name)


def _reneged(rules: SpadesOptions, name: str, times: int) -> Phrase:
    if times == 2:
        return counted("%(name)s reneged twice", "%(name)s reneged twice", rules.side_size, name=name)
    if rules.partners:
        return counted("%(pair)s reneged once", "%(pair)s reneged %(count)s times", times, pair=name)
    return counted("%(name)s reneged once", "%(name)s reneged %(count)s times", times, name=name)
