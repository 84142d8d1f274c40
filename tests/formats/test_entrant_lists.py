"""A list of entrants, as an organiser pastes it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.events.entrants import Listed
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.rules.errors import RuleError

SHARKS, UNNAMED = Listed("Sharks", ("Ann", "Cat")), Listed("Ann & Cat", ("Ann", "Cat"))


def read_list(pasted, *answers, in_pairs):
    """With an answer for each question in turn."""
    asked = PastedList(pasted, {}, in_pairs=in_pairs).questions
    return PastedList(pasted, dict(zip(asked, answers, strict=False)), in_pairs=in_pairs).settled("Which?")


def names(pasted, *answers, in_pairs=False):
    return [each.name for each in read_list(pasted, *answers, in_pairs=in_pairs)]


@pytest.mark.parametrize(
    ("pasted", "entrant"),
    [
        *((line, SHARKS) for line in ("Sharks: Ann & Cat", "3) Sharks - Ann and Cat", "Sharks (Ann, Cat)")),
        *(
            (line, SHARKS)
            for line in ("Sharks\tAnn\tCat", 'Team,Player 1,Player 2\r\n"Sharks",Ann,Cat\r\n,,')
        ),
        *(
            (line, UNNAMED)
            for line in ("Ann & Cat", "• Ann/Cat", "\n\n1. Ann AND Cat \n", "Ann;Cat", "Ann + Cat")
        ),
        ("Sandy Anderson & Jo-Ann", Listed("Sandy Anderson & Jo-Ann", ("Sandy Anderson", "Jo-Ann"))),
        ("Ann (B) & Cat", Listed("Ann (B) & Cat", ("Ann (B)", "Cat"))),
        ("Sharks: Ann & Cat (B)", Listed("Sharks", ("Ann", "Cat (B)"))),
        ("AC/DC & Una,", Listed("AC/DC & Una", ("AC/DC", "Una"))),
        ("Salt & Pepper\tAnn\tCat", Listed("Salt & Pepper", ("Ann", "Cat"))),
        ("Mr and Mrs Smith", Listed("Mr and Mrs Smith", ("Mr Smith", "Mrs Smith"))),
        ("The Owls", Listed("The Owls", ("The Owls 1", "The Owls 2"))),
    ],
)
def test_a_pair_however_it_is_written(pasted, entrant):
    assert read_list(pasted, in_pairs=True) == [entrant]


def test_lone_players_under_a_heading():
    assert [each.players for each in read_list("Names\n1. Ann\n\n2. Zoë,", in_pairs=False)] == [
        ("Ann",),
        ("Zoë",),
    ]


@pytest.mark.parametrize(
    "pasted",
    [
        "Team Name\tMember 1\tMember 2\nSharks\tAnn\tCat",
        "No.\tPlayer 1\tPhone\tPartner’s name\tTeam\tDiet\n1\tAnn\t555-0101\tCat\tSharks\tvegan",
        "Timestamp,Team name,Players,Email address\n3/8/2024 19:02,Sharks,Ann & Cat,ann@example.com",
        "Teams so far:\nName;Player A;Player B\nSharks;Ann;Cat",
        "Sharks\tAnn\tCat\t+1 (555) 010-1234\t£10",
        "Sharks: Ann (ann@example.com) & Cat <cat@example.com>",
        "Sharks - Ann & Cat - tel. 07700 900123",
        "Sharks, Ann & Cat",
        "Team, Player 1, Player 2\n1. Sharks, Ann, Cat",
        "Team, Player 1, Player 2\nSharks: Ann & Cat",
    ],
)
def test_headings_and_contacts_are_left_out(pasted):
    assert read_list(pasted, in_pairs=True) == [SHARKS]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann, Bob, Cat",
        "Ann, Bob, and Cat",
        "Name,Club\nAnn,Leeds\nBob,York\nCat,York",
        "Attendees\nAnn 960123\nBob\nCat",
        "1 Ann\n2 Bob\n3 Cat\n4.",
        "#7 - Ann\n#9 - Bob\n#2 - Cat",
        "\u20601.\u2060 \u2060Ann\n\u20602.\u2060 \u2060Bob\n\u20603.\u2060 \u2060Cat",
        "Playing tonight:\nAnn 555 0101\nBob, bob@example.com\n555.010.2222 - Cat",
        "Name\tPaid\nAnn\tyes\nBob\tyes\nCat",
    ],
)
def test_lone_players_however_they_are_written(pasted):
    assert names(pasted) == ["Ann", "Bob", "Cat"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Team 1\nTeam 2",
        "Team A\nOwls",
        "Team D\nTeam E\nTeam S",
        "Class of 2019-2020\n49ers",
        "1\n2",
        "The A Team\nOwls",
    ],
)
def test_a_name_with_a_number_or_a_word_of_headings_stays(pasted):
    assert names(pasted, in_pairs=True) == pasted.splitlines()


@pytest.mark.parametrize("pasted", ["Forename\tSurname\nAnn\tLee", "Last name,First name\nLee,Ann"])
def test_a_first_name_and_a_surname_in_two_columns_are_one_player(pasted):
    assert names(pasted) == ["Ann Lee"]


def test_a_team_can_be_known_by_its_number():
    assert read_list("Team\tPlayer 1\tPlayer 2\n1\tAnn\tCat", in_pairs=True) == [Listed("1", ("Ann", "Cat"))]


@pytest.mark.parametrize(
    ("pasted", "in_pairs", "line", "outcomes"),
    [
        ("Ann, Bo\nCy, Di", False, 1, {"each": "Ann|Bo|Cy|Di", "one": "Ann, Bo|Cy, Di", "first": "Ann|Cy"}),
        ("Hall\n\nA & B\nC & D", True, 1, {"heading": "A & B|C & D", "entrant": "Hall|A & B|C & D"}),
        ("Hall\nTeam\tPlayers\nOwls\tA & B", True, 1, {"heading": "Owls"}),
        ("Ray & Sue (paid)", True, 1, {"out": "Ray & Sue", "team": "paid", "name": "Ray & Sue (paid)"}),
        ("Bob & Dan - Owls", True, 1, {"team": "Owls"}),
        ("Ann\tCat\t12 High St", True, 1, {"first": "Ann & Cat", "last": "12 High St"}),
        ("Who’s in?\nAnn\nBob", False, 1, {"heading": "Ann|Bob"}),
        ("Name\tWho is your partner?\nAnn\tCat", True, 2, {"player": "Ann & Cat", "out": "Ann"}),
        ("Friday mixer\nAnn\nBob", False, 1, {"heading": "Ann|Bob"}),
        ("1. Ann\n2. Bob\nBring chairs", False, 3, {"heading": "Ann|Bob"}),
        ("Ann\n\nReserves:\nBob", False, 3, {"heading": "Ann|Bob", "end": "Ann"}),
        ("Owls\n7 Up", True, 2, {"out": "Owls|Up", "name": "Owls|7 Up"}),
        ("Ann & Cat, paid", True, 1, {"out": "Ann & Cat", "team": "paid"}),
        ("Sharks\tAnn\tCat\tpaid", True, 1, {"team": "Sharks", "first": "Sharks & Ann"}),
    ],
)
def test_what_is_unclear_is_asked_by_its_line(pasted, in_pairs, line, outcomes):
    with pytest.raises(RuleError, match=rf"^Line {line}: .* Which\?$"):
        names(pasted, in_pairs=in_pairs)
    assert {each: "|".join(names(pasted, each, in_pairs=in_pairs)) for each in outcomes} == outcomes


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("Ann\nbob@example.com", "Line 2: This is a contact with no name."),
        ("Ann\nBob & Cat", "Line 2: This format is for lone players"),
        ("Ann\n" + "x" * 100_000, "Line 2 is too long."),
        ("Ann\n" * 100_000, "at most"),
    ],
    ids=range(4),
)
def test_what_is_refused(pasted, said):
    with pytest.raises(RuleError, match=said):
        names(pasted)


CONTACTS = ["555-0101", "ann@example.com", "+44 7700 900123", "(555) 010-1234", "https://example.com/ann"]
PARTS = [
    "Ann",
    "Bob",
    "Team",
    "Name",
    "Phone",
    "1",
    "1.",
    *'\n\n\t,;:&()"',
    " - ",
    " ",
    " y ",
    " con ",
    "Pareja",
]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS + [f" {each} " for each in CONTACTS]), max_size=14), st.booleans())
def test_a_contact_never_becomes_a_name(parts, in_pairs):
    for entrant in PastedList("".join(parts), {}, in_pairs=in_pairs).entrants:
        assert not any(
            mark in name for name in (entrant.name, *entrant.players) for mark in ("010", "900", "example")
        )


TIBURONES = Listed("Tiburones", ("Ana", "Inés"))


@pytest.mark.parametrize(
    "pasted",
    [
        "Tiburones: Ana e Inés",
        "1. Tiburones - Ana E Inés",
        "Tiburones (Ana con Inés)",
        "Tiburones: Ana Y Inés, teléfono: 600 123 456",
        "Equipo,Jugador 1,Jugador 2\nTiburones,Ana,Inés",
        "N.º\tPareja\tJugadora 1\tJugadora 2\tMóvil\n1\tTiburones\tAna\tInés\t600123456",
        "Nombre;Pareja;Equipo\nAna;Inés;Tiburones",
        "Nombre y apellidos\tCompañero/a\tNombre del equipo\nAna\tInés\tTiburones",
        "Marca temporal,Nombre de la pareja,Jugadores,Correo\n8/3/2024,Tiburones,Ana e Inés,a@b.es",
        "Parejas\nTiburones: Ana e Inés",
    ],
)
def test_a_pair_in_spanish(pasted):
    assert read_list(pasted, in_pairs=True) == [TIBURONES]


@pytest.mark.parametrize(
    ("pasted", "players"),
    [
        ("Ana y Luis\nEva con Juan\nLos Búhos", "Ana|Luis|Eva|Juan|Los Búhos 1|Los Búhos 2"),
        ("Nombre,Pareja\nAna,Luis", "Ana|Luis"),
        ("Pareja\tTeléfono\nAna y Luis\t600123456", "Ana|Luis"),
        ("Sr. y Sra. García", "Sr. García|Sra. García"),
        ("Sal y Pimienta: Ana y Luis", "Ana|Luis"),
        ("Sal y Pimienta (Ana, Luis)", "Ana|Luis"),
        ("Sal y Pimienta\tAna\tLuis", "Ana|Luis"),
        ("Ortega y Gasset & Ana", "Ortega y Gasset|Ana"),
        ("Ortega y Gasset con Ana", "Ortega y Gasset|Ana"),
        ("Jugador 1\tJugador 2\nAna\tOrtega y Gasset", "Ana|Ortega y Gasset"),
        ("Eva, Luis\nAna, Ortega y Gasset", "Eva|Luis|Ana|Ortega y Gasset"),
        ("Mary E Jones, Con Murphy", "Mary E Jones|Con Murphy"),
    ],
)
def test_a_spanish_word_joins_partners_unless_something_else_does(pasted, players):
    assert "|".join(name for each in read_list(pasted, in_pairs=True) for name in each.players) == players


@pytest.mark.parametrize(
    "pasted",
    [
        "Domingo\nOrtega y Gasset",
        "Nombres\nDomingo\nOrtega y Gasset",
        "Nombre,Primer apellido,Segundo apellido\nDomingo,,\nOrtega,y,Gasset",
    ],
)
def test_lone_players_in_spanish(pasted):
    assert names(pasted) == ["Domingo", "Ortega y Gasset"]


@pytest.mark.parametrize(
    ("pasted", "in_pairs", "outcomes"),
    [
        ("Búhos\nSal y Pimienta", True, {"name": "Búhos|Sal y Pimienta", "two": "Búhos|Sal & Pimienta"}),
        ("Búhos, Ana y Luis", True, {"two": "Búhos", "name": "Búhos & Ana y Luis"}),
        ("Nombre,Pareja\nBúhos,Ana y Luis", True, {"two": "Búhos", "name": "Búhos & Ana y Luis"}),
        ("Ana, Eva, Luis y Juan", False, {"two": "Ana|Eva|Luis|Juan", "name": "Ana|Eva|Luis y Juan"}),
        ("Ana y Luis\nEva y Juan", False, {"two": "Ana|Luis|Eva|Juan"}),
        ("Torneo del viernes\nAna\nLuis", False, {"heading": "Ana|Luis"}),
        ("Club social\nAna y Luis\nEva y Juan", True, {"heading": "Ana & Luis|Eva & Juan"}),
    ],
)
def test_what_is_unclear_in_spanish_is_asked(pasted, in_pairs, outcomes):
    with pytest.raises(RuleError, match=r"Which\?$"):
        names(pasted, in_pairs=in_pairs)
    assert {each: "|".join(names(pasted, each, in_pairs=in_pairs)) for each in outcomes} == outcomes


def test_the_usual_reading_of_a_spanish_word_can_be_overruled():
    assert names("Sal y Pimienta", "name", in_pairs=True) == ["Sal y Pimienta"]
