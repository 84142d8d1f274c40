"""One row, as a match."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import cache, partial
from typing import NamedTuple

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import LONGEST_TITLE, clean, folded, repeated, shortened
from scorekeeper.formats.result_sheets import cells, roles
from scorekeeper.formats.result_sheets.dates import moment_in
from scorekeeper.formats.result_sheets.grid import GridRow, letter
from scorekeeper.formats.result_sheets.headings import SIDE_OF, TEAM_WORDS, WINNING_WORDS, words_in
from scorekeeper.formats.result_sheets.roles import Layout
from scorekeeper.formats.values import shown
from scorekeeper.rules.checks import check_set_up
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.match import Match, Result
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.words import counted, dated, either, listed, phrase

NOON = time(12)  # Keeps a day clear of midnight, in whichever zone it is shown.
_FURTHEST_AHEAD = timezone(timedelta(hours=14))
_DRAWS = ("draw", "drawn", "tie", "tied", "empate", "empataron", "empatados", "tablas")


class Side(NamedTuple):
    names: tuple[str, ...]
    total: int | None

    def __str__(self) -> str:
        return " & ".join(self.names)


class RowReader:
    def __init__(
        self,
        layout: Layout,
        header: GridRow | None,
        game: str,
        date_order: str,
        zone: tzinfo | None,
        *,
        y_is_and: bool,
    ) -> None:
        self.layout, self.game, self.zone = layout, game, zone or UTC
        self.today = datetime.now(zone or _FURTHEST_AHEAD).date()
        self.header = header or GridRow(0, (), 0)
        self.date_order = date_order
        self.names_in = partial(cells.names_in, y_is_and=y_is_and)

    def match(self, line: GridRow) -> Match:
        """Raises FormatError or RuleError for a row that cannot be used."""
        self._check_cells(line)
        game = self._game(line)
        sides = self._players(line, game) if self.layout.columns(roles.PLAYER) else self._sides(line)
        players = _seated(sides)
        match = Match(
            _rules(game, len(players), in_pairs=len(sides[0].names) > 1),
            players,
            title=self._title(line),
            started_at=self._moment(line),
            result=self._result(line, sides),
        )
        check_set_up(match)
        return match

    def _check_cells(self, line: GridRow) -> None:
        for column in self.layout.wanted:
            if cells.is_error(cell := line.at(column)):
                raise FormatError(
                    phrase(
                        "The formula in column %(column)s gives an error, %(cell)s.",
                        column=letter(column),
                        cell=shown(cell),
                    )
                )
        totals = {at for at in (*self.layout.figures, *self.layout.columns(roles.SCORE)) if line.at(at)}
        if totals and totals.issubset(line.shared):
            raise FormatError(phrase("Its totals are merged with the row above. Give each match one row."))

    def _game(self, line: GridRow) -> str:
        """A key of `NAMED_GAMES`."""
        if cells.is_nothing(said := self._cell(line, roles.GAME)):
            return cells.game_of(line.worksheet) or self.game
        if not (game := cells.game_in(said)):
            raise FormatError(
                phrase(
                    "%(cell)s is not %(games)s.",
                    cell=shown(said),
                    games=either([each.name for each in GAMES.values()]),
                )
            )
        return game

    def _cell(self, line: GridRow, role: str) -> str:
        return clean(" · ".join(filter(None, map(line.at, self.layout.columns(role)))))

    def _title(self, line: GridRow) -> str:
        return clean(shortened(self._cell(line, roles.TITLE), LONGEST_TITLE))

    def _moment(self, line: GridRow) -> datetime | None:
        moment = moment_in(written := self._cell(line, roles.DATE), self.date_order)
        if moment and moment.date() > self.today:
            raise FormatError(
                phrase(
                    "%(cell)s is %(date)s, which has not come yet.", cell=shown(written), date=dated(moment)
                )
            )
        return moment and datetime.combine(
            moment, NOON if moment.time() == time() else moment.time(), self.zone
        )

    def _sides(self, line: GridRow) -> list[Side]:
        names = [
            tuple(
                name for at in columns for name in self.names_in(line.at(at), is_whole_side=len(columns) == 1)
            )
            for columns in self.layout.sides
        ]
        if not any(names):
            raise FormatError(phrase("It names no players."))
        sides = [Side(*each) for each in zip(names, self._totals(line), strict=True)]
        for number, side in enumerate(sides, 1):
            if not side.names and (side.total is not None or number <= 2):
                raise FormatError(
                    phrase("Column %(column)s names nobody.", column=letter(self.layout.sides[number - 1][0]))
                )
        return sides

    def _totals(self, line: GridRow) -> Sequence[int | None]:
        if not cells.is_nothing(both := self._cell(line, roles.SCORE)):
            if not (score := cells.as_score(both)):
                raise FormatError(
                    phrase("%(cell)s is not two totals. Write them like 512-340.", cell=shown(both))
                )
            # Beside the winners, people write the higher total first or last.
            return sorted(score, reverse=True) if roles.WINNERS in self.layout.roles else score
        totals = [cells.total_in(line.at(column)) for (column,) in self.layout.totals]
        return totals or [None] * len(self.layout.sides)

    def _players(self, line: GridRow, game: str) -> list[Side]:
        totals = {column: cells.total_in(line.at(column)) for column in self.layout.figures}
        sides = [
            Side(self._named_above(column), total) for column, total in totals.items() if total is not None
        ]
        if len(sides) < 2:
            raise FormatError(
                phrase("Only %(name)s has a total.", name=str(sides[0]))
                if sides
                else phrase("It has no totals.")
            )
        return _paired_off(sides) if "partners" in GAMES[NAMED_GAMES[game].game].options() else sides

    def _named_above(self, column: int) -> tuple[str, ...]:
        if not (names := self.names_in(clean(self.header.at(column)), is_whole_side=False)):
            raise FormatError(
                phrase("Column %(column)s has no player’s name above it.", column=letter(column))
            )
        return names

    def _result(self, line: GridRow, sides: Sequence[Side]) -> Result:
        present = [side for side in sides if side.names]
        totals = tuple(side.total for side in present if side.total is not None)
        if 0 < len(totals) < len(present):
            lacking = next(each for each in present if each.total is None)
            raise FormatError(phrase("There is no total for %(name)s.", name=str(lacking)))
        if roles.WINNERS in self.layout.roles:
            return Result(totals, 0)
        said = self._cell(line, roles.WINNER)
        if said.lower() in _DRAWS:
            return Result(totals, is_draw=True)
        if cells.is_nothing(said):
            if not any(totals):
                noughts = phrase("Every total is 0, so it has not been played.")
                raise FormatError(noughts if totals else phrase("It has no totals and no winner."))
            return Result(totals)
        if not (winner := self._side_meant(said, sides)):
            raise FormatError(phrase("The winner, %(cell)s, is not one of its sides.", cell=shown(said)))
        result = Result(totals, present.index(winner))
        if said.isdigit() and said not in winner.names and contradicts_totals(result):
            raise FormatError(
                phrase(
                    "The winner, %(cell)s, goes against the totals. Write who won by name.", cell=shown(said)
                )
            )
        return result

    def _side_meant(self, said: str, sides: Sequence[Side]) -> Side | None:
        """By its players, or as in "Team A"."""
        names = set(map(folded, self.names_in(said)))
        named = [side for side in sides if names and names <= set(map(folded, side.names))]
        marks = [word for word in words_in(said) if word not in TEAM_WORDS | WINNING_WORDS | {"wins"}]
        if not named and len(marks) == 1:
            named = [
                side for place, side in enumerate(sides) if side.names and SIDE_OF.get(marks[0]) == place
            ]
        return named[0] if named else None


def contradicts_totals(result: Result | None) -> bool:
    if not (result and result.totals):
        return False
    best = max(result.totals)
    if result.winner is None:
        return result.is_draw and result.totals.count(best) == 1
    return result.totals[result.winner] < best


def _seated(sides: list[Side]) -> tuple[str, ...]:
    """Partners sit opposite."""
    line_ups = [side.names for side in sides if side.names]
    if {len(names) for names in line_ups} not in ({1}, {2}):
        told = listed([shown(" & ".join(names)) for names in line_ups])
        raise FormatError(
            phrase("The sides must all be one player or all be pairs, but they are %(sides)s.", sides=told)
        )
    players = tuple(name for names in zip(*line_ups, strict=True) for name in names)
    for name in players:
        cells.check_name(name)
    if (seat := repeated(players)) is not None:
        raise FormatError(phrase("%(name)s is in it twice.", name=players[seat]))
    return players


def _paired_off(sides: list[Side]) -> list[Side]:
    """With a column for each player, partners are those who have the same total."""
    by_total: dict[int | None, tuple[str, ...]] = {}
    for side in sides:
        by_total[side.total] = by_total.get(side.total, ()) + side.names
    is_in_pairs = len(by_total) > 1 and all(len(names) == 2 for names in by_total.values())
    return [Side(names, total) for total, names in by_total.items()] if is_in_pairs else sides


@cache
def _rules(key: str, players: int, *, in_pairs: bool) -> Rules:
    name, game = NAMED_GAMES[key].name, GAMES[NAMED_GAMES[key].game]
    has_partners = "partners" in game.options()
    if in_pairs and not has_partners:
        raise FormatError(phrase("It has pairs, and %(game)s is not played in pairs.", game=name))
    if key in GAMES:
        return game.of(players, {"partners": in_pairs} if has_partners else {})
    preset = next(each for each in game.presets if each.slug == key)
    if players not in preset.seats:
        raise FormatError(
            counted(
                "%(game)s is not for %(count)s player.",
                "%(game)s is not for %(count)s players.",
                players,
                game=name,
            )
        )
    if (rules := game.of(players, preset.as_chosen(players))).has_partners and not in_pairs:
        raise FormatError(phrase("It has no pairs, and %(game)s is played in pairs.", game=name))
    return rules
