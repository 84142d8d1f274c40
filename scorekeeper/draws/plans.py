"""Whether a plan of stages can be played, and how long it is."""

from scorekeeper.draws.layout import depth
from scorekeeper.draws.lone_tables import SMALLEST, table_count
from scorekeeper.draws.pools import in_snake_order
from scorekeeper.draws.round_robin import round_robin_length
from scorekeeper.draws.seeding import seeds
from scorekeeper.draws.values import (
    MAX_ENTRANTS,
    MAX_MATCHES,
    MAX_MINUTES,
    MAX_POOLS,
    MAX_ROUNDS,
    MAX_TABLES,
    MEETINGS,
    SERIES,
    DrawError,
    Format,
    Stage,
    Tournament,
)
from scorekeeper.words import Phrase, counted, grouped, phrase, phrase_in

NAMES = {
    Format.round_robin: phrase("A round robin"),
    Format.swiss: phrase("A Swiss"),
    Format.mixer: phrase("A mixer"),
    Format.knockout: phrase("A knockout"),
    Format.double_knockout: phrase("A double knockout"),
    Format.open_play: phrase("Open play"),
    Format.league: phrase_in("format", "A league"),
}
KNOCKOUTS = (Format.knockout, Format.double_knockout)
# What only some formats take, and those formats.
OPTIONS = {
    "minutes": (Format.open_play,),
    "dates": (Format.league,),
    "meetings": (Format.league,),
    "groups": (Format.round_robin, Format.league),
    "best_of": KNOCKOUTS,
    "final_best_of": KNOCKOUTS,
    "third_place": (Format.knockout,),
}


def check_plan(t: Tournament, starting: bool, *, expecting_more: bool = False) -> None:
    """Pass `expecting_more` while people may still sign up, so that a Swiss is not held to those so far."""
    _check_order(t.stages)
    if len(t.entrants) > MAX_ENTRANTS:
        raise DrawError(
            phrase("An event can have at most %(most)s entrants.", most=MAX_ENTRANTS), field="entrants"
        )
    if t.tables is not None and not 1 <= t.tables <= MAX_TABLES:
        raise DrawError(phrase("A room has from 1 to %(most)s tables.", most=MAX_TABLES), field="tables")
    for index, stage in enumerate(t.stages):
        _check_rounds(stage)
        _check_options(stage)
        _check_intake(t, index)
    if starting:
        check_turnout(t)
    if not t.rounds and (starting or not expecting_more):
        for index in range(len(t.stages)):
            _check_opponents(t, index)
            _check_pools(t, index)
            _check_dates(t, index)
    matches = sum(match_count(t, index) for index in range(len(t.stages)))
    if matches > MAX_MATCHES:
        raise DrawError(
            counted(
                "That makes %(matches)s match, and an event can have at most %(most)s.",
                "That makes %(matches)s matches, and an event can have at most %(most)s.",
                matches,
                matches=grouped(matches),
                most=grouped(MAX_MATCHES),
            )
        )


def check_turnout(t: Tournament) -> None:
    if field_size(t, 0) >= (needed := fewest(t, 0)):
        return
    name = NAMES[t.stages[0].format]
    if t.stages[0].format == Format.mixer:
        why = counted(
            "%(format)s needs at least %(count)s player.",
            "%(format)s needs at least %(count)s players.",
            needed,
            format=name,
        )
    else:
        why = counted(
            "%(format)s needs at least %(count)s entrant.",
            "%(format)s needs at least %(count)s entrants.",
            needed,
            format=name,
        )
    raise DrawError(why, field="entrants")


def fewest(t: Tournament, stage: int) -> int:
    if t.stages[stage].format != Format.mixer:
        return 2
    return 4 if t.partners else SMALLEST


def field_size(t: Tournament, stage: int) -> int:
    """A second stage that was to take more than there are takes them all."""
    if rounds := t.rounds_of(stage):
        return len(seeds(t, 0)) if stage == 0 else len(set(rounds[0].entrants))
    return min(len(t.entrants) - len(t.withdrawn), t.stages[stage].entrants or MAX_ENTRANTS)


def round_count(t: Tournament, stage_index: int) -> int:
    """As planned: withdrawals can make it fewer, and a replayed final one more."""
    stage, entrants = t.stages[stage_index], field_size(t, stage_index)
    if stage.has_chosen_length:
        return stage.rounds or 0
    if stage.is_open_play:
        return 1
    if stage.is_all_play_all or entrants < 2:
        return stage.meetings * max(map(round_robin_length, _pool_sizes(t, stage_index)))
    return depth(entrants) * (2 if stage.format == Format.double_knockout else 1)


def _pool_sizes(t: Tournament, stage: int) -> list[int]:
    return [len(each) for each in in_snake_order(range(field_size(t, stage)), t.stages[stage].groups)]


def _check_order(stages: tuple[Stage, ...]) -> None:
    if len(stages) not in (1, 2):
        raise DrawError(phrase("An event has one stage or two."))
    if len(stages) == 2 and stages[0].is_knockout:
        raise DrawError(phrase("A knockout finds the winner, so it must be the last stage."))
    if any(each.is_open_play for each in stages[1:]):
        raise DrawError(phrase("Open play takes whoever comes, so it must be the first stage."))
    if len({each.format == Format.mixer for each in stages}) > 1:
        raise DrawError(
            phrase("A mixer’s entrants are lone players, so if one stage is a mixer, both must be.")
        )


def _check_rounds(stage: Stage) -> None:
    name = NAMES[stage.format]
    if not stage.has_chosen_length:
        if stage.rounds is not None:
            raise DrawError(
                phrase("%(format)s takes as many rounds as it needs, so give it no number.", format=name)
            )
    elif stage.rounds is None or not 1 <= stage.rounds <= MAX_ROUNDS:
        raise DrawError(
            phrase("%(format)s needs a number of rounds, from 1 to %(most)s.", format=name, most=MAX_ROUNDS)
        )


def _check_options(stage: Stage) -> None:
    for name, formats in OPTIONS.items():
        if stage.format not in formats and getattr(stage, name) != getattr(Stage(stage.format), name):
            raise DrawError(_has_no(name, NAMES[stage.format]), field=name)
    if stage.is_open_play and not 1 <= (stage.minutes or 0) <= MAX_MINUTES:
        raise DrawError(
            phrase("Open play needs a number of minutes, from 1 to %(most)s.", most=grouped(MAX_MINUTES)),
            field="minutes",
        )
    if stage.meetings not in MEETINGS:
        raise DrawError(phrase("In a league, entrants meet once or twice."), field="meetings")
    if not 1 <= stage.groups <= MAX_POOLS:
        if stage.is_league:
            raise DrawError(
                phrase("There can be from 1 to %(most)s divisions.", most=MAX_POOLS), field="groups"
            )
        raise DrawError(phrase("There can be from 1 to %(most)s pools.", most=MAX_POOLS), field="groups")
    if stage.best_of not in SERIES or stage.final_best_of not in (None, *SERIES):
        raise DrawError(phrase("A series is the best of 1, 3 or 5 matches."), field="best_of")


def _has_no(option: str, name: Phrase) -> Phrase:
    return {
        "minutes": phrase("%(format)s has no length in minutes.", format=name),
        "dates": phrase("%(format)s has no dates.", format=name),
        "meetings": phrase("%(format)s has no second meetings.", format=name),
        "groups": phrase("%(format)s has no pools.", format=name),
        "best_of": phrase("%(format)s has no series of matches.", format=name),
        "final_best_of": phrase("%(format)s has no final.", format=name),
        "third_place": phrase("%(format)s has no match for third place.", format=name),
    }[option]


def _check_pools(t: Tournament, index: int) -> None:
    stage, entrants = t.stages[index], field_size(t, index)
    if stage.groups == 1 or not entrants:
        return
    if (smallest := entrants // stage.groups) < 2:
        raise DrawError(_too_few_for_pools(stage, entrants), field="groups")
    if not index and (sent := (t.stages[-1].entrants or 0) // stage.groups) > smallest:
        raise DrawError(_too_many_sent_on(stage, sent, smallest), field="finalists")


def _too_few_for_pools(stage: Stage, entrants: int) -> Phrase:
    figures = {"needed": 2 * stage.groups, "entrants": entrants}
    if stage.is_league:
        return counted(
            "%(count)s division needs %(needed)s entrants, and there are %(entrants)s.",
            "%(count)s divisions need %(needed)s entrants, and there are %(entrants)s.",
            stage.groups,
            **figures,
        )
    return counted(
        "%(count)s pool needs %(needed)s entrants, and there are %(entrants)s.",
        "%(count)s pools need %(needed)s entrants, and there are %(entrants)s.",
        stage.groups,
        **figures,
    )


def _too_many_sent_on(stage: Stage, sent: int, smallest: int) -> Phrase:
    figures = {"sent": sent, "smallest": smallest}
    if stage.is_league:
        return counted(
            "The %(count)s division would send %(sent)s on, but has only %(smallest)s.",
            "Each of the %(count)s divisions would send %(sent)s on, but the smallest has only %(smallest)s.",
            stage.groups,
            **figures,
        )
    return counted(
        "The %(count)s pool would send %(sent)s on, but has only %(smallest)s.",
        "Each of the %(count)s pools would send %(sent)s on, but the smallest has only %(smallest)s.",
        stage.groups,
        **figures,
    )


def _check_dates(t: Tournament, index: int) -> None:
    dates, rounds = len(t.stages[index].dates), round_count(t, index)
    if dates and rounds and dates != rounds:
        why = phrase(
            "A league needs a date for each round. This one has %(rounds)s, and %(dates)s.",
            rounds=counted("%(count)s round", "%(count)s rounds", rounds),
            dates=counted("%(count)s date", "%(count)s dates", dates),
        )
        raise DrawError(why, field="dates")


def _check_intake(t: Tournament, index: int) -> None:
    taken, needed = t.stages[index].entrants, fewest(t, index)
    if index == 0 and taken is not None:
        raise DrawError(phrase("Everyone plays in the first stage, so give it no number of entrants."))
    if index and (taken is None or not needed <= taken <= MAX_ENTRANTS):
        raise DrawError(
            phrase(
                "Say how many entrants go on to the second stage, from %(fewest)s to %(most)s.",
                fewest=needed,
                most=MAX_ENTRANTS,
            )
        )
    if taken and taken % (groups := t.stages[0].groups):
        if t.stages[0].is_league:
            why = phrase(
                "The divisions each send as many on, so make it a multiple of %(number)s.", number=groups
            )
        else:
            why = phrase(
                "The pools each send as many on, so make it a multiple of %(number)s.", number=groups
            )
        raise DrawError(why, field="finalists")


def _check_opponents(t: Tournament, index: int) -> None:
    stage, opponents = t.stages[index], field_size(t, index) - 1
    if stage.format == Format.swiss and 0 < opponents < (stage.rounds or 0):
        raise DrawError(
            counted(
                "A Swiss of %(count)s round needs %(count)s opponent for each entrant, and these "
                "%(entrants)s have only %(opponents)s. "
                "Play fewer rounds, or a round robin, in which all meet once.",
                "A Swiss of %(count)s rounds needs %(count)s opponents for each entrant, and these "
                "%(entrants)s have only %(opponents)s. "
                "Play fewer rounds, or a round robin, in which all meet once.",
                stage.rounds or 0,
                entrants=opponents + 1,
                opponents=opponents,
            )
        )


def match_count(t: Tournament, index: int) -> int:
    """At most. Open play has none planned, and takes what the limit leaves."""
    entrants, rounds = field_size(t, index), round_count(t, index)
    match (stage := t.stages[index]).format:
        case Format.knockout:
            return (entrants - 1 + stage.third_place) * stage.best_of
        case Format.double_knockout:
            return (2 * entrants - 1) * stage.best_of
        case Format.round_robin | Format.league:
            return stage.meetings * sum(size * (size - 1) // 2 for size in _pool_sizes(t, index))
        case Format.open_play:
            return 0
        case Format.mixer:
            return rounds * (entrants // 4 if t.partners else table_count(entrants, rounds))
        case _:
            return rounds * (entrants // 2)
