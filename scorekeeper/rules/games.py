"""The games on offer, and how to describe one table's rules."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from scorekeeper.rules.game import Preset, Rules
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.options import Value
from scorekeeper.rules.spades.game import Spades
from scorekeeper.words import (
    Phrase,
    Words,
    counted,
    phrase,
)

GAMES: dict[str, type[Rules]] = {game.game: game for game in (Spades, Nines)}


class RuleLine(NamedTuple):
    label: Phrase
    value: Words
    standard: Words
    help: Words
    name: str
    is_played: bool
    departs: bool


@lru_cache(maxsize=256)
def nearest_preset(rules: Rules) -> Preset:
    """The preset that these rules depart from least, among those whose every mark they carry."""

    def marks(preset: Preset) -> set[tuple[str, Value]]:
        return {rule for rule in preset.rules(rules.players).items() if rule[0] not in preset.incidental}

    chosen = set(rules.values.items())
    fitting = [
        preset for preset in rules.presets if rules.players in preset.seats and marks(preset) <= chosen
    ]
    return max(fitting, key=lambda preset: len(marks(preset)), default=rules.presets[0])


def headline(rules: Rules) -> Phrase:
    """As in "Spades to 500"."""
    return headline_of(headline_facts(rules))


def headline_facts(rules: Rules) -> dict[str, Any]:
    """In no language, and fit to be stored as JSON."""
    return {
        "game": rules.game,
        "preset": nearest_preset(rules).slug,
        "target": rules.target,
        "hands": rules.last_hand if rules.hand_limit else None,
    }


def headline_of(facts: Mapping[str, Any]) -> Phrase:
    name = next(preset.name for preset in GAMES[facts["game"]].presets if preset.slug == facts["preset"])
    if facts["target"]:
        return phrase("%(game)s to %(target)s", game=name, target=facts["target"])
    if facts["hands"]:
        return counted("%(game)s, %(count)s hand", "%(game)s, %(count)s hands", facts["hands"], game=name)
    return name


def summary(rules: Rules) -> list[RuleLine]:
    """Every rule that has an effect, with the departures from the standard game first."""
    standard = type(rules).of(rules.players).values
    lines = [
        RuleLine(
            option.label,
            option.in_words(value),
            option.in_words(standard[name]),
            option.help,
            name,
            is_played=bool(value),
            departs=value != standard[name],
        )
        for (name, option), value in zip(rules.options().items(), rules.values.values(), strict=True)
        if option.applies(rules)
    ]
    return sorted(lines, key=lambda line: not line.departs)


def in_words(rules: Rules, name: str) -> Words:
    return rules.options()[name].in_words(rules.values[name])


def differences(old: Rules, new: Rules) -> list[Phrase]:
    return [
        phrase(
            "%(rule)s: %(old)s → %(new)s", rule=option.label, old=in_words(old, name), new=in_words(new, name)
        )
        for name, option in new.options().items()
        if old.values[name] != new.values[name]
    ]
