"""When a match is over, where each side has finished, and why."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.rules.deal import Deal, SideScore, Standing
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED, Match, Result
from scorekeeper.rules.places import ranked
from scorekeeper.rules.words import count, listed

PLAYING = "playing"
WON = "won"
DRAWN = "drawn"


@dataclass(frozen=True, slots=True)
class Outcome:
    status: str = PLAYING
    winner: int | None = None
    reason: str = ""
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
    beaten: dict[int, str] = field(default_factory=dict)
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
            if side not in self.beaten and (why := score.how_it_loses or rules.why_beaten(after, side)):
                self.beaten[side] = f"{names[side]} {why}"
        if outright := [side for side, score in enumerate(scores) if score.wins_outright]:
            self.is_due = self.is_due or len(outright) > 1
            if len(leaders := _highest(after, outright)) == 1:
                reason = f"{names[leaders[0]]} {scores[leaders[0]].how_it_wins}."
                self.decision = self._placed(leaders, after, reason)
            return
        was_due = self.is_due
        is_last = deal.hand.last or (rules.last_hand is not None and deal.number >= rules.last_hand)
        self.is_due = was_due or is_last or bool(self.beaten or self._at_target(deal, after))
        # A leaver still counts in the hands that they played, or leaving would change what those decided.
        if self.is_due and len(leaders := self._leaders(after, set(gone) & set(deal.hand.out))) == 1:
            (leader,) = leaders
            reason = (
                f"{names[leader]} led after the tie-break." if was_due else self._why(leader, deal, after)
            )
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
        self.decision = _outcome(leaders, behind, len(totals), "The result was recorded.")
        return standing

    def outcome(self, standing: Standing) -> Outcome:
        if self.match.is_walkover:
            return _walkover(self.match)
        outcome = self._outcome_of_play(standing)
        if not (self.match.gone and outcome.places):
            return outcome
        return replace(outcome, reason=f"{outcome.reason} {self.match.named(self.match.gone)} walked out.")

    def _outcome_of_play(self, standing: Standing) -> Outcome:
        match, names = self.match, self.match.names_of_sides
        if match.ended == ABANDONED:
            return Outcome(ABANDONED, None, "The match was abandoned, so nobody wins.")
        if self.decision:
            return self.decision
        if not self.is_called:
            if self.is_due and match.gone and len(leaders := self._leaders(standing, match.gone)) == 1:
                return self._placed(leaders, standing, "No tie was left to break.")
            return Outcome()
        how = "The match was called" if match.conceded_by is None else f"{names[match.conceded_by]} conceded"
        stopped = f"{how} after {count(match.start.hands + self.hands_heard, 'hand')}"
        if len(leaders := self._leaders(standing, (*match.gone, match.conceded_by))) > 1:
            stopped += ", with the lead shared"
        elif match.conceded_by is None:
            stopped += f", with {names[leaders[0]]} ahead"
        return self._placed(leaders, standing, f"{stopped}.", match.conceded_by)

    def _placed(
        self, leaders: list[int], standing: Standing, reason: str, conceded_by: int | None = None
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

    def _why(self, winner: int, deal: Deal, after: Standing) -> str:
        name, target, there = deal.side_names[winner], self.match.rules.target, self._at_target(deal, after)
        if there == [winner]:
            return f"{name} reached {target}."
        if winner in there and not self.beaten:
            return f"More than one side reached {target}, and {name} had the most."
        if winner in self.beaten:
            return f"{listed(list(self.beaten.values()))}, so the highest total wins."
        if self.beaten:
            return f"{listed(list(self.beaten.values()))}."
        return f"{name} led when time was called." if deal.hand.last else f"{name} led after the last hand."


def _walkover(match: Match) -> Outcome:
    """The fewer of a side walked out, the higher its place."""
    if len(match.forfeited) == len(match.players):
        return Outcome(ABANDONED, None, "Everyone walked out, so all lose.")
    missing = [len(set(seats) & set(match.forfeited)) for seats in match.rules.sides]
    leaders = [side for side, each in enumerate(missing) if each == min(missing)]
    behind = {side: (each, 0) for side, each in enumerate(missing)}
    return _outcome(leaders, behind, len(missing), f"{match.named(match.forfeited)} walked out.")


def _highest(standing: Standing, sides: Sequence[int]) -> list[int]:
    best = max(standing.totals[side] for side in sides)
    return [side for side in sides if standing.totals[side] == best]


def _outcome(leaders: list[int], behind: dict[int, tuple[int, int]], sides: int, reason: str) -> Outcome:
    places = ranked(behind | dict.fromkeys(leaders, (0, 0)), sides)
    is_won = len(leaders) == 1
    return Outcome(WON if is_won else DRAWN, leaders[0] if is_won else None, reason, places)
