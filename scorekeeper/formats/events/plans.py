"""What an organiser decides beforehand: the game, its rules, the stages and how to rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

from scorekeeper import draws
from scorekeeper.draws import Format, Stage, TieBreak, Tournament, lone_tables
from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.formats.reader import read_chosen_rules
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.options import Value
from scorekeeper.words import phrase, phrase_in

PLAN_KEYS = frozenset(
    {"title", "game", "pairs", "preset", "rules", "stages", "fit_rounds", "tie_breaks", "rank_by"}
    | {"tables", "days_between"}
)
STAGE_NUMBERS = ("rounds", "entrants", "minutes", "meetings", "groups", "best_of")
STAGE_KEYS = frozenset({"format", "rules", "dates", "third_place", "final", *STAGE_NUMBERS})
WINS, POINTS = "wins", "points"
USUAL_ROUNDS = 4
MOST_DAYS_BETWEEN = 366
YEARS = range(1901, 9000)  # A spreadsheet knows none earlier, and a long season must end before 9999.

Chosen = Mapping[str, Value]


@dataclass(frozen=True)
class Plan:
    """Only the rules that were chosen are kept, since the others depend on how many sit at a table."""

    title: str
    game: type[Rules]
    in_pairs: bool
    stages: tuple[Stage, ...]
    rules: Chosen = field(default_factory=dict)
    stage_rules: tuple[Chosen, ...] = ()
    preset: str = ""
    tie_breaks: tuple[TieBreak, ...] = tuple(TieBreak)
    rank_by: str = WINS
    fits_rounds: bool = False  # Until the first draw, the first stage's length follows the turnout.
    tables: int | None = None
    days_between: int | None = (
        None  # With it, a league's dates run on from the first, for as long as it needs.
    )
    final_rules: Chosen = field(default_factory=dict)

    @property
    def is_season(self) -> bool:
        return self.stages[0].is_league

    @property
    def is_mixer(self) -> bool:
        return self.stages[0].format == Format.mixer

    @property
    def has_partners(self) -> bool:
        return self.in_pairs or (self.is_mixer and "partners" in self.game.options())

    @property
    def table_sizes(self) -> Sequence[int]:
        """The usual one first."""
        if self.has_partners or not self.is_mixer:
            return [4 if self.has_partners else 2]
        return [lone_tables.USUAL, *range(lone_tables.SMALLEST, lone_tables.LARGEST + 1)]

    def rules_for(self, stage: int, players: int = 0, *, is_final: bool = False) -> Rules:
        players = players or self.table_sizes[0]
        presets = (each.rules(players) for each in self.game.presets if each.slug == self.preset)
        overlay = dict(enumerate(self.stage_rules)).get(stage, {})
        final = self.final_rules if is_final else {}
        return self.game.of(players, {**next(presets, {}), **self.rules, **overlay, **final})

    def fitted(self, entrants: int) -> "Plan":
        first, *later = self.stages
        if self.fits_rounds and first.has_chosen_length:
            first = replace(first, rounds=_usual_rounds(first.format, entrants))
        if (
            self.days_between
            and first.dates
            and (start := first.dates[0])
            and first.groups in range(1, draws.MAX_ENTRANTS)
        ):
            rounds = draws.round_count(self.of_size(entrants), 0) if first.meetings in draws.MEETINGS else 0
            dates = tuple(start + timedelta(self.days_between * at) for at in range(max(rounds, 1)))
            first = replace(first, dates=dates)
        return replace(self, stages=(first, *later))

    def with_dates(self, stage: int, dates: Sequence[date | None]) -> "Plan":
        stages = list(self.stages)
        stages[stage] = replace(stages[stage], dates=tuple(dates) if any(dates) else ())
        return replace(self, stages=tuple(stages), days_between=self.days_between if stage else None)

    def of_size(self, entrants: int) -> Tournament:
        return self.tournament([draws.Entrant(each) for each in range(entrants)])

    def tournament(self, entrants: Sequence[draws.Entrant], rounds: Sequence[draws.Round] = ()) -> Tournament:
        ranking = self.tie_breaks, self.rank_by == POINTS
        return Tournament(
            self.stages, tuple(entrants), tuple(rounds), self.has_partners, *ranking, self.tables
        )

    def check(self, entrants: int, *, expecting_more: bool = False) -> None:
        """Raises DrawError or RuleError if this many could not play it."""
        draws.check_plan(self.of_size(entrants), starting=False, expecting_more=expecting_more)
        if self.in_pairs and self.is_mixer:
            raise RuleError(phrase("A mixer is for lone players, not fixed pairs."), field="entrants")
        if self.in_pairs and "partners" not in self.game.options():
            message = phrase("%(game)s is for lone players, not fixed pairs.", game=self.game.name)
            raise RuleError(message, field="entrants")
        for stage, is_final in (
            *((each, False) for each in range(len(self.stages))),
            (len(self.stages) - 1, True),
        ):
            for players in self.table_sizes:
                if self.rules_for(stage, players, is_final=is_final).has_partners != self.has_partners:
                    raise RuleError(
                        phrase("This event seats two against two, so it needs partners."), field="partners"
                    )


def _usual_rounds(kind: Format, entrants: int) -> int:
    """Enough for a Swiss to leave one entrant unbeaten, and for a small mixer to play a full series."""
    if kind == Format.swiss and entrants > 1:
        return (entrants - 1).bit_length()
    return entrants - 1 + entrants % 2 if entrants in (4, 5) else USUAL_ROUNDS


def usual_title(game: type[Rules], kind: Format | None = None) -> str:
    """Worded now, since it is kept as the organiser's own."""
    if kind == Format.mixer:
        return str(phrase("%(game)s mixer", game=game.name))
    if kind == Format.league:
        return str(phrase("%(game)s league", game=game.name))
    return str(phrase("%(game)s tournament", game=game.name))


def read_plan(found: Mapping[str, Any], *, has_lone_players: bool = False) -> Plan:
    """Unless "pairs" says, entrants are pairs wherever the game and the format allow."""
    for required in ("game", "stages"):
        if not found.get(required):
            raise values.missing(required)
    game = GAMES[values.word(found["game"], phrase_in("kind of word", "game"), GAMES)]
    if len(listed := values.items(found["stages"], '"stages"')) > 2:
        raise draws.DrawError(phrase("An event has one stage or two."))
    stages = [
        values.fields(each, phrase("A stage"), STAGE_KEYS, phrase_in("kind of word", "key of a stage"))
        for each in listed
    ]
    is_mixer = _stage(stages[0]).format == Format.mixer
    may_be_pairs = "partners" in game.options() and not (is_mixer or has_lone_players)
    slugs = {values.normal(each.slug): each.slug for each in game.presets}
    return Plan(
        title=values.text(found.get("title"), '"title"', LONGEST_TITLE) or usual_title(game),
        game=game,
        in_pairs=may_be_pairs if found.get("pairs") is None else values.flag(found["pairs"], '"pairs"'),
        stages=tuple(map(_stage, stages)),
        rules=read_chosen_rules(game, found.get("rules")),
        stage_rules=tuple(read_chosen_rules(game, each.get("rules")) for each in stages),
        preset=slugs[values.word(found["preset"], phrase_in("kind of word", "preset"), slugs)]
        if found.get("preset")
        else "",
        tie_breaks=_tie_breaks(found.get("tie_breaks")),
        rank_by=values.word(found.get("rank_by") or WINS, values.value_of("rank_by"), (WINS, POINTS)),
        fits_rounds=values.flag(found.get("fit_rounds"), '"fit_rounds"'),
        tables=values.optional_whole(found.get("tables"), '"tables"'),
        days_between=_days_between(found.get("days_between"), _stage(stages[0])),
        final_rules=read_chosen_rules(game, _final(stages[-1]).get("rules")),
    )


def _stage(found: Mapping[str, Any]) -> Stage:
    if found.get("format") is None:
        raise FormatError(phrase('A stage has no "format".'))
    given = (key for key in STAGE_NUMBERS if found.get(key) is not None)
    numbers: dict[str, Any] = {
        key: values.whole(found[key], phrase('A stage\'s "%(key)s"', key=key)) for key in given
    }
    stage = Stage(
        Format(values.word(found["format"], phrase_in("kind of word", "format"), list(Format))),
        dates=tuple(map(read_date, values.items(found.get("dates"), '"dates"')[: draws.MAX_ENTRANTS])),
        third_place=values.flag(found.get("third_place"), '"third_place"'),
        final_best_of=values.optional_whole(_final(found).get("best_of"), phrase('The final\'s "best_of"')),
        **numbers,
    )
    if _final(found) and not stage.is_knockout:
        raise draws.DrawError(phrase("Only a knockout has a final."))
    return stage


def _final(stage: Mapping[str, Any]) -> dict[str, Any]:
    return values.optional_fields(
        stage.get("final"), '"final"', {"rules", "best_of"}, phrase_in("kind of word", "key of a final")
    )


def read_date(written: Any) -> date | None:
    if written is None:
        return None
    if (day := values.day(written, phrase("A date"))).year not in YEARS:
        raise FormatError(
            phrase(
                "A date must be in the years %(first)s to %(last)s, not %(value)s.",
                first=YEARS[0],
                last=YEARS[-1],
                value=values.shown(written),
            )
        )
    return day


def _days_between(written: Any, first: Stage) -> int | None:
    days = values.optional_whole(written, '"days_between"')
    if days is not None and not (1 <= days <= MOST_DAYS_BETWEEN and first.dates and first.dates[0]):
        raise draws.DrawError(
            phrase(
                '"days_between" is from 1 to %(most)s, after a league\'s first date.', most=MOST_DAYS_BETWEEN
            )
        )
    return days


def _tie_breaks(written: Any) -> tuple[TieBreak, ...]:
    if written is None:
        return tuple(TieBreak)
    listed = values.items(written, '"tie_breaks"')
    return tuple(
        dict.fromkeys(
            TieBreak(values.word(each, phrase_in("kind of word", "tie-break"), list(TieBreak)))
            for each in listed
        )
    )


def plan_json(plan: Plan) -> dict[str, Any]:
    def written(chosen: Chosen) -> dict[str, object]:
        options = plan.game.options()
        return {
            name: options[name].written(options[name].parsed(name, each)) for name, each in chosen.items()
        }

    stages = []
    for index, stage in enumerate(plan.stages):
        usual = Stage(stage.format)
        final = (
            {"rules": written(plan.final_rules), "best_of": stage.final_best_of} if stage.is_knockout else {}
        )
        given = {
            "format": stage.format.value,
            **{
                key: getattr(stage, key)
                for key in STAGE_NUMBERS
                if getattr(stage, key) != getattr(usual, key)
            },
            "dates": [each and each.isoformat() for each in stage.dates],
            "third_place": stage.third_place,
            "final": only_given(final),
            "rules": written(dict(enumerate(plan.stage_rules)).get(index, {})),
        }
        stages.append(only_given(given))
    return {
        "title": plan.title,
        "game": plan.game.game,
        "pairs": plan.in_pairs,
        **only_given({"preset": plan.preset, "tables": plan.tables}),
        "rules": written(plan.rules),
        "stages": stages,
        **only_given({"fit_rounds": plan.fits_rounds, "days_between": plan.days_between}),
        "tie_breaks": [each.value for each in plan.tie_breaks],
        "rank_by": plan.rank_by,
    }


def only_given(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}
