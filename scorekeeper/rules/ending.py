"""When a match is over, where each side has finished, and why."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.rules.deal import Deal, SideScore, Standing
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED, Match, Result
from scorekeeper.rules.places import ranked
from scorekeeper.words import (
    Phrase,
    Words,
    counted,
    joined,
    listed,
    phrase,
)

PLAYING = "playing"
WON = "won"
DRAWN = "drawn"


@dataclass(frozen=True, slots=True)
class Outcome:
    status: str = PLAYING
    winner: int | None = None
    reason: Words = ""
    places: tuple[int | None, ...] = ()  # Empty while it is in play, if it was abandoned, or if all left.

    @property
    def is_over(self) -> bool:
        return self.status != PLAYING


@dataclass
class Judge:
    """Follows one replay. A match that is due stays due, and a beaten side stays beaten."""

    match: Match
    hands_heard: int = 0
    is_due: bool = False
    beaten: dict[int, Words] = field(default_factory=dict)
    decision: Outcome | None = None
    absent: tuple[int, ...] = ()  # Out of every counted hand, with no total from paper.

    def hear(self, deal: Deal, scores: Sequence[SideScore], after: Standing) -> None:
        rules, names, gone = self.match.rules, deal.side_names, self.match.gone
        if not self.hands_heard and not self.match.is_walkover:
            unscored = (side for side, points in enumerate(deal.before.totals) if not points)
            self.absent = tuple(side for side in unscored if side not in gone)
        self.absent = tuple(side for side in self.absent if side in deal.hand.out)
        self.hands_heard += 1
        for side, score in enumerate(scores):
            if why := score.how_it_loses or rules.why_beaten(after, side, names[side]):
                self.beaten.setdefault(side, why)
        if outright := [side for side, score in enumerate(scores) if score.wins_outright]:
            self.is_due = self.is_due or len(outright) > 1
            if len(leaders := _highest(after, outright)) == 1:
                self.decision = self._placed(leaders, after, scores[leaders[0]].how_it_wins)
            return
        was_due = self.is_due
        is_last = deal.hand.last or (rules.last_hand is not None and deal.number >= rules.last_hand)
        self.is_due = was_due or is_last or bool(self.beaten or self._at_target(deal, after))
        # A leaver still counts in the hands that they played, or leaving would change what those decided.
        if self.is_due and len(leaders := self._leaders(after, set(gone) & set(deal.hand.out))) == 1:
            reason = self._why(leaders[0], deal, after, is_tie_break=was_due)
            self.decision = self._placed(leaders, after, reason)

    @property
    def is_called(self) -> bool:
        """Or conceded, before the hands had decided it."""
        return self.match.ended in (CALLED, CONCEDED) and self.decision is None

    def settle(self, result: Result, standing: Standing) -> Standing:
        """The result takes the place of whatever the hands decided."""
        standing = standing._replace(totals=result.totals or standing.totals)
        self.absent = () if result.totals else tuple(side for side in self.absent if side != result.winner)
        sides, totals = self._present(standing), result.totals or (0,) * len(standing.totals)
        stayed = self._stayed(standing, self.match.gone)
        if result.winner in stayed:
            leaders = [result.winner]
        else:
            # A draw that was declared takes in the two highest, whatever the gap.
            least = sorted((totals[side] for side in stayed), reverse=True)[: 1 + result.is_draw][-1]
            leaders = [side for side in stayed if totals[side] >= least]
        behind = {side: (1 + (side in self.match.gone), -totals[side]) for side in sides}
        self.decision = _outcome(leaders, behind, len(totals), phrase("The result was recorded."))
        return standing

    def outcome(self, standing: Standing) -> Outcome:
        if self.match.is_walkover:
            return _walkover(self.match)
        outcome = self._outcome_of_play(standing)
        if not (self.match.gone and outcome.places):
            return outcome
        return replace(outcome, reason=joined([outcome.reason, _walked_out(self.match)], " "))

    def _outcome_of_play(self, standing: Standing) -> Outcome:
        match = self.match
        if match.ended == ABANDONED:
            return Outcome(ABANDONED, None, phrase("The match was abandoned, so nobody wins."))
        if self.decision:
            return self.decision
        if not self.is_called:
            if self.is_due and match.gone and len(leaders := self._leaders(standing, match.gone)) == 1:
                return self._placed(leaders, standing, phrase("No tie was left to break."))
            return Outcome()
        leaders = self._leaders(standing, (*match.gone, match.conceded_by))
        reason = _stopped(match, match.start.hands + self.hands_heard, leaders)
        return self._placed(leaders, standing, reason, match.conceded_by)

    def _placed(
        self, leaders: list[int], standing: Standing, reason: Words, conceded_by: int | None = None
    ) -> Outcome:
        """After the leaders come the unbeaten, the beaten, whoever conceded, and leavers, each by total."""
        gone = self.match.gone
        groups = dict.fromkeys(self.beaten, 2) | {conceded_by: 3} | dict.fromkeys(gone, 4)
        behind = {side: (groups.get(side, 1), -standing.totals[side]) for side in self._present(standing)}
        leaders = [side for side in leaders if side not in gone] or self._leaders(standing, gone)
        return _outcome(leaders, behind, len(standing.totals), reason)

    def _at_target(self, deal: Deal, standing: Standing) -> list[int]:
        rules = self.match.rules
        sides = self._present(standing) if rules.has_target_in(deal.number) else ()
        return [side for side in sides if standing.totals[side] >= (rules.target or 0)]

    def _present(self, standing: Standing) -> list[int]:
        return [side for side in range(len(standing.totals)) if side not in self.absent]

    def _stayed(self, standing: Standing, without: Collection[int | None]) -> list[int]:
        """Absentees, only if nobody else is left."""
        sides = [side for side in range(len(standing.totals)) if side not in without]
        return [side for side in sides if side not in self.absent] or sides

    def _leaders(self, standing: Standing, without: Collection[int | None]) -> list[int]:
        sides = self._stayed(standing, without)
        return _highest(standing, [side for side in sides if side not in self.beaten] or sides)

    def _why(self, winner: int, deal: Deal, after: Standing, *, is_tie_break: bool) -> Phrase:
        name, there = deal.side_names[winner], self._at_target(deal, after)
        size, target = self.match.rules.side_size, self.match.rules.target
        if is_tie_break:
            return counted(
                "%(name)s led after the tie-break.", "%(name)s led after the tie-break.", size, name=name
            )
        if there == [winner]:
            return counted(
                "%(name)s reached %(target)s.", "%(name)s reached %(target)s.", size, name=name, target=target
            )
        if self.beaten:
            reasons = listed(list(self.beaten.values()))
            if winner in self.beaten:
                return phrase("%(reasons)s, so the highest total wins.", reasons=reasons)
            return phrase("%(reasons)s.", reasons=reasons)
        if winner in there:
            return counted(
                "More than one side reached %(target)s, and %(name)s had the most.",
                "More than one side reached %(target)s, and %(name)s had the most.",
                size,
                name=name,
                target=target,
            )
        if deal.hand.last:
            return counted(
                "%(name)s led when time was called.", "%(name)s led when time was called.", size, name=name
            )
        return counted(
            "%(name)s led after the last hand.", "%(name)s led after the last hand.", size, name=name
        )


def _walkover(match: Match) -> Outcome:
    """The fewer of a side walked out, the higher its place."""
    if len(match.forfeited) == len(match.players):
        return Outcome(ABANDONED, None, phrase("Everyone walked out, so all lose."))
    missing = [len(set(seats) & set(match.forfeited)) for seats in match.rules.sides]
    leaders = [side for side, each in enumerate(missing) if each == min(missing)]
    behind = {side: (each, 0) for side, each in enumerate(missing)}
    return _outcome(leaders, behind, len(missing), _walked_out(match))


def _walked_out(match: Match) -> Phrase:
    return counted(
        "%(names)s walked out.",
        "%(names)s walked out.",
        len(match.forfeited),
        names=match.named(match.forfeited),
    )


def _stopped(match: Match, hands: int, leaders: list[int]) -> Phrase:
    names, is_shared = match.names_of_sides, len(leaders) > 1
    if match.conceded_by is not None:
        return _conceded(
            names[match.conceded_by], hands, is_pair=match.rules.has_partners, is_shared=is_shared
        )
    if is_shared:
        return counted(
            "The match was called after %(count)s hand, with the lead shared.",
            "The match was called after %(count)s hands, with the lead shared.",
            hands,
        )
    return counted(
        "The match was called after %(count)s hand, with %(name)s ahead.",
        "The match was called after %(count)s hands, with %(name)s ahead.",
        hands,
        name=names[leaders[0]],
    )


def _conceded(name: str, hands: int, *, is_pair: bool, is_shared: bool) -> Phrase:
    if is_pair and is_shared:
        return counted(
            "%(pair)s conceded after %(count)s hand, with the lead shared.",
            "%(pair)s conceded after %(count)s hands, with the lead shared.",
            hands,
            pair=name,
        )
    if is_shared:
        return counted(
            "%(name)s conceded after %(count)s hand, with the lead shared.",
            "%(name)s conceded after %(count)s hands, with the lead shared.",
            hands,
            name=name,
        )
    if is_pair:
        return counted(
            "%(pair)s conceded after %(count)s hand.",
            "%(pair)s conceded after %(count)s hands.",
            hands,
            pair=name,
        )
    return counted(
        "%(name)s conceded after %(count)s hand.",
        "%(name)s conceded after %(count)s hands.",
        hands,
        name=name,
    )


def _highest(standing: Standing, sides: Sequence[int]) -> list[int]:
    best = max(standing.totals[side] for side in sides)
    return [side for side in sides if standing.totals[side] == best]


def _outcome(leaders: list[int], behind: dict[int, tuple[int, int]], sides: int, reason: Words) -> Outcome:
    places = ranked(behind | dict.fromkeys(leaders, (0, 0)), sides)
    is_won = len(leaders) == 1
    return Outcome(WON if is_won else DRAWN, leaders[0] if is_won else None, reason, places)
