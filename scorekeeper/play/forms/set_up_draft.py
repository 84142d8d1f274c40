"""Keeping the set-up screen's choices consistent as the game, preset and number of players change."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from django.core.exceptions import ValidationError

from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.rule_fields import PREFIX, rule_field, text_of
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Preset, Rules
from scorekeeper.rules.games import GAMES, nearest_preset
from scorekeeper.rules.options import OUR_TABLE, Value


@dataclass(frozen=True)
class Draft:
    preset: Preset
    rules: Rules
    typed: Mapping[str, str]  # The departures from the preset, as typed, whether or not they make sense.
    is_picked: bool = False  # False if the preset only came with the number of players.

    @classmethod
    def of(cls, rules: Rules) -> "Draft":
        preset = nearest_preset(rules)
        usual = _usual(preset, rules)
        return cls(
            preset,
            rules,
            {name: text_of(value) for name, value in rules.values.items() if value != usual[name]},
            is_picked=preset != _usual_preset(type(rules), rules.players),
        )

    @property
    def query(self) -> str:
        """What a link carries, to fill the set-up screen in with these rules."""
        chosen = {"game": self.rules.game, "preset": self.preset.slug, "players": self.rules.players}
        return urlencode(chosen | {PREFIX + name: text for name, text in self.typed.items()})

    @property
    def state(self) -> str:
        """As in "Board, 2 changed"."""
        own = [self.preset.name] if self.preset.rules(self.rules.players) else []
        return ", ".join(own + [f"{len(self.typed)} changed"] * bool(self.typed)) or "Standard"

    def fields(self) -> dict[str, str]:
        """`shown` is what the page was drawn with, so the next post can tell what the person changed."""
        usual = {name: text_of(value) for name, value in _usual(self.preset, self.rules).items()}
        return {
            "game": self.rules.game,
            "preset": self.preset.slug,
            "players": str(self.rules.players),
            "shown": urlencode({"preset": self.preset.slug, "picked": "yes" * self.is_picked, **usual}),
            **{PREFIX + name: text for name, text in {**usual, **self.typed}.items()},
        }


def settled(posted: Mapping[str, str], *, is_final: bool) -> Draft:
    shown = dict(parse_qsl(posted.get("shown", ""), keep_blank_values=True))
    game = GAMES.get(posted.get("game", ""), next(iter(GAMES.values())))
    is_same_game = shown.get("preset") in _slugs(game)
    is_new_preset = posted.get("preset") != shown.get("preset")
    is_picked = is_new_preset or bool(shown.get("picked"))
    preset, players = _preset_and_players(game, posted, shown)
    typed = {name: posted[PREFIX + name] for name in game.options() if PREFIX + name in posted}
    typed = {name: text for name, text in typed.items() if text.strip() != shown.get(name)}
    if "preset" in shown and (is_new_preset or not is_same_game):
        # A new preset starts afresh, but for the table's own words and the target. Where the page had no
        # chance to redraw, that was typed for it; otherwise it stays unless the preset has one of its own.
        keeps_target = is_final or (is_same_game and "target" not in preset.rules(players))
        typed = {
            name: text
            for name, text in typed.items()
            if (keeps_target and name == "target") or game.options()[name].group == OUR_TABLE
        }
    chosen = dict(preset.rules(players))
    for name, text in list(typed.items()):
        try:
            with suppress(ValidationError):
                trial = {**chosen, name: rule_field(game.options()[name]).clean(text)}
                game.of(players, trial)
                chosen = trial
        except RuleError:
            del typed[name]  # It suited the earlier number of players.
    return Draft(preset, game.of(players, chosen), typed, is_picked and preset.slug == posted.get("preset"))


def linked(query: Mapping[str, str]) -> Draft:
    """From a link. A rule that cannot be read stays as it was written, for the form to point out."""
    draft = settled(query, is_final=False)
    usual = _usual(draft.preset, draft.rules)
    return replace(
        draft, typed={name: text for name, text in draft.typed.items() if text != text_of(usual[name])}
    )


def _usual_preset(game: type[Rules], players: int) -> Preset:
    return next(preset for preset in game.presets if players in preset.seats)


def _slugs(game: type[Rules]) -> dict[str, Preset]:
    return {preset.slug: preset for preset in game.presets}


def _preset_and_players(
    game: type[Rules], posted: Mapping[str, str], shown: Mapping[str, str]
) -> tuple[Preset, int]:
    """Whichever of the two was just changed has its way."""
    preset, players = _slugs(game).get(posted.get("preset", "")), as_whole(posted.get("players")) or 0
    is_as_shown = preset is not None and preset.slug == shown.get("preset")
    if preset and players in preset.seats and (shown.get("picked") or not is_as_shown):
        return preset, players
    if players in game.seats and (preset is None or is_as_shown):
        return _usual_preset(game, players), players
    preset = preset or game.presets[0]
    return preset, preset.usual_players


def _usual(preset: Preset, rules: Rules) -> dict[str, Value]:
    """What each rule would be, given the others, had it been left alone."""
    defaults = {
        name: option.default_for(rules.players, rules.values) for name, option in rules.options().items()
    }
    return {**defaults, **preset.rules(rules.players)}
