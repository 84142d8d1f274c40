"""Keeping the set-up screen's choices consistent as the game, preset and number of players change.

The server keeps nothing between redraws. The page carries its draft in the hidden field `shown`, and
`settled` compares that with the next post to see which choice the person has just made.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from django.core.exceptions import ValidationError

from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.rule_fields import PREFIX, rule_field, text_of
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Preset, Rules
from scorekeeper.rules.games import GAMES, in_words, nearest_preset
from scorekeeper.rules.options import Value
from scorekeeper.words import Phrase, Words, counted, joined, phrase, phrase_in

# What people play by whatever the game.
IN_ANY_GAME = ("trick_word", "notes", "minutes")
# Set-up offers these whichever game is chosen.
OWN_GAMES = [(preset, game) for game in GAMES.values() for preset in game.presets if preset.is_own_game]


@dataclass(frozen=True)
class Draft:
    preset: Preset
    rules: Rules
    changed: Mapping[str, str]  # What differs from the preset as chosen. As typed, so it may make no sense.
    is_picked: bool = False  # False if the preset only came with the number of players.
    aside: str = ""  # The `query` of the game that was left, in case it is chosen again.
    outgrown: str = ""  # A preset that was picked, until the number of players suits it again.
    notes: tuple[Phrase, ...] = ()  # What the last choice did to those made before it.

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

    @classmethod
    def as_usual(cls, game: type[Rules], preset: Preset) -> "Draft":
        return cls.of(game.of(preset.usual_players, preset.as_chosen(preset.usual_players)))

    @property
    def typed(self) -> dict[str, str]:
        """What a link or an event must hold beside the preset's slug, which stands for no customs."""
        plain = _without_customs(self)
        texts = {name: text_of(value) for name, value in self.preset.customs.items()} | dict(self.changed)
        return {name: text for name, text in texts.items() if text != plain.get(name)}

    @property
    def query(self) -> str:
        """What a link carries, to fill the set-up screen in with these rules."""
        chosen = {"game": self.rules.game, "preset": self.preset.slug, "players": self.rules.players}
        return urlencode(chosen | {PREFIX + name: text for name, text in self.typed.items()})

    @property
    def state(self) -> Phrase:
        """As in "Board, 2 changed"."""
        said: list[Words] = [self.preset.name] if self.preset.rules(self.rules.players) else []
        if self.changed:
            said.append(counted("%(count)s changed", "%(count)s changed", len(self.changed)))
        return joined(said) if said else phrase_in("rules", "Standard")

    @property
    def game_name(self) -> Words:
        """Wizard is not called Nines."""
        return self.preset.name if self.preset.is_own_game else self.rules.name

    def fields(self) -> dict[str, str]:
        usual = {name: text_of(value) for name, value in _usual(self.preset, self.rules).items()}
        chosen = {"preset": self.preset.slug, "players": str(self.rules.players)}
        history = {"picked": "yes" * self.is_picked, "aside": self.aside, "outgrown": self.outgrown}
        return {
            "game": self.rules.game,
            **chosen,
            "shown": urlencode({**chosen, **history, **usual}),
            **{PREFIX + name: text for name, text in {**usual, **self.changed}.items()},
        }


@dataclass(frozen=True)
class _Shown:
    """The draft that the page was drawn with, as `Draft.fields` wrote it. A link has none."""

    game: type[Rules] | None
    preset: Preset | None
    players: str
    usual: Mapping[str, str]  # Each rule's text, had it been left alone.
    is_picked: bool
    aside: str
    outgrown: str

    @classmethod
    def read(cls, text: str) -> "_Shown":
        said = dict(parse_qsl(text, keep_blank_values=True))
        slug, players, picked, aside, outgrown = (
            said.pop(name, "") for name in ("preset", "players", "picked", "aside", "outgrown")
        )
        game = next((each for each in GAMES.values() if slug in _slugs(each)), None)
        return cls(game, _slugs(game)[slug] if game else None, players, said, bool(picked), aside, outgrown)

    @property
    def choices(self) -> dict[str, str]:
        """As a post would have them, had the person changed none."""
        if not (self.game and self.preset):
            return {}
        return {"game": self.game.game, "preset": self.preset.slug, "players": self.players}


def asks_for_reset(posted: Mapping[str, str]) -> bool:
    return posted.get("redraw") == "reset"


def settled(posted: Mapping[str, str], *, is_final: bool) -> Draft:
    """`is_final` says that this post starts the match, so the screen will not be drawn again."""
    shown = _Shown.read(posted.get("shown", ""))
    game = GAMES.get(posted.get("game", ""), next(iter(GAMES.values())))
    if game is shown.game:
        game = next((of for preset, of in OWN_GAMES if preset.slug == posted.get("preset")), game)
    if shown.game and game is not shown.game:
        return _in_another_game(game, posted, shown, is_final=is_final)
    return _in_the_same_game(game, posted, shown, is_final=is_final)


def linked(query: Mapping[str, str]) -> Draft:
    """From a link. A rule that cannot be read stays as it was written, for the form to point out."""
    plain = _without_customs(settled(query, is_final=False))
    return settled({**{PREFIX + name: text for name, text in plain.items()}, **query}, is_final=False)


def set_aside(query: str) -> Draft:
    return linked({name: text for name, text in parse_qsl(query, keep_blank_values=True) if name != "shown"})


def _in_the_same_game(
    game: type[Rules], posted: Mapping[str, str], shown: _Shown, *, is_final: bool
) -> Draft:
    preset, players = _preset_and_players(game, posted, shown)
    changed = {} if asks_for_reset(posted) else _changed(game, posted, shown)
    was, asked = shown.preset, posted.get("preset")
    decided = _decided_by(preset, players, shown, is_final=is_final) if was and asked != was.slug else set()
    overruled = {name: changed.pop(name) for name in list(changed) if name in decided}
    draft = _drafted(game, preset, players, changed)
    notes, outgrown = _overruling(draft, overruled), shown.outgrown
    if was and shown.is_picked and asked == was.slug != preset.slug:
        notes.append(_outgrown(was, preset, players))
        outgrown = was.slug
    is_picked = preset.slug == outgrown or (preset.slug == asked and (preset != was or shown.is_picked))
    return replace(
        draft,
        is_picked=is_picked,
        aside=shown.aside,
        outgrown="" if is_picked else outgrown,
        notes=tuple(notes),
    )


def _decided_by(preset: Preset, players: int, shown: _Shown, *, is_final: bool) -> set[str]:
    """The rules in which a preset that has just been picked overrules what was typed."""
    names = {*preset.rules(players), "partners"}
    if shown.players != str(players):
        names.add("cards")
    if is_final:  # The page had no chance to redraw, so the target was typed for this preset.
        names.discard("target")
    return names


def _overruling(draft: Draft, overruled: Mapping[str, str]) -> list[Phrase]:
    return [
        phrase(
            "“%(rule)s” is now “%(value)s”, as in %(variant)s.",
            rule=draft.rules.options()[name].label,
            value=in_words(draft.rules, name),
            variant=draft.preset.name,
        )
        for name, text in overruled.items()
        if text.strip() != text_of(draft.rules.values[name])
    ]


def _in_another_game(game: type[Rules], posted: Mapping[str, str], shown: _Shown, *, is_final: bool) -> Draft:
    """The rules of the game that was left are set aside, and this one's are taken up again."""
    old = settled({**posted, **shown.choices}, is_final=False)
    carried = (*IN_ANY_GAME, "target") if is_final else IN_ANY_GAME
    changed = {name: text for name, text in old.changed.items() if name in carried}
    loses_rules, notes = old.changed != changed, []
    preset, players = _preset_and_players(game, posted, shown)
    is_picked = preset.slug == posted.get("preset")
    before = set_aside(old.aside) if old.aside else None
    if before and isinstance(before.rules, game) and (not is_picked or before.preset == preset):
        changed = {**before.changed, **changed}
        if before.preset != _usual_preset(game, before.rules.players):
            if players in before.preset.seats:
                preset, is_picked = before.preset, True
            else:
                notes.append(_outgrown(before.preset, preset, players))
    draft = _drafted(game, preset, players, changed)
    if loses_rules:
        lost = phrase(
            "Your house rules for %(old)s do not apply to %(new)s.", old=old.game_name, new=draft.game_name
        )
        way_back = phrase("Choose %(game)s again to get them back.", game=old.game_name)
        notes[:0] = [lost] if is_final else [lost, way_back]
    return replace(draft, is_picked=is_picked, aside=old.query, notes=tuple(notes))


def _outgrown(was: Preset, now: Preset, players: int) -> Phrase:
    return counted(
        "%(old)s is not for %(count)s player, so this is now %(new)s.",
        "%(old)s is not for %(count)s players, so this is now %(new)s.",
        players,
        old=was.name,
        new=now.name,
    )


def _changed(game: type[Rules], posted: Mapping[str, str], shown: _Shown) -> dict[str, str]:
    sent = {name: posted[PREFIX + name] for name in game.options() if PREFIX + name in posted}
    return {name: text for name, text in sent.items() if text.strip() != shown.usual.get(name)}


def _drafted(game: type[Rules], preset: Preset, players: int, changed: Mapping[str, str]) -> Draft:
    chosen, kept = preset.as_chosen(players), dict(changed)
    for name, text in changed.items():
        try:
            with suppress(ValidationError):
                trial = {**chosen, name: rule_field(game.options()[name]).clean(text)}
                game.of(players, trial)
                chosen = trial
        except RuleError:
            del kept[name]  # It suited the earlier number of players.
    rules = game.of(players, chosen)
    usual = _usual(preset, rules)
    return Draft(preset, rules, {name: text for name, text in kept.items() if text != text_of(usual[name])})


def _without_customs(draft: Draft) -> dict[str, str]:
    standard = type(draft.rules).of(draft.rules.players).values
    return {name: text_of(standard[name]) for name in draft.preset.customs}


def _usual_preset(game: type[Rules], players: int) -> Preset:
    return next(preset for preset in game.presets if players in preset.seats)


def _slugs(game: type[Rules]) -> dict[str, Preset]:
    return {preset.slug: preset for preset in game.presets}


def _preset_and_players(game: type[Rules], posted: Mapping[str, str], shown: _Shown) -> tuple[Preset, int]:
    """Whichever of the two was just changed has its way."""
    preset, players = _slugs(game).get(posted.get("preset", "")), as_whole(posted.get("players")) or 0
    is_as_shown = preset is not None and preset == shown.preset
    if preset and players in preset.seats and (shown.is_picked or not is_as_shown):
        return preset, players
    if is_as_shown and (earlier := _slugs(game).get(shown.outgrown)) and players in earlier.seats:
        return earlier, players
    if players in game.seats and (preset is None or is_as_shown):
        return _usual_preset(game, players), players
    preset = preset or game.presets[0]
    return preset, preset.usual_players


def _usual(preset: Preset, rules: Rules) -> dict[str, Value]:
    """What each rule would be, given the others, had it been left alone."""
    defaults = {
        name: option.default_for(rules.players, rules.values) for name, option in rules.options().items()
    }
    return {**defaults, **preset.as_chosen(rules.players)}
