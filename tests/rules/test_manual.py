"""docs/reference/rules.md says what the engine does."""

import json

import pytest

from scorekeeper.rules.games import GAMES
from scorekeeper.rules.options import ListOption, TextOption
from scorekeeper.words import figure
from tests.rules.pages import page, quoted, table
from tests.rules.sheets import nines, points, spades

MANUAL = page("docs/reference/rules.md")


def section(heading):
    return MANUAL.split(f"### {heading}\n")[1]


def rules_in(cell):
    return json.loads(f"{{{cell.strip('`')}}}")


def examples(game, first_heading):
    for bids, tricks, rules, expected in table(MANUAL, first_heading):
        yield game, bids, tricks, rules_in(rules), expected


@pytest.mark.parametrize("game", GAMES.values())
def test_every_option_is_listed_with_its_default_and_values(game):
    tables = [table(section(title), "Option") for title in ("Options of both games", f"{game.name} options")]
    rows = [(name.strip("`"), *cells) for rows in tables for name, *cells in rows]
    assert sorted(name for name, *_ in rows) == sorted(game.options())
    for name, default, values, _ in rows:
        option = game.options()[name]
        allowed = [f"{option.span[0]} to {option.span[1]}"] if option.span else []
        allowed += [f"`{json.dumps(choice)}`" for choice in option.choices]
        if isinstance(option, ListOption | TextOption):
            allowed = [f"A list of {', '.join(allowed) or 'prices'}" if option.default == () else "Text"]
        assert (quoted(default)[0], values) == (json.dumps(game.of(4).values[name]), ", ".join(allowed))


@pytest.mark.parametrize("game", GAMES.values())
def test_every_preset_is_listed_with_its_players_and_rules(game):
    rows = table(section(f"{game.name} presets"), "Preset")
    for (name, players, rules), preset in zip(rows, game.presets, strict=True):
        fewest, _, most = players.partition(" to ")
        assert (name, range(int(fewest), int(most or fewest) + 1)) == (str(preset.name), preset.seats)
        chosen = preset.rules(preset.usual_players)
        assert rules_in(rules) == (chosen and game.of(preset.usual_players, chosen).written(*chosen))


@pytest.mark.parametrize(
    ("game", "bids", "tricks", "rules", "expected"),
    [*examples("spades", "Spades bids"), *examples("nines", "Nines bid")],
)
def test_a_worked_example(game, bids, tricks, rules, expected):
    if game == "spades":
        (first, second), (took, also) = bids.split(", "), map(int, tricks.split(", "))
        sheet = spades(f"{first} 1 {second} 1 / {took} {13 - took - also} {also} 0", **rules)
    else:
        sheet = nines(f"{bids} 1 1 / {tricks} {9 - int(tricks)} 0", **rules)
    assert figure(points(sheet)[0]) == expected
