"""A sheet in Spanish gives what its English twin does, and takes nobody's name for a word."""

import pytest

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.grids import MATCH_COLUMNS, match_rows
from scorekeeper.formats.names import unaccented
from scorekeeper.rules.games import nearest_preset
from scorekeeper.rules.replay import replay
from tests.formats.sheets import HEADER, asked, read, results, workbook

PAIRS = "2024-03-08,Ann & Cat,Bob & Dan"
FOUR = "Ann,Cat,Bob,Dan"


@pytest.mark.parametrize("spelled", [str, str.upper, unaccented])
@pytest.mark.parametrize(
    ("spanish", "english", "row"),
    [
        ("Fecha,Equipo 1,Equipo 2,Puntos 1,Puntos 2", HEADER, f"{PAIRS},5,3"),
        ("Día,Pareja A,Pareja B,Puntuación de la pareja A,Puntuación de la pareja B", HEADER, f"{PAIRS},5,3"),
        ("Fecha,Nosotros,Ellos,Nuestros puntos,Sus puntos", HEADER, f"{PAIRS},5,3"),
        ("Fecha,Nosotros,Ellos,Puntos nosotros,Puntos ellos", HEADER, f"{PAIRS},5,3"),
        ("Fecha,Equipo uno,Equipo dos,Total 1,Total 2", HEADER, f"{PAIRS},5,3"),
        ("Fecha,Local,Visitante,Resultado", "Date,Home,Away,Result", f"{PAIRS},3 a 5"),
        ("Fecha,Ganadores,Perdedores,Notas", "Date,Winners,Losers,Notes", f"{PAIRS},x"),
        ("Perdió,Ganó,Torneo", "Lost,Won,Tournament", "Ann,Bob,Final"),
        ("Nº,Jugador 1,Jugador 2,Quién ganó", "No,Player 1,Player 2,Who won", "1,Ann,Bob,Bob"),
        ("J1,J2,Pts J1,Pts J2,Mesa,Ronda", "P1,P2,Pts P1,Pts P2,Table,Round", "Ann,Bob,5,3,7,Final"),
        ("Jugador 1,Pareja,Jugador 2,Compañera,Marcador", "P1,Partner,P2,Partner,Score", f"{FOUR},5-3"),
        ("Juego,Partida,Ann,Bob,Diferencia,Ganadora", "Game,Match,Ann,Bob,Diff,Winner", "Nines,1,5,3,2,Ann"),
        ("Fecha,Ann,Bob", "Week,Ann,Bob", "7,5,3"),
    ],
)
def test_a_spanish_header_reads_as_its_twin(spanish, english, row, spelled):
    rows = "\n".join(["", row, row])
    spanish = spelled(spanish).replace("ANN,BOB", "Ann,Bob").replace("ann,bob", "Ann,Bob")
    assert results(spanish + rows) == results(english + rows) != []
    assert read(spanish + rows).rows == read(english + rows).rows


@pytest.mark.parametrize(
    ("written", "day"),
    [
        *(
            (each, "2024-01-03")
            for each in (
                *("3 de enero de 2024", "3-ene-24", "03/ENE/2024", "3 ene. 2024", "enero 3 del 2024"),
                *("miércoles, 3 de enero de 2024", "MIE. 3 ene 24", "el 3 de Enero, 2024 a las 20:15 hs"),
                *("mar 3 ene 2024", "mié 2024-01-03", "3 ene 2024 8:15 p. m.", "3-ene.-24"),
            )
        ),
        *(
            (each, "2024-09-03")
            for each in ("3 sept. 2024", "3 de setiembre de 2024", "3-sept.-24", "3-set-24")
        ),
        *(
            (each, "2024-03-05")
            for each in (
                "5 mar 2024",
                "Mar 5 2024",
                "mar., 5 mar. 2024",
                "martes 5 de marzo de 2024",
                "5-mar.-24",
            )
        ),
        ("mar 13/02/2024", "2024-02-13"),
        ("1.º de mayo de 2024", "2024-05-01"),
        ("domingo primero de diciembre de 2024", "2024-12-01"),
    ],
)
def test_a_date_in_spanish(written, day):
    assert results(f'{HEADER}\n"{written}",Ann,Bob,5,3')[0][0] == day


def test_a_spanish_header_does_not_settle_the_order_of_a_date():
    assert list(asked("Fecha,Ganador,Perdedor\nmar 02/04/2024,Ann,Bob")) == ["dates"]


@pytest.mark.parametrize("first", ["Date", "Fecha"])
@pytest.mark.parametrize(
    "name",
    ["Mayo", "Abril", "Julio", "Mar", "Domingo", "Victoria", "Máximo", "Del", "J", "Ana de la Mesa", "Pocha"],
)
def test_a_player_stays_a_player(first, name):
    assert results(f"{first},Ann,{name}\n2024-03-08,40,52\n2024-03-09,40,35")[0][1] == ("Ann", name)
    assert results(f"{first},Winner,Loser\n2024-03-08,{name},Ann")[0][1] == (name, "Ann")


@pytest.mark.parametrize("name", ["Ronda", "Mesa", "Suma", "Día"])
def test_a_name_that_is_a_spanish_heading_is_a_player_in_english_and_asked_about_in_spanish(name):
    rows = f",Ann,Bob,{name}\n2024-03-08,40,30,52\n2024-03-15,40,30,35"
    assert results(f"Date{rows}")[0][1] == ("Ann", "Bob", name)
    assert name in asked(f"Fecha{rows}")["columns"]
    assert results(f"Winner,Loser\n{name},Ann")[0][1] == (name, "Ann")


def test_who_won_in_spanish():
    said = ["Empate", "Ellos", "ganó equipo 1", "Ana e Inés"]
    rows = "".join(f"\nAna e Inés,Luis Y Eva,{each}" for each in said)
    found = results(f"Nosotros,Ellos,Resultado{rows}")
    assert (found[0][1], [row[3] for row in found]) == (("Ana & Inés", "Luis & Eva"), [None, 1, 0, 0])


def test_y_stands_between_partners_only_where_that_makes_pairs():
    pairs, lone = "\nAna y Luis,Eva & Juan", "\nOrtega y Gasset,Eva"
    assert results(f"Winner,Loser{pairs}")[0][1] == ("Ana & Luis", "Eva & Juan")
    assert results("Ana y Luis,Ana Paz y Eva\n5,3")[0][1] == ("Ana & Luis", "Ana Paz & Eva")
    assert results(f"Winner,Loser{lone}")[0][1] == ("Ortega y Gasset", "Eva")
    assert str(*read(f"Winner,Loser{lone}").remarks) == '"Ortega y Gasset" is read as one player.'
    both = f"Winner,Loser{pairs}{lone}"
    assert asked(both) == {"y": 'Row 3: "Ortega y Gasset" could be a pair or one player.'}
    assert [read(both, y=each).unusable[0].line.number for each in ("pair", "name")] == [3, 2]


def test_what_is_no_match_is_known_in_spanish():
    reading = read("Semana,Ann,Bob\n1,50,41\n2,20,30\nSuma,70,71\nPromedio,35,36\nTotal general,1,2")
    assert [each.line.number for each in reading.unusable] == [4, 5, 6]
    assert "each hand, or round" in asked("Ronda,Ann,Bob\n1,10,0\n2,20,3")["columns"]
    assert "each player" in asked("Fecha,Jugador,Puntos\n2024-03-08,Ann,5")["columns"]
    with pytest.raises(FormatError, match="a row for each hand"):
        read("Nº de mano,Apuesta,Bazas\n1,4,5")


@pytest.mark.parametrize(
    ("said", "preset"),
    [
        *(("Picas", "spades"), ("BOARD", "board"), ("nueves", "nines"), ("Oh Hell!", "oh-hell")),
        *(("Wizard", "wizard"), ("La pocha", "pocha"), ("Up and Down the River", "up-and-down-the-river")),
    ],
)
def test_a_game_is_read_by_its_own_name_and_exported_under_it(said, preset):
    totals = "5,5,3,3" if preset in ("spades", "board") else "5,4,3,2"
    ((_, match),) = read(f"Juego,{FOUR}\n{said},{totals}").rows
    assert nearest_preset(match.rules).slug == preset
    exported = dict(zip(MATCH_COLUMNS, *match_rows(replay(match), 1, None), strict=True))
    assert exported["variant"].startswith(str(nearest_preset(match.rules).name))


def test_a_game_that_cannot_seat_the_row_says_so():
    assert list(map(str, read(f"Game,{FOUR}\nWizard,5,3\nBoard,4,3,2,1").unusable)) == [
        "Row 2: Wizard is not for 2 players.",
        "Row 3: It has no pairs, and Board is played in pairs.",
    ]


@pytest.mark.parametrize(
    ("name", "preset"), [("Nueves 2024", "nines"), ("Pocha", "pocha"), ("Board", "solo")]
)
def test_a_worksheets_name_can_say_the_game(name, preset):
    ((_, match),) = read(workbook({name: [FOUR.split(","), [5, 4, 3, 2]]})).rows
    assert nearest_preset(match.rules).slug == preset
