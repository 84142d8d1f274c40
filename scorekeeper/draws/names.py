"""What a knockout's columns and matches are called, in each kind of sentence that names them."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.words import Phrase, phrase, phrase_in


class Step(Enum):
    first_round = auto()  # Where some have byes.
    round_of = auto()
    quarter_finals = auto()
    semi_finals = auto()
    final = auto()
    replay = auto()
    third_place = auto()
    winners_round = auto()
    winners_final = auto()
    losers_round = auto()
    losers_final = auto()


class RoundName(NamedTuple):
    title: Phrase
    has_ended: Phrase


class ColumnName(NamedTuple):
    step: Step
    number: int = 0  # Of the round in its half, or of the entrants in a "round of".

    @property
    def title(self) -> Phrase:
        return self.as_round.title

    @property
    def as_round(self) -> RoundName:
        n = self.number
        match self.step:
            case Step.first_round:
                return RoundName(phrase("First round"), phrase("First round has ended"))
            case Step.round_of:
                return RoundName(
                    phrase("Round of %(entrants)s", entrants=n),
                    phrase("Round of %(entrants)s has ended", entrants=n),
                )
            case Step.quarter_finals:
                return RoundName(phrase("Quarter-finals"), phrase("Quarter-finals have ended"))
            case Step.semi_finals:
                return RoundName(phrase("Semi-finals"), phrase("Semi-finals have ended"))
            case Step.final:
                return RoundName(phrase_in("round", "Final"), phrase("Final has ended"))
            case Step.replay:
                return RoundName(phrase("Final, replayed"), phrase("Final, replayed has ended"))
            case Step.third_place:
                return RoundName(phrase("Third place"), phrase("Third place has ended"))
            case Step.winners_round:
                return RoundName(
                    phrase("Winners’ round %(round)s", round=n),
                    phrase("Winners’ round %(round)s has ended", round=n),
                )
            case Step.winners_final:
                return RoundName(phrase("Winners’ final"), phrase("Winners’ final has ended"))
            case Step.losers_round:
                return RoundName(
                    phrase("Losers’ round %(round)s", round=n),
                    phrase("Losers’ round %(round)s has ended", round=n),
                )
            case Step.losers_final:
                return RoundName(phrase("Losers’ final"), phrase("Losers’ final has ended"))

    @property
    def went_out(self) -> Phrase:
        match self.step:
            case Step.first_round:
                return phrase("out in the first round")
            case Step.round_of:
                return phrase("out in the round of %(entrants)s", entrants=self.number)
            case Step.quarter_finals:
                return phrase("out in the quarter-finals")
            case Step.semi_finals | Step.third_place:
                return phrase("out in the semi-finals")
            case Step.final:
                return phrase("out in the final")
            case Step.replay:
                return phrase("out in the replayed final")
            case Step.winners_round:
                return phrase("out in winners’ round %(round)s", round=self.number)
            case Step.winners_final:
                return phrase("out in the winners’ final")
            case Step.losers_round:
                return phrase("out in losers’ round %(round)s", round=self.number)
            case Step.losers_final:
                return phrase("out in the losers’ final")


def played_together(columns: Sequence[ColumnName]) -> RoundName:
    """The round in which one column is played, or two."""
    first, last = columns[0], columns[-1]
    if first == last:
        return first.as_round
    if last.step == Step.third_place:
        return RoundName(phrase("Final and third place"), phrase("Final and third place have ended"))
    if first.step == Step.winners_final:
        return RoundName(
            phrase("Winners’ final and losers’ round %(losers)s", losers=last.number),
            phrase("Winners’ final and losers’ round %(losers)s have ended", losers=last.number),
        )
    both = {"winners": first.number, "losers": last.number}
    return RoundName(
        phrase("Winners’ round %(winners)s and losers’ round %(losers)s", **both),
        phrase("Winners’ round %(winners)s and losers’ round %(losers)s have ended", **both),
    )


class MatchName(NamedTuple):
    column: ColumnName
    number: int | None = None  # In its column, if that has others.

    @property
    def title(self) -> Phrase:
        if self.number is None:
            return self.column.title
        if self.column.step == Step.quarter_finals:
            return phrase("Quarter-final %(match)s", match=self.number)
        if self.column.step == Step.semi_finals:
            return phrase("Semi-final %(match)s", match=self.number)
        return phrase("%(round)s, match %(match)s", round=self.column.title, match=self.number)

    @property
    def after_of(self) -> Phrase:
        """As it follows "winner of" or "loser of"."""
        if self.number is None or self.column.step in (Step.quarter_finals, Step.semi_finals):
            return self._round_after_of
        return phrase("%(round)s, match %(match)s", round=self._round_after_of, match=self.number)

    @property
    def _round_after_of(self) -> Phrase:
        match self.column.step:
            case Step.first_round:
                return phrase_in("winner of", "first round")
            case Step.round_of:
                return phrase_in("winner of", "round of %(entrants)s", entrants=self.column.number)
            case Step.quarter_finals:
                return phrase_in("winner of", "quarter-final %(match)s", match=self.number)
            case Step.semi_finals:
                return phrase_in("winner of", "semi-final %(match)s", match=self.number)
            case Step.winners_round:
                return phrase_in("winner of", "winners’ round %(round)s", round=self.column.number)
            case Step.winners_final:
                return phrase_in("winner of", "winners’ final")
            case Step.losers_round:
                return phrase_in("winner of", "losers’ round %(round)s", round=self.column.number)
            case Step.losers_final:
                return phrase_in("winner of", "losers’ final")
            case _:  # Nobody goes on from a replay, or from third place.
                return phrase_in("winner of", "final")


class Awaited(NamedTuple):
    """Whoever comes from a match that has yet to be decided."""

    match: MatchName
    is_winner: bool

    @property
    def title(self) -> Phrase:
        if self.is_winner:
            return phrase("Winner of %(match)s", match=self.match.after_of)
        return phrase("Loser of %(match)s", match=self.match.after_of)
