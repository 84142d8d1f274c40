"""Which game and period a page of figures is about."""

from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.play.forms.fields import Form
from scorekeeper.play.forms.history import period_field
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import NAMED_GAMES, own_game
from scorekeeper.statistics.reads.game_histories import GameHistory, histories_of
from scorekeeper.statistics.reads.period_statistics import Statistics
from scorekeeper.tables.models import Player, Table
from scorekeeper.tables.reads.periods import ALL_TIME, Period, periods_of, season_at
from scorekeeper.tables.refusals import Missing
from scorekeeper.words import Words, listed


def period_asked(periods: dict[str, Period], query: QueryDict) -> Period | None:
    if (key := query.get("season")) and key not in periods:
        raise Missing(_("This group has no such season. It may have been removed."))
    return periods.get(key or "")


def period_form(periods: dict[str, Period], shown: Period) -> Form:
    form = Form(initial={"season": shown.key})
    form.fields["season"] = period_field(periods)
    return form


class Selection:
    """Unless the address says otherwise: the game finished last, in the season that is under way."""

    def __init__(self, table: Table, query: QueryDict, player_id: int | None = None) -> None:
        self.table, self.periods = table, periods_of(table)
        self.players = {player.name: player for player in table.players.all()}
        self.player = None if player_id is None else self._player(player_id)
        self._name = self.player.name if self.player else None
        self._histories = histories_of(table)
        self.game = game if (game := query.get("game", "")) in NAMED_GAMES else self._usual_game()
        self._history = self._histories[self.game]
        self.period = period_asked(self.periods, query) or self._usual_period()
        self.shows_hidden = "hidden" in query
        hidden = {name for name, player in self.players.items() if player.is_hidden and name != self._name}
        self.statistics = Statistics(self._history, self.period, () if self.shows_hidden else hidden)

    @property
    def query(self) -> str:
        return urlencode({"game": self.game, "season": self.period.key})

    @property
    def games(self) -> list[GameHistory]:
        offered = [each for each in self._histories.distinct if each.matches]
        return offered if any(each.key == self.game for each in offered) else [*offered, self._history]

    @property
    def relatives(self) -> Words:
        """Those whose matches count in these figures."""
        return listed([each.name for each in self._histories.within(self._history) if each.span(self.period)])

    @property
    def has_bags(self) -> bool:
        return "bag_limit" in GAMES[NAMED_GAMES[self.game].game].options()

    @property
    def has_seasons(self) -> bool:
        return any(each.is_season for each in self.periods.values())

    @property
    def period_form(self) -> Form:
        return period_form(self.periods, self.period)

    def url_of(self, name: str) -> str:
        """A name can be unknown for the moment between two reads, if it has just been changed."""
        player = self.players.get(name)
        return f"{reverse('player', args=[self.table.link, player.pk])}?{self.query}" if player else ""

    def _player(self, player_id: int) -> Player:
        if player := next((each for each in self.players.values() if each.pk == player_id), None):
            return player
        raise Http404

    def _usual_game(self) -> str:
        if last := self._histories.last_match(self._name):
            return last.own_game
        current = None if self.player else self.table.current_match()
        return own_game(current.game, current.summary["preset"]) if current else next(iter(GAMES))

    def _usual_period(self) -> Period:
        if season := season_at(self.periods.values(), timezone.now()):
            played = self._history.tallies(self._history.span(season)).players
            if self._name in played if self._name else played:
                return season
        return self.periods[ALL_TIME]
