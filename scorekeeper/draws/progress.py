"""Where an event has got to, and what it plays next."""

from dataclasses import replace

from scorekeeper.draws.knockout import champion, knockout_round, played_through, waves
from scorekeeper.draws.leavers import left_early
from scorekeeper.draws.lone_tables import lone_round
from scorekeeper.draws.names import ColumnName, RoundName, Step, played_together
from scorekeeper.draws.partners import partners_round
from scorekeeper.draws.placing import placings
from scorekeeper.draws.plans import check_turnout, fewest, round_count
from scorekeeper.draws.round_robin import has_pairs_to_meet, league_rounds, round_robin_round
from scorekeeper.draws.seeding import still_in
from scorekeeper.draws.series import is_decided
from scorekeeper.draws.swiss import swiss_round
from scorekeeper.draws.values import DrawError, Format, Round, Tournament
from scorekeeper.words import Phrase, counted, phrase

LAST_STEPS = (Step.semi_finals, Step.third_place, Step.final, Step.replay)


def unfinished(t: Tournament, index: int = -1) -> tuple[int, ...]:
    """The fixtures that stop a round from ending: of the last round, unless another is given."""
    if not t.rounds or (t.rounds[index].is_closed and t.stages[t.rounds[index].stage].is_league):
        return ()
    fixtures = enumerate(t.rounds[index].fixtures)
    if t.stages[t.rounds[index].stage].is_knockout:
        return tuple(at for at, each in fixtures if not is_decided(each))
    return tuple(at for at, each in fixtures if each.outcome is None)


def has_round_ended(t: Tournament) -> bool:
    """The last one, or all of a league's."""
    return not any(_is_open(t, index) for index in t.live_rounds)


def can_close(t: Tournament) -> bool:
    if not t.rounds or t.rounds[-1].is_closed:
        return False
    stage = t.stages[t.rounds[-1].stage]
    return stage.is_open_play or (stage.is_league and not has_round_ended(t))


def is_over(t: Tournament) -> bool:
    return bool(t.rounds) and _open_round(t) is None and coming_stage(t) is None


def winner(t: Tournament) -> int | None:
    """Of those who share first place, the best seed. Nobody wins if all left, or if nobody came."""
    if not is_over(t):
        return None
    stage = t.rounds[-1].stage
    if t.stages[stage].is_knockout:
        return champion(t, stage)
    best = placings(t)[0]
    has_come = best.points or best.points_for or (not best.lost and not t.rounds[-1].is_closed)
    return best.entrant if has_come and best.entrant not in left_early(t, stage) else None


def can_join(t: Tournament) -> bool:
    if not t.rounds:
        return True
    if (first := t.stages[0]).is_open_play:
        return not t.rounds[0].is_closed
    has_rounds_to_come = first.has_chosen_length and len(t.rounds) < round_count(t, 0)
    return has_rounds_to_come and t.rounds[-1].stage == 0 and not is_over(t)


def next_rounds(t: Tournament) -> tuple[Round, ...]:
    """One, or all of a league's. Their matches have no tables yet, and open play has no matches."""
    if not t.rounds:
        check_turnout(t)
    if (index := _open_round(t)) is not None:
        raise DrawError(_why_open(t, index))
    if (stage := coming_stage(t)) is not None and t.stages[stage].is_league:
        return league_rounds(t, stage)
    if stage is not None and t.stages[stage].is_open_play:
        return (Round(stage, ()),)
    drawn = None if stage is None else _draw(t, stage)
    if drawn is None:
        raise DrawError(phrase("The event is over, so there is no round to draw."))
    if not drawn.fixtures:
        raise DrawError(
            phrase("A result has changed since the last round was drawn. Take that round back first.")
        )
    return (drawn,)


def round_name(t: Tournament, index: int) -> Phrase:
    """`index` counts from 0 over the whole event, and may be that of the round to come."""
    return _name_of(t, index).title


def name_of_match(t: Tournament, stage: int, slot: str) -> Phrase | None:
    """Such as "Final", for the matches that end an event. Earlier names would not fit a keypad."""
    if t.stages[stage].is_knockout:
        columns = (tie.slot.name.column for tie in played_through(t, stage) if tie.slot.id == slot)
        return next((each.title for each in columns if each.step in LAST_STEPS), None)
    return ColumnName(Step.final).title if stage and round_count(t, stage) == 1 else None


def round_ended(t: Tournament, index: int) -> Phrase:
    """As in "Semi-finals have ended"."""
    return _name_of(t, index).has_ended


def _name_of(t: Tournament, index: int) -> RoundName:
    stage = t.rounds[index].stage if index < len(t.rounds) else coming_stage(t) or 0
    number = sum(each.stage == stage for each in t.rounds[:index])
    if t.stages[stage].is_knockout:
        return _knockout_name(t, stage, number)
    if t.stages[stage].is_open_play:
        return RoundName(phrase("Open play"), phrase("Open play has ended"))
    planned = round_count(t, stage)
    if stage and planned == 1:
        return ColumnName(Step.final).as_round
    which = {"number": number + 1, "rounds": planned}
    if stage:
        return RoundName(
            phrase("Second stage, round %(number)s of %(rounds)s", **which),
            phrase("Second stage, round %(number)s of %(rounds)s has ended", **which),
        )
    return RoundName(
        phrase("Round %(number)s of %(rounds)s", **which),
        phrase("Round %(number)s of %(rounds)s has ended", **which),
    )


def _knockout_name(t: Tournament, stage: int, number: int) -> RoundName:
    for wave in list(waves(played_through(t, stage)))[number:]:
        return played_together([tie.slot.name.column for tie in wave if tie.needs_match])
    return RoundName(
        phrase("Round %(number)s", number=number + 1), phrase("Round %(number)s has ended", number=number + 1)
    )


def _open_round(t: Tournament) -> int | None:
    """An earlier round is open again if one of its results was taken back."""
    return next((index for index in range(len(t.rounds)) if _is_open(t, index)), None)


def _is_open(t: Tournament, index: int) -> bool:
    is_growing = t.stages[t.rounds[index].stage].is_open_play and not t.rounds[index].is_closed
    return is_growing or bool(unfinished(t, index))


def _why_open(t: Tournament, index: int) -> Phrase:
    stage = t.stages[t.rounds[index].stage]
    if stage.is_league:
        return phrase("The league still has matches to play. Close it to leave them out.")
    if stage.is_open_play and not t.rounds[index].is_closed:
        return phrase("Open play is still going. Close it, or wait until its time is up.")
    waiting = [t.rounds[index].fixtures[at] for at in unfinished(t, index)]
    if all(each.outcome for each in waiting):
        return phrase(
            "Round %(number)s cannot end while a knockout match is drawn: it needs a winner.",
            number=index + 1,
        )
    return counted(
        "Round %(number)s still has %(count)s match to finish.",
        "Round %(number)s still has %(count)s matches to finish.",
        len(waiting),
        number=index + 1,
    )


def coming_stage(t: Tournament) -> int | None:
    current = t.rounds[-1].stage if t.rounds else 0
    return next((stage for stage in range(current, len(t.stages)) if _has_round_to_come(t, stage)), None)


def _has_round_to_come(t: Tournament, stage: int) -> bool:
    if t.rounds_of(stage) and (t.stages[stage].is_league or t.stages[stage].is_open_play):
        return False
    if t.stages[stage].is_all_play_all:
        return has_pairs_to_meet(t, stage)
    if t.stages[stage].is_knockout:
        return knockout_round(t, stage) is not None
    return len(t.rounds_of(stage)) < round_count(t, stage) and len(still_in(t, stage)) >= fewest(t, stage)


def _draw(t: Tournament, stage: int) -> Round | None:
    match t.stages[stage].format:
        case Format.round_robin:
            return round_robin_round(t, stage)
        case Format.swiss:
            return swiss_round(t, stage)
        case Format.mixer:
            draw = partners_round if t.partners else lone_round
            return draw(stage, still_in(t, stage), t.rounds_of(stage), round_count(t, stage))
        case _:
            return knockout_round(t, stage)


def reseeded(t: Tournament) -> tuple[Round, ...]:
    """The second stage's first draw as it would be now. Empty if there could be none."""
    try:
        return next_rounds(replace(t, rounds=t.rounds_of(0)))
    except DrawError:
        return ()


def has_stale_seeds(t: Tournament) -> bool:
    """Neither the organiser's swaps nor a later withdrawal makes them so, nor a match that is open again."""
    if not (later := t.rounds_of(1)):
        return False
    before = t.rounds_before(1)
    then = tuple(
        replace(each, withdrew=None) if (each.withdrew or 0) > before else each for each in t.entrants
    )
    if (due := next(iter(reseeded(replace(t, entrants=then))), None)) is None:
        return False
    for one, other in later[0].swaps:
        due = due.with_swap(one, other)
    return _seats(due) != _seats(later[0])


def _seats(drawn: Round) -> object:
    """Whatever the order of the card tables, and of the sides at each."""
    return {(each.slot, each.line_up) for each in drawn.fixtures}, drawn.byes, [*map(set, drawn.groups)]
