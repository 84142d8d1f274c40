"""The schemas of what an organiser decides: a new event, its stages and its entrants."""

from collections.abc import Mapping

from scorekeeper import draws
from scorekeeper.draws import Format, Stage, TieBreak
from scorekeeper.draws.plans import OPTIONS, fewest
from scorekeeper.formats.events.plans import MOST_DAYS_BETWEEN, POINTS, WINS, YEARS, Plan
from scorekeeper.formats.events.rounds import MOST_FILED_ROUNDS
from scorekeeper.formats.names import LONGEST_NAME, LONGEST_TITLE
from scorekeeper.openapi.house_rules import rules_of
from scorekeeper.openapi.matches import MOMENT, NAME
from scorekeeper.openapi.shapes import (
    ANYTHING,
    FLAG,
    NULL,
    WHOLE,
    WORDS,
    Schema,
    either,
    explained,
    filled,
    having,
    in_years,
    many,
    named,
    narrowed,
    one_of,
    or_null,
    sent,
    text,
    unless,
    when,
    where,
    whole,
)
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES

DATE = in_years("date", YEARS)
BEST_OF = one_of(draws.SERIES)
PLAN = {
    "title": text(LONGEST_TITLE),
    "pairs": FLAG,
    "tie_breaks": many(one_of(TieBreak)),
    "rank_by": one_of([WINS, POINTS]),
    "sign_up": FLAG,
}
OPTIONAL_PLAN = {
    "tables": whole(1, draws.MAX_TABLES),
    "days_between": whole(1, MOST_DAYS_BETWEEN),
    "fit_rounds": FLAG,
}
STAGE = {
    "rounds": whole(1, draws.MAX_ROUNDS),
    "entrants": whole(2, draws.MAX_ENTRANTS),
    "minutes": whole(1, draws.MAX_MINUTES),
    "dates": explained(many(or_null(DATE)), "None, or one for each round."),
    "meetings": one_of(draws.MEETINGS),
    "groups": whole(1, draws.MAX_POOLS),
    "best_of": BEST_OF,
    "third_place": FLAG,
}
ROUNDS_BEGUN = whole(0, MOST_FILED_ROUNDS)
STAY = {"joined": ROUNDS_BEGUN, "withdrew": ROUNDS_BEGUN, "paused": FLAG, "queued_at": MOMENT}
PAIR_JOINT = " & "
LONGEST_PAIR = 2 * LONGEST_NAME + len(PAIR_JOINT)


def _in(*formats: Format) -> Schema:
    return having(format=one_of(formats))


def _formats_that(quality: str) -> list[Format]:
    return [each for each in Format if getattr(Stage(each), quality)]


def _unused(option: str) -> Schema:
    """A format that lacks an option takes only what is as good as leaving it out."""
    if option == "final_best_of":
        return where({"final": or_null(sent({}))})
    usual = getattr(Stage(Format.swiss), option)
    return where({option: or_null(one_of([[] if usual == () else usual]))})


def _stage(game: type[Rules]) -> Schema:
    final = sent({}, {"rules": rules_of(game), "best_of": BEST_OF})
    return narrowed(
        sent({"format": one_of(Format)}, {**STAGE, "rules": rules_of(game), "final": final}),
        unless(_in(*_formats_that("has_chosen_length")), where({"rounds": NULL})),
        when(_in(Format.open_play), having(minutes=WHOLE)),
        *(unless(_in(*formats), _unused(option)) for option, formats in OPTIONS.items()),
    )


def _stages(game: type[Rules]) -> Schema:
    mixer = Plan("", game, False, (Stage(Format.mixer),))
    going_on = {"minimum": fewest(mixer.of_size(0), 0)}
    second = narrowed(
        having(entrants=WHOLE),
        {"not": _in(Format.open_play)},
        when(_in(*_formats_that("has_chosen_length")), having(rounds=WHOLE)),
    )
    return narrowed(
        many(named(f"{game.__name__}Stage"), 2, least=1),
        {"prefixItems": [where({"entrants": NULL}), second]},
        when({"minItems": 2}, {"prefixItems": [{"not": _in(*_formats_that("is_knockout"))}]}),
        when(
            {"contains": _in(Format.mixer)},
            {"items": where({"format": one_of([Format.mixer]), "entrants": going_on})},
        ),
    )


def _first_stage(stage: Schema) -> Schema:
    return having(stages={"prefixItems": [stage]})


def entrant(stay: Mapping[str, Schema]) -> Schema:
    """An export also names a pair by its players, which may be longer than any other name."""
    is_named_after_them = having(players=many(WORDS, least=2), name={"pattern": PAIR_JOINT})
    in_full = narrowed(
        sent({}, {"name": text(LONGEST_PAIR), "players": many(NAME, 2), **stay}),
        either(having(name=filled(LONGEST_NAME)), having(players=many(WORDS, least=1))),
        unless(is_named_after_them, where({"name": {"maxLength": LONGEST_NAME}})),
    )
    return either(in_full, NAME)


def event(game: type[Rules], entrants: Schema, needed: Mapping[str, Schema], **optional: Schema) -> Schema:
    own = {
        "preset": one_of([*(each.slug for each in game.presets), ""]),
        "rules": rules_of(game),
        "entrants": entrants,
    }
    are_pairs = where({"entrants": {"items": where({"players": {"not": many(WORDS, 1, 1)}})}})
    are_alone = where(
        {"entrants": {"items": where({"players": {"maxItems": 1}})}, "pairs": one_of([False, None])}
    )
    has_length = when(_in(*_formats_that("has_chosen_length")), having(rounds=WHOLE))
    has_first_date = having(dates={"type": "array", "minItems": 1, "prefixItems": [WORDS]})
    return narrowed(
        sent(
            {"game": one_of([game.game]), "stages": _stages(game), **needed},
            PLAN | OPTIONAL_PLAN | own | optional,
        ),
        unless(having(fit_rounds=one_of([True])), _first_stage(has_length)),
        when(having(days_between=WHOLE), _first_stage(has_first_date)),
        when(having(pairs=one_of([True])), are_pairs),
        when(either(having(pairs=one_of([False])), _first_stage(_in(Format.mixer))), are_alone)
        if "partners" in game.options()
        else are_alone,
    )


PASTED = explained(WORDS, "A pasted list. Where the page would ask about a line, the answer is 422.")
SCHEMAS: dict[str, Schema] = {
    "Entrant": entrant(dict.fromkeys(STAY, explained(ANYTHING, "Read only in an event's file."))),
    **{f"{game.__name__}Stage": _stage(game) for game in GAMES.values()},
    **{
        f"{game.__name__}Plan": event(game, either(many(named("Entrant"), draws.MAX_ENTRANTS), PASTED), {})
        for game in GAMES.values()
    },
    "NewEvent": either(*(named(f"{game.__name__}Plan") for game in GAMES.values()), named("EventFile")),
}
